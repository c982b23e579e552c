//! A goal as it applies to the games from one position.

use super::{Board, Position, Symmetries};

/// What the games from one position must reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// The game goes on while a jump is legal, and wins if it leaves no more pegs than this.
    AtMost(usize),
    /// The game wins, and ends, when it reaches this position.
    Exactly(Position),
}

impl Target {
    /// Whether every game that reaches this position is a win.
    #[inline]
    pub fn is_met(self, position: Position) -> bool {
        match self {
            Self::AtMost(pegs) => position.peg_count() <= pegs,
            Self::Exactly(target) => position == target,
        }
    }

    /// Whether every position with this number of pegs meets the target.
    pub fn is_met_by_all(self, pegs: usize) -> bool {
        matches!(self, Self::AtMost(most) if pegs <= most)
    }

    /// The position that ends the game even if a jump is legal there.
    #[inline]
    pub fn stop(self) -> Option<Position> {
        match self {
            Self::AtMost(_) => None,
            Self::Exactly(target) => Some(target),
        }
    }

    /// The most pegs that a win leaves.
    pub fn most_pegs(self) -> usize {
        match self {
            Self::AtMost(pegs) => pegs,
            Self::Exactly(target) => target.peg_count(),
        }
    }

    /// Whether parity allows a win from a position. Only a "no" is sure.
    pub fn parity_allows(self, board: &Board, from: Position) -> bool {
        let class = |position| board.parities().class(position);
        match self {
            Self::AtMost(1) => !board.possible_finishes(from).is_empty(),
            Self::AtMost(_) => true,
            Self::Exactly(target) => class(target) == class(from),
        }
    }

    /// The symmetries that map the target to itself.
    pub fn symmetries(self, board: &Board) -> Symmetries {
        board.symmetries().fixing(self.stop().unwrap_or_default())
    }
}
