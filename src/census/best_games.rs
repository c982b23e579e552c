//! The fewest pegs that any game leaves, for a board where no start meets the goal.

use super::job::{Job, JobOutput, Resumable};
use super::query::Query;
use crate::board::{Goal, Target};
use crate::count::Count;
use crate::engine::Origin;
use crate::engine::planner::{Plan, Planner};
use crate::error::Result;

/// How near to one peg the best games come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestGames {
    /// The fewest pegs that a game from any of the starts leaves.
    pub pegs_left: usize,
}

impl JobOutput for BestGames {
    type Settings = ();
}

impl Resumable for BestGames {}

impl Query {
    /// Prepares to find the fewest pegs that a game leaves, given that no start meets the query's goal.
    ///
    /// The job counts the totals once for each number of pegs that it tries. Its forecast is for one of those counts,
    /// and each takes the same memory.
    pub fn best_games<'a>(&self) -> Job<'a, BestGames> {
        Job::new(self, (), |query, (), planner| {
            let ruled_out = match query.goal.shared_target() {
                Some(Target::AtMost(pegs)) => pegs,
                _ => 0,
            };
            plan(query, ruled_out.saturating_add(1), planner)
        })
    }
}

/// Tries to leave `pegs`, and then one more at a time.
fn plan<'p>(query: &'p Query, pegs: usize, planner: Planner<'p>) -> Result<Plan<'p, BestGames>> {
    let pegs_at_start = query.board.hole_count() - 1;
    let pegs = pegs.min(pegs_at_start);
    let leaving = query.clone().goal(Goal::leave(pegs)?);
    let chosen = leaving.chosen_starts()?;
    let origins: Vec<Origin> = chosen.origins(chosen.classes)?;
    let scores = planner.scores(origins).named(format!("finding the best games of {}", query.board.name()));
    Ok(scores.map(move |scores| {
        if pegs == pegs_at_start || scores.each.iter().any(|score| score.wins > Count::ZERO) {
            Ok(BestGames { pegs_left: pegs })
        } else {
            plan(query, pegs + 1, planner)?.run()
        }
    }))
}
