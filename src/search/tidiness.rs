//! The heuristic by which a beam ranks positions.

use crate::board::{Board, Hole, Lattice, Position, Target};

/// Prefers pegs that stay together, near the goal, and out of holes that are hard to clear.
/// It only orders positions and rules none out, so on an odd board it can slow a search but not change its verdict.
///
/// untidiness = sum over the pegs of (the cost of its hole + its squared distance from the pegs' centre)
pub(super) struct Tidiness {
    holes: Vec<Terms>,
}

/// What a peg in one hole adds to the untidiness.
struct Terms {
    cost: i64,
    x: i64,
    y: i64,
}

/// The distance between neighbouring holes, in the units of `x` and `y`.
const STEP: i64 = 8;
/// The cost of a hole that no jump passes over, such as a corner. Any other hole costs up to half as much, in
/// proportion to the directions in which no jump passes over it.
const HARD_TO_CLEAR: i64 = 16 * STEP * STEP;

impl Tidiness {
    pub fn new(board: &Board, target: Target) -> Self {
        let row_height = if board.lattice() == Lattice::Triangular { STEP * 7 / 8 } else { STEP };
        let place = |hole: Hole| {
            let point = board.points()[hole.index()];
            (STEP / 2 * i64::from(point.column), row_height * i64::from(point.row))
        };
        let directions = board.lattice().steps().count() as i64;
        let terms = |hole: Hole| {
            let (x, y) = place(hole);
            let clearing = match board.jumps().iter().filter(|jump| jump.over() == hole).count() as i64 {
                0 => HARD_TO_CLEAR,
                captures => HARD_TO_CLEAR / 2 * (directions - captures).max(0) / directions,
            };
            let distance = |peg: Hole| (place(peg).0 - x).pow(2) + (place(peg).1 - y).pow(2);
            let cost = match target {
                Target::AtMost(_) => clearing,
                Target::Exactly(end) if end.peg_count() > 1 && end.has_peg(hole) => 0,
                Target::Exactly(end) => clearing + end.pegs().iter().map(distance).min().unwrap_or(0),
            };
            Terms { cost, x, y }
        };
        Self { holes: board.holes().iter().map(terms).collect() }
    }

    pub fn untidiness(&self, position: Position) -> u64 {
        let (mut cost, mut x, mut y, mut squares) = (0, 0, 0, 0);
        for terms in position.pegs().iter().map(|peg| &self.holes[peg.index()]) {
            cost += terms.cost;
            x += terms.x;
            y += terms.y;
            squares += terms.x * terms.x + terms.y * terms.y;
        }
        let spread = squares - (x * x + y * y) / position.peg_count() as i64;
        (cost + spread) as u64
    }
}
