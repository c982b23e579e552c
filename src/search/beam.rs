//! Beam search: breadth first, a layer for each jump, keeping only the most promising positions of each.
//!
//! A pass that never had to drop a position was exhaustive, so widening the beam ends in a solution or
//! a proof. Ties are broken by position, which makes the result the same for any number of threads.
//! A pass holds every layer that it kept, and all the children of one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::limits::Limits;
use crate::board::{Board, Game, Jump, Permutation, Position, Symmetries};
use crate::engine::frontier::{Carrier, Frontier, Stepper};
use crate::error::Result;
use crate::resources::Context;

/// The width of the first pass. No limit of time or memory stops it, so there is always a game to show.
const NARROWEST: usize = 16;
/// The most positions of a layer in the sample of a pass.
const SAMPLE: usize = 32;

/// The widths of one pass after another.
pub(super) fn widths() -> impl Iterator<Item = usize> {
    std::iter::successors(Some(NARROWEST), |width| Some(width.saturating_mul(4)))
}

/// What a search keeps about the ways to a position.
pub(super) trait Route: Copy + Default + Send + Sync {
    fn after(self, jump: Jump) -> Self;

    fn turned(self, symmetry: &Permutation) -> Self;

    /// The better of two ways to one position. Their order must not matter.
    fn merged(self, other: Self) -> Self;

    fn cost(self) -> usize;
}

/// Any way is as good as another.
impl Route for () {
    fn after(self, _: Jump) {}

    fn turned(self, _: &Permutation) {}

    fn merged(self, (): Self) {}

    fn cost(self) -> usize {
        0
    }
}

/// What a search prefers.
pub(super) trait Guide: Sync {
    type Route: Route;

    /// Lower is more promising. `None` is for a position that is proven to be of no use.
    fn rank(&self, position: Position, route: Self::Route) -> Option<u64>;

    /// Whether to stop at a layer whose most promising position is this one.
    fn stops_at(&self, _best: Position) -> bool {
        false
    }
}

/// What one pass found.
pub(super) struct Pass {
    /// The way to the most promising position of the last layer.
    pub game: Game,
    /// Whether no position was dropped for lack of room.
    pub is_exhaustive: bool,
    /// The number of jumps tried.
    pub work: usize,
    /// A few of the positions that each layer kept.
    pub sample: Vec<Position>,
}

pub(super) struct Beam<'a> {
    pub board: &'a Board,
    pub start: Position,
    /// These must keep whatever is searched for.
    pub symmetries: Symmetries,
}

impl Beam<'_> {
    /// Searches until `pegs` are left, no jump is legal or the guide stops it.
    pub fn pass<G: Guide>(&self, guide: &G, pegs: usize, width: usize, limits: &Limits) -> Result<Pass> {
        let (context, clock) =
            if width == NARROWEST { (&limits.unbudgeted, None) } else { (&limits.context, Some(limits)) };
        let stepper = Stepper::new(self.board, &self.symmetries, width.saturating_mul(4));
        let ranking = Ranking { guide, clock, work: AtomicUsize::new(0) };
        let mut layers = vec![stepper.start(self.start, Ranked::default(), context)?];
        let mut best = self.start;
        let (mut is_exhaustive, mut is_whole) = (true, true);
        while best.peg_count() > pegs && !guide.stops_at(best) {
            is_exhaustive &= is_whole;
            let children = stepper.step(&layers[layers.len() - 1], &ranking)?;
            let Some((_, most_promising)) = children.iter().map(order).min() else { break };
            (best, is_whole) = (most_promising, children.len() <= width);
            layers.push(if is_whole { children } else { narrowed(children, width, context)? });
        }
        let spread = |layer: &Layer<G::Route>| {
            layer
                .iter()
                .step_by(layer.len().div_ceil(SAMPLE))
                .map(|(position, _)| position)
                .collect::<Vec<_>>()
        };
        Ok(Pass {
            game: self.way_to(best, &stepper, &layers),
            is_exhaustive,
            work: ranking.work.into_inner(),
            sample: layers.iter().flat_map(spread).collect(),
        })
    }

    /// Takes back jumps from a position of the last layer, by the cheapest route through the others.
    fn way_to<R: Route>(&self, end: Position, stepper: &Stepper, layers: &[Layer<R>]) -> Game {
        let mut jumps: Vec<Jump> = Vec::new();
        let mut position = end;
        for layer in layers.iter().rev().skip(1) {
            let cost_through = |jump: Jump| {
                let parent = position.flipped(jump);
                let (route, kept) = (stepper.find(layer, parent)?.route, stepper.fold(parent));
                // The route is that of the image that was kept, so the jumps are turned to match it.
                let cost = |symmetry: &Permutation| {
                    let onward = [jump].into_iter().chain(jumps.last().copied());
                    onward.fold(route, |route, jump| route.after(symmetry.jump(jump))).cost()
                };
                let turns = self.symmetries.iter().filter(|symmetry| symmetry.position(parent) == kept);
                Some((turns.map(cost).min()?, jump))
            };
            let arrivals =
                self.board.jumps().iter().filter(|jump| position.0 & jump.flips() == jump.to().bit());
            let cheapest = arrivals.copied().filter_map(cost_through).min();
            let (_, jump) = cheapest.expect("each position has a parent in the layer before");
            position = position.flipped(jump);
            jumps.push(jump);
        }
        let home = self.symmetries.iter().find(|symmetry| symmetry.position(position) == self.start);
        let home = home.expect("the way back ends at an image of the start");
        Game::new(self.start, jumps.iter().rev().map(|&jump| home.jump(jump)).collect())
    }
}

type Layer<'a, R> = Frontier<'a, Ranked<R>>;

/// What a layer holds for each position.
#[derive(Clone, Copy, Default)]
struct Ranked<R> {
    route: R,
    rank: u32,
}

/// Lower is more promising, and no two positions are equal.
fn order<R>((position, ranked): (Position, Ranked<R>)) -> (u32, Position) {
    (ranked.rank, position)
}

/// The `width` most promising positions of a larger layer.
fn narrowed<'a, R: Route>(layer: Layer<'a, R>, width: usize, context: &Context) -> Result<Layer<'a, R>> {
    let first_dropped = {
        let _held = context.hold((layer.len() * size_of::<(u32, Position)>()) as u64)?;
        let mut orders = Vec::with_capacity(layer.len());
        orders.extend(layer.iter().map(order));
        *orders.select_nth_unstable(width).1
    };
    layer.filter_map(|position, ranked| (order((position, ranked)) < first_dropped).then_some(ranked))
}

/// Carries routes from one layer to the next, and has the guide rank each new position.
struct Ranking<'a, G> {
    guide: &'a G,
    clock: Option<&'a Limits<'a>>,
    work: AtomicUsize,
}

impl<G: Guide> Carrier for Ranking<'_, G> {
    type Payload = Ranked<G::Route>;

    #[inline]
    fn carry(&self, parent: Self::Payload, jump: Jump, symmetry: &Permutation) -> Self::Payload {
        Ranked { route: parent.route.after(jump).turned(symmetry), rank: 0 }
    }

    #[inline]
    fn merge(&self, known: Self::Payload, arriving: Self::Payload) -> Option<Self::Payload> {
        Some(Ranked { route: known.route.merged(arriving.route), rank: 0 })
    }

    #[inline]
    fn keep(&self, child: Position, Ranked { route, .. }: Self::Payload) -> Option<Self::Payload> {
        let rank = self.guide.rank(child, route)?;
        Some(Ranked { route, rank: rank.try_into().unwrap_or(u32::MAX) })
    }

    fn made_group(&self, jumps: usize) -> Result<()> {
        self.work.fetch_add(jumps, Relaxed);
        self.clock.map_or(Ok(()), Limits::check_clock)
    }
}
