//! What counts as a win.

use super::{Board, Hole, Labels, Position, Symmetries};
use crate::error::{Error, Result};
use crate::io::words::plural;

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
#[non_exhaustive]
pub struct Goal {
    /// The target that every start shares, or none if each finishes in its own hole.
    shared: Option<Target>,
}

/// A goal as it applies to the games from one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// The game goes on while a jump is legal, and wins if it leaves no more pegs than this.
    AtMost(usize),
    /// The game wins, and ends, when it reaches this position.
    Exactly(Position),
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

    /// The game ends with at most so many pegs, which must be one or more.
    pub fn leave(pegs: usize) -> Result<Self> {
        if pegs == 0 {
            return Err(Error::input(
                "no game can leave 0 pegs, since a jump keeps its own; leave 1 or more",
            ));
        }
        Ok(Self { shared: Some(Target::AtMost(pegs)) })
    }

    /// The game reaches this position. It ends there, even if a jump is legal.
    pub fn to(position: Position) -> Self {
        Self { shared: Some(Target::Exactly(position)) }
    }

    /// The goal as the column `goal` has it: `one peg`, `finish 13`, `finish start`, `leave 3` or `to x/../.xx`.
    pub fn name(self, board: &Board) -> String {
        match (self.shared, self.finish_hole()) {
            (_, Some(hole)) => format!("finish {hole}"),
            (None, _) => "finish start".to_owned(),
            (Some(Target::AtMost(1)), _) => "one peg".to_owned(),
            (Some(Target::AtMost(pegs)), _) => format!("leave {pegs}"),
            (Some(Target::Exactly(position)), _) => format!("to {}", board.notation(position)),
        }
    }

    /// What a win ends with, in words: `one peg`, `one peg in hole 13`, `one peg in the starting hole`,
    /// `at most 3 pegs` or `"x/../.xx"`.
    pub fn describe(self, board: &Board, labels: &Labels) -> String {
        match (self.shared_target(), self.finish_hole()) {
            (_, Some(hole)) => format!("one peg in hole {}", labels.name(hole)),
            (None, _) => "one peg in the starting hole".to_owned(),
            (Some(Target::AtMost(1)), _) => "one peg".to_owned(),
            (Some(Target::AtMost(pegs)), _) => format!("at most {}", plural(pegs as u64, "peg")),
            (Some(Target::Exactly(position)), _) => format!("\"{}\"", board.notation(position)),
        }
    }

    /// The goal of the games that began in a position: [`Goal::FINISH_AT_START`] becomes the finish in its one
    /// empty hole, and any other goal stays as it is. Use it to ask about a later position of those games.
    pub fn starting_from(self, board: &Board, first_position: Position) -> Result<Self> {
        Ok(self.target(board, first_position)?.stop().map_or(self, Self::to))
    }

    /// The goal as part of a file's name, such as `finish-13` or `to-0x4411`. The default goal has none.
    pub(crate) fn slug(self, board: &Board) -> Option<String> {
        match self.shared {
            Some(Target::AtMost(1)) => None,
            Some(Target::Exactly(position)) if position.peg_count() > 1 => {
                Some(format!("to-{:#x}", position.0))
            }
            _ => Some(self.name(board).replace(' ', "-")),
        }
    }

    /// The hole of [`Goal::finish`].
    pub(crate) fn finish_hole(self) -> Option<Hole> {
        match self.shared? {
            Target::Exactly(position) if position.peg_count() == 1 => position.pegs().first(),
            _ => None,
        }
    }

    /// The target of every start, unless each has its own.
    pub(crate) fn shared_target(self) -> Option<Target> {
        self.shared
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
        match self.shared {
            Some(target) => Ok(target),
            None if empty.len() == 1 => Ok(Target::Exactly(empty.into())),
            None => Err(Error::input(format!(
                "to finish at the start, the game must begin with one empty hole, and this position has {}; \
                 name the hole to finish in",
                empty.len()
            ))),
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

impl Target {
    /// Whether every game through this position wins. Of a final position: whether it is a win.
    #[inline]
    pub fn is_met(self, position: Position) -> bool {
        match self {
            Self::AtMost(pegs) => position.peg_count() <= pegs,
            Self::Exactly(target) => position == target,
        }
    }

    /// Whether every position with so many pegs meets it.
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

    /// The symmetries that keep it.
    pub fn symmetries(self, board: &Board) -> Symmetries {
        board.symmetries().fixing(self.stop().unwrap_or_default())
    }
}
