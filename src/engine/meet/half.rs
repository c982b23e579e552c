//! Half of a meeting: the ways from one start to the positions that may still reach the other end.

use super::sieve::Sieve;
use crate::board::{Board, Hole, Position};
use crate::engine::common::frontier::{Carrier, Frontier, Stepper};
use crate::error::Result;
use crate::resources::Context;

/// One linear program is solved for each this many positions, which keeps learning to about a tenth of the time.
const POSITIONS_A_PROGRAM: usize = 50_000;
const MOST_PROGRAMS: usize = 400;
/// The sampled positions for each program.
const SAMPLE_A_PROGRAM: usize = 64;
/// More targets than these slow the programs, and prune few more positions.
const MOST_TARGETS: usize = 16;

/// The number of ways into all the images of a position together.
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
    board: &'a Board,
    sieve: Sieve<'a>,
    pub frontier: Frontier<'a, W>,
    /// The jumps from the start to the frontier.
    pub jumps: usize,
    /// The jumps from the start to the sieve's targets. Past those, the sieve would prune every position.
    pub most_jumps: usize,
}

impl<'a, W: PathCount> Half<'a, W> {
    pub fn new(
        board: &'a Board,
        start: Hole,
        finish: Hole,
        stepper: &Stepper,
        context: &'a Context<'a>,
    ) -> Result<Self> {
        let (targets, last_jumps) = last_positions(board, finish);
        Ok(Self {
            board,
            sieve: Sieve::new(board, targets),
            frontier: stepper.start(board.start(start), W::from(1), context)?,
            jumps: 0,
            most_jumps: board.hole_count() - 2 - last_jumps,
        })
    }

    /// Learns pagodas from a sample of the frontier's children.
    pub fn learn(&mut self, stepper: &Stepper, context: &Context) -> Result<()> {
        let width = self.frontier.len();
        let programs = (4 + width / POSITIONS_A_PROGRAM).min(MOST_PROGRAMS);
        let some_child = |(number, &parent): (usize, &Position)| {
            let choice = number.checked_rem(self.board.legality().count(parent.0))?;
            self.board.legal_jumps(parent).nth(choice).map(|jump| stepper.fold(parent.flipped(jump)))
        };
        let parents = self.frontier.sample(width.div_ceil(SAMPLE_A_PROGRAM * programs));
        let children: Vec<Position> = parents.iter().enumerate().filter_map(some_child).collect();
        self.sieve.learn(&children, programs, context)
    }

    pub fn advance(&mut self, stepper: &Stepper) -> Result<()> {
        self.frontier = stepper.step(&self.frontier, self)?;
        self.jumps += 1;
        Ok(())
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
        self.sieve.passes(child).then_some(ways)
    }
}

/// The positions a few jumps before a finish, one of which every win passes, and the number of those jumps.
/// They weigh more than the finish, so a pagoda prunes more.
fn last_positions(board: &Board, finish: Hole) -> (Vec<Position>, usize) {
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
    (reached.into_iter().map(|position| (board.holes() - position.pegs()).into()).collect(), jumps)
}
