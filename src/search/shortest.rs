//! The solution of fewest moves.
//!
//! Each pass looks only for solutions shorter than the best so far, and drops a position once its moves
//! and those that it provably still needs are too many. So passes become exhaustive far sooner than a count.

use std::cmp::Ordering;

use super::beam::{Guide, Route, widths};
use super::first::Hunt;
use super::limits::Limits;
use super::{Finding, Verdict};
use crate::board::{Board, Hole, Jump, Permutation, Position};

pub(super) fn run(hunt: &Hunt, limits: &Limits) -> Finding {
    let first = hunt.run(limits);
    if first.verdict() != &Verdict::Solved {
        return first;
    }
    let mut best = first.game().clone();
    let targets = hunt.goal.targets(hunt.beam.board, hunt.beam.start);
    let mut regions = closed_regions(hunt.beam.board);
    regions.retain(|region| targets.iter().all(|target| target.0 & region != *region));
    for width in widths() {
        let guide = FewestMoves { hunt, regions: &regions, to_beat: best.moves().count() };
        let pass = match hunt.beam.pass(&guide, hunt.goal.peg_count(), width, limits) {
            Ok(pass) => pass,
            Err(limit) => return Finding::new(Verdict::Undecided(limit), best, hunt.goal),
        };
        if hunt.goal.is_met(pass.game.end()) {
            best = pass.game;
        }
        if pass.is_exhaustive {
            break;
        }
    }
    Finding::new(Verdict::Solved, best, hunt.goal).proven_best(true)
}

/// The fewest moves to a position, and the holes where the last of them can have landed.
/// A longer way is never better, since the most that it could save later is one move.
#[derive(Clone, Copy, Default)]
struct Moves {
    count: u8,
    landings: Position,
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

struct FewestMoves<'a> {
    hunt: &'a Hunt<'a>,
    /// Closed regions that no target fills, smallest first.
    regions: &'a [u64],
    to_beat: usize,
}

impl Guide for FewestMoves<'_> {
    type Route = Moves;

    fn rank(&self, position: Position, moves: Moves) -> Option<u64> {
        if position.peg_count() == self.hunt.goal.peg_count() {
            // Between solutions only the moves count.
            return (self.hunt.goal.is_met(position) && moves.cost() < self.to_beat)
                .then_some(moves.count.into());
        }
        let least = moves.cost() + self.moves_still_needed(position, moves.landings);
        (least < self.to_beat).then(|| least as u64 * MOVE_WEIGHT + self.hunt.guide.untidiness(position))
    }
}

impl FewestMoves<'_> {
    /// A move must begin in each full region, unless the peg that has just landed there goes on.
    fn moves_still_needed(&self, position: Position, landings: Position) -> usize {
        let (mut unclaimed, mut full) = (position.0, 0);
        for &region in self.regions {
            if unclaimed & region == region {
                unclaimed &= !region;
                full += 1;
            }
        }
        let mut onward =
            self.hunt.beam.board.legal_jumps(position).filter(|jump| landings.has_peg(jump.from()));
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
