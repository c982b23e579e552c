//! The pass from the wins up, which marks every winnable entry of the position class, reachable or not.

use super::Shape;
use super::index::{Direction, Entry, Index, Links, Packing};
use super::kernel::{Pull, Value};
use super::store::{ChunkMarks, Flags, Kernel, Marks, Store};
use crate::engine::common::costs::WINNABLE_NANOS;
use crate::error::Result;

pub fn mark<'a>(store: &mut Store<'a>, shape: &Shape, index: &Index) -> Result<Marks<'a>> {
    let (target, layers) = (shape.origin.target, 1..=shape.origin.position.peg_count());
    let links = Links::new(index, Direction::Backward, Packing::Vectors);
    let stop = target.stop().and_then(|position| index.entry(shape.board, position));
    let mut marks = Marks::default();
    store.begin::<u8>(index, layers.clone())?;
    for pegs in layers {
        let stop = stop.filter(|stop| stop.pegs == pegs);
        let chunks =
            store.advance(index, &links, pegs, &Marking { is_won: target.is_met_by_all(pegs), stop })?;
        marks.set_layer(pegs, chunks, store.context)?;
    }
    Ok(marks)
}

/// An entry is 1 where the position is winnable.
struct Marking {
    /// Whether every game through the layer wins.
    is_won: bool,
    /// A position of the layer that wins.
    stop: Option<Entry>,
}

impl Kernel for Marking {
    type Value = u8;
    type Found = ChunkMarks;
    const NANOS: u64 = WINNABLE_NANOS;

    #[inline(always)]
    fn chunk(&self, pull: Pull<u8>) -> ChunkMarks {
        let (rows, mut flags, mut marks) =
            (pull.rows(), Flags::new(pull.lows().len()), ChunkMarks::default());
        pull.run(
            rows.clone(),
            self.is_won || self.stop.is_some(),
            Value::add,
            #[inline(always)]
            |row, sums, cells| {
                if self.is_won {
                    sums.fill(1);
                }
                if let Some(stop) = self.stop.filter(|stop| stop.row == row) {
                    sums[stop.place] = 1;
                }
                if sums.iter().fold(0, |any, flag| any | flag) == 0 {
                    return false;
                }
                cells.copy_from_slice(sums);
                flags.each()[..sums.len()].copy_from_slice(sums);
                marks.set_row(&rows, row, &flags);
                true
            },
        );
        marks
    }
}
