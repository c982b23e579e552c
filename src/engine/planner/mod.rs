//! The planner: for each kind of question, the methods that could answer it, each with its tasks and its cost.
//!
//! A file for each question builds a [`Plan`], and `plan` runs it. Nothing else chooses an engine.

mod choice;
mod depths;
mod distinct_wins;
mod outcomes;
mod passes;
mod plan;
mod players;
mod saved_survey;
mod scores;
mod search;
mod surveys;
mod tasks;
mod winnable;
mod wins;
#[cfg(test)]
mod wins_tests;

pub use self::choice::Engine;
pub use self::plan::Forecast;
pub(crate) use self::plan::{MethodKind, Plan};
pub(crate) use self::scores::Scores;
pub(crate) use self::surveys::{Extras, Surveyed};
pub(crate) use self::tasks::{Checkpoints, Ledger, Numbers, Rows, TaskId};
pub(crate) use self::winnable::{FoundLayer, Holding, LayerVisitor};
use crate::board::Board;
use crate::resources::Context;

/// What every plan of one run is made with.
#[derive(Clone, Copy)]
pub(crate) struct Planner<'a> {
    pub board: &'a Board,
    pub engine: Engine,
    /// Chooses the sample of positions from which `meet` learns what to prune.
    pub seed: u64,
    pub context: &'a Context<'a>,
    pub ledger: &'a Ledger<'a>,
}

impl Planner<'_> {
    /// The bytes that the budget has left.
    fn room(&self) -> u64 {
        self.context.budget.left()
    }
}
