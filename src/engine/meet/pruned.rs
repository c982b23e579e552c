//! Two frontiers, thinned by pagodas, that meet in the middle.
//!
//! With pegs and holes exchanged, taking a jump back is the same jump, even where the rules allow it one way
//! only. So the end of a win, read backward, is the beginning of a game from the finish, and both halves run
//! forward. The wins are a sum, over the jumps from one frontier to a complement of the other, of the ways to
//! the jump times the ways from it. A position takes 16 bytes, or 24 if its ways outgrow 64 bits.

use super::Ends;
use super::half::{Half, PathCount};
use crate::board::{Board, Position, Symmetries};
use crate::count::{Count, overflow};
use crate::engine::common::costs::{Cost, MEET_BYTES, MEET_NANOS};
use crate::engine::common::frontier::Stepper;
use crate::engine::common::probe;
use crate::error::{ErrorKind, Result};
use crate::resources::Context;

/// A narrower frontier takes less time than learning pagodas would.
const NARROWEST_SIEVED: usize = 5_000;

/// The wins from a start to a finish.
pub fn wins(board: &Board, ends: Ends, context: &Context) -> Result<Count> {
    widening::<u64>(board, ends, context)
}

fn widening<Narrow: PathCount>(board: &Board, ends: Ends, context: &Context) -> Result<Count> {
    match Meeting::<Narrow>::new(board, ends, context)?.wins() {
        Err(error) if error.kind() == ErrorKind::Overflow => {
            Meeting::<u128>::new(board, ends, context)?.wins()
        }
        narrow => narrow,
    }
}

/// A guess from the first jumps, which takes a fraction of a second. It may be out by a few times.
pub fn cost(board: &Board, ends: Ends, context: &Context) -> Result<Cost> {
    let wide_enough = 1 << (board.hole_count() * 2 / 5).clamp(8, 16);
    let mut meeting = Meeting::<u128>::new(board, ends, context)?;
    let mut widths = vec![vec![1.0]; meeting.halves.len()];
    while let Some(side) =
        meeting.next_side().filter(|&side| meeting.halves[side].frontier.len() < wide_enough)
    {
        widths[side].push(meeting.advance(side)? as f64);
    }
    if meeting.next_side().is_some() {
        widths.iter_mut().for_each(|widths| {
            probe::extrapolate(widths, board.hole_count() / 2, board.hole_count() / 2 + 3)
        });
    }
    let widest: Vec<f64> = widths.iter().map(|widths| widths.iter().copied().fold(0.0, f64::max)).collect();
    // The half that takes a step holds two frontiers.
    let held = widest.iter().sum::<f64>() + widest.iter().copied().fold(0.0, f64::max);
    let positions: f64 = widths.iter().flatten().sum();
    Ok(Cost::new(positions * MEET_NANOS as f64, (held * MEET_BYTES) as u64))
}

struct Meeting<'a, W> {
    board: &'a Board,
    symmetries: Symmetries,
    stepper: Stepper<'a>,
    /// From the start and from the finish. If those are one hole, one half serves as both.
    halves: Vec<Half<'a, W>>,
    narrowest_sieved: usize,
    context: &'a Context<'a>,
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
        Ok(Self { board, symmetries, stepper, halves, narrowest_sieved: NARROWEST_SIEVED, context })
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
            half.learn(&self.stepper, self.context)?;
        }
        half.advance(&self.stepper)?;
        Ok(half.frontier.len())
    }

    fn wins(mut self) -> Result<Count> {
        while let Some(side) = self.next_side() {
            let width = self.advance(side)?;
            self.context.advance(width as u64 * MEET_NANOS)?;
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
        let (context, corner) = (Context::new(resources), board.hole(1).unwrap());
        let ends = Ends { start: corner, finish: corner };
        let narrow = Meeting::<u8>::new(&board, ends, &context).unwrap().wins();
        assert_eq!(narrow.unwrap_err().kind(), ErrorKind::Overflow);
        let wins = widening::<u8>(&board, ends, &context);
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
            let (&(ends, wins), context) = (choice.get(&won), Context::new(resources));
            let meeting = Meeting { narrowest_sieved: 1, ..Meeting::<u64>::new(&board, ends, &context).unwrap() };
            prop_assert_eq!(meeting.wins(), Ok(wins));
        }
    }
}
