//! An estimate of a meeting's time and memory, from its first jumps.

use super::Ends;
use super::pruned::{Meeting, NANOS_A_POSITION};
use crate::board::Board;
use crate::engine::common::costs::Cost;
use crate::engine::common::probe;
use crate::error::{ErrorKind, Result};
use crate::resources::Context;

/// Memory for each position of the frontiers that are held at once.
const BYTES_A_POSITION: f64 = 20.0;

/// Takes a fraction of a second and a few MB.
pub fn cost(board: &Board, ends: Ends, context: &Context) -> Result<Cost> {
    let widest_counted = 1 << (board.hole_count() * 2 / 5 + 1).clamp(9, 17);
    let mut meeting = Meeting::<u128>::new(board, ends, 0, widest_counted, context)?;
    let mut widths = vec![vec![1.0]; meeting.halves.len()];
    while let Some(side) =
        meeting.next_side().filter(|&side| next_width(&widths[side]) < widest_counted as f64)
    {
        match meeting.advance(side) {
            Err(error) if error.kind() == ErrorKind::Memory => break,
            width => widths[side].push(width? as f64),
        }
    }
    if meeting.next_side().is_some() {
        let half = board.hole_count() / 2;
        widths.iter_mut().for_each(|widths| probe::extrapolate(widths, half, half + 3));
    }
    let widest: Vec<f64> = widths.iter().map(|widths| widths.iter().copied().fold(0.0, f64::max)).collect();
    // The half that takes a step holds two frontiers.
    let held = widest.iter().sum::<f64>() + widest.iter().copied().fold(0.0, f64::max);
    let positions: f64 = widths.iter().flatten().sum();
    Ok(Cost::new(positions * NANOS_A_POSITION as f64, (held * BYTES_A_POSITION) as u64))
}

/// The width of the next frontier, if it grows as the last did.
fn next_width(widths: &[f64]) -> f64 {
    if let [.., before, last] = widths { last * last / before } else { 1.0 }
}
