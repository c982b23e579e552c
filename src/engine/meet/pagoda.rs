//! A pagoda: a weight for each hole, such that no jump raises the sum over the pegs.
//!
//! A position that weighs less than a target cannot reach it.

use crate::board::{Board, Hole, Jump, Permutation, Position};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pagoda(Vec<i32>);

impl Pagoda {
    /// Weights are a pagoda only if they pass this check.
    pub fn checked(board: &Board, weights: Vec<i32>) -> Option<Self> {
        let pagoda = Self(weights);
        board.jumps().iter().all(|&jump| pagoda.cost(jump) >= 0).then_some(pagoda)
    }

    pub fn weight(&self, hole: Hole) -> i32 {
        self.0[hole.index()]
    }

    pub fn weigh(&self, position: Position) -> i32 {
        position.pegs().iter().map(|hole| self.weight(hole)).sum()
    }

    /// What a jump takes from the sum.
    pub fn cost(&self, jump: Jump) -> i32 {
        self.weight(jump.from()) + self.weight(jump.over()) - self.weight(jump.to())
    }

    /// The pagoda's image under a symmetry of the board.
    pub fn turned(&self, board: &Board, symmetry: &Permutation) -> Self {
        Self(board.holes().iter().map(|hole| self.weight(symmetry.hole(hole))).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_that_a_jump_raises_are_refused() {
        let row = Board::from_drawing("row", "lattice: square\no o o").unwrap();
        assert!(Pagoda::checked(&row, vec![1, 1, 2]).is_some());
        assert!(Pagoda::checked(&row, vec![1, 1, 3]).is_none());
    }
}
