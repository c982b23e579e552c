//! Half of a meeting: the ways from one start to the positions that may still reach the other end.

use super::Ends;
use super::learning::Learner;
use crate::board::{Board, Position};
use crate::engine::common::frontier::{Carrier, Frontier, Stepper};
use crate::error::Result;
use crate::resources::Context;
use crate::resources::memory::Held;

/// Before each step a few linear programs are solved, and one more for each this many positions of the frontier.
const POSITIONS_A_PROGRAM: usize = 200_000;
const FEWEST_PROGRAMS: usize = 4;
const MOST_PROGRAMS: usize = 200;
/// The number of positions that are sampled for each linear program.
const SAMPLE_A_PROGRAM: usize = 256;

/// The number of ways into a position, summed over its orbit.
pub(super) trait PathCount: Copy + Default + Send + Sync + From<u8> + Into<u128> {
    fn checked_sum(self, other: Self) -> Option<Self>;
}

macro_rules! ways {
    ($($width:ty),*) => {$(
        impl PathCount for $width {
            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
        }
    )*};
}
ways!(u64, u128);
#[cfg(test)]
ways!(u8);

pub(super) struct Half<'a, W> {
    pub learner: Learner<'a>,
    learner_memory: Option<Held<'a>>,
    pub frontier: Frontier<'a, W>,
    /// The jumps from the start to the frontier.
    pub jumps: usize,
}

impl<'a, W: PathCount> Half<'a, W> {
    pub fn new(
        Ends { start, finish }: Ends,
        seed: u64,
        stepper: &Stepper<'a>,
        context: &'a Context<'a>,
    ) -> Result<Self> {
        let (board, start) = (stepper.board, stepper.board.start(start));
        Ok(Self {
            learner: Learner::new(board, start, Position(finish.bit()), seed),
            learner_memory: None,
            frontier: stepper.start(start, W::from(1), context)?,
            jumps: 0,
        })
    }

    /// Improves the sieve, from a sample of the frontier's children.
    pub fn learn(&mut self, stepper: &Stepper, context: &'a Context<'a>) -> Result<()> {
        let width = self.frontier.len();
        let programs = (FEWEST_PROGRAMS + width / POSITIONS_A_PROGRAM).min(MOST_PROGRAMS);
        let parents = self.frontier.sample(width.div_ceil(SAMPLE_A_PROGRAM * programs));
        self.learner.learn(&parents, |child| stepper.fold(child), programs, context)?;
        self.learner_memory = Some(context.hold(self.learner.bytes())?);
        Ok(())
    }

    /// Whether the sieve holds for the frontier's children too.
    pub fn may_advance(&self, board: &Board) -> bool {
        board.hole_count() - 1 - self.jumps > self.learner.fewest_pegs()
    }

    /// Moves the frontier one jump on. After an error the frontier is as it was.
    pub fn advance(&mut self, stepper: &Stepper) -> Result<()> {
        self.frontier = stepper.step(&self.frontier, self)?;
        self.jumps += 1;
        Ok(())
    }

    /// The same half, with its ways in 128 bits.
    pub fn widened(self) -> Result<Half<'a, u128>> {
        let Self { learner, learner_memory, frontier, jumps } = self;
        let frontier = frontier.filter_map(|_, ways| Some(ways.into()))?;
        Ok(Half { learner, learner_memory, frontier, jumps })
    }
}

impl<W: PathCount> Carrier for Half<'_, W> {
    type Payload = W;

    #[inline]
    fn merge(&self, known: W, arriving: W) -> Option<W> {
        known.checked_sum(arriving)
    }

    #[inline]
    fn keep(&self, child: Position, ways: W) -> Option<W> {
        self.learner.sieve.passes(child).then_some(ways)
    }
}
