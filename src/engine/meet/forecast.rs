//! An estimate of a meeting's time and memory, from the width of its middle frontiers. It takes a fraction of a
//! second and a few MB.
//!
//! A position in a frontier passes its own half's sieve. Since it was reached from the start, its complement passes
//! the other half's sieve too. So the share of random positions that pass both sieves bounds the width. The bound
//! is loose on a board with few jumps, and there the growth of the first frontiers gives a better one.

use rand_pcg::Pcg64Mcg;

use super::Ends;
use super::pruned::Meeting;
use crate::board::{Board, Position};
use crate::engine::common::costs::{Cost, MEET_NANOS};
use crate::engine::common::probe;
use crate::engine::common::random_game::choose;
use crate::error::Result;
use crate::resources::Context;

/// Memory for each position of the frontiers that are held at once.
const BYTES_A_POSITION: f64 = 18.0;
/// The tables of a sieve, and the functions that it is choosing among.
const SIEVE_BYTES: f64 = 1e6;
/// Where the sieves prune well, we found at most this share of the positions that pass both to be reached.
const REACHED_SHARE: f64 = 0.6;
/// The estimate is usually about this many times the real size, and was between 1 and 4 times where we measured it.
/// So a count is tried only if the estimate, divided by this, fits the budget.
const USUAL_EXCESS: u64 = 2;
/// All the frontiers of a half hold about this many times the positions of its widest.
const POSITIONS_A_WIDTH: f64 = 3.5;

/// The first frontiers are counted up to this width, and their growth is continued with this margin.
const WIDEST_COUNTED: usize = 2000;
const GROWTH_MARGIN: f64 = 2.0;

/// A round of sampling must be small beside the count. The first is made only for a meeting wider than this, and each
/// later round for a meeting twice as wide.
const NARROWEST_SAMPLED: f64 = 1.5e6;
const MOST_ROUNDS: i32 = 6;
/// Each round solves this many linear programs for each sieve.
const PROGRAMS: usize = 8;
/// A round draws positions until this many have passed, or its random walk has taken the most steps that it may.
const SAMPLE: usize = 600;
const MOST_STEPS: usize = 4_000_000;

pub fn cost(board: &Board, ends: Ends, context: &Context) -> Result<Cost> {
    let mut meeting = Meeting::<u128>::new(board, ends, 0, WIDEST_COUNTED, context)?;
    let (counted, extrapolated) = first_widths(board, &mut meeting)?;
    let start = board.start(ends.start);
    let width =
        sampled_width(board, start, &mut meeting, GROWTH_MARGIN * extrapolated, context)?.max(counted);
    let halves = meeting.halves.len() as f64;
    // The half that takes a step holds two frontiers.
    let bytes = ((halves + 1.0) * width * BYTES_A_POSITION + halves * SIEVE_BYTES) as u64;
    let nanos = halves * width / USUAL_EXCESS as f64 * POSITIONS_A_WIDTH * MEET_NANOS as f64;
    Ok(Cost { least_bytes: bytes / USUAL_EXCESS, ..Cost::new(nanos, bytes) })
}

/// Counts the first frontiers. Returns the widest of those, and the widest that their growth would lead to.
fn first_widths(board: &Board, meeting: &mut Meeting<u128>) -> Result<(f64, f64)> {
    let widest = |widths: &[Vec<f64>]| widths.iter().flatten().copied().fold(0.0, f64::max);
    let mut widths = vec![vec![1.0]; meeting.halves.len()];
    while let Some(side) = meeting.next_side()
        && meeting.halves[side].frontier.len() < WIDEST_COUNTED
    {
        widths[side].push(meeting.advance(side)? as f64);
    }
    let (counted, middle) = (widest(&widths), board.hole_count() / 2);
    if meeting.next_side().is_some() {
        widths.iter_mut().for_each(|widths| probe::extrapolate(widths, middle, middle + 3));
    }
    Ok((counted, widest(&widths)))
}

/// The width of the middle frontier, estimated from a sample, or `ceiling` if that is less. In each round the sieves
/// learn from the positions that passed in the round before.
fn sampled_width(
    board: &Board,
    start: Position,
    meeting: &mut Meeting<u128>,
    ceiling: f64,
    context: &Context,
) -> Result<f64> {
    let pegs = board.hole_count() / 2 + 1;
    let orbits = probe::layer_size(board, pegs) / meeting.stepper.symmetries.len() as f64;
    let complement = |position: Position| Position(position.0 ^ board.full().0);
    let (mut walk, far) = (walk_in_class(board, start), meeting.halves.len() - 1);
    let is_middle = |position: &Position| position.peg_count() == pegs;
    let mut sample = Vec::from_iter(walk.by_ref().take(10 * SAMPLE).filter(is_middle));
    let mut width = orbits;
    for round in 0..MOST_ROUNDS {
        let prunes_little = round > 1 && width > orbits / 2.0;
        if prunes_little || width.min(ceiling) < NARROWEST_SAMPLED * 2_f64.powi(round) {
            break;
        }
        let mut samples = vec![Vec::new(); far + 1];
        for &position in &sample {
            samples[0].push(position);
            samples[far].push(complement(position));
        }
        for (half, sample) in meeting.halves.iter_mut().zip(samples) {
            half.learner.learn(&sample, |child| child, PROGRAMS, context)?;
        }
        let passes = |side: usize, position| meeting.halves[side].learner.sieve.passes(position);
        let mut draws = 0;
        let drawn = walk.by_ref().take(MOST_STEPS).filter(is_middle).inspect(|_| draws += 1);
        sample = drawn.filter(|&at| passes(0, at) && passes(far, complement(at))).take(SAMPLE).collect();
        let passing = (sample.len() + 1) as f64 / f64::from(draws + 1);
        // Where nearly every position passes, nearly every one is reached.
        width = orbits * passing * passing.max(REACHED_SHARE);
    }
    Ok(width.min(ceiling))
}

/// A random walk through a position class. Each step flips the three holes of any jump, legal or not.
///
/// Other classes would not do: up to three times as many positions of the start's class pass the sieves.
fn walk_in_class(board: &Board, start: Position) -> impl Iterator<Item = Position> {
    let (jumps, mut random) = (board.jumps(), Pcg64Mcg::new(15));
    std::iter::successors(Some(start), move |at| {
        Some(at.flipped(*jumps.get(choose(&mut random, jumps.len()))?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resources::Resources;

    /// The count itself has a peak of 2.6 GB, and would take 122 GB with no caps.
    #[test]
    fn the_need_of_the_45_hole_centre_allows_for_its_caps() {
        let board = Board::load("wiegleb45").unwrap();
        let ends = Ends { start: board.hole(23).unwrap(), finish: board.hole(23).unwrap() };
        let need = cost(&board, ends, &Context::new(Resources::default())).unwrap();
        assert!((2_800_000_000..6_000_000_000).contains(&need.bytes), "{need:?}");
    }
}
