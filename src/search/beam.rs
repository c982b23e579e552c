//! Beam search: breadth first, a layer for each jump, keeping only the most promising positions of each.
//!
//! A pass that never had to drop a position was exhaustive, so widening the beam ends in a solution or
//! a proof that there is none. Ties are broken by position, so the result is the same for any number of threads.
//!
//! A *pass* is one such search, and its *width* is the most positions that it keeps in a layer. It holds all its
//! layers in memory, and for the newest layer also the positions that are about to be dropped.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::limits::Limits;
use crate::board::{Board, Game, Jump, Permutation, Position, Symmetries};
use crate::engine::frontier::{Carrier, Frontier, Stepper};
use crate::error::Result;
use crate::resources::Context;
use crate::resources::hash::Map;

/// The width of the first pass. No limit of time or memory stops it, so there is always a game to show.
const NARROWEST: usize = 16;
/// Up to this many positions of each layer go into [`BeamPass::sample`].
const SAMPLE: usize = 32;

/// The widths to try in turn: 16, 64, 256 and so on.
pub(super) fn widths() -> impl Iterator<Item = usize> {
    std::iter::successors(Some(NARROWEST), |width| Some(width.saturating_mul(4)))
}

/// What a search remembers about the best ways to a position, such as their number of moves.
pub(super) trait Route: Copy + Default + Send + Sync {
    /// The route with one more jump.
    fn after(self, jump: Jump) -> Self;

    /// The route's image under a symmetry.
    fn turned(self, symmetry: &Permutation) -> Self;

    /// Combines two routes to the same position, keeping the better. `a.merged(b)` must equal `b.merged(a)`.
    fn merged(self, other: Self) -> Self;

    /// Lower is better.
    fn cost(self) -> usize;
}

/// For a search to which any way is as good as another.
impl Route for () {
    fn after(self, _: Jump) {}

    fn turned(self, _: &Permutation) {}

    fn merged(self, (): Self) {}

    fn cost(self) -> usize {
        0
    }
}

/// Tells a beam which positions to keep.
pub(super) trait Guide: Sync {
    type Route: Route;

    /// Lower is more promising. `None` drops a position that provably cannot lead to what is sought.
    fn rank(&self, position: Position, route: Self::Route) -> Option<u64>;

    /// Whether to stop at a layer whose most promising position is this one.
    fn stops_at(&self, _best: Position) -> bool {
        false
    }
}

/// What one pass found.
pub(super) struct BeamPass {
    /// The game that leads to the most promising position of the last layer.
    pub game: Game,
    /// Whether no position was dropped for lack of room.
    pub is_exhaustive: bool,
    /// The number of jumps tried.
    pub work: usize,
    /// A few of the positions that each layer kept, to learn pagodas from.
    pub sample: Vec<Position>,
}

pub(super) struct Beam<'a> {
    pub board: &'a Board,
    pub start: Position,
    /// Symmetries to fold by. Each must map the target to itself.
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
    /// Whether the last layer dropped none.
    is_last_whole: bool,
    /// The number of jumps tried.
    work: usize,
}

impl<R: Route> BeamLayers<'_, R> {
    /// The positions of the last layer, or `None` if any layer dropped a position for lack of room.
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

    /// Searches as [`pass`](Self::pass) does, and returns all the layers.
    pub fn layers<G: Guide>(
        &self,
        guide: &G,
        pegs: usize,
        width: usize,
        limits: &'a Limits,
    ) -> Result<BeamLayers<'a, G::Route>> {
        let (context, clock) =
            if width == NARROWEST { (&limits.first_pass, None) } else { (&limits.context, Some(limits)) };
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

    /// The route stored for a position's representative, once with each symmetry that maps the position to that
    /// representative. There are none if the beam did not keep the position.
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

    /// Rebuilds the game that ends in `made.best`, from the end: each step takes back the jump with the cheapest route.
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

/// The sort key of a position. Lower is more promising, and the position itself breaks ties.
fn order<R>((position, ranked): (Position, Candidate<R>)) -> (u32, Position) {
    (ranked.rank, position)
}

/// Calls `visit` with the [`order`] of each position. A wide layer takes long, so this checks for cancellation.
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
    // A histogram of the ranks shows where to cut, so only the positions of that one rank need to be compared.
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
    /// `None` in the first pass, which has no time limit.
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
