//! The questions that can be asked of one position, and their answers.

use std::sync::Arc;
use std::time::Duration;

use super::backtrack::Backtracker;
use super::first::GoalSearch;
use super::limits::Limits;
use super::shortest_wins::ShortestWins;
use super::{Obstacle, Solutions, Trace, longest_sweep, shortest, worst};
use crate::board::{Board, Game, Goal, Position, Target};
use crate::error::{Error, ErrorKind, Result};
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
    /// It first proves how few moves there can be, and fails if time or memory runs out before that.
    pub fn all_shortest(&self) -> Result<Solutions<'a>> {
        let (target, limits) = self.begin("searching for the shortest solutions")?;
        let mut search = GoalSearch::new(self.board, self.start, target);
        let Finding { verdict, game, .. } = shortest::run(&mut search, &limits)?;
        let wins = match verdict {
            Verdict::Solved => Ok(ShortestWins::find(&search.from_start, game.moves().count(), &limits)?),
            Verdict::Impossible(obstacle) => Err(obstacle),
            Verdict::Undecided(limit) => return Err(limit),
        };
        Ok(Solutions::new(self.board, self.start, target, limits).only(wins))
    }

    /// Plain backtracking, a step at a time. It needs no memory, and only its caller limits its time.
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

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    verdict: Verdict,
    game: Game,
    is_solution: bool,
    is_proven_best: bool,
}

impl Finding {
    pub(super) fn new(verdict: Verdict, game: Game, board: &Board, target: Target) -> Self {
        Self { verdict, is_solution: target.is_won(board, game.end()), game, is_proven_best: false }
    }

    pub(super) fn proven_best(self, is_proven_best: bool) -> Self {
        Self { is_proven_best, ..self }
    }

    /// Whether the game is what was asked for, and if not, why.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The game that was asked for, or else the best that was found.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the game reaches the goal. It may, though the search for a shorter one is undecided.
    pub fn is_solution(&self) -> bool {
        self.is_solution
    }

    /// Whether the search proved that no game is shorter, has a longer sweep or strands more pegs, whichever
    /// was asked. Where there is no solution: that no game leaves fewer pegs.
    pub fn is_proven_best(&self) -> bool {
        self.is_proven_best
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It found what was asked for.
    Solved,
    /// There is no solution.
    Impossible(Obstacle),
    /// It stopped at the limit of time or memory that the error names.
    Undecided(Error),
}

impl Verdict {
    /// The verdict of a search that ran out of time or memory. Any other error stays an error.
    pub(super) fn at_limit(error: Error) -> Result<Self> {
        match error.kind() {
            ErrorKind::Undecided | ErrorKind::Memory => Ok(Self::Undecided(error)),
            _ => Err(error),
        }
    }
}
