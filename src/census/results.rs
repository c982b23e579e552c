//! The three sizes of report, for front ends that let their users choose.

use super::job::{Job, JobOutput, Resumable};
use super::query::Query;
use super::{Census, Detail, Totals, Wins, wins};
use crate::engine::planner::{Plan, Planner};
use crate::error::{Error, Result};
use crate::message::{Setting, message};

/// How much a report counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// A [`Census`].
    Census,
    /// [`Totals`] alone.
    Totals,
    /// [`Wins`] alone.
    Wins,
}

/// What a report of some [`Scope`] is made of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Results {
    /// Everything about each start.
    Census(Census),
    /// Games, wins and chances alone.
    Totals(Totals),
    /// The wins for each pair of start and finish.
    Wins(Wins),
}

impl JobOutput for Results {
    type Settings = (Scope, Vec<Detail>);
}

impl Resumable for Results {}

impl Job<'_, Results> {
    /// Counts these details too. The job refuses them unless its scope is [`Scope::Census`].
    pub fn details(mut self, details: impl IntoIterator<Item = Detail>) -> Self {
        self.settings.1 = details.into_iter().collect();
        self
    }

    /// For [`Scope::Wins`], as [`WinsJob::seed`](crate::WinsJob::seed).
    pub fn seed(mut self, seed: u64) -> Self {
        self.sample_seed = seed;
        self
    }
}

impl Query {
    /// Prepares to count a report of this scope.
    pub fn report<'a>(&self, scope: Scope) -> Job<'a, Results> {
        Job::<Results>::new(self, (scope, Vec::new()), |query, (scope, details), planner| {
            plan(query, *scope, details, planner)
        })
    }
}

fn plan<'p>(
    query: &'p Query,
    scope: Scope,
    details: &'p [Detail],
    planner: Planner<'p>,
) -> Result<Plan<'p, Results>> {
    Ok(match scope {
        Scope::Census => Census::plan(query, details, planner)?.map(|it| Ok(Results::Census(it))),
        _ if !details.is_empty() => {
            let error = Error::input("only a full report has tables to choose from");
            return Err(error.advise(message!["leave out ", Setting::Tables]));
        }
        Scope::Totals => Totals::plan(query, planner)?.map(|it| Ok(Results::Totals(it))),
        Scope::Wins => wins::plan(query, planner)?.map(|it| Ok(Results::Wins(it))),
    })
}
