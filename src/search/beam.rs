//! Beam search: breadth first, a layer for each jump, keeping only the most promising positions of each.
//!
//! A pass that never had to drop a position was exhaustive, so widening the beam ends in a solution or
//! a proof. Each layer is a sorted set, which makes the result the same for any number of threads.
//! A pass holds every layer that it kept, and all the children of one.

use rayon::prelude::*;

use super::limits::Limits;
use crate::board::{Board, Jump, Permutation, Position, Symmetries};
use crate::error::Result;
use crate::notation::Game;
use crate::resources::hash::{Map, make_room, shard_of};
use crate::resources::memory::Budget;

/// The parents whose children one thread makes at a time.
const CHUNK: usize = 512;
/// The parents whose children are made between two looks at the clock.
const BATCH: usize = 32 * CHUNK;

/// The widths of one pass after another.
pub(super) fn widths() -> impl Iterator<Item = usize> {
    std::iter::successors(Some(16_usize), |width| Some(width.saturating_mul(4)))
}

/// What a search keeps about the ways to a position.
pub(super) trait Route: Copy + Default + Send + Sync {
    fn after(self, jump: Jump) -> Self;

    fn turned(self, symmetry: &Permutation) -> Self;

    /// The best of both, whichever comes first.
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
    pub is_exhaustive: bool,
    /// The number of jumps tried.
    pub work: usize,
}

type Layer<R> = Vec<(Position, R)>;

pub(super) struct Beam<'a> {
    pub board: &'a Board,
    pub start: Position,
    /// These must keep whatever is searched for.
    pub symmetries: Symmetries,
}

impl Beam<'_> {
    /// Searches until `pegs` are left or the guide stops it. The limits spare the narrowest pass.
    pub fn pass<G: Guide>(&self, guide: &G, pegs: usize, width: usize, limits: &Limits) -> Result<Pass> {
        let is_narrowest = widths().next() == Some(width);
        let budget = (!is_narrowest).then(|| limits.budget.renewed());
        let mut layers = vec![vec![(self.start, G::Route::default())]];
        let (mut best, mut work) = (self.start, 0);
        let (mut is_exhaustive, mut is_whole) = (true, true);
        while best.peg_count() > pegs && !guide.stops_at(best) {
            is_exhaustive &= is_whole;
            let mut children = Children::new(layers[layers.len() - 1].len(), budget.as_ref());
            for batch in layers[layers.len() - 1].chunks(BATCH) {
                if !is_narrowest {
                    limits.check_clock()?;
                }
                work += children.add(self, batch)?;
            }
            let Some(next) = children.select(guide, width)? else { break };
            (best, is_whole) = (next.best, next.is_whole);
            layers.push(next.layer);
        }
        Ok(Pass { game: self.way_to(best, &layers), is_exhaustive, work })
    }

    /// The least image of a position, and its route in that frame.
    #[inline]
    fn folded<R: Route>(&self, position: Position, route: R) -> (Position, R) {
        let mut least = (position, None);
        for symmetry in self.symmetries.iter().skip(1) {
            let image = symmetry.position(position);
            least = if image < least.0 { (image, Some(symmetry)) } else { least };
        }
        (least.0, least.1.map_or(route, |symmetry| route.turned(symmetry)))
    }

    /// Takes back jumps from a position of the last layer, by the cheapest route through the others.
    fn way_to<R: Route>(&self, end: Position, layers: &[Layer<R>]) -> Game {
        let mut jumps: Vec<Jump> = Vec::new();
        let mut position = end;
        for layer in layers.iter().rev().skip(1) {
            let cost_through = |jump: Jump, symmetry: &Permutation| {
                let parent = symmetry.position(position.flipped(jump));
                let (_, route) = layer[layer.binary_search_by_key(&parent, |node| node.0).ok()?];
                let onward = [jump].into_iter().chain(jumps.last().copied());
                Some((onward.fold(route, |route, jump| route.after(symmetry.jump(jump))).cost(), jump))
            };
            let arrivals =
                self.board.jumps().iter().filter(|jump| position.0 & jump.flips() == jump.to().bit());
            let ways =
                arrivals.flat_map(|&jump| self.symmetries.iter().filter_map(move |s| cost_through(jump, s)));
            let (_, jump) = ways.min().expect("each position has a parent in the layer before");
            position = position.flipped(jump);
            jumps.push(jump);
        }
        let home = self.symmetries.iter().find(|symmetry| symmetry.position(position) == self.start);
        let home = home.expect("the way back ends at an image of the start");
        Game::new(self.start, jumps.iter().rev().map(|&jump| home.jump(jump)).collect())
    }
}

/// The distinct positions one jump on from a layer.
struct Children<'a, R> {
    shards: Vec<Map<Position, R>>,
    budget: Option<&'a Budget>,
}

/// The most promising children.
struct Selection<R> {
    layer: Layer<R>,
    best: Position,
    /// Whether none was dropped for lack of room.
    is_whole: bool,
}

impl<'a, R: Route> Children<'a, R> {
    fn new(parents: usize, budget: Option<&'a Budget>) -> Self {
        Self { shards: vec![Map::default(); if parents > CHUNK { 64 } else { 1 }], budget }
    }

    /// Adds the children of some parents, and gives the number of jumps tried.
    fn add(&mut self, beam: &Beam, parents: &[(Position, R)]) -> Result<usize> {
        let bits = self.shards.len().ilog2();
        let by_shard = |parents: &[(Position, R)]| {
            let room = (16 * parents.len()) >> bits;
            let mut lists: Vec<Layer<R>> = (0..1 << bits).map(|_| Vec::with_capacity(room)).collect();
            for &(parent, route) in parents {
                for jump in beam.board.legal_jumps(parent) {
                    let child = beam.folded(parent.flipped(jump), route.after(jump));
                    lists[shard_of(child.0.0, bits)].push(child);
                }
            }
            lists
        };
        let chunks: Vec<Vec<Layer<R>>> = parents.par_chunks(CHUNK).map(by_shard).collect();
        self.shards.par_iter_mut().enumerate().try_for_each(|(index, shard)| {
            for &(child, route) in chunks.iter().flat_map(|lists| &lists[index]) {
                self.budget.map_or(Ok(()), |budget| make_room(shard, budget))?;
                shard.entry(child).and_modify(|known| *known = known.merged(route)).or_insert(route);
            }
            Ok(())
        })?;
        Ok(chunks.iter().flatten().map(Vec::len).sum())
    }

    fn select(self, guide: &impl Guide<Route = R>, width: usize) -> Result<Option<Selection<R>>> {
        let count: usize = self.shards.iter().map(Map::len).sum();
        let tables: usize = self.shards.iter().map(Map::allocation_size).sum();
        // Collecting from many threads holds each entry twice.
        let ranking = 2 * count * size_of::<(u64, Position, R)>();
        let kept = count.min(width) * size_of::<(Position, R)>();
        if let Some(budget) = self.budget {
            budget.take((ranking + kept) as u64)?;
            budget.give_back((ranking + tables) as u64);
        }
        let with_rank = |(position, route)| Some((guide.rank(position, route)?, position, route));
        let mut ranked: Vec<(u64, Position, R)> = self
            .shards
            .into_par_iter()
            .flat_map_iter(|shard| shard.into_iter().filter_map(with_rank))
            .collect();
        let order = |&(rank, position, _): &(u64, Position, R)| (rank, position);
        let Some((_, best)) = ranked.iter().map(order).min() else { return Ok(None) };
        let is_whole = ranked.len() <= width;
        if !is_whole {
            ranked.select_nth_unstable_by_key(width, order);
        }
        let mut layer: Layer<R> =
            ranked.iter().take(width).map(|&(_, position, route)| (position, route)).collect();
        layer.par_sort_unstable_by_key(|node| node.0);
        Ok(Some(Selection { layer, best, is_whole }))
    }
}
