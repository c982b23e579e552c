//! What the searches need to know of a target.

use crate::board::{Board, Position, Symmetries, Target};

impl Target {
    /// Whether a game ends in this position, and wins.
    #[inline]
    pub(super) fn is_won(self, board: &Board, position: Position) -> bool {
        self.is_met(position) && (self.stop().is_some() || board.legal_jumps(position).next().is_none())
    }

    /// The fewest pegs that a win can leave, which is where a search stops going deeper.
    pub(super) fn fewest_pegs(self) -> usize {
        self.stop().map_or(1, Position::peg_count)
    }

    /// The symmetries to fold by: those that map the target to itself and keep the start's position class.
    /// A symmetry that changes the class maps no reachable position to another, so it would save nothing.
    pub(super) fn folding(self, board: &Board, start: Position) -> Symmetries {
        let class = |position| board.parities().class(position);
        self.symmetries(board).subgroup(|symmetry| class(symmetry.position(start)) == class(start))
    }
}
