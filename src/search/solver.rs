//! The questions that can be asked of one position.

use std::sync::Arc;
use std::time::Duration;

use super::backtrack::Backtracker;
use super::first::GoalSearch;
use super::limits::Limits;
use super::shortest_wins::ShortestWins;
use super::{Finding, Solutions, Trace, Verdict, longest_sweep, shortest, worst};
use crate::board::{Board, Goal, Position, Target};
use crate::census::Query;
use crate::error::Result;
use crate::resources::{Context, Resources};

/// Searches for games from one position. By default a solution is any game that leaves one peg.
///
/// A search fails if it is cancelled, or if the position or the goal does not suit the board. One that runs out
/// of time or memory gives [`Verdict::Undecided`] with the best game so far.
#[derive(Clone, Copy, Debug)]
pub struct Solver<'a> {
    board: &'a Board,
    start: Position,
    goal: Goal,
    timeout: Option<Duration>,
    resources: Resources<'a>,
}

impl Query {
    /// Prepares to search for games from its position, or from its one start.
    pub fn solver(&self) -> Result<Solver<'_>> {
        Ok(Solver::new(&self.board, self.origin()?.position).goal(self.goal))
    }
}

impl<'a> Solver<'a> {
    /// A solver for this position.
    pub fn new(board: &'a Board, position: Position) -> Self {
        Self { board, start: position, goal: Goal::ONE_PEG, timeout: None, resources: Resources::default() }
    }

    /// Sets what counts as a solution. For [`Goal::FINISH_AT_START`] the position must have one empty hole.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Limits the time spent searching. The default is no limit.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Sets the memory budget, the listener to progress and the flag that cancels.
    #[must_use]
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// One solution, or else the game that came nearest.
    pub fn first(&self) -> Result<Finding> {
        let (target, limits) = self.begin("searching for a solution")?;
        GoalSearch::new(self.board, self.start, target).run(&limits)
    }

    /// A solution of the fewest moves, or else the game that came nearest.
    pub fn shortest(&self) -> Result<Finding> {
        let (target, limits) = self.begin("searching for the shortest solution")?;
        shortest::run(&mut GoalSearch::new(self.board, self.start, target), &limits)
    }

    /// A solution with the most jumps in one move, or else the game that came nearest.
    pub fn longest_sweep(&self) -> Result<Finding> {
        let (target, limits) = self.begin("searching for the longest sweep")?;
        longest_sweep::run(&mut GoalSearch::new(self.board, self.start, target), &limits)
    }

    /// A game that strands the most pegs. The goal plays no part.
    pub fn worst(&self) -> Result<Finding> {
        let (_, limits) = self.begin("searching for the worst game")?;
        worst::run(self.board, self.start, &limits)
    }

    /// Every solution, one at a time, in the order of their jumps.
    pub fn all(&self) -> Result<Solutions<'a>> {
        let (target, limits) = self.begin("searching for solutions")?;
        Ok(Solutions::new(self.board, self.start, target, limits))
    }

    /// Every solution of the fewest moves, in the order of their jumps.
    ///
    /// It first proves the least number of moves, and fails if time or memory runs out before that.
    pub fn all_shortest(&self) -> Result<Solutions<'a>> {
        let (target, limits) = self.begin("searching for the shortest solutions")?;
        let mut search = GoalSearch::new(self.board, self.start, target);
        let finding = shortest::run(&mut search, &limits)?;
        let moves = finding.game().moves().count();
        let wins = match finding.verdict().clone() {
            Verdict::Solved => Ok(ShortestWins::find(&search.from_start, moves, &limits)?),
            Verdict::Impossible(obstacle) => Err(obstacle),
            Verdict::Undecided(limit) => return Err(limit),
        };
        Ok(Solutions::new(self.board, self.start, target, limits).only(wins))
    }

    /// Plain backtracking, a step at a time. It keeps only the current game, and the time limit does not apply.
    pub fn trace(&self) -> Result<Trace<'a>> {
        let walk = Backtracker::new(self.board, self.start, self.checked_target()?);
        Ok(Trace { walk, context: Arc::new(Context::new(self.resources)) })
    }

    fn checked_target(&self) -> Result<Target> {
        self.board.check_position(self.start)?;
        self.goal.target(self.board, self.start)
    }

    fn begin(&self, task: &str) -> Result<(Target, Limits<'a>)> {
        let target = self.checked_target()?;
        let limits = Limits::new(self.resources, self.timeout);
        limits.context.progress.begin(task, None);
        limits.context.check_cancelled()?;
        Ok((target, limits))
    }
}
