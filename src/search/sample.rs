//! How random games ended.

use std::fmt;

use super::win_set::WinSet;
use crate::board::{Board, Game, Position};
use crate::count::Count;

/// How the games of a [`Simulation`](super::Simulation) ended.
#[derive(Clone)]
pub struct Sample {
    pub(super) board: Board,
    pub(super) start: Position,
    pub(super) games: u64,
    pub(super) wins: u64,
    /// The number of games, indexed by the pegs that they left.
    pub(super) endings: Vec<u64>,
    /// The distinct wins, or `None` if they outgrew the memory budget.
    pub(super) solutions: Option<WinSet>,
}

impl Sample {
    /// The number of games that met the goal.
    pub fn wins(&self) -> Count {
        self.wins.into()
    }

    /// The number of distinct wins, unless they outgrew the memory budget.
    pub fn distinct_solutions(&self) -> Option<Count> {
        self.solutions.as_ref().map(|solutions| Count::from(solutions.len() as u64))
    }

    /// The number of games that ended with `pegs` pegs.
    pub fn games_leaving(&self, pegs: usize) -> Count {
        self.endings.get(pegs).map_or(Count::ZERO, |&games| games.into())
    }

    /// The share of the games that ended with `pegs` pegs, which estimates the chance of that.
    pub fn share(&self, pegs: usize) -> f64 {
        self.games_leaving(pegs).to_f64() / self.games as f64
    }

    /// Wilson's 95% interval for the chance of ending with `pegs` pegs.
    pub fn interval(&self, pegs: usize) -> (f64, f64) {
        const Z: f64 = 1.959_963_984_540_054;
        let weight = Z * Z / self.games as f64;
        // The lower bound, in a form that subtracts no nearly equal numbers and is exactly 0 at 0.
        let low = |share: f64| {
            share * share / (share + weight / 2.0 + (weight * (share * (1.0 - share) + weight / 4.0)).sqrt())
        };
        (low(self.share(pegs)), 1.0 - low(1.0 - self.share(pegs)))
    }

    /// The distinct wins, sorted by their jumps. There is none if they outgrew the memory budget.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = Game> {
        let jump = |&number: &u16| self.board.jumps()[usize::from(number)];
        let sorted = self.solutions.as_ref().map(WinSet::sorted).unwrap_or_default();
        sorted.into_iter().map(move |numbers| Game::new(self.start, numbers.iter().map(jump).collect()))
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sample").field("endings", &self.endings).finish_non_exhaustive()
    }
}
