//! The solution of fewest moves.
//!
//! A branch and bound on beam passes. A pass drops a position when
//! `moves so far + a lower bound on the moves still needed >= moves of the best solution`.
//! That leaves far fewer positions than a count visits. Once a beam is wide enough to hold them all, the best
//! solution is proven to be the shortest.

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
    // A pass stops at a fixed number of pegs. Under "leave at most K", each of 1..=K needs passes of its own.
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

/// The [`closed_regions`] that cannot be full at the end of a win. While one is full, a move has yet to begin in it.
pub(super) fn regions_to_open(end: &OneWaySearch) -> Vec<u64> {
    let (board, mut regions) = (end.beam.board, closed_regions(end.beam.board));
    let finishes = board.possible_finishes(end.beam.start).0;
    regions.retain(|&region| match end.target {
        Target::Exactly(goal) => goal.0 & region != region,
        Target::AtMost(_) => !region.is_power_of_two() || finishes & region == 0,
    });
    regions
}

/// The fewest moves that reach a position, and every hole where the last of that many moves can end.
/// A way with more moves is not kept: continuing its last move saves only one move, so it can at best draw level.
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
    /// The [`regions_to_open`], smallest first.
    pub regions: &'a [u64],
    /// The pegs that the solutions of this pass leave.
    pub pegs_left: usize,
    pub to_beat: usize,
}

impl Guide for FewestMoves<'_> {
    type Route = Moves;

    fn rank(&self, position: Position, moves: Moves) -> Option<u64> {
        if position.peg_count() == self.pegs_left {
            // At the end of the pass, solutions are ranked by their moves alone.
            return (self.end.is_won(position) && moves.cost() < self.to_beat).then_some(moves.count.into());
        }
        let least = moves.cost() + self.moves_still_needed(position, moves.landings);
        (least < self.to_beat && self.end.may_win(position))
            .then(|| least as u64 * MOVE_WEIGHT + self.end.tidiness.untidiness(position))
    }
}

impl FewestMoves<'_> {
    /// A lower bound: the number of full regions that do not overlap, since a move must begin in each. It is one
    /// less if a peg that has just landed in such a region can jump again, as that continues the last move.
    /// Where a win may leave several pegs anywhere, the smallest regions that those pegs could fill are not counted.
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

/// rank = MOVE_WEIGHT * (lower bound on the moves of a solution) + untidiness
const MOVE_WEIGHT: u64 = 1000;

/// Merson's regions, smallest first. While such a set of holes is full, no jump from outside can capture a peg in
/// it, so only a move that begins inside can open it. A corner is one. Each is grown from a single hole: while some
/// jump over the set has both ends outside it, one of those ends is added.
fn closed_regions(board: &Board) -> Vec<u64> {
    // Enough for a hexagon of 7 holes, the smallest region in the middle of a triangular lattice.
    const MOST_HOLES: u32 = 7;
    // Each region costs a test for every position. Leaving regions out weakens the bound, but keeps it true.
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
