//! Looking for any one solution.

use super::beam::{Beam, Guide, Pass, widths};
use super::goal::Goal;
use super::limits::Limits;
use super::{Finding, Obstacle, Verdict};
use crate::board::{Board, Hole, Lattice, Position};
use crate::error::Result;
use crate::notation::Game;

/// Where there is proven to be no solution, a good game is worth a beam this wide and no more.
const WIDEST_CONSOLATION: usize = 1024;

/// The search for a goal from one position, a pass at a time.
pub(super) struct Hunt<'a> {
    pub beam: Beam<'a>,
    pub guide: Tidiness,
    pub goal: Goal,
}

impl<'a> Hunt<'a> {
    pub fn new(board: &'a Board, start: Position, goal: Goal) -> Self {
        let beam = Beam { board, start, symmetries: goal.symmetries(board, start) };
        Self { beam, guide: Tidiness::new(board, goal), goal }
    }

    pub fn pass(&self, width: usize, limits: &Limits) -> Result<Pass> {
        self.beam.pass(&self.guide, self.goal.peg_count(), width, limits)
    }

    /// Widens the beam until there is a solution or a proof that there is none.
    pub fn run(&self, limits: &Limits) -> Finding {
        let obstacle = self.goal.obstacle(self.beam.board, self.beam.start);
        let shortfall = |game: &Game| (game.end().peg_count(), self.guide.rank(game.end(), ()));
        let mut best = Game::new(self.beam.start, Vec::new());
        for width in widths().take_while(|&width| obstacle.is_none() || width <= WIDEST_CONSOLATION) {
            let pass = match self.pass(width, limits) {
                Ok(pass) => pass,
                Err(_) if obstacle.is_some() => break,
                Err(limit) => return Finding::new(Verdict::Undecided(limit), best, self.goal),
            };
            if self.goal.is_met(pass.game.end()) {
                return Finding::new(Verdict::Solved, pass.game, self.goal);
            }
            if shortfall(&pass.game) < shortfall(&best) {
                best = pass.game;
            }
            if pass.is_exhaustive {
                // A search for a larger position stops at its size, so it proves nothing of fewer pegs.
                let is_best = self.goal.peg_count() == 1;
                let verdict = Verdict::Impossible(obstacle.unwrap_or(Obstacle::Exhausted));
                return Finding::new(verdict, best, self.goal).proven_best(is_best);
            }
        }
        Finding::new(Verdict::Impossible(obstacle.unwrap_or(Obstacle::Exhausted)), best, self.goal)
    }
}

/// Prefers pegs that stay together, near the goal, and out of holes that are hard to clear.
/// It only orders positions and rules none out, so odd rules can slow a search but not mislead it.
pub(super) struct Tidiness {
    goal: Goal,
    holes: Vec<Terms>,
}

/// What a peg in one hole adds to the untidiness.
struct Terms {
    cost: i64,
    x: i64,
    y: i64,
}

/// The distance between neighbours. Its square is the cost of a peg one hole from the others' centre.
const STEP: i64 = 8;
/// The cost of a peg that no jump can capture. One that only some jumps miss costs less than half as much.
const HARD_TO_CLEAR: i64 = 16 * STEP * STEP;

impl Tidiness {
    fn new(board: &Board, goal: Goal) -> Self {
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
            let cost = match goal {
                Goal::OnePeg => clearing,
                Goal::Exactly(target) if target.peg_count() > 1 && target.has_peg(hole) => 0,
                Goal::Exactly(target) => clearing + target.pegs().iter().map(distance).min().unwrap_or(0),
            };
            Terms { cost, x, y }
        };
        Self { goal, holes: board.holes().iter().map(terms).collect() }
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

impl Guide for Tidiness {
    type Route = ();

    fn rank(&self, position: Position, (): ()) -> Option<u64> {
        Some(if self.goal.is_met(position) { 0 } else { 1 + self.untidiness(position) })
    }
}
