//! The winnable positions of one origin, and the figures that depend on those alone.
//!
//! Either engine lists them. On most boards they are a small part of the reachable positions, so plain hash
//! tables serve, and the figures are the same whichever engine made the list.

mod shortest;
mod survival;

pub use self::shortest::Shortest;
pub use self::survival::Survival;
use super::problem::Origin;
use crate::board::{Board, Holes, Jump, Pattern, Patterns, Position, Symmetries};
use crate::error::Result;
use crate::resources::hash::{Map, make_room};
use crate::resources::memory::{Budget, Held};

/// What a winnable position costs at most: its place in a list and a hash table, and the largest figure kept for it.
pub(super) const BYTES_PER_POSITION: u64 = 72;

/// The positions that can be reached from an origin and can still be won, one of each orbit.
pub(super) struct Winnable<'a> {
    board: &'a Board,
    origin: Origin,
    symmetries: Symmetries,
    /// For each jump, the positions that it can have led to.
    landings: Patterns,
    /// By pegs.
    layers: Vec<WinnableLayer<'a>>,
    budget: &'a Budget,
}

#[derive(Default)]
struct WinnableLayer<'a> {
    /// The least images, in rising order, so that no sum depends on the engine.
    positions: Vec<Position>,
    places: Map<Position, u32>,
    _held: Option<Held<'a>>,
}

impl<'a> Winnable<'a> {
    /// With no position yet.
    pub fn new(board: &'a Board, origin: Origin, budget: &'a Budget) -> Self {
        let landing = |jump: &Jump| Pattern { mask: jump.flips(), want: jump.to().bit() };
        Self {
            board,
            origin,
            symmetries: origin.symmetries(board),
            landings: Patterns::new(&board.jumps().iter().map(landing).collect::<Vec<_>>()),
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
        positions.sort_unstable();
        let places = positions.iter().copied().zip(0..count).collect();
        self.layers[pegs] = WinnableLayer { positions, places, _held: Some(held) };
        Ok(())
    }

    /// The place of a position's least image in its layer, if it is winnable.
    #[inline]
    fn place(&self, position: Position) -> Option<usize> {
        let layer = self.layers.get(position.peg_count())?;
        layer.places.get(&self.symmetries.fold(position)).map(|&place| place as usize)
    }

    /// The jumps that can have led to a position.
    #[inline]
    fn last_jumps(&self, position: Position) -> impl Iterator<Item = Jump> {
        self.landings.matches(position.0).map(|number| self.board.jumps()[number])
    }

    /// Which of the `possible` holes a last peg can reach from a position. It stops as soon as it has seen them all.
    pub fn finishes(&self, from: Position, possible: Holes) -> Result<Holes> {
        let (mut seen, mut waiting, mut found) = (Map::default(), vec![from], Holes::default());
        while let Some(position) = waiting.pop().filter(|_| found != possible) {
            make_room(&mut seen, self.budget)?;
            if self.place(position).is_some() && seen.insert(position, ()).is_none() {
                found = if position.peg_count() == 1 { found | position.pegs() } else { found };
                waiting.extend(self.board.legal_jumps(position).map(|jump| position.flipped(jump)));
            }
        }
        self.budget.give_back(seen.allocation_size() as u64);
        Ok(found)
    }
}
