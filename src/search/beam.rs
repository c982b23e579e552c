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
use crate::resources::hash::Map;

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
pub(super) struct BeamPass {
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

/// The layers of one pass, from the start on.
pub(super) struct BeamLayers<'a, R> {
    stepper: Stepper<'a>,
    layers: Vec<BeamLayer<'a, R>>,
    /// The most promising position of the last layer.
    best: Position,
    /// Whether no layer before the last dropped a position for lack of room.
    is_exhaustive: bool,
    is_last_whole: bool,
    work: usize,
}

impl<R: Route> BeamLayers<'_, R> {
    /// The positions of the last layer, unless any layer dropped some for lack of room.
    pub fn every_end(&self) -> Option<impl Iterator<Item = Position>> {
        let last = self.layers.last().filter(|_| self.is_exhaustive && self.is_last_whole)?;
        Some(last.iter().map(|(position, _)| position))
    }
}

impl<'a> Beam<'a> {
    /// Searches until `pegs` are left, no jump is legal or the guide stops it.
    pub fn pass<G: Guide>(&self, guide: &G, pegs: usize, width: usize, limits: &Limits) -> Result<BeamPass> {
        let made = self.layers(guide, pegs, width, limits)?;
        let sample = |layer: &BeamLayer<G::Route>| layer.sample(layer.len().div_ceil(SAMPLE));
        Ok(BeamPass {
            game: self.way_to_best(&made),
            is_exhaustive: made.is_exhaustive,
            work: made.work,
            sample: made.layers.iter().flat_map(sample).collect(),
        })
    }

    /// The layers of a [`pass`](Self::pass).
    pub fn layers<G: Guide>(
        &self,
        guide: &G,
        pegs: usize,
        width: usize,
        limits: &'a Limits,
    ) -> Result<BeamLayers<'a, G::Route>> {
        let (context, clock) =
            if width == NARROWEST { (&limits.unbudgeted, None) } else { (&limits.context, Some(limits)) };
        let stepper = Stepper::new(self.board, &self.symmetries, width.saturating_mul(4));
        let carrier = RankCarrier { guide, clock, work: AtomicUsize::new(0) };
        let mut layers = vec![stepper.start(self.start, Candidate::default(), context)?];
        let mut best = self.start;
        let (mut is_exhaustive, mut is_whole) = (true, true);
        while best.peg_count() > pegs && !guide.stops_at(best) {
            is_exhaustive &= is_whole;
            let children = stepper.step(&layers[layers.len() - 1], &carrier)?;
            if children.is_empty() {
                break;
            }
            let mut least = (u32::MAX, Position(u64::MAX));
            scan(&children, context, |order| least = least.min(order))?;
            (best, is_whole) = (least.1, children.len() <= width);
            layers.push(if is_whole { children } else { narrowed(children, width, context)? });
        }
        Ok(BeamLayers {
            stepper,
            layers,
            best,
            is_exhaustive,
            is_last_whole: is_whole,
            work: carrier.work.into_inner(),
        })
    }

    /// The routes to a position. A layer holds the route to one of its images, so each comes with a symmetry
    /// that turns the position into that image.
    pub fn routes_to<R: Route>(
        &self,
        position: Position,
        made: &BeamLayers<R>,
    ) -> impl Iterator<Item = (R, &Permutation)> {
        let layer = &made.layers[self.start.peg_count() - position.peg_count()];
        let (found, kept) = (made.stepper.find(layer, position), made.stepper.fold(position));
        let turns = self.symmetries.iter().filter(move |symmetry| symmetry.position(position) == kept);
        turns.filter_map(move |symmetry| Some((found?.route, symmetry)))
    }

    /// Takes back jumps from the best position of the last layer, by the cheapest route through the others.
    fn way_to_best<R: Route>(&self, made: &BeamLayers<R>) -> Game {
        let mut jumps: Vec<Jump> = Vec::new();
        let mut position = made.best;
        for _ in 1..made.layers.len() {
            let cost_through = |jump: Jump| {
                let cost = |(route, symmetry): (R, &Permutation)| {
                    let onward = [jump].into_iter().chain(jumps.last().copied());
                    onward.fold(route, |route, jump| route.after(symmetry.jump(jump))).cost()
                };
                Some((self.routes_to(position.flipped(jump), made).map(cost).min()?, jump))
            };
            let cheapest = self.board.arrivals(position).filter_map(cost_through).min();
            let (_, jump) = cheapest.expect("each position has a parent in the layer before");
            position = position.flipped(jump);
            jumps.push(jump);
        }
        let home = self.symmetries.iter().find(|symmetry| symmetry.position(position) == self.start);
        let home = home.expect("the way back ends at an image of the start");
        Game::new(self.start, jumps.iter().rev().map(|&jump| home.jump(jump)).collect())
    }
}

type BeamLayer<'a, R> = Frontier<'a, Candidate<R>>;

/// What a layer holds for each position.
#[derive(Clone, Copy, Default)]
struct Candidate<R> {
    route: R,
    rank: u32,
}

/// Lower is more promising, and no two positions are equal.
fn order<R>((position, ranked): (Position, Candidate<R>)) -> (u32, Position) {
    (ranked.rank, position)
}

/// Visits the [`order`] of each position. A wide layer takes long enough that cancellation must be noticed.
fn scan<R: Route>(
    layer: &BeamLayer<R>,
    context: &Context,
    mut visit: impl FnMut((u32, Position)),
) -> Result<()> {
    layer.iter().try_for_each(|entry| context.check_cancelled().map(|()| visit(order(entry))))
}

/// The `width` most promising positions of a larger layer.
fn narrowed<'a, R: Route>(
    layer: BeamLayer<'a, R>,
    width: usize,
    context: &Context,
) -> Result<BeamLayer<'a, R>> {
    // Counting finds the rank at which to cut, so only the positions of that rank need to be put in order.
    let mut counts: Map<u64, usize> = Map::default();
    scan(&layer, context, |(rank, _)| *counts.entry(rank.into()).or_default() += 1)?;
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable();
    let (mut room, mut cut) = (width, 0);
    while counts[cut].1 <= room {
        room -= counts[cut].1;
        cut += 1;
    }
    let (cut_rank, tie_count) = counts[cut];
    let first_dropped = {
        let _held = context.hold(tie_count as u64 * size_of::<(u32, Position)>() as u64)?;
        let mut ties = Vec::with_capacity(tie_count);
        scan(&layer, context, |order| ties.extend((u64::from(order.0) == cut_rank).then_some(order)))?;
        *ties.select_nth_unstable(room).1
    };
    layer.filter_map(|position, ranked| (order((position, ranked)) < first_dropped).then_some(ranked))
}

/// Carries routes from one layer to the next, and has the guide rank each new position.
struct RankCarrier<'a, G> {
    guide: &'a G,
    clock: Option<&'a Limits<'a>>,
    work: AtomicUsize,
}

impl<G: Guide> Carrier for RankCarrier<'_, G> {
    type Payload = Candidate<G::Route>;

    #[inline]
    fn carry(&self, parent: Self::Payload, jump: Jump, symmetry: &Permutation) -> Self::Payload {
        Candidate { route: parent.route.after(jump).turned(symmetry), rank: 0 }
    }

    #[inline]
    fn merge(&self, known: Self::Payload, arriving: Self::Payload) -> Option<Self::Payload> {
        Some(Candidate { route: known.route.merged(arriving.route), rank: 0 })
    }

    #[inline]
    fn keep(&self, child: Position, Candidate { route, .. }: Self::Payload) -> Option<Self::Payload> {
        let rank = self.guide.rank(child, route)?;
        Some(Candidate { route, rank: rank.try_into().unwrap_or(u32::MAX) })
    }

    fn made_group(&self, jumps: usize) -> Result<()> {
        self.work.fetch_add(jumps, Relaxed);
        self.clock.map_or(Ok(()), Limits::check_clock)
    }
}
