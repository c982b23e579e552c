//! Looking for any one solution.
//!
//! Where the goal is a position, the search runs from both ends, since one end is often far easier than the other.
//! A position's *complement* has its pegs and empty holes exchanged. A game from the start to the goal, read
//! backward, is a game from the goal's complement to the start's, with the same jumps, even under one-way rules.
//!
//! When a pass fails, each end learns capped pagodas from the positions that it saw. The next pass drops the
//! positions that these prove lost, so it finds a solution sooner, or is exhaustive sooner.

use super::beam::widths;
use super::end::OneWaySearch;
use super::limits::Limits;
use super::obstacle::quick_obstacle;
use super::{Finding, Obstacle, Verdict};
use crate::board::{Board, Game, Position, Target};
use crate::error::Result;

/// Once a goal is proven impossible, beams up to this wide look for the game that comes nearest to it.
const WIDEST_WITHOUT_SOLUTION: usize = 1024;
/// For a goal of one peg, beams up to this wide run only from the start, which nearly always succeeds.
const WIDEST_ONE_ENDED: usize = 1024;

/// The search for a goal from one position. Each *round* is one pass from the start, and perhaps one from the goal.
pub(super) struct GoalSearch<'a> {
    pub from_start: OneWaySearch<'a>,
    /// The search between the complements, if the goal is a position.
    from_goal: Option<OneWaySearch<'a>>,
}

/// What one round found.
pub(super) struct Round {
    /// A solution, or else the game from the start that came nearest.
    pub game: Game,
    /// Whether there is proven to be no solution.
    pub is_lost: bool,
    /// Whether every game from the start was tried, with none ruled out by pagodas.
    saw_every_game: bool,
    /// The number of jumps tried.
    pub work: usize,
}

impl<'a> GoalSearch<'a> {
    pub fn new(board: &'a Board, start: Position, target: Target) -> Self {
        let complement = |position: Position| Position::from(board.holes() - position.pegs());
        let goal = target.stop().filter(|goal| goal.peg_count() < start.peg_count());
        let from_goal =
            goal.map(|goal| OneWaySearch::new(board, complement(goal), Target::Exactly(complement(start))));
        Self { from_start: OneWaySearch::new(board, start, target), from_goal }
    }

    pub fn round(&mut self, width: usize, limits: &Limits) -> Result<Round> {
        let near = self.from_start.pass(width, limits)?;
        let is_won = self.from_start.is_won(near.game.end());
        let mut round = Round {
            game: near.game,
            is_lost: near.is_exhaustive && !is_won,
            saw_every_game: near.is_exhaustive && !self.from_start.has_learned(),
            work: near.work,
        };
        let is_needed = self.from_start.target.fewest_pegs() > 1 || width > WIDEST_ONE_ENDED;
        let Some(from_goal) = self.from_goal.as_mut().filter(|_| is_needed && !is_won && !round.is_lost)
        else {
            return Ok(round);
        };
        let far = from_goal.pass(width, limits)?;
        round.work += far.work;
        if from_goal.is_won(far.game.end()) {
            round.game =
                Game::new(round.game.first_position(), far.game.jumps().iter().rev().copied().collect());
        } else if far.is_exhaustive {
            round.is_lost = true;
        } else {
            round.work += self.from_start.learn(&near.sample, width, limits)?
                + from_goal.learn(&far.sample, width, limits)?;
        }
        Ok(round)
    }

    /// Widens the beams until there is a solution or a proof that there is none.
    pub fn run(&mut self, limits: &Limits) -> Result<Finding> {
        let (board, start, target) =
            (self.from_start.beam.board, self.from_start.beam.start, self.from_start.target);
        let mut obstacle = quick_obstacle(board, start, target);
        let mut best = Game::new(start, Vec::new());
        let mut saw_every_game = false;
        for width in widths() {
            if obstacle.is_some() {
                // There is no solution, so only the nearest game is still sought, and that must begin at the start.
                self.from_goal = None;
                if saw_every_game || width > WIDEST_WITHOUT_SOLUTION {
                    break;
                }
            }
            let round = match self.round(width, limits) {
                Ok(round) => round,
                Err(error) => match Verdict::at_limit(error)? {
                    _ if obstacle.is_some() => break,
                    undecided => return Ok(self.from_start.finding(undecided, best)),
                },
            };
            if self.from_start.is_won(round.game.end()) {
                return Ok(self.from_start.finding(Verdict::Solved, round.game));
            }
            if self.from_start.shortfall(&round.game) < self.from_start.shortfall(&best) {
                best = round.game;
            }
            obstacle = obstacle.or(round.is_lost.then_some(Obstacle::Exhausted));
            saw_every_game = round.saw_every_game;
        }
        // A search for a goal of several pegs stops at that number, so it cannot prove that no game leaves fewer.
        let is_best = best.end().peg_count() == 1 || saw_every_game && target.fewest_pegs() == 1;
        let verdict = Verdict::Impossible(obstacle.unwrap_or(Obstacle::Exhausted));
        Ok(self.from_start.finding(verdict, best).proven_best(is_best))
    }
}
