//! A count that is yet to be run: a query, how to count it, and with what.

use std::path::PathBuf;

use super::query::Query;
use super::work_folder::WorkFolder;
use crate::board::{Goal, Hole};
use crate::engine::Engine;
use crate::engine::planner::{Checkpoints, Forecast, Ledger, MethodKind, Plan, Planner};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::resources::{Context, Resources};

/// Figures that a [`Census`](crate::Census) counts only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// [`Start::first_jumps`](crate::Start::first_jumps).
    FirstJumps,
    /// [`Start::survival`](crate::Start::survival).
    Survival,
    /// [`Start::shortest`](crate::Start::shortest).
    Shortest,
    /// [`Census::positions`](crate::Census::positions).
    Positions,
    /// [`Start::moves`](crate::Start::moves).
    Moves,
}

/// A [`Query`] that is ready to be counted into a `T`.
#[derive(Debug)]
#[must_use]
pub struct Job<'a, T> {
    pub(super) request: Request,
    resources: Resources<'a>,
    work: Option<PathBuf>,
    engine: Engine,
    only: Option<&'static [MethodKind]>,
    plan: Planning<T>,
}

/// What is to be counted.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub query: Query,
    pub details: Vec<Detail>,
    pub positions: Vec<crate::board::Position>,
}

/// Lists the methods for a kind of answer.
type Planning<T> = for<'p> fn(&'p Request, Planner<'p>) -> Result<Plan<'p, T>>;

impl<'a, T: 'static> Job<'a, T> {
    pub(super) fn new(query: &Query, plan: Planning<T>) -> Self {
        let request = Request { query: query.clone(), details: Vec::new(), positions: Vec::new() };
        Self { request, resources: Resources::default(), work: None, engine: Engine::Auto, only: None, plan }
    }

    /// Counts only these starts.
    pub fn starts(mut self, holes: impl IntoIterator<Item = Hole>) -> Self {
        self.request.query = self.request.query.starts(holes);
        self
    }

    /// Sets what counts as a win. The default is one peg, anywhere.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.request.query.goal = goal;
        self
    }

    /// Sets where the last peg must stand: in a hole, or in the start hole with [`Goal::FINISH_AT_START`].
    pub fn finish(self, finish: impl Into<Goal>) -> Self {
        self.goal(finish.into())
    }

    /// Counts these details too. Only a [`Census`](crate::Census) has any.
    pub fn details(mut self, details: impl IntoIterator<Item = Detail>) -> Self {
        self.request.details = details.into_iter().collect();
        self
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the memory budget, the listener to progress and the flag that cancels the job.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Saves each finished task in this folder, and goes on from those that are there.
    pub fn work(self, folder: impl Into<PathBuf>) -> Self {
        Self { work: Some(folder.into()), ..self }
    }

    /// Says how it would count, and with how much memory and time. It counts nothing and writes nothing, and refuses
    /// what [`run`](Self::run) would refuse at once.
    pub fn forecast(&self) -> Result<Forecast> {
        self.with_plan(|plan| plan.forecast())
    }

    /// Counts by the quickest method that fits the budget.
    pub fn run(&self) -> Result<T> {
        self.check_work()?;
        self.with_plan(|plan| plan.run())
    }

    /// Runs share `part` of `parts`, counted from 1, into the work folder, and returns its number of tasks.
    ///
    /// Give every part the same memory budget. A last [`run`](Self::run) joins them, and counts what is missing.
    pub fn run_part(&self, part: usize, parts: usize) -> Result<usize> {
        if !(1..=parts).contains(&part) {
            let fix = "number the parts from 1 to their count";
            return Err(Error::input(format!("there is no part {part} of {parts}; {fix}")));
        }
        if self.work.is_none() {
            return Err(Error::input(message![
                "a part needs a folder for its results; name one with ",
                Setting::Work
            ]));
        }
        self.check_work()?;
        self.with_plan(|plan| plan.run_part(part - 1, parts))
    }

    /// Counts by these kinds of method alone, so that they can check another.
    pub(crate) fn only(self, kinds: &'static [MethodKind]) -> Self {
        Self { only: Some(kinds), ..self }
    }

    fn check_work(&self) -> Result<()> {
        self.work.as_deref().map_or(Ok(()), crate::io::paths::check_writable)
    }

    fn with_plan<R>(&self, then: impl FnOnce(Plan<T>) -> Result<R>) -> Result<R> {
        let (board, context) = (&self.request.query.board, &Context::new(self.resources));
        let folder = self.work.as_deref().map(|path| WorkFolder::new(path, board));
        let ledger = &Ledger::new(folder.as_ref().map(|folder| folder as &dyn Checkpoints), context);
        let plan = (self.plan)(&self.request, Planner { board, engine: self.engine, context, ledger })?;
        context.check_cancelled()?;
        then(if let Some(kinds) = self.only { plan.only(kinds) } else { plan })
    }
}

impl<T> Clone for Job<'_, T> {
    fn clone(&self) -> Self {
        Self { request: self.request.clone(), work: self.work.clone(), ..*self }
    }
}
