//! What the engines are asked.

use std::time::Duration;

use super::Engine;
use crate::board::{Board, Position, Symmetries, Target};
use crate::resources::memory::Budget;
use crate::resources::{Progress, Resources};

/// A position to count from, and what wins the games from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub position: Position,
    pub target: Target,
}

impl Origin {
    /// The symmetries that keep both the position and the target.
    pub fn symmetries(self, board: &Board) -> Symmetries {
        self.target.symmetries(board).fixing(self.position)
    }

    /// The origins after each legal jump, in order. There are none where the game has ended.
    pub fn children(self, board: &Board) -> Vec<Self> {
        let jumps = board.legal_jumps(self.position).filter(|_| self.target.stop() != Some(self.position));
        jumps.map(|jump| Self { position: self.position.flipped(jump), ..self }).collect()
    }

    /// Whether symmetries map any first jump onto all the others, so that each has an equal share of the games.
    pub fn has_mirrored_children(self, board: &Board) -> bool {
        let (symmetries, children) = (self.symmetries(board), self.children(board));
        children.first().is_none_or(|first| symmetries.orbit_size(first.position) == children.len())
    }
}

/// A board, some origins on it, and what may be spent on counting their games.
pub(crate) struct Problem<'a> {
    pub board: &'a Board,
    pub origins: Vec<Origin>,
    /// The subject of an error about memory, such as "a full report on english".
    pub name: String,
    pub engine: Engine,
    pub budget: Budget,
    pub progress: &'a dyn Progress,
}

impl<'a> Problem<'a> {
    pub fn new(
        board: &'a Board,
        origins: Vec<Origin>,
        name: String,
        engine: Engine,
        resources: Resources<'a>,
    ) -> Self {
        Self { board, origins, name, engine, budget: resources.budget(), progress: resources.progress }
    }

    /// The same problem for other origins, with none of the budget taken.
    pub(super) fn with_origins(&self, origins: Vec<Origin>) -> Self {
        Self { origins, name: self.name.clone(), budget: self.budget.renewed(), ..*self }
    }
}

/// Warns of a job that will take over a minute, given its time on one core.
pub(super) fn forecast(progress: &dyn Progress, core_seconds: f64, work_would_help: bool) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(rayon::current_num_threads());
    let time = Duration::try_from_secs_f64(core_seconds / cores as f64).unwrap_or(Duration::MAX);
    if time > Duration::from_secs(60) {
        progress.forecast(time, work_would_help);
    }
}
