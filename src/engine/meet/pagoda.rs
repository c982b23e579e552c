//! One pagoda function, and the linear program that finds it.
//!
//! A pagoda gives each hole a weight, such that no jump raises the sum over the pegs. So a position that
//! weighs less than a target cannot reach it. The program works in floating point and only proposes weights:
//! they are rounded and checked in integers, so its rounding cannot cost a win.

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOptions};

use crate::board::{Board, Permutation, Position};

/// With no weight above this, two sums over 64 holes differ by less than 2^15.
const HEAVIEST: i16 = 255;

/// A weight for each hole, which no jump raises in sum.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pagoda(Vec<i16>);

impl Pagoda {
    /// Weights are a pagoda only if they pass this check.
    fn checked(board: &Board, weights: Vec<i16>) -> Option<Self> {
        let pagoda = Self(weights);
        let holds = board
            .jumps()
            .iter()
            .all(|jump| pagoda.0[jump.to().index()] <= pagoda.weigh(Position(jump.pegs())));
        holds.then_some(pagoda)
    }

    /// A pagoda under which a position weighs less than every target, if the program finds one.
    pub fn separating(board: &Board, position: Position, targets: &[Position]) -> Option<Self> {
        let mut program = Problem::new(OptimizationDirection::Minimize);
        let weight = |hole| program.add_var(f64::from(position.has_peg(hole)), (-1.0, 1.0));
        let weights: Vec<_> = board.holes().iter().map(weight).collect();
        let most = board.hole_count() as f64;
        let floor = program.add_var(-1.0, (-most, most));
        for jump in board.jumps() {
            let terms = [(jump.to(), 1.0), (jump.from(), -1.0), (jump.over(), -1.0)];
            program.add_constraint(
                terms.map(|(hole, sign)| (weights[hole.index()], sign)),
                ComparisonOp::Le,
                0.0,
            );
        }
        for target in targets {
            let pegs = target.pegs().iter().map(|hole| (weights[hole.index()], 1.0));
            program.add_constraint(pegs.chain([(floor, -1.0)]), ComparisonOp::Ge, 0.0);
        }
        let mut options = SolveOptions::default();
        options.presolve = false;
        let solution = program.solve_with(options).ok()?.into_solution().ok()?;
        if solution.objective() > -1e-6 {
            return None;
        }
        let rounded = |scale: i16| {
            let weight = |&weight| (solution.var_value(weight) * f64::from(scale)).round() as i16;
            Self::checked(board, weights.iter().map(weight).collect())
        };
        (1..=HEAVIEST).filter_map(rounded).find(|pagoda| pagoda.weigh(position) < pagoda.floor(targets))
    }

    pub fn weights(&self) -> &[i16] {
        &self.0
    }

    pub fn weigh(&self, position: Position) -> i16 {
        position.pegs().iter().map(|hole| self.0[hole.index()]).sum()
    }

    /// The weight of the lightest target.
    pub fn floor(&self, targets: &[Position]) -> i16 {
        targets.iter().map(|&target| self.weigh(target)).min().unwrap_or(0)
    }

    /// Its image under a symmetry of the board.
    pub fn turned(&self, board: &Board, symmetry: &Permutation) -> Option<Self> {
        Self::checked(board, board.holes().iter().map(|hole| self.0[symmetry.hole(hole).index()]).collect())
    }
}

/// Whether a pagoda proves that a position can reach none of the targets. Only a "yes" is sure.
pub(crate) fn pagoda_forbids(board: &Board, position: Position, targets: &[Position]) -> bool {
    Pagoda::separating(board, position, targets).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_that_a_jump_raises_are_refused() {
        let row = Board::from_drawing("row", "lattice: square\no o o").unwrap();
        assert!(Pagoda::checked(&row, vec![1, 1, 2]).is_some());
        assert!(Pagoda::checked(&row, vec![1, 1, 3]).is_none());
    }

    #[test]
    fn pegs_cannot_cross_a_gap_that_is_too_wide() {
        let row = Board::from_drawing("row", "lattice: square\no o o o o o").unwrap();
        assert!(pagoda_forbids(&row, Position(0b11), &[Position(0b10_0000)]));
        assert!(!pagoda_forbids(&row, Position(0b11), &[Position(0b10_0000), Position(0b100)]));
    }
}
