//! The wins for each pair of start and finish.

use super::job::{Job, JobOutput, Resumable};
use super::query::Query;
use crate::board::{Board, Goal, Hole, Holes};
use crate::count::Count;
use crate::engine::Engine;
use crate::engine::meet::Ends;
use crate::engine::planner::{Plan, Planner};
use crate::error::{Error, Result};
use crate::message::{Setting, message};

/// The wins from each start to each finish, and nothing else. It reaches larger boards than
/// [`Totals`](crate::Totals).
///
/// ```
/// use pegcount::{Board, Goal, Wins};
///
/// let board = Board::triangle(5)?;
/// let wins = Wins::of(&board).starts([board.hole(1)?]).finish(Goal::FINISH_AT_START).run()?;
/// assert_eq!(wins.pairs()[0].wins.to_u128(), Some(6816));
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Wins {
    board: Board,
    goal: Goal,
    pairs: Vec<Pair>,
}

/// A start, a finish and the wins between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// The hole that is empty at first.
    pub start: Hole,
    /// The hole of the last peg.
    pub finish: Hole,
    /// The games from that start that leave one peg, in that hole.
    pub wins: Count,
}

/// [`Wins`] that are yet to be counted.
///
/// The goal chooses the finishes: [`Goal::finish`], [`Goal::FINISH_AT_START`], or [`Goal::ONE_PEG`] for all. The job
/// refuses any other. Its engines are [`Engine::Meet`] and [`Engine::Sweep`].
pub type WinsJob<'a> = Job<'a, Wins>;

impl JobOutput for Wins {
    type Settings = ();
}

impl Resumable for Wins {}

impl WinsJob<'_> {
    /// Chooses the random sample from which a count of wins learns what to prune. Every seed gives the same wins, so a
    /// second seed checks the first.
    pub fn seed(mut self, seed: u64) -> Self {
        self.sample_seed = seed;
        self
    }
}

impl Query {
    /// Prepares to count the wins from each start to each finish.
    pub fn wins<'a>(&self) -> WinsJob<'a> {
        Job::new(self, (), |query, (), planner| plan(query, planner))
    }
}

impl Wins {
    /// Prepares to count every pair of start and finish on a board.
    pub fn of(board: &Board) -> WinsJob<'_> {
        Query::new(board).wins()
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal that chose the finishes.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Every pair that was asked for, those with no win included, by start and then by finish.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }
}

pub(super) fn plan<'p>(query: &'p Query, planner: Planner<'p>) -> Result<Plan<'p, Wins>> {
    if planner.engine == Engine::Dfs {
        let error = Error::input("the engine dfs does not count the wins alone");
        return Err(error.advise(message!["set ", Setting::Engine, " to meet or sweep"]));
    }
    let (Query { board, goal, .. }, starts) = (query, query.chosen_starts()?.holes);
    let shared_finishes = match goal.finish_hole() {
        Some(finish) => Some(Holes::from(finish)),
        None if *goal == Goal::ONE_PEG => Some(board.holes()),
        None if *goal == Goal::FINISH_AT_START => None,
        None => {
            let fault =
                format!(" is for games that end with one peg, not for the goal \"{}\"", goal.name(board));
            let error = Error::input(message![Setting::Wins, fault]);
            return Err(error.advise(message!["use ", Setting::Totals, " for that goal"]));
        }
    };
    let pairs_of = |start: Hole| {
        shared_finishes.unwrap_or(start.into()).iter().map(move |finish| Ends { start, finish })
    };
    let asked: Vec<Ends> = starts.iter().flat_map(pairs_of).collect();
    let plan = planner.wins(asked.clone())?.named(format!("counting the wins of {}", board.name()));
    Ok(plan.map(move |counts| {
        let pair = |(&Ends { start, finish }, wins)| Pair { start, finish, wins };
        Ok(Wins { board: board.clone(), goal: *goal, pairs: asked.iter().zip(counts).map(pair).collect() })
    }))
}

/// Adds the wins alone to another job's refusal for memory, if they take its goal and should fit.
pub(super) fn offer(error: Error, query: &Query, planner: Planner) -> Error {
    if plan(query, Planner { engine: Engine::Auto, ..planner }).is_ok_and(|plan| plan.fits()) {
        error.advise(message!["count the wins alone with ", Setting::Wins])
    } else {
        error
    }
}
