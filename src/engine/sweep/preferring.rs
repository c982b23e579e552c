//! The backward pass for a player who prefers some of the board's jumps, and plays another only when forced to.
//!
//! It is the pass for the chance of a win, on a board that has only the preferred jumps. The few positions where none
//! of those is legal are then worked out one at a time, from their other jumps.

use super::Shape;
use super::index::{Direction, Entry, Index, JumpCounter, Links, Packing};
use super::kernel::{ABSENT, Pull, Value};
use super::store::{Kernel, Store};
use crate::board::{Board, Jump, Position};
use crate::engine::common::costs::PREFERRING_NANOS;
use crate::error::Result;

/// The player's chance of a win from each origin. They must be in the shape's class, and have as many pegs as its origin.
pub fn preferring_chances(
    shape: &Shape,
    is_preferred: fn(&Board, Jump) -> bool,
    origins: &[Position],
    store: &mut Store,
) -> Result<Vec<f64>> {
    let (board, target, top) = (shape.board, shape.origin.target, shape.origin.position.peg_count());
    let (mut index, _tables) = shape.index(store.context)?;
    let renumbered = board.jumps().iter().zip(&index.jumps);
    index.jumps = renumbered.filter(|&(&jump, _)| is_preferred(board, jump)).map(|(_, &it)| it).collect();
    let (index, layers) = (&index, target.most_pegs().min(top)..=top);
    let (links, jump_counter) =
        (Links::new(index, Direction::Backward, Packing::Vectors), JumpCounter::new(index));
    let stop = target.stop().and_then(|position| index.entry(board, position));
    store.begin::<f64>(index, layers.clone())?;
    for pegs in layers {
        let (is_won, stop) = (target.is_met_by_all(pegs), stop.filter(|stop| stop.pegs == pegs));
        store.advance(
            index,
            &links,
            pegs,
            &Preferring { board, jump_counter: &jump_counter, is_won, stop },
        )?;
    }
    Ok(origins.iter().map(|&origin| store.cell(index, origin)).collect())
}

/// A cell holds the player's chance of a win from its position.
struct Preferring<'a> {
    board: &'a Board,
    /// Counts only the preferred jumps.
    jump_counter: &'a JumpCounter,
    /// Whether every game through this layer is a win.
    is_won: bool,
    /// The target position, if it is in this layer.
    stop: Option<Entry>,
}

impl Kernel for Preferring<'_> {
    type Value = f64;
    type Found = ();
    const NANOS: u64 = PREFERRING_NANOS;

    #[inline(always)]
    fn chunk(&self, pull: Pull<f64>) {
        let (index, bucket, lows, rows) = (pull.index, pull.bucket, pull.lows(), pull.rows());
        let (children, offsets) = (pull.source_cells, pull.source_offsets);
        let mut jumps = vec![0; lows.len()];
        pull.run(
            rows,
            true,
            Value::add,
            #[inline(always)]
            |row, sums, cells| {
                if self.is_won {
                    cells.fill(1.0);
                    return true;
                }
                let high = index.highs[row];
                self.jump_counter.count(high, bucket, &mut jumps);
                for ((cell, sum), &jumps) in cells.iter_mut().zip(&*sums).zip(&jumps) {
                    *cell = sum / f64::from(jumps.max(1) as i32);
                }
                if self.jump_counter.may_end(high) {
                    for place in (0..lows.len()).filter(|&place| jumps[place] == 0) {
                        cells[place] =
                            self.when_forced(index.position(row, lows[place]), index, children, offsets);
                    }
                }
                if let Some(stop) = self.stop.filter(|stop| stop.row == row) {
                    cells[stop.place] = 1.0;
                }
                cells.iter().fold(0, |any, cell| any | cell.to_bits()) != 0
            },
        );
    }
}

impl Preferring<'_> {
    /// The chance of a win where no preferred jump is legal: the average over the other jumps, or 0 if there is none.
    fn when_forced(&self, position: Position, index: &Index, children: &[f64], offsets: &[usize]) -> f64 {
        let (mut sum, mut jumps) = (0.0, 0);
        for jump in self.board.legal_jumps(position) {
            let (row, place) = index.find(position.flipped(jump));
            sum += if offsets[row] == ABSENT { 0.0 } else { children[offsets[row] + place] };
            jumps += 1;
        }
        sum / f64::from(jumps.max(1))
    }
}
