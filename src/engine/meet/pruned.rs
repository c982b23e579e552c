//! Two frontiers, thinned by sieves, that meet in the middle.
//!
//! Exchange pegs and holes, and taking a jump back is playing that same jump, even under one-way rules. So the end of
//! a win, read backward, is the beginning of a game from the finish, and both halves run forward. Then
//! `wins = sum of near(p) * far(complement of q)`, over the jumps from `p` to `q` between the two frontiers.
//!
//! A position takes 16 bytes, or 24 once its ways outgrow 64 bits.

use super::Ends;
use super::half::{Half, PathCount};
use crate::board::{Board, Position, Symmetries};
use crate::count::{Count, overflow};
use crate::engine::common::costs::{Cost, MEET_NANOS};
use crate::engine::common::frontier::Stepper;
use crate::error::{ErrorKind, Result};
use crate::resources::Context;

/// No sieve is learned for a narrower frontier: learning would take longer than the step.
const NARROWEST_SIEVED: usize = 20_000;

/// The wins from a start to a finish. No count depends on `forecast`, which sets the size of the frontiers' groups,
/// or on `seed`, which chooses the samples that the sieves learn from.
pub fn wins(board: &Board, ends: Ends, forecast: Cost, seed: u64, context: &Context) -> Result<Count> {
    // Groups that are too small cost more time than groups that are too large, so this guesses low.
    let widest = (forecast.bytes / 256).min(1 << (board.hole_count() * 3 / 5).min(26)) as usize;
    Meeting::<u64>::new(board, ends, seed, widest, context)?.wins()
}

pub(super) struct Meeting<'a, W> {
    board: &'a Board,
    symmetries: Symmetries,
    pub stepper: Stepper<'a>,
    /// The half from the start, and the half from the finish. If the two are the same hole, one half serves as both.
    pub halves: Vec<Half<'a, W>>,
    narrowest_sieved: usize,
    context: &'a Context<'a>,
}

impl<'a, W: PathCount> Meeting<'a, W> {
    /// `widest` is a rough guess at the most positions in a frontier, for [`Stepper::new`].
    pub fn new(
        board: &'a Board,
        ends: Ends,
        seed: u64,
        widest: usize,
        context: &'a Context<'a>,
    ) -> Result<Self> {
        let Ends { start, finish } = ends;
        let symmetries =
            board.symmetries().subgroup(|turn| (turn.hole(start), turn.hole(finish)) == (start, finish));
        let stepper = Stepper::new(board, &symmetries, widest);
        let mut halves = vec![Half::new(ends, seed, &stepper, context)?];
        if start != finish {
            halves.push(Half::new(Ends { start: finish, finish: start }, seed, &stepper, context)?);
        }
        Ok(Self { board, symmetries, stepper, halves, narrowest_sieved: NARROWEST_SIEVED, context })
    }

    fn both_halves(&self) -> [&Half<'a, W>; 2] {
        [&self.halves[0], &self.halves[self.halves.len() - 1]]
    }

    fn jumps_between(&self) -> usize {
        self.board.hole_count() - 2 - self.both_halves().iter().map(|half| half.jumps).sum::<usize>()
    }

    /// The smaller of the halves that may go on. It is the cheaper to advance, and the likelier to die out.
    fn smaller_side(&self) -> usize {
        let burden = |half: &Half<W>| (!half.may_advance(self.board), half.frontier.len());
        let [first, last] = self.both_halves();
        usize::from(burden(last) < burden(first))
    }

    fn has_died_out(&self) -> bool {
        self.halves.iter().any(|half| half.frontier.is_empty())
    }

    /// The half to advance next, or `None` once the two are at most one jump apart.
    pub fn next_side(&self) -> Option<usize> {
        (self.jumps_between() > 1 && !self.has_died_out()).then(|| self.smaller_side())
    }

    /// Moves one half a jump on, and returns its new width.
    pub fn advance(&mut self, side: usize) -> Result<usize> {
        let half = &mut self.halves[side];
        if half.frontier.len() >= self.narrowest_sieved {
            half.learn(&self.stepper, self.context)?;
        }
        half.advance(&self.stepper)?;
        Ok(half.frontier.len())
    }

    /// If the ways to a position outgrow `W`, the count goes on from that step in 128 bits.
    fn wins(mut self) -> Result<Count> {
        match self.meet() {
            Err(error) if error.kind() == ErrorKind::Overflow => {
                let Self { board, symmetries, stepper, halves, narrowest_sieved, context } = self;
                let halves = halves.into_iter().map(Half::widened).collect::<Result<_>>()?;
                Meeting { board, symmetries, stepper, halves, narrowest_sieved, context }.meet()
            }
            narrow => narrow,
        }
    }

    fn meet(&mut self) -> Result<Count> {
        while let Some(side) = self.next_side() {
            let width = self.advance(side)?;
            self.context.advance(width as u64 * MEET_NANOS)?;
        }
        if self.has_died_out() {
            return Ok(Count::ZERO);
        }
        // Both frontiers sum their ways over an orbit, so the product would count the orbit's size twice.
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
    use crate::engine::meet::regions::Regions;
    use crate::engine::meet::sieve::Sieve;
    use crate::resources::Resources;

    include!("../../../tests/support/random_boards.rs");

    #[test]
    fn ways_that_outgrow_their_width_go_on_in_128_bits() {
        let (board, resources) = (Board::triangle(6).unwrap(), Resources::default());
        let (context, corner) = (Context::new(resources), board.hole(1).unwrap());
        let ends = Ends { start: corner, finish: corner };
        let narrow = || Meeting::<u8>::new(&board, ends, 0, 1 << 12, &context).unwrap();
        assert_eq!(narrow().meet().unwrap_err().kind(), ErrorKind::Overflow);
        assert_eq!(narrow().wins(), Ok(Count(1_918_789_380)));
    }

    #[test]
    fn another_seed_prunes_other_positions_and_counts_the_same_wins() {
        let (board, context) = (Board::triangle(6).unwrap(), Context::new(Resources::default()));
        let corner = board.hole(1).unwrap();
        let count = |seed| {
            let meeting =
                Meeting::<u64>::new(&board, Ends { start: corner, finish: corner }, seed, 1 << 12, &context);
            let mut meeting = Meeting { narrowest_sieved: 500, ..meeting.unwrap() };
            (meeting.meet().unwrap(), meeting.halves[0].frontier.len())
        };
        let [(wins, width), (other_wins, other_width)] = [0, 1].map(count);
        assert_eq!(wins, other_wins);
        assert_ne!(width, other_width);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Default::default() })]

        #[test]
        fn capped_pagodas_learned_at_every_jump_cost_no_win(
            board in random_board(4, 5, 17), choice: prop::sample::Index, largest_cap in 3..7_usize, seed: u64
        ) {
            let (census, resources) = (Census::of(&board).run().unwrap(), Resources::default());
            let won: Vec<(Ends, Count)> = (census.starts().iter())
                .flat_map(|start| start.finishes().into_iter().map(|(finish, ending)| (Ends { start: start.hole(), finish }, ending.games)))
                .collect();
            prop_assume!(!won.is_empty());
            let (&(ends, wins), context) = (choice.get(&won), Context::new(resources));
            let mut meeting = Meeting::<u64>::new(&board, ends, seed, 1 << 12, &context).unwrap();
            meeting.narrowest_sieved = 1;
            for half in &mut meeting.halves {
                half.learner.sieve = Sieve::new(Regions::new(&board, largest_cap));
            }
            prop_assert_eq!(meeting.wins(), Ok(wins));
        }
    }
}
