//! Every solution in order, by backtracking with a transposition table of the positions that lose.

use std::fmt;

use web_time::Instant;

use super::Obstacle;
use super::backtrack::Backtracker;
use super::limits::{Limits, STEPS_BETWEEN_CLOCKS};
use super::memo::PositionMemo;
use super::obstacle::quick_obstacle;
use super::shortest_wins::ShortestWins;
use crate::board::{Board, Game, Position, Target};
use crate::error::Result;

/// The solutions from a position, sorted by their jumps. Each is found when it is asked for, and is not stored.
///
/// If the search is cancelled or its time limit passes, the last item is an error. The time that the caller
/// spends between items does not count towards the limit.
pub struct Solutions<'a> {
    walk: Backtracker<'a>,
    /// Positions that lead to no solution.
    losers: Box<PositionMemo<()>>,
    /// Set where only the shortest solutions are wanted.
    shortest: Option<ShortestWins>,
    /// The first `winners` positions of the current game have led to a solution, so they must not go in `losers`.
    winners: usize,
    limits: Limits<'a>,
    /// When the last item was handed to the caller.
    paused: Instant,
    steps: u32,
    obstacle: Option<Obstacle>,
    is_over: bool,
}

impl<'a> Solutions<'a> {
    pub(super) fn new(board: &'a Board, start: Position, target: Target, limits: Limits<'a>) -> Self {
        let obstacle = quick_obstacle(board, start, target);
        Self {
            walk: Backtracker::new(board, start, target),
            losers: Box::new(PositionMemo::new(target.folding(board, start))),
            shortest: None,
            winners: 0,
            limits,
            paused: Instant::now(),
            steps: 0,
            obstacle,
            is_over: obstacle.is_some(),
        }
    }

    /// Limits the list to the shortest solutions. Given an obstacle, the list is empty.
    pub(super) fn only(self, shortest: Result<ShortestWins, Obstacle>) -> Self {
        match shortest {
            Ok(shortest) => Self { shortest: Some(shortest), ..self },
            Err(obstacle) => Self { obstacle: Some(obstacle), is_over: true, ..self },
        }
    }

    /// Why there is no solution at all, as soon as that is known.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.obstacle
    }

    fn search(&mut self) -> Result<Option<Game>> {
        self.limits.context.check_cancelled()?;
        loop {
            let depth = self.walk.played.len();
            if self.winners <= depth
                && let Some(solution) = self.walk.solution()
            {
                self.winners = depth + 1;
                return Ok(Some(solution));
            }
            self.steps = self.steps.wrapping_add(1);
            if self.steps.is_multiple_of(STEPS_BETWEEN_CLOCKS) {
                self.limits.check_clock()?;
            }
            let advanced = match self.shortest.as_ref().map(|wins| wins.test_after(&self.walk.played)) {
                Some(stays_shortest) => self.walk.advance(stays_shortest),
                None => self.walk.advance(|_, next| self.losers.get(next).is_none()),
            };
            if advanced.is_some() {
                continue;
            }
            if self.winners <= depth {
                // A forgotten loser is only searched again, so a full budget is no reason to stop.
                let _ = self.losers.insert(self.walk.position, (), &self.limits.context.budget);
            }
            if self.walk.retreat().is_none() {
                self.obstacle = (self.winners == 0).then_some(Obstacle::Exhausted);
                return Ok(None);
            }
            self.winners = self.winners.min(depth);
        }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Game>;

    fn next(&mut self) -> Option<Result<Game>> {
        if self.is_over {
            return None;
        }
        self.limits.excuse(self.paused.elapsed());
        let next = self.search().transpose();
        self.paused = Instant::now();
        self.is_over = !matches!(next, Some(Ok(_)));
        next
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("played", &self.walk.played).finish_non_exhaustive()
    }
}
