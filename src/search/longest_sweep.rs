//! The win with the most jumps in one move.
//!
//! A sweep is a run of jumps by one peg. It is part of a win if it begins in a position that can be reached, and
//! ends in a position that can be won. So a depth-first search marks each position that can be won, and on its way
//! back tries every sweep through marked positions.

use super::end::OneWaySearch;
use super::first::GoalSearch;
use super::limits::{Limits, STEPS_BETWEEN_CLOCKS};
use super::memo::PositionMemo;
use super::{Finding, Verdict};
use crate::board::{Game, Jump, Position};
use crate::error::Result;

pub(super) fn run(search: &mut GoalSearch, limits: &Limits) -> Result<Finding> {
    let first = search.run(limits)?;
    if first.verdict() != &Verdict::Solved {
        return Ok(first);
    }
    let (search, best) = (&search.from_start, first.game().clone());
    let winnable = PositionMemo::new(search.beam.symmetries.clone());
    let mut sweeps = SweepSearch { search, limits, winnable, longest: best.longest_sweep(), best, steps: 0 };
    // Search from the last position of the known win, then from the one before, and so on. The small searches come
    // first, so there is a better game to show even if time runs out.
    let mut opening = first.game().clone();
    loop {
        if let Err(error) = sweeps.explore(opening.end(), &mut opening.jumps().to_vec()) {
            return Ok(search.finding(Verdict::at_limit(error)?, sweeps.best));
        }
        if opening.pop().is_none() {
            return Ok(search.finding(Verdict::Solved, sweeps.best).proven_best(true));
        }
    }
}

struct SweepSearch<'a> {
    search: &'a OneWaySearch<'a>,
    limits: &'a Limits<'a>,
    /// Whether each explored position can be won.
    winnable: PositionMemo<bool>,
    best: Game,
    /// The jumps in the longest sweep of `best`.
    longest: usize,
    steps: u32,
}

impl SweepSearch<'_> {
    /// Tries every sweep that begins in `position`, or in any position after it. `played` leads from the start
    /// to `position`. Returns whether `position` can be won.
    fn explore(&mut self, position: Position, played: &mut Vec<Jump>) -> Result<bool> {
        let search = self.search;
        if position.peg_count() <= search.target.fewest_pegs() || !search.may_win(position) {
            return Ok(search.is_won(position));
        }
        if let Some(is_winnable) = self.winnable.get(position) {
            return Ok(is_winnable);
        }
        let mut is_winnable = search.is_won(position);
        for jump in search.beam.board.legal_jumps(position) {
            played.push(jump);
            if self.explore(position.flipped(jump), played)? {
                is_winnable = true;
                self.extend_sweep(position.flipped(jump), 1, played)?;
            }
            played.pop();
        }
        self.count_step()?;
        self.winnable.insert(position, is_winnable, &self.limits.context.budget)?;
        Ok(is_winnable)
    }

    /// Tries every way to go on with a sweep of `length` jumps, which has reached a winnable position.
    fn extend_sweep(&mut self, position: Position, length: usize, played: &mut Vec<Jump>) -> Result<()> {
        self.count_step()?;
        if length > self.longest {
            self.best = self.completed(played);
            self.longest = self.best.longest_sweep();
        }
        let landing = played.last().map(|jump| jump.to());
        for jump in self.search.beam.board.legal_jumps(position).filter(|jump| Some(jump.from()) == landing) {
            if self.is_winnable(position.flipped(jump)) {
                played.push(jump);
                self.extend_sweep(position.flipped(jump), length + 1, played)?;
                played.pop();
            }
        }
        Ok(())
    }

    /// Completes `played` to a win, through positions that are marked as winnable.
    fn completed(&self, played: &[Jump]) -> Game {
        let (beam, mut jumps) = (&self.search.beam, played.to_vec());
        let mut position = played.iter().copied().fold(beam.start, Position::flipped);
        while let Some(jump) =
            beam.board.legal_jumps(position).find(|&jump| self.is_winnable(position.flipped(jump)))
        {
            jumps.push(jump);
            position = position.flipped(jump);
        }
        Game::new(beam.start, jumps)
    }

    fn is_winnable(&self, explored: Position) -> bool {
        self.winnable.get(explored).unwrap_or_else(|| self.search.is_won(explored))
    }

    fn count_step(&mut self) -> Result<()> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_CLOCKS) { self.limits.check_clock() } else { Ok(()) }
    }
}
