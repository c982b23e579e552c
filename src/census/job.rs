//! A count that is yet to be run: a query, how to count it, and with what.

use std::fmt::Debug;
use std::path::PathBuf;

use super::query::Query;
use super::work_folder::WorkFolder;
use crate::board::{Goal, Hole};
use crate::engine::Engine;
use crate::engine::planner::{Checkpoints, Forecast, Ledger, MethodKind, Plan, Planner};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::resources::{Context, Resources};

/// What a [`Job`] can count, such as a [`Census`](crate::Census) or [`Totals`](crate::Totals).
pub trait JobOutput: 'static {
    /// What only this kind of job can be told.
    #[doc(hidden)]
    type Settings: Clone + Debug;
}

/// An output whose count is made of tasks, which can be saved and shared out.
pub trait Resumable: JobOutput {}

/// A [`Query`] that is ready to be counted into a `T`.
#[derive(Debug)]
#[must_use]
pub struct Job<'a, T: JobOutput> {
    pub(crate) query: Query,
    pub(crate) settings: T::Settings,
    resources: Resources<'a>,
    work: Option<PathBuf>,
    engine: Engine,
    pub(super) sample_seed: u64,
    only: Option<&'static [MethodKind]>,
    plan: Planning<T>,
}

/// Lists the methods for a kind of output.
type Planning<T> = for<'p> fn(&'p Query, &'p <T as JobOutput>::Settings, Planner<'p>) -> Result<Plan<'p, T>>;

impl<'a, T: JobOutput> Job<'a, T> {
    pub(crate) fn new(query: &Query, settings: T::Settings, plan: Planning<T>) -> Self {
        let (query, resources) = (query.clone(), Resources::default());
        Self {
            query,
            settings,
            resources,
            work: None,
            engine: Engine::Auto,
            sample_seed: 0,
            only: None,
            plan,
        }
    }

    /// Counts only these starts.
    pub fn starts(self, holes: impl IntoIterator<Item = Hole>) -> Self {
        Self { query: self.query.starts(holes), ..self }
    }

    /// Sets what counts as a win. The default is one peg, anywhere.
    pub fn goal(self, goal: Goal) -> Self {
        Self { query: self.query.goal(goal), ..self }
    }

    /// Sets where the last peg must stand: in a hole, or in the start hole with [`Goal::FINISH_AT_START`].
    pub fn finish(self, finish: impl Into<Goal>) -> Self {
        self.goal(finish.into())
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the memory budget, the listener to progress and the flag that cancels the job.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Says how it would count, and with how much memory and time. It counts nothing and writes nothing.
    ///
    /// It refuses what [`run`](Self::run) would refuse, and any job whose estimated need is past the budget. Where that
    /// estimate is rough, `run` still tries, and gives the same refusal if the memory runs out.
    pub fn forecast(&self) -> Result<Forecast> {
        self.check_work()?;
        self.with_plan(|plan| plan.forecast())
    }

    /// Counts by the quickest method that fits the budget.
    pub fn run(&self) -> Result<T> {
        self.check_work()?;
        self.with_plan(|plan| plan.run())
    }

    /// Counts by these kinds of method alone, so that they can check another.
    pub(crate) fn only(self, kinds: &'static [MethodKind]) -> Self {
        Self { only: Some(kinds), ..self }
    }

    /// Gives another job the resources, the engine and the work folder of this one.
    pub(crate) fn equip<U: JobOutput>(&self, other: Job<'a, U>) -> Job<'a, U> {
        Job { resources: self.resources, work: self.work.clone(), engine: self.engine, ..other }
    }

    /// Sets up one run. A job that can also stream its output makes that plan here.
    pub(crate) fn with_planner<R>(&self, then: impl FnOnce(Planner) -> Result<R>) -> Result<R> {
        let (board, context) = (&self.query.board, &Context::new(self.resources));
        let folder = self.work.as_deref().map(|path| WorkFolder::new(path, board, context.progress));
        let ledger = &Ledger::new(folder.as_ref().map(|folder| folder as &dyn Checkpoints), context);
        then(Planner { board, engine: self.engine, seed: self.sample_seed, context, ledger })
    }

    fn with_plan<R>(&self, then: impl FnOnce(Plan<T>) -> Result<R>) -> Result<R> {
        self.with_planner(|planner| {
            let plan = (self.plan)(&self.query, &self.settings, planner)?;
            planner.context.check_cancelled()?;
            then(if let Some(kinds) = self.only { plan.only(kinds) } else { plan })
        })
    }

    fn check_work(&self) -> Result<()> {
        self.work.as_deref().map_or(Ok(()), crate::io::paths::check_writable)
    }
}

impl<T: Resumable> Job<'_, T> {
    /// Saves each finished task in this folder, and goes on from those that are there.
    pub fn work(self, folder: impl Into<PathBuf>) -> Self {
        Self { work: Some(folder.into()), ..self }
    }

    /// Runs share `part` of `parts`, counted from 1, into the work folder, and returns its number of tasks.
    ///
    /// Give every part the same memory budget. A last [`run`](Self::run) joins them, and counts what is missing.
    pub fn run_part(&self, part: usize, parts: usize) -> Result<usize> {
        if !(1..=parts).contains(&part) {
            let error = Error::input(format!("there is no part {part} of {parts}"));
            return Err(error.advise("write the part, then the number of parts, such as 2/3"));
        }
        if self.work.is_none() {
            let error = Error::input("a count in parts needs a folder to save each part in");
            return Err(error.advise(message!["name one with ", Setting::Work]));
        }
        self.check_work()?;
        self.with_plan(|plan| plan.run_part(part - 1, parts))
    }
}

impl<T: JobOutput> Clone for Job<'_, T> {
    fn clone(&self) -> Self {
        Self { query: self.query.clone(), settings: self.settings.clone(), work: self.work.clone(), ..*self }
    }
}
