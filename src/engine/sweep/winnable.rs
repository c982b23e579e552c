//! The pass from the wins up, which finds the winnable entries.

use super::Shape;
use super::index::{Direction, Entry, Index, Links, Packing};
use super::kernel::{Pull, Value};
use super::store::{ChunkMarks, Flags, Kernel, Marks, Store};
use crate::engine::common::costs::WINNABLE_NANOS;
use crate::engine::common::figures::Survey;
use crate::error::Result;

/// Marks every winnable entry of the position class, reachable or not.
pub fn mark<'a>(store: &mut Store<'a>, shape: &Shape, index: &Index) -> Result<Marks<'a>> {
    let (mut marks, context) = (Marks::default(), store.context);
    ascend(store, shape, index, None, &mut |pegs, chunks| {
        marks.set_layer(pegs, chunks.into_iter().map(|found| found.marks).collect(), context)
    })?;
    Ok(marks)
}

/// Counts the winnable positions among the reached ones, which takes as little as half the time of marking all.
pub fn count(
    store: &mut Store,
    shape: &Shape,
    index: &Index,
    reached: &Marks,
    survey: &mut Survey,
) -> Result<()> {
    ascend(store, shape, index, Some(reached), &mut |pegs, chunks| {
        survey.layers[pegs].winnable_positions = chunks.iter().map(|found| found.positions).sum();
        survey.layers[pegs].folded_winnable_positions =
            chunks.iter().map(|found| found.folded_positions).sum();
        Ok(())
    })
}

fn ascend(
    store: &mut Store,
    shape: &Shape,
    index: &Index,
    reached: Option<&Marks>,
    take_layer: &mut dyn FnMut(usize, Vec<Found>) -> Result<()>,
) -> Result<()> {
    let (target, layers) = (shape.origin.target, 1..=shape.origin.position.peg_count());
    let links = Links::new(index, Direction::Backward, Packing::Vectors);
    let stop = target.stop().and_then(|position| index.entry(shape.board, position));
    store.begin::<u8>(index, layers.clone())?;
    for pegs in layers {
        let (stop, reached) = (stop.filter(|stop| stop.pegs == pegs), reached.map(|marks| marks.layer(pegs)));
        let kernel = Marking { is_won: target.is_met_by_all(pegs), stop, reached };
        take_layer(pegs, store.advance(index, &links, pegs, &kernel)?)?;
    }
    Ok(())
}

/// An entry is 1 where the position is winnable.
struct Marking<'a> {
    /// Whether every game through the layer wins.
    is_won: bool,
    /// A position of the layer that wins.
    stop: Option<Entry>,
    /// With these, only the reached entries are summed, and they are counted instead of marked.
    reached: Option<&'a [ChunkMarks]>,
}

#[derive(Default)]
struct Found {
    marks: ChunkMarks,
    positions: u64,
    folded_positions: u64,
}

impl Kernel for Marking<'_> {
    type Value = u8;
    type Found = Found;
    const NANOS: u64 = WINNABLE_NANOS;

    #[inline(always)]
    fn chunk(&self, pull: Pull<u8>) -> Found {
        let (index, lows, all_rows) = (pull.index, pull.lows(), pull.rows());
        let (mut flags, mut found) = (Flags::new(lows.len()), Found::default());
        let reached = self.reached.map(|chunks| &chunks[pull.chunk]);
        let is_wanted = |&row: &usize| reached.is_none_or(|it| it.row(row).iter().any(|&bits| bits != 0));
        let rows: Vec<usize> = all_rows.clone().filter(is_wanted).collect();
        pull.run(
            rows.iter().copied(),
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
                flags.each()[..sums.len()].copy_from_slice(sums);
                let Some(reached) = reached else {
                    cells.copy_from_slice(sums);
                    found.marks.set_row(&all_rows, row, &flags);
                    return true;
                };
                flags.keep(reached.row(row));
                cells.copy_from_slice(&flags.each()[..sums.len()]);
                let (positions, folded_positions) = flags.positions(index, row, lows);
                found.positions += positions;
                found.folded_positions += folded_positions;
                positions > 0
            },
        );
        found
    }
}
