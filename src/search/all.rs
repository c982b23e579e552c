//! Every solution in order: backtracking that remembers the positions that lose.

use std::fmt;
use std::time::Instant;

use super::limits::Limits;
use super::obstacle::quick_obstacle;
use super::{Obstacle, Trace};
use crate::board::{Board, Game, Position, Symmetries, Target};
use crate::error::Result;
use crate::resources::hash::{Map, make_room};

const STEPS_BETWEEN_CLOCKS: u32 = 1 << 14;

/// The solutions from a position, sorted by their jumps. None is kept once it has been given.
///
/// An item is an error, and the last, if the time limit passes. The time between items does not count.
pub struct Solutions<'a> {
    walk: Trace<'a>,
    symmetries: Symmetries,
    /// Folded positions that lead to no solution.
    losers: Map<Position, ()>,
    /// How many of the walk's positions, counted from the start, have led to a solution.
    winners: usize,
    limits: Limits<'a>,
    paused: Instant,
    steps: u32,
    obstacle: Option<Obstacle>,
    is_over: bool,
}

impl<'a> Solutions<'a> {
    pub(super) fn new(board: &'a Board, start: Position, target: Target, limits: Limits<'a>) -> Self {
        let obstacle = quick_obstacle(board, start, target);
        Self {
            walk: Trace::new(board, start, target),
            symmetries: target.folding(board, start),
            losers: Map::default(),
            winners: 0,
            limits,
            paused: Instant::now(),
            steps: 0,
            obstacle,
            is_over: obstacle.is_some(),
        }
    }

    /// Why there is no solution at all, as soon as that is known.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.obstacle
    }

    fn search(&mut self) -> Result<Option<Game>> {
        loop {
            if self.winners <= self.walk.depth()
                && let Some(solution) = self.walk.solution()
            {
                self.winners = self.walk.depth() + 1;
                return Ok(Some(solution));
            }
            self.steps = self.steps.wrapping_add(1);
            if self.steps.is_multiple_of(STEPS_BETWEEN_CLOCKS) {
                self.limits.check_clock()?;
            }
            if self.walk.advance(|next| !self.losers.contains_key(&self.symmetries.fold(next))).is_some() {
                continue;
            }
            if self.winners <= self.walk.depth() {
                self.remember_loser();
            }
            if self.walk.retreat().is_none() {
                self.obstacle = (self.winners == 0).then_some(Obstacle::Exhausted);
                return Ok(None);
            }
            self.winners = self.winners.min(self.walk.depth() + 1);
        }
    }

    /// Forgetting costs only time, so a full table is emptied and the search goes on.
    fn remember_loser(&mut self) {
        if make_room(&mut self.losers, &self.limits.context.budget).is_err() {
            self.losers.clear();
        }
        self.losers.insert(self.symmetries.fold(self.walk.position()), ());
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
        f.debug_struct("Solutions").field("walk", &self.walk).finish_non_exhaustive()
    }
}
