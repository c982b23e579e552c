//! Where a count begins.

use crate::board::{Board, Position, Symmetries, Target};

/// A position to count from, and what wins the games from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub position: Position,
    pub target: Target,
}

impl Origin {
    /// The symmetries that map both the position and the target to themselves.
    pub fn symmetries(self, board: &Board) -> Symmetries {
        self.target.symmetries(board).fixing(self.position)
    }

    /// The origins after each legal jump, in order. There are none where the game has ended.
    pub fn children(self, board: &Board) -> Vec<Self> {
        let jumps = board.legal_jumps(self.position).filter(|_| self.target.stop() != Some(self.position));
        jumps.map(|jump| Self { position: self.position.flipped(jump), ..self }).collect()
    }

    /// Whether all first jumps are images of each other, so that each has an equal share of the games.
    pub fn has_mirrored_children(self, board: &Board) -> bool {
        let (symmetries, children) = (self.symmetries(board), self.children(board));
        children.first().is_none_or(|first| symmetries.orbit_size(first.position) == children.len())
    }
}
