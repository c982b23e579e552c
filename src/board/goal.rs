//! What counts as a win.

use super::{Board, Hole, MOST_HOLES, Position, Symmetries, Target};
use crate::error::{Error, Result};

/// What counts as a win. The default is one peg, anywhere.
///
/// ```
/// use pegcount::{Board, Goal};
///
/// let board = Board::triangle(5)?;
/// assert_eq!(Goal::finish(board.hole(13)?).name(&board), "finish 13");
/// assert_eq!(Goal::leave(1)?, Goal::ONE_PEG);
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// The target that every start shares, or none if each finishes in its own hole.
    pub(super) shared: Option<Target>,
}

impl Goal {
    /// The game ends with one peg, in any hole.
    pub const ONE_PEG: Self = Self { shared: Some(Target::AtMost(1)) };

    /// The game ends with one peg, in the hole that was empty at first.
    pub const FINISH_AT_START: Self = Self { shared: None };

    /// The game ends with one peg, in this hole.
    pub fn finish(hole: Hole) -> Self {
        Self::to(Position(hole.bit()))
    }

    /// The game ends with at most this many pegs, which must be 1 or more.
    pub fn leave(pegs: usize) -> Result<Self> {
        if pegs == 0 {
            return Err(Error::input(
                "no game can leave 0 pegs, since the peg that jumps stays on the board",
            )
            .advise("leave 1 or more"));
        }
        Ok(Self { shared: Some(Target::AtMost(pegs)) })
    }

    /// The game reaches this position. It ends there, even if a jump is legal.
    pub fn to(position: Position) -> Self {
        Self { shared: Some(Target::Exactly(position)) }
    }

    /// The goal of the games that began in a position: [`Goal::FINISH_AT_START`] becomes the finish in its one
    /// empty hole, and any other goal stays as it is. Use it to ask about a later position of those games.
    pub fn starting_from(self, board: &Board, first_position: Position) -> Result<Self> {
        Ok(self.target(board, first_position)?.stop().map_or(self, Self::to))
    }

    /// The hole of [`Goal::finish`].
    pub(crate) fn finish_hole(self) -> Option<Hole> {
        match self.shared? {
            Target::Exactly(position) if position.peg_count() == 1 => position.pegs().first(),
            _ => None,
        }
    }

    /// The target of every start, unless each has its own. A limit on pegs is capped, so that no sum overflows.
    pub(crate) fn shared_target(self) -> Option<Target> {
        match self.shared? {
            Target::AtMost(pegs) => Some(Target::AtMost(pegs.min(MOST_HOLES))),
            exact => Some(exact),
        }
    }

    /// Refuses a goal that came from a larger board, or whose position has no peg.
    pub(crate) fn check(self, board: &Board) -> Result<()> {
        match self.shared {
            Some(Target::Exactly(position)) => board.check_position(position),
            _ => Ok(()),
        }
    }

    /// The target of the games that began in a position.
    pub(crate) fn target(self, board: &Board, first_position: Position) -> Result<Target> {
        self.check(board)?;
        let empty = board.holes() - first_position.pegs();
        match self.shared_target() {
            Some(target) => Ok(target),
            None if empty.len() == 1 => Ok(Target::Exactly(empty.into())),
            None => Err(Error::input(format!(
                "to finish at the start, the game must begin with one empty hole, and this position has {}",
                empty.len()
            ))
            .advise("name the hole to finish in")),
        }
    }

    /// The symmetries that keep the goal. Where each start has its own target, those are all the board's.
    pub(crate) fn symmetries(self, board: &Board) -> Symmetries {
        self.shared.map_or_else(|| board.symmetries().clone(), |target| target.symmetries(board))
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self::ONE_PEG
    }
}

impl From<Target> for Goal {
    fn from(target: Target) -> Self {
        Self { shared: Some(target) }
    }
}

impl From<Hole> for Goal {
    fn from(finish: Hole) -> Self {
        Self::finish(finish)
    }
}
