//! The solution of fewest moves.
//!
//! Each pass looks only for solutions shorter than the best so far, and drops a position once its moves
//! and those that it provably still needs are too many. So passes become exhaustive far sooner than a count.

use std::cmp::Ordering;

use super::beam::{Guide, Route, widths};
use super::end::OneWaySearch;
use super::first::GoalSearch;
use super::limits::Limits;
use super::{Finding, Verdict};
use crate::board::{Board, Hole, Jump, Permutation, Position, Target};
use crate::error::Result;

pub(super) fn run(search: &mut GoalSearch, limits: &Limits) -> Result<Finding> {
    let first = search.run(limits)?;
    if first.verdict() != &Verdict::Solved {
        return Ok(first);
    }
    let end = &search.from_start;
    let mut best = first.game().clone();
    let regions = regions_to_open(end);
    // A pass ends at one number of pegs, so each number that a win can leave has passes of its own.
    let mut unproven: Vec<usize> = end.pegs_left_by_wins().rev().collect();
    for width in widths() {
        for pegs_left in std::mem::take(&mut unproven) {
            let guide = FewestMoves { end, regions: &regions, pegs_left, to_beat: best.moves().count() };
            let pass = match end.beam.pass(&guide, pegs_left, width, limits) {
                Ok(pass) => pass,
                Err(error) => return Ok(end.finding(Verdict::at_limit(error)?, best)),
            };
            if end.is_won(pass.game.end()) {
                best = pass.game;
            }
            unproven.extend((!pass.is_exhaustive).then_some(pegs_left));
        }
        if unproven.is_empty() {
            break;
        }
    }
    Ok(end.finding(Verdict::Solved, best).proven_best(true))
}

/// The closed regions in which a move must begin: all but those that a win may leave full.
pub(super) fn regions_to_open(end: &OneWaySearch) -> Vec<u64> {
    let (board, mut regions) = (end.beam.board, closed_regions(end.beam.board));
    let finishes = board.possible_finishes(end.beam.start).0;
    regions.retain(|&region| match end.target {
        Target::Exactly(goal) => goal.0 & region != region,
        Target::AtMost(_) => !region.is_power_of_two() || finishes & region == 0,
    });
    regions
}

/// The fewest moves to a position, and the holes where the last of them can have landed.
/// A longer way is never better, since the most that it could save later is one move.
#[derive(Clone, Copy, Default)]
pub(super) struct Moves {
    pub count: u8,
    pub landings: Position,
}

impl Route for Moves {
    #[inline]
    fn after(self, jump: Jump) -> Self {
        let is_new_move = !self.landings.has_peg(jump.from());
        Self { count: self.count + u8::from(is_new_move), landings: Position(jump.to().bit()) }
    }

    #[inline]
    fn turned(self, symmetry: &Permutation) -> Self {
        Self { landings: symmetry.position(self.landings), ..self }
    }

    #[inline]
    fn merged(self, other: Self) -> Self {
        match self.count.cmp(&other.count) {
            Ordering::Less => self,
            Ordering::Equal => Self { landings: Position(self.landings.0 | other.landings.0), ..self },
            Ordering::Greater => other,
        }
    }

    fn cost(self) -> usize {
        self.count.into()
    }
}

/// Keeps the positions that may lead to a solution of fewer moves than `to_beat`.
pub(super) struct FewestMoves<'a> {
    pub end: &'a OneWaySearch<'a>,
    /// Smallest first.
    pub regions: &'a [u64],
    /// The pegs that the solutions of this pass leave.
    pub pegs_left: usize,
    pub to_beat: usize,
}

impl Guide for FewestMoves<'_> {
    type Route = Moves;

    fn rank(&self, position: Position, moves: Moves) -> Option<u64> {
        if position.peg_count() == self.pegs_left {
            // Between solutions only the moves count.
            return (self.end.is_won(position) && moves.cost() < self.to_beat).then_some(moves.count.into());
        }
        let least = moves.cost() + self.moves_still_needed(position, moves.landings);
        (least < self.to_beat && self.end.may_win(position))
            .then(|| least as u64 * MOVE_WEIGHT + self.end.tidiness.untidiness(position))
    }
}

impl FewestMoves<'_> {
    /// A move must begin in each full region, unless the peg that has just landed there goes on.
    /// Where several pegs may be left anywhere, the smallest regions that they could fill are not counted.
    fn moves_still_needed(&self, position: Position, landings: Position) -> usize {
        let (mut unclaimed, mut full) = (position.0, 0);
        let is_free = self.end.target.stop().is_none() && self.pegs_left > 1;
        let mut spare_pegs = if is_free { self.pegs_left } else { 0 };
        for &region in self.regions {
            if unclaimed & region == region {
                unclaimed &= !region;
                match spare_pegs.checked_sub(region.count_ones() as usize) {
                    Some(rest) => spare_pegs = rest,
                    None => full += 1,
                }
            }
        }
        let mut onward =
            self.end.beam.board.legal_jumps(position).filter(|jump| landings.has_peg(jump.from()));
        match full {
            0 => usize::from(onward.next().is_none()),
            _ => full - usize::from(onward.any(|jump| !Position(unclaimed).has_peg(jump.from()))),
        }
    }
}

/// The untidiness that is worth one move.
const MOVE_WEIGHT: u64 = 1000;

/// Merson's regions: sets of holes from which, while they are full, no peg outside can capture.
/// They are grown from the board's own jumps, and listed smallest first.
fn closed_regions(board: &Board) -> Vec<u64> {
    // A hexagon, the least region in the middle of a triangular lattice.
    const MOST_HOLES: u32 = 7;
    // Every region is one more test of every position, and any few of them still give a true bound.
    const MOST_REGIONS: usize = 96;
    let mut closed: Vec<u64> = Vec::new();
    let mut growing: Vec<u64> = board.holes().iter().map(Hole::bit).collect();
    for _ in 0..MOST_HOLES {
        let mut larger = Vec::new();
        for region in growing {
            if closed.iter().any(|smaller| region & smaller == *smaller) {
                continue;
            }
            match board.jumps().iter().find(|jump| jump.flips() & region == jump.over().bit()) {
                Some(capture) => larger.extend([region | capture.from().bit(), region | capture.to().bit()]),
                None => closed.push(region),
            }
        }
        larger.sort_unstable();
        larger.dedup();
        growing = larger;
    }
    closed.truncate(MOST_REGIONS);
    closed
}
