//! Half of a meeting: the ways from one start to the positions that may still reach the other end.

use super::Ends;
use super::learning::Learner;
use crate::board::{Board, Hole, Position};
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
/// More targets than these slow the programs, and prune few more positions.
const MOST_TARGETS: usize = 16;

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
    /// The jumps from the start to the nearest targets. Past those, the sieve would prune wins.
    pub most_jumps: usize,
}

impl<'a, W: PathCount> Half<'a, W> {
    pub fn new(
        Ends { start, finish }: Ends,
        seed: u64,
        stepper: &Stepper<'a>,
        context: &'a Context<'a>,
    ) -> Result<Self> {
        let (board, start) = (stepper.board, stepper.board.start(start));
        let (target_sets, last_jumps) = target_sets(board, finish);
        Ok(Self {
            learner: Learner::new(board, start, target_sets, seed),
            learner_memory: None,
            frontier: stepper.start(start, W::from(1), context)?,
            jumps: 0,
            most_jumps: board.hole_count() - 2 - last_jumps,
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

    /// Moves the frontier one jump on. After an error the frontier is as it was.
    pub fn advance(&mut self, stepper: &Stepper) -> Result<()> {
        self.frontier = stepper.step(&self.frontier, self)?;
        self.jumps += 1;
        Ok(())
    }

    /// The same half, with its ways in 128 bits.
    pub fn widened(self) -> Result<Half<'a, u128>> {
        let Self { learner, learner_memory, frontier, jumps, most_jumps } = self;
        let frontier = frontier.filter_map(|_, ways| Some(ways.into()))?;
        Ok(Half { learner, learner_memory, frontier, jumps, most_jumps })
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

/// Returns `(sets, n)`. The first set is the finish alone. If `n > 0`, a second holds the positions `n` jumps before
/// the finish, one of which every win passes through.
///
/// Each kind prunes where the other does not: the earlier targets weigh more, but the finish has higher tolls.
fn target_sets(board: &Board, finish: Hole) -> (Vec<Vec<Position>>, usize) {
    let (mut reached, mut jumps) = (vec![board.start(finish)], 0);
    while jumps < (board.hole_count() - 2) / 2 {
        let children = |&parent: &Position| board.legal_jumps(parent).map(move |jump| parent.flipped(jump));
        let mut next: Vec<Position> = reached.iter().flat_map(children).collect();
        next.sort_unstable();
        next.dedup();
        if !(1..=MOST_TARGETS).contains(&next.len()) {
            break;
        }
        (reached, jumps) = (next, jumps + 1);
    }
    let earlier = reached.into_iter().map(|position| (board.holes() - position.pegs()).into()).collect();
    let mut sets = vec![vec![Position(finish.bit())], earlier];
    sets.dedup();
    (sets, jumps)
}
