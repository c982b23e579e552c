use std::collections::BTreeMap;
use std::iter::successors;

use super::{Carrier, Stepper};
use crate::board::{Board, Position};
use crate::count::Count;
use crate::error::ErrorKind;
use crate::resources::{Context, Resources};

struct Ways;

impl Carrier for Ways {
    type Payload = u32;

    fn merge(&self, known: u32, arriving: u32) -> Option<u32> {
        known.checked_add(arriving)
    }
}

#[test]
fn steps_agree_with_a_plain_map_for_any_key_holes() {
    let board = Board::triangle(5).unwrap();
    let (start, context) = (board.start(board.hole(5).unwrap()), Context::new(Resources::default()));
    for widest in [0, 1 << 12, 1 << 16, 1 << 30] {
        let stepper = Stepper::new(&board, board.symmetries(), widest);
        let mut frontier = stepper.start(start, 1, &context).unwrap();
        let mut plain = BTreeMap::from([(start, 1)]);
        while !plain.is_empty() {
            let mut folded = BTreeMap::new();
            let mut next = BTreeMap::new();
            for (&position, &ways) in &plain {
                *folded.entry(stepper.fold(position)).or_default() += ways;
                board
                    .legal_jumps(position)
                    .for_each(|jump| *next.entry(position.flipped(jump)).or_default() += ways);
            }
            assert_eq!(frontier.len(), folded.len());
            assert!(plain.keys().all(|&at| stepper.find(&frontier, at) == Some(folded[&stepper.fold(at)])));
            (frontier, plain) = (stepper.step(&frontier, &Ways).unwrap(), next);
        }
        assert!(frontier.is_empty());
    }
    assert_eq!(context.budget.taken(), 0);
}

#[test]
fn a_pass_back_up_counts_the_wins() {
    let board = Board::triangle(5).unwrap();
    let (stepper, context) =
        (Stepper::new(&board, board.symmetries(), 1 << 14), Context::new(Resources::default()));
    let mut frontiers = vec![stepper.start(board.start(board.hole(1).unwrap()), 1, &context).unwrap()];
    for jumps in 0..13 {
        frontiers.push(stepper.step(&frontiers[jumps], &Ways).unwrap());
    }
    let won = |position: Position, _| Some(u32::from(position.peg_count() == 1));
    let top = frontiers.into_iter().rev().map(|frontier| frontier.filter_map(won).unwrap()).reduce(
        |below, mut above| {
            let add = |wins: &mut u32, _, more: &u32| {
                *wins += more;
                Ok(())
            };
            stepper.pull(&mut above, &below, add).unwrap();
            above
        },
    );
    assert_eq!(top.unwrap().iter().map(|(_, wins)| wins).collect::<Vec<_>>(), [29_760]);
}

#[test]
fn halves_meet_in_the_same_wins_at_every_depth() {
    let (board, context) = (Board::triangle(5).unwrap(), Context::new(Resources::default()));
    let ends = [1, 13].map(|number| board.start(board.hole(number).unwrap()));
    let symmetries = board.symmetries().fixing(ends[0]);
    let product = |position, near: u32, far: u32| {
        Ok(Count(u128::from(near) * u128::from(far) / symmetries.orbit_size(position) as u128))
    };
    for widest in [0, 1 << 14, 1 << 18] {
        let stepper = Stepper::new(&board, &symmetries, widest);
        let [top, bottom] = ends.map(|end| {
            let first = stepper.start(end, 1, &context).ok();
            successors(first, |frontier| stepper.step(frontier, &Ways).ok()).take(14).collect::<Vec<_>>()
        });
        for jumps in 0..13 {
            let near = &top[jumps];
            assert_eq!(stepper.meet(near, &bottom[13 - jumps], product), Ok(Count(16_128)));
            assert_eq!(stepper.meet_across(near, &bottom[12 - jumps], &Ways, product), Ok(Count(16_128)));
            // At 6 jumps, a frontier meets itself.
            assert_eq!(stepper.meet_across(near, &top[12 - jumps], &Ways, product), Ok(Count(6816)));
        }
    }
}

#[test]
fn an_overflow_and_a_spent_budget_are_errors() {
    let board = Board::triangle(5).unwrap();
    let (stepper, start) = (Stepper::new(&board, board.symmetries(), 0), board.start(board.hole(1).unwrap()));
    for (ways, bytes, kind) in [(u32::MAX, 1 << 20, ErrorKind::Overflow), (1, 100, ErrorKind::Memory)] {
        let context = Context::new(Resources::default().memory(bytes));
        let step = stepper.step(&stepper.start(start, ways, &context).unwrap(), &Ways);
        assert_eq!(step.err().map(|error| error.kind()), Some(kind));
    }
}

/// Sums that round differently in another order.
struct Thirds;

impl Carrier for Thirds {
    type Payload = f32;

    fn merge(&self, known: f32, arriving: f32) -> Option<f32> {
        Some(known / 3.0 + arriving)
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let (board, context) = (Board::triangle(6).unwrap(), Context::new(Resources::default()));
    let stepper = Stepper::new(&board, board.symmetries(), 1 << 16);
    let eight_jumps = || {
        let first = stepper.start(board.start(board.hole(5).unwrap()), 1.0, &context).unwrap();
        (0..8).fold(first, |frontier, _| stepper.step(&frontier, &Thirds).unwrap()).iter().collect::<Vec<_>>()
    };
    let on =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(eight_jumps);
    assert_eq!(on(1), on(3));
}
