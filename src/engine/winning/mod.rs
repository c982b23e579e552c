//! The winnable positions of one origin, and the figures that depend on those alone.
//!
//! Either engine lists them. On most boards they are a small part of the reachable positions, so sorted
//! lists serve, and the figures are the same whichever engine made the list.

mod shortest;
mod survival;

use rayon::prelude::*;

pub use self::shortest::Shortest;
pub use self::survival::Survival;
use super::problem::Origin;
use crate::board::{Board, Jump, Pattern, Patterns, Position, Symmetries};
use crate::error::Result;
use crate::resources::memory::{Budget, Held};

/// What a winnable position costs: its place in a list and its index, and its share of two layers of figures.
pub(super) const BYTES_PER_POSITION: u64 = 48;

/// The positions that can be reached from an origin and can still be won, one of each orbit.
pub(super) struct Winnable<'a> {
    board: &'a Board,
    origin: Origin,
    symmetries: Symmetries,
    /// By pegs.
    layers: Vec<WinnableLayer<'a>>,
    budget: &'a Budget,
}

#[derive(Default)]
struct WinnableLayer<'a> {
    /// The least images, in rising order, so that no sum depends on the engine.
    positions: Vec<Position>,
    /// Where the positions with each value of their top bits begin. Neighbours in the list have their parents near
    /// each other too, so look-ups stay in the cache, as those in a hash table would not.
    offsets: Vec<u32>,
    shift: u32,
    _held: Option<Held<'a>>,
}

impl<'a> Winnable<'a> {
    /// With no position yet.
    pub fn new(board: &'a Board, origin: Origin, budget: &'a Budget) -> Self {
        Self {
            board,
            origin,
            symmetries: origin.symmetries(board),
            layers: (0..=origin.position.peg_count()).map(|_| WinnableLayer::default()).collect(),
            budget,
        }
    }

    /// Takes the `count` positions that have so many pegs: any one image of each.
    pub fn set_layer(
        &mut self,
        pegs: usize,
        count: u64,
        images: impl Iterator<Item = Position>,
    ) -> Result<()> {
        let held = self.budget.hold(count * BYTES_PER_POSITION)?;
        let count = u32::try_from(count).map_err(|_| self.budget.exhausted())?;
        let mut positions = Vec::with_capacity(count as usize);
        positions.extend(images.map(|image| self.symmetries.fold(image)));
        positions.par_sort_unstable();
        let shift = (self.board.hole_count() as u32).saturating_sub(count.max(1).ilog2() + 2);
        let mut offsets = Vec::new();
        for (place, position) in (0..count).zip(&positions) {
            offsets.resize((position.0 >> shift) as usize + 1, place);
        }
        offsets.push(count);
        self.layers[pegs] = WinnableLayer { positions, offsets, shift, _held: Some(held) };
        Ok(())
    }

    /// The place of a position's least image in its layer, that of so many pegs, if it is winnable.
    #[inline]
    fn place(&self, pegs: usize, position: Position) -> Option<usize> {
        self.place_of_least(pegs, self.symmetries.fold(position))
    }

    #[inline]
    fn place_of_least(&self, pegs: usize, least: Position) -> Option<usize> {
        let layer = self.layers.get(pegs)?;
        let &[first, end] = layer.offsets.get((least.0 >> layer.shift) as usize..)?.first_chunk()?;
        let (first, end) = (first as usize, end as usize);
        let before = match layer.positions[first..].first_chunk::<4>() {
            // Most stretches are this short, and counting has no branch to mispredict.
            Some(next) if end - first <= next.len() => next.iter().filter(|&&other| other < least).count(),
            _ => layer.positions[first..end].partition_point(|&other| other < least),
        };
        (layer.positions.get(first + before) == Some(&least)).then_some(first + before)
    }
}

/// The jumps, and for each the positions that it can have led to.
struct Landings {
    jumps: Vec<Jump>,
    patterns: Patterns,
}

impl Landings {
    fn new(board: &Board) -> Self {
        let jumps = board.jumps().to_vec();
        let landing = |jump: &Jump| Pattern { mask: jump.flips(), want: jump.to().bit() };
        Self { patterns: Patterns::new(&jumps.iter().map(landing).collect::<Vec<_>>()), jumps }
    }

    /// Those that can have led to a position.
    #[inline]
    fn to(&self, position: Position) -> impl Iterator<Item = Jump> {
        self.patterns.matches(position.0).map(|number| self.jumps[number])
    }
}
