//! Position classes: the parities that no jump changes.

use super::{Holes, Jump, Position};

/// Positions can be played into each other only within a class. Classes add by XOR, as positions do.
pub(crate) type PositionClass = u64;

/// The span, over GF(2), of the triples that jumps flip.
#[derive(Clone)]
pub(crate) struct Parities {
    /// Each hole's remainder after dividing by that span.
    of_hole: Vec<PositionClass>,
    rank: usize,
}

impl Parities {
    pub fn new(hole_count: usize, jumps: &[Jump]) -> Self {
        let mut of_hole: Vec<PositionClass> = (0..hole_count).map(|index| 1 << index).collect();
        let mut rank = 0;
        for jump in jumps {
            let change = Holes(jump.flips()).iter().fold(0, |class, hole| class ^ of_hole[hole.index()]);
            if let Some(pivot) = change.checked_ilog2() {
                of_hole
                    .iter_mut()
                    .filter(|class| **class >> pivot & 1 == 1)
                    .for_each(|class| *class ^= change);
                rank += 1;
            }
        }
        Self { of_hole, rank }
    }

    pub fn class(&self, position: Position) -> PositionClass {
        position.pegs().iter().fold(0, |class, hole| class ^ self.of_hole[hole.index()])
    }

    /// A class holds `2^rank` positions.
    pub fn rank(&self) -> usize {
        self.rank
    }
}
