//! The three sizes of report, for front ends that let their users choose.

use super::job::Job;
use super::query::Query;
use super::{Census, Totals, Wins, full, totals, wins};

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

impl Query {
    /// Prepares to count a report of this scope.
    pub fn report<'a>(&self, scope: Scope) -> Job<'a, Results> {
        Job::new(
            self,
            match scope {
                Scope::Census => {
                    |request, planner| Ok(full::plan(request, planner)?.map(|it| Ok(Results::Census(it))))
                }
                Scope::Totals => {
                    |request, planner| Ok(totals::plan(request, planner)?.map(|it| Ok(Results::Totals(it))))
                }
                Scope::Wins => {
                    |request, planner| Ok(wins::plan(request, planner)?.map(|it| Ok(Results::Wins(it))))
                }
            },
        )
    }
}
