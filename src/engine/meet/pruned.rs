//! The pruned way: two frontiers, thinned by pagodas, that meet in the middle.
//!
//! With pegs and holes exchanged, taking a jump back is the same jump, even where the rules allow it one way
//! only. So the end of a win, read backward, is the beginning of a game from the finish, and both halves run
//! forward. The wins are a sum, over the jumps from one frontier to a complement of the other, of the ways to
//! the jump times the ways from it. A position takes 16 bytes, or 24 if its ways outgrow 64 bits.

use super::Ends;
use super::half::{Half, PathCount};
use crate::board::{Board, Position, Symmetries};
use crate::count::{Count, overflow};
use crate::engine::frontier::Stepper;
use crate::error::{ErrorKind, Result};
use crate::resources::memory::Budget;
use crate::resources::{Context, Progress};

/// A narrower frontier takes less time than learning pagodas would.
const NARROWEST_SIEVED: usize = 5_000;
/// The time of one thread for each position of each frontier.
const SECONDS_A_POSITION: f64 = 120e-9;
/// A position, its ways, and its share of what a step needs.
const BYTES_A_POSITION: f64 = 18.0;

/// The wins from a start to a finish.
pub(super) fn wins(board: &Board, ends: Ends, budget: &Budget, progress: &dyn Progress) -> Result<Count> {
    widening::<u64>(board, ends, budget, progress)
}

fn widening<Narrow: PathCount>(
    board: &Board,
    ends: Ends,
    budget: &Budget,
    progress: &dyn Progress,
) -> Result<Count> {
    let budget = &Context::of(budget);
    match Meeting::<Narrow>::new(board, ends, budget)?.wins(progress) {
        Err(error) if error.kind() == ErrorKind::Overflow => {
            Meeting::<u128>::new(board, ends, budget)?.wins(progress)
        }
        narrow => narrow,
    }
}

/// What a count is expected to take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    /// On one thread.
    pub seconds: f64,
    pub bytes: u64,
}

impl Cost {
    /// Where no guess was made, or even that did not fit.
    pub const UNKNOWN: Self = Self { seconds: 0.0, bytes: u64::MAX };
}

/// A guess from the first jumps, which takes a fraction of a second. It may be out by a few times.
pub(super) fn cost(board: &Board, ends: Ends, budget: &Budget) -> Result<Cost> {
    let wide_enough = 1 << (board.hole_count() * 2 / 5).clamp(8, 16);
    let budget = &Context::of(budget);
    let mut meeting = Meeting::<u128>::new(board, ends, budget)?;
    let mut widths = vec![vec![1.0]; meeting.halves.len()];
    while let Some(side) =
        meeting.next_side().filter(|&side| meeting.halves[side].frontier.len() < wide_enough)
    {
        widths[side].push(meeting.advance(side)? as f64);
    }
    if meeting.next_side().is_some() {
        widths.iter_mut().for_each(|widths| extrapolate(widths, (board.hole_count() - 2) / 2));
    }
    let widest: Vec<f64> = widths.iter().map(|widths| widths.iter().copied().fold(0.0, f64::max)).collect();
    // The half that takes a step holds two frontiers.
    let held = widest.iter().sum::<f64>() + widest.iter().copied().fold(0.0, f64::max);
    let positions: f64 = widths.iter().flatten().sum();
    Ok(Cost { seconds: positions * SECONDS_A_POSITION, bytes: (held * BYTES_A_POSITION) as u64 })
}

/// Continues the widths of a half to the middle. On the boards that we measured, the logarithm of their growth
/// falls evenly, and would reach zero three jumps later.
fn extrapolate(widths: &mut Vec<f64>, middle: usize) {
    let [.., before, mut width] = widths[..] else { return };
    let (growth, jumps) = ((width / before).max(1.0), (middle + 1).saturating_sub(widths.len()));
    for jump in 1..=jumps {
        width *= growth.powf(1.0 - jump as f64 / (jumps + 3) as f64);
        widths.push(width);
    }
}

struct Meeting<'a, W> {
    board: &'a Board,
    symmetries: Symmetries,
    stepper: Stepper<'a>,
    /// From the start and from the finish. If those are one hole, one half serves as both.
    halves: Vec<Half<'a, W>>,
    narrowest_sieved: usize,
}

impl<'a, W: PathCount> Meeting<'a, W> {
    fn new(board: &'a Board, Ends { start, finish }: Ends, context: &'a Context<'a>) -> Result<Self> {
        let symmetries =
            board.symmetries().subgroup(|turn| (turn.hole(start), turn.hole(finish)) == (start, finish));
        let stepper = Stepper::new(board, &symmetries, 1 << (board.hole_count() * 3 / 5).min(24));
        let mut halves = vec![Half::new(board, start, finish, &stepper, context)?];
        if start != finish {
            halves.push(Half::new(board, finish, start, &stepper, context)?);
        }
        Ok(Self { board, symmetries, stepper, halves, narrowest_sieved: NARROWEST_SIEVED })
    }

    fn both_halves(&self) -> [&Half<'a, W>; 2] {
        [&self.halves[0], &self.halves[self.halves.len() - 1]]
    }

    fn jumps_between(&self) -> usize {
        self.board.hole_count() - 2 - self.both_halves().iter().map(|half| half.jumps).sum::<usize>()
    }

    /// The smaller of the halves that may go on. It often dies out.
    fn smaller_side(&self) -> usize {
        let burden = |half: &Half<W>| (half.jumps == half.most_jumps, half.frontier.len());
        let [first, last] = self.both_halves();
        usize::from(burden(last) < burden(first))
    }

    fn has_died_out(&self) -> bool {
        self.halves.iter().any(|half| half.frontier.is_empty())
    }

    /// The half to advance, until at most one jump is between them.
    fn next_side(&self) -> Option<usize> {
        (self.jumps_between() > 1 && !self.has_died_out()).then(|| self.smaller_side())
    }

    /// Gives the width of the new frontier.
    fn advance(&mut self, side: usize) -> Result<usize> {
        let half = &mut self.halves[side];
        if half.frontier.len() >= self.narrowest_sieved {
            half.learn(&self.stepper);
        }
        half.advance(&self.stepper)?;
        Ok(half.frontier.len())
    }

    fn wins(mut self, progress: &dyn Progress) -> Result<Count> {
        while let Some(side) = self.next_side() {
            progress.advance(self.advance(side)? as u64);
        }
        if self.has_died_out() {
            return Ok(Count::ZERO);
        }
        // Each frontier holds the ways into all the images of a position together.
        let product = |position: Position, ways_in: W, ways_out: W| {
            let ways_out_of_one_image = ways_out.into() / self.symmetries.orbit_size(position) as u128;
            ways_out_of_one_image.checked_mul(ways_in.into()).map(Count).ok_or_else(overflow)
        };
        let [near, far] = self.both_halves();
        match self.jumps_between() {
            0 => self.stepper.meet(&near.frontier, &far.frontier, product),
            _ => self.stepper.meet_across(&near.frontier, &far.frontier, near, product),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::census::Census;
    use crate::resources::Resources;

    include!("../../../tests/support/random_boards.rs");

    #[test]
    fn ways_that_outgrow_their_width_are_counted_again() {
        let (board, resources) = (Board::triangle(6).unwrap(), Resources::default());
        let (budget, corner) = (resources.budget(), board.hole(1).unwrap());
        let ends = Ends { start: corner, finish: corner };
        let narrow =
            Meeting::<u8>::new(&board, ends, &Context::of(&budget)).unwrap().wins(resources.progress);
        assert_eq!(narrow.unwrap_err().kind(), ErrorKind::Overflow);
        let wins = widening::<u8>(&board, ends, &budget, resources.progress);
        assert_eq!(wins, Ok(Count(1_918_789_380)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Default::default() })]

        #[test]
        fn pagodas_learned_at_every_jump_cost_no_win(board in random_board(4, 5, 17), choice: prop::sample::Index) {
            let (census, resources) = (Census::of(&board).run().unwrap(), Resources::default());
            let won: Vec<(Ends, Count)> = (census.starts().iter())
                .flat_map(|start| start.finishes().into_iter().map(|(finish, ending)| (Ends { start: start.hole(), finish }, ending.games)))
                .collect();
            prop_assume!(!won.is_empty());
            let (&(ends, wins), budget) = (choice.get(&won), Context::new(resources));
            let meeting = Meeting { narrowest_sieved: 1, ..Meeting::<u64>::new(&board, ends, &budget).unwrap() };
            prop_assert_eq!(meeting.wins(resources.progress), Ok(wins));
        }
    }
}
