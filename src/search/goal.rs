//! What a search must reach, and the proofs that it cannot which need no search.

use super::Obstacle;
use crate::board::{Board, Permutation, Position, Symmetries};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    OnePeg,
    Exactly(Position),
}

impl Goal {
    #[inline]
    pub fn is_met(self, position: Position) -> bool {
        match self {
            Self::OnePeg => position.0.is_power_of_two(),
            Self::Exactly(target) => position == target,
        }
    }

    pub fn peg_count(self) -> usize {
        match self {
            Self::OnePeg => 1,
            Self::Exactly(target) => target.peg_count(),
        }
    }

    /// The positions that meet the goal and share a position class with the start.
    pub fn targets(self, board: &Board, start: Position) -> Vec<Position> {
        match self {
            Self::OnePeg => board.possible_finishes(start).iter().map(|hole| Position(hole.bit())).collect(),
            Self::Exactly(target) => Vec::from_iter(same_class(board, start, target).then_some(target)),
        }
    }

    /// The symmetries that keep the goal, less those that leave the start's class and so would fold nothing.
    pub fn symmetries(self, board: &Board, start: Position) -> Symmetries {
        let keeps_goal = |symmetry: &Permutation| match self {
            Self::OnePeg => true,
            Self::Exactly(target) => symmetry.position(target) == target,
        };
        board
            .symmetries()
            .subgroup(|symmetry| keeps_goal(symmetry) && same_class(board, start, symmetry.position(start)))
    }

    pub fn obstacle(self, board: &Board, start: Position) -> Option<Obstacle> {
        if !self.is_met(start) && start.peg_count() <= self.peg_count() {
            return Some(Obstacle::TooFewPegs);
        }
        let targets = self.targets(board, start);
        if targets.is_empty() {
            return Some(Obstacle::PositionClass);
        }
        // No jump takes a peg into a piece of the board, nor the last peg out of one.
        let pieces = pieces(board);
        let fills_same_pieces =
            |target: &Position| pieces.iter().all(|piece| (start.0 & piece == 0) == (target.0 & piece == 0));
        (!targets.iter().any(fills_same_pieces)).then_some(Obstacle::SeparatePieces)
    }
}

fn same_class(board: &Board, a: Position, b: Position) -> bool {
    board.parities().class(a) == board.parities().class(b)
}

/// The sets of holes that jumps join.
fn pieces(board: &Board) -> Vec<u64> {
    let mut pieces: Vec<u64> = board.holes().iter().map(|hole| hole.bit()).collect();
    for jump in board.jumps() {
        let joined = pieces.extract_if(.., |piece| *piece & jump.flips() != 0).sum();
        pieces.push(joined);
    }
    pieces
}
