//! What a search found, and how it ended.

use super::Obstacle;
use crate::board::{Board, Game, Target};
use crate::error::{Error, ErrorKind, Result};

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    verdict: Verdict,
    game: Game,
    is_solution: bool,
    is_proven_best: bool,
}

impl Finding {
    pub(super) fn new(verdict: Verdict, game: Game, board: &Board, target: Target) -> Self {
        Self { verdict, is_solution: target.is_won(board, game.end()), game, is_proven_best: false }
    }

    pub(super) fn proven_best(self, is_proven_best: bool) -> Self {
        Self { is_proven_best, ..self }
    }

    /// Whether the game is what was asked for, and if not, why.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The game that was asked for, or else the best that was found.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the game reaches the goal. That can be so even when the search for a shorter game is undecided.
    pub fn is_solution(&self) -> bool {
        self.is_solution
    }

    /// Whether the search proved that no game is shorter, has a longer sweep or strands more pegs, whichever
    /// was asked. Where there is no solution: that no game leaves fewer pegs.
    pub fn is_proven_best(&self) -> bool {
        self.is_proven_best
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It found what was asked for.
    Solved,
    /// There is no solution.
    Impossible(Obstacle),
    /// It stopped at the limit of time or memory that the error names.
    Undecided(Error),
}

impl Verdict {
    /// Turns running out of time or memory into [`Verdict::Undecided`], and passes any other error on.
    pub(super) fn at_limit(error: Error) -> Result<Self> {
        match error.kind() {
            ErrorKind::Undecided | ErrorKind::Memory => Ok(Self::Undecided(error)),
            _ => Err(error),
        }
    }
}
