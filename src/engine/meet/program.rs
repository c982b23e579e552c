//! The linear programs that find pagodas.
//!
//! They work in floating point and only propose weights. The weights are rounded and then checked in integers, so
//! rounding cannot cost a win. A position's *surplus* is its weight less that of the lightest target.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Solution, SolveOptions, Variable};

use super::pagoda::Pagoda;
use super::regions::{Region, Regions};
use crate::board::{Board, Jump, Position};

/// A program's weights are fractions. They are multiplied by up to this much, in search of whole numbers.
const LARGEST_SCALE: i32 = 4096;
/// The limit on the cheapest paths that one linear program tries. A dozen is usually enough.
const MOST_PATHS: usize = 40;
/// Two results of a program that differ by less than this are taken to be equal.
const TOLERANCE: f64 = 1e-4;

/// Whether a pagoda proves that a position can reach none of the targets. `true` is a proof, and `false` is not.
pub(crate) fn pagoda_forbids(board: &Board, position: Position, targets: &[Position]) -> bool {
    let program = Program::new(board, position, targets);
    let forbids = |pagoda: Pagoda| targets.iter().all(|&end| pagoda.weigh(position) < pagoda.weigh(end));
    let solution = program.solve().filter(|solution| solution.objective() < -TOLERANCE);
    solution
        .is_some_and(|solution| program.scaled(&solution).filter_map(|it| rounded(board, &it)).any(forbids))
}

/// The pagoda under which a position is least able to pay its tolls: it minimises `surplus - tolls`, given that the
/// start's surplus is 1.
///
/// A toll is the least cost of all paths, which are too many to list. So this is a cutting-plane method: each toll
/// is a variable, and a path becomes a constraint on it only once the weights so far make that path the cheapest.
pub(super) fn tightest_pagoda(
    board: &Board,
    regions: &Regions,
    start: Position,
    position: Position,
    targets: &[Position],
) -> Option<Pagoda> {
    let mut program = Program::new(board, position, targets);
    program.require_surplus(start, ComparisonOp::Eq, 1.0);
    let mut tolls = Vec::new();
    for region in regions.iter() {
        let toll = Toll { region, variable: program.problem.add_var(-1.0, (0.0, 2.0)) };
        program.problem.add_constraint(program.cut(&toll, |_| 1.0), ComparisonOp::Ge, 0.0);
        tolls.push(toll);
    }
    let (mut solution, mut settled) = (program.solve()?, 0);
    for toll in tolls.iter().cycle().take(MOST_PATHS) {
        // A cut only raises the minimum, so from zero up no pagoda will prune this position.
        if settled == tolls.len() || solution.objective() > -TOLERANCE {
            break;
        }
        let cut = program.cut(toll, |weight| solution.var_value(weight));
        settled += 1;
        if cut.iter().map(|&(variable, times)| times * solution.var_value(variable)).sum::<f64>() < -TOLERANCE
        {
            solution = solution.add_constraint(cut, ComparisonOp::Ge, 0.0).ok()?.0.into_solution().ok()?;
            settled = 0;
        }
    }
    let is_whole = |weight: &f64| (weight - weight.round()).abs() < TOLERANCE;
    rounded(board, &program.scaled(&solution).find(|weights| weights.iter().all(is_whole))?)
}

fn rounded(board: &Board, weights: &[f64]) -> Option<Pagoda> {
    Pagoda::checked(board, weights.iter().map(|weight| weight.round() as i32).collect())
}

/// What the position must pay in one region.
struct Toll<'a> {
    region: &'a Region,
    variable: Variable,
}

/// The program for the pagoda that minimises a position's surplus.
struct Program<'a> {
    board: &'a Board,
    position: Position,
    targets: &'a [Position],
    problem: Problem,
    /// The variable for each hole's weight, indexed by hole.
    weights: Vec<Variable>,
    /// At most the weight of the lightest target.
    floor: Variable,
}

impl<'a> Program<'a> {
    fn new(board: &'a Board, position: Position, targets: &'a [Position]) -> Self {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let weight = |hole| problem.add_var(f64::from(position.has_peg(hole)), (-1.0, 1.0));
        let weights: Vec<Variable> = board.holes().iter().map(weight).collect();
        let most = board.hole_count() as f64;
        let floor = problem.add_var(-1.0, (-most, most));
        for &jump in board.jumps() {
            let cost = cost_terms(jump).map(|(hole, sign)| (weights[hole], sign));
            problem.add_constraint(cost, ComparisonOp::Ge, 0.0);
        }
        let mut program = Self { board, position, targets, problem, weights, floor };
        targets.iter().for_each(|&target| program.require_surplus(target, ComparisonOp::Ge, 0.0));
        program
    }

    fn require_surplus(&mut self, position: Position, comparison: ComparisonOp, surplus: f64) {
        let pegs = position.pegs().iter().map(|hole| (self.weights[hole.index()], 1.0));
        self.problem.add_constraint(pegs.chain([(self.floor, -1.0)]), comparison, surplus);
    }

    /// The terms of `cost of a path - toll`, for the region's cheapest path under the given weights.
    ///
    /// To keep the program linear, a jump that touches two regions is charged only in the first.
    fn cut(&self, toll: &Toll, weight: impl Fn(Variable) -> f64) -> Vec<(Variable, f64)> {
        const UNITS: f64 = 65_536.0;
        let is_charged = |jump: &Jump| jump.flips() & toll.region.earlier_holes.0 == 0;
        let cost = |jump: &Jump| {
            let terms = cost_terms(*jump).map(|(hole, sign)| sign * weight(self.weights[hole]));
            // One unit more keeps the path short where jumps are free.
            1 + if is_charged(jump) { (UNITS * terms.iter().sum::<f64>().max(0.0)) as i32 } else { 0 }
        };
        let costs: Vec<i32> = self.board.jumps().iter().map(cost).collect();
        let path = toll.region.cheapest_path(&costs, self.position, self.targets);
        let mut terms: Vec<(Variable, f64)> = self.weights.iter().map(|&weight| (weight, 0.0)).collect();
        for (hole, sign) in
            path.map(|number| self.board.jumps()[number]).filter(is_charged).flat_map(cost_terms)
        {
            terms[hole].1 += sign;
        }
        terms.into_iter().filter(|&(_, times)| times != 0.0).chain([(toll.variable, -1.0)]).collect()
    }

    fn solve(&self) -> Option<Solution> {
        let mut options = SolveOptions::default();
        options.presolve = false;
        self.problem.solve_with(options).ok()?.into_solution().ok()
    }

    /// A solution's weights times 1, times 2, and so on.
    fn scaled(&self, solution: &Solution) -> impl Iterator<Item = Vec<f64>> {
        let weights: Vec<f64> = self.weights.iter().map(|&weight| solution.var_value(weight)).collect();
        (1..=LARGEST_SCALE).map(move |scale| weights.iter().map(|weight| weight * f64::from(scale)).collect())
    }
}

/// A jump's cost, as the index of each hole with the sign of its weight.
fn cost_terms(jump: Jump) -> [(usize, f64); 3] {
    [(jump.from().index(), 1.0), (jump.over().index(), 1.0), (jump.to().index(), -1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pegs_cannot_cross_a_gap_that_is_too_wide() {
        let row = Board::from_drawing("row", "lattice: square\no o o o o o").unwrap();
        assert!(pagoda_forbids(&row, Position(0b11), &[Position(0b10_0000)]));
        assert!(!pagoda_forbids(&row, Position(0b11), &[Position(0b10_0000), Position(0b100)]));
    }
}
