//! The search for a goal in one direction.

use std::ops::RangeInclusive;

use super::beam::{Beam, BeamPass, Guide};
use super::limits::Limits;
use super::tidiness::Tidiness;
use super::{Finding, Verdict};
use crate::board::{Board, Game, Position, Target};
use crate::engine::meet::Learner;
use crate::error::Result;

/// Pagodas are learned only from passes at least this wide: a narrower pass is quicker than the learning.
const LEARNING_WIDTH: usize = 256;
/// The linear programs that are solved after a pass, at a few milliseconds each.
const PROGRAMS: usize = 8;

/// A beam from one position toward a target, and the capped pagodas that prune it.
pub(super) struct OneWaySearch<'a> {
    pub beam: Beam<'a>,
    pub target: Target,
    pub tidiness: Tidiness,
    /// None until the first pagodas are learned.
    learner: Option<Learner<'a>>,
}

impl<'a> OneWaySearch<'a> {
    pub fn new(board: &'a Board, start: Position, target: Target) -> Self {
        let beam = Beam { board, start, symmetries: target.folding(board, start) };
        Self { beam, target, tidiness: Tidiness::new(board, target), learner: None }
    }

    pub fn pass(&self, width: usize, limits: &Limits) -> Result<BeamPass> {
        let _held = self.learner.as_ref().map(|learner| limits.context.hold(learner.bytes())).transpose()?;
        self.beam.pass(self, self.target.fewest_pegs(), width, limits)
    }

    /// Learns capped pagodas from the positions sampled in a failed pass, so that later passes skip similar ones.
    /// Returns the cost of learning, as the number of jumps that could have been tried in the same time.
    pub fn learn(&mut self, sample: &[Position], width: usize, limits: &Limits) -> Result<usize> {
        const JUMPS_PER_PROGRAM: usize = 40_000;
        let Some(goal) = self.target.stop().filter(|_| width >= LEARNING_WIDTH) else { return Ok(0) };
        let Beam { board, start, .. } = self.beam;
        let learner = self.learner.get_or_insert_with(|| Learner::new(board, start, goal, 0));
        learner.learn(sample, |child| child, PROGRAMS, &limits.context)?;
        Ok(PROGRAMS * JUMPS_PER_PROGRAM)
    }

    pub fn has_learned(&self) -> bool {
        self.learner.is_some()
    }

    /// Whether the pagodas so far let a position reach the target. `false` is a proof, and `true` is not.
    #[inline]
    pub fn may_win(&self, position: Position) -> bool {
        self.learner
            .as_ref()
            .is_none_or(|it| position.peg_count() < it.fewest_pegs() || it.sieve.passes(position))
    }

    pub fn is_won(&self, position: Position) -> bool {
        self.target.is_won(self.beam.board, position)
    }

    /// The numbers of pegs that a win can leave.
    pub fn pegs_left_by_wins(&self) -> RangeInclusive<usize> {
        self.target.fewest_pegs()..=self.target.most_pegs().min(self.beam.start.peg_count())
    }

    /// How far a game is from a win: lower is nearer.
    pub fn shortfall(&self, game: &Game) -> (usize, u64) {
        (game.end().peg_count(), self.tidiness.untidiness(game.end()))
    }

    pub fn finding(&self, verdict: Verdict, game: Game) -> Finding {
        Finding::new(verdict, game, self.beam.board, self.target)
    }
}

impl Guide for OneWaySearch<'_> {
    type Route = ();

    #[inline]
    fn rank(&self, position: Position, (): ()) -> Option<u64> {
        if self.target.is_met(position) {
            return Some(0);
        }
        self.may_win(position).then(|| 1 + self.tidiness.untidiness(position))
    }
}
