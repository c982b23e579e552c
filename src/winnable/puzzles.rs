//! Puzzles: winnable positions that can also be lost, picked to run evenly from the easiest to the hardest.

use std::ops::RangeBounds;

use rand_pcg::Pcg64Mcg;

use super::unique::unique_flags;
use super::{Winnable, WinnableJob, WinnablePosition};
use crate::board::{Board, Game, Goal, Position};
use crate::census::Query;
use crate::engine::random_game::choose;
use crate::engine::ties;
use crate::error::{Error, Result};
use crate::parallel;
use crate::resources::Resources;

/// A position to solve, with its answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PegPuzzle {
    /// The position, with its wins, chance and hints.
    pub figures: WinnablePosition,
    /// 1 while random play wins more often than 1 time in 5. It rises by one at 1 in 5, 25, 125 and 625.
    pub grade: usize,
    /// Whether all its wins play the same jumps, in whatever order.
    pub is_unique: bool,
    /// One win.
    pub solution: Game,
}

/// A graded set of puzzles. No two are images of each other.
#[derive(Clone, Debug)]
pub struct Puzzles {
    board: Board,
    goal: Goal,
    list: Vec<PegPuzzle>,
}

/// [`Puzzles`] that are yet to be picked.
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzlesJob<'a> {
    winnable: WinnableJob<'a>,
    count: usize,
    are_unique: bool,
    seed: u64,
}

impl Query {
    /// Prepares to pick 12 puzzles of 5 to 10 pegs, or of as many as a smaller board holds.
    pub fn puzzles<'a>(&self) -> PuzzlesJob<'a> {
        let holes = self.board.hole_count();
        let winnable = self.winnable().peg_count(5.min(holes)..=10.min(holes));
        PuzzlesJob { winnable, count: 12, are_unique: false, seed: 0 }
    }
}

impl Puzzles {
    /// The board that they are on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What solves them.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The puzzles, easiest first. If there are fewer than were asked for, these are all that there are.
    pub fn list(&self) -> &[PegPuzzle] {
        &self.list
    }
}

impl<'a> PuzzlesJob<'a> {
    /// Picks only positions with these numbers of pegs.
    pub fn peg_count(self, pegs: impl RangeBounds<usize>) -> Self {
        Self { winnable: self.winnable.peg_count(pegs), ..self }
    }

    /// Sets whether to pick only positions that a rotation or a reflection keeps.
    pub fn symmetric(self, is_symmetric: bool) -> Self {
        Self { winnable: self.winnable.symmetric(is_symmetric), ..self }
    }

    /// Sets how many to pick.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Sets whether to pick only positions whose wins all play the same jumps.
    pub fn unique(self, are_unique: bool) -> Self {
        Self { are_unique, ..self }
    }

    /// Makes another choice. The same seed gives the same puzzles on any machine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the memory budget, the listener to progress and the flag that cancels the job.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { winnable: self.winnable.resources(resources), ..self }
    }

    /// Lists the winnable positions, and picks from them.
    pub fn run(&self) -> Result<Puzzles> {
        if self.count == 0 {
            return Err(Error::input("0 puzzles were asked for; ask for 1 or more"));
        }
        let context = &self.winnable.context();
        let winnable = self.winnable.run_in(context)?;
        let unique = unique_flags(&winnable, context)?;
        let candidates = || {
            let entries =
                winnable.layers().iter().flat_map(|layer| layer.entries().zip(&unique[layer.pegs() - 1]));
            // A chance is exactly 1 where no game is lost.
            entries.map(|((entry, _), &is_unique)| (entry, is_unique)).filter(|&(entry, is_unique)| {
                entry.chance < 1.0
                    && (is_unique || !self.are_unique)
                    && winnable.rules.is_listed(entry.position)
            })
        };
        let count = u32::try_from(candidates().count()).map_err(|_| context.budget.exhausted())?;
        let _held = context.hold(16 * u64::from(count))?;
        let (positions, mut keys): (Vec<Position>, Vec<u64>) = candidates()
            .zip(0..)
            .map(|((it, _), number)| (it.position, hardness(it.chance) << 32 | number))
            .unzip();
        parallel::sort(&mut keys, &|| context.check_cancelled())?;

        let mut list = Vec::new();
        for key in spread(&keys, self.count, &mut Pcg64Mcg::new(u128::from(self.seed) << 2 | 3)) {
            context.check_cancelled()?;
            let position = positions[key as u32 as usize];
            list.extend(puzzle(&winnable, &unique, position));
        }
        // Hardness was rounded, so neighbours may be out of order.
        list.sort_by(|a, b| b.figures.chance.total_cmp(&a.figures.chance));
        Ok(Puzzles { board: winnable.board().clone(), goal: Goal::from(winnable.rules.target), list })
    }
}

fn puzzle(winnable: &Winnable, unique: &[Vec<bool>], position: Position) -> Option<PegPuzzle> {
    let (figures, layer) = (winnable.get(position)?, position.peg_count() - 1);
    let passed =
        [5.0, 25.0, 125.0, 625.0].iter().filter(|&&odds| !ties::is_lower(1.0 / odds, figures.chance, 0.0));
    Some(PegPuzzle {
        grade: 1 + passed.count(),
        is_unique: unique[layer][winnable.layers[layer].find(position)?.0],
        solution: winnable.solution(position)?,
        figures,
    })
}

/// `-log2(chance)` in steps of 2^-22, within 0.01. It avoids `log2`, whose last bit differs between systems.
fn hardness(chance: f64) -> u64 {
    const MANTISSA: u64 = 1 << 52;
    let (exponent, fraction) =
        (chance.to_bits() / MANTISSA, (chance.to_bits() % MANTISSA) as f64 / MANTISSA as f64);
    let logarithm = exponent as f64 - 1023.0 + fraction + 0.346 * fraction * (1.0 - fraction);
    (-logarithm * f64::from(1 << 22)) as u64
}

/// Picks `count` of the sorted keys, whose top halves are their hardness: one of the easiest, one of the hardest, and
/// the rest at random near even steps between those.
fn spread(keys: &[u64], count: usize, random: &mut Pcg64Mcg) -> Vec<u64> {
    if keys.len() <= count {
        return keys.to_vec();
    }
    let [easiest, hardest] = [keys[0], keys[keys.len() - 1]].map(|key| (key >> 32) as f64);
    let step = (hardest - easiest) / (count - 1).max(1) as f64;
    let first_from = |hardness: f64| keys.partition_point(|&key| ((key >> 32) as f64) < hardness);
    let mut next = 0;
    let pick = |number: usize| {
        let (aim, leeway) = match number {
            0 => (easiest, 0.5),
            _ if number == count - 1 => (hardest, 0.5),
            _ => (easiest + step * number as f64, step / 4.0),
        };
        let (first, end) = (first_from(aim - leeway), first_from(aim + leeway));
        let distance = |at: usize| ((keys[at.min(keys.len() - 1)] >> 32) as f64 - aim).abs();
        let near = match end - first {
            0 => first - usize::from(first > 0 && distance(first - 1) < distance(first)),
            choices => first + choose(random, choices),
        };
        // Each pick comes after the last, and leaves enough for those to come.
        next = near.clamp(next, keys.len() - (count - number)) + 1;
        keys[next - 1]
    };
    (0..count).map(pick).collect()
}
