//! Passes with one flag for each entry. Up from the wins, they find the entries that can be won.

use super::Shape;
use super::index::{Direction, Entry, Index, Links, Packing};
use super::kernel::{Pull, Value};
use super::store::{ChunkMarks, Flags, Kernel, Marks, Store};
use crate::board::Holes;
use crate::engine::common::costs::WINNABLE_NANOS;
use crate::engine::common::figures::Survey;
use crate::error::Result;

/// Marks every winnable entry of the position class, reachable or not.
pub fn mark<'a>(store: &mut Store<'a>, shape: &Shape, index: &Index) -> Result<Marks<'a>> {
    mark_up_to(shape.origin.position.peg_count(), store, shape, index)
}

/// As [`mark`], for the layers of up to `most_pegs`.
pub fn mark_up_to<'a>(
    most_pegs: usize,
    store: &mut Store<'a>,
    shape: &Shape,
    index: &Index,
) -> Result<Marks<'a>> {
    let (mut marks, context) = (Marks::default(), store.context);
    ascend(store, shape, index, most_pegs, None, &mut |pegs, chunks| {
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
    ascend(store, shape, index, shape.origin.position.peg_count(), Some(reached), &mut |pegs, chunks| {
        survey.layers[pegs].winnable_positions = chunks.iter().map(|found| found.positions).sum();
        survey.layers[pegs].folded_winnable_positions =
            chunks.iter().map(|found| found.folded_positions).sum();
        Ok(())
    })
}

/// Flags the winnable entries of each layer, from one peg up. Given `reached`, it counts those that are also marked
/// there. Otherwise it marks them all.
fn ascend(
    store: &mut Store,
    shape: &Shape,
    index: &Index,
    most_pegs: usize,
    reached: Option<&Marks>,
    take_layer: &mut dyn FnMut(usize, Vec<Found>) -> Result<()>,
) -> Result<()> {
    let (target, links) = (shape.origin.target, Links::new(index, Direction::Backward, Packing::Vectors));
    let stop = target.stop().and_then(|position| index.entry(shape.board, position));
    store.begin::<u8>(index, 1..=most_pegs)?;
    for pegs in 1..=most_pegs {
        let seeds = match stop.filter(|stop| stop.pegs == pegs) {
            Some(stop) => Seeds::One(stop),
            None if target.is_met_by_all(pegs) => Seeds::All,
            None => Seeds::None,
        };
        let within = reached.map(|marks| marks.layer(pegs));
        let kernel = Flagging { seeds, within, is_counting: reached.is_some() };
        take_layer(pegs, store.advance(index, &links, pegs, &kernel)?)?;
    }
    Ok(())
}

/// Flags an entry if it is one of the [`Seeds`], or if it is one jump from a flagged entry of the previous layer.
pub struct Flagging<'a> {
    pub seeds: Seeds<'a>,
    /// If given, only the entries that are marked here can be flagged.
    pub within: Option<&'a [ChunkMarks]>,
    /// Whether to count the flagged entries in place of marking them.
    pub is_counting: bool,
}

/// The entries of a layer that are flagged whatever the previous layer holds.
#[derive(Clone, Copy)]
pub enum Seeds<'a> {
    None,
    One(Entry),
    All,
    /// The entries of [`Flagging::within`] whose complements, with pegs and holes exchanged, have these marks.
    ComplementsOf(&'a [ChunkMarks]),
}

#[derive(Default)]
pub struct Found {
    pub marks: ChunkMarks,
    positions: u64,
    folded_positions: u64,
}

impl Kernel for Flagging<'_> {
    type Value = u8;
    type Found = Found;
    const NANOS: u64 = WINNABLE_NANOS;

    #[inline(always)]
    fn chunk(&self, pull: Pull<u8>) -> Found {
        let (index, lows, all_rows) = (pull.index, pull.lows(), pull.rows());
        let (mut flags, mut found) = (Flags::new(lows.len()), Found::default());
        let within = self.within.map(|chunks| &chunks[pull.chunk]);
        let is_wanted = |&row: &usize| within.is_none_or(|it| it.row(row).iter().any(|&bits| bits != 0));
        let rows: Vec<usize> = all_rows.clone().filter(is_wanted).collect();
        pull.run(
            rows.iter().copied(),
            !matches!(self.seeds, Seeds::None),
            Value::add,
            #[inline(always)]
            |row, sums, cells| {
                match (self.seeds, within) {
                    (Seeds::One(seed), _) if seed.row == row => sums[seed.place] = 1,
                    (Seeds::All, _) => sums.fill(1),
                    (Seeds::ComplementsOf(marks), Some(within)) => {
                        let is_seed = has_marked_complement(index, row, marks);
                        for_each_place(within.row(row), |place| sums[place] = is_seed(lows[place]).into());
                    }
                    _ => {}
                }
                if !has_flag(sums) {
                    return false;
                }
                flags.each()[..sums.len()].copy_from_slice(sums);
                if let Some(within) = within {
                    flags.keep(within.row(row));
                    sums.copy_from_slice(&flags.each()[..sums.len()]);
                    if !has_flag(sums) {
                        return false;
                    }
                }
                cells.copy_from_slice(sums);
                if self.is_counting {
                    let (positions, folded_positions) = flags.positions(index, row, lows);
                    found.positions += positions;
                    found.folded_positions += folded_positions;
                } else {
                    found.marks.set_row(&all_rows, row, &flags);
                }
                true
            },
        );
        found
    }
}

#[inline(always)]
fn has_flag(flags: &[u8]) -> bool {
    flags.iter().fold(0, |any, flag| any | flag) != 0
}

/// A test of an entry of `row`, by its `low` value: whether its complement is marked. The complements of one row's
/// entries all lie in one other row.
fn has_marked_complement(index: &Index, row: usize, marks: &[ChunkMarks]) -> impl Fn(u16) -> bool {
    let [high_holes, low_holes] =
        [index.holes - index.low_holes, index.low_holes].map(|holes| (1 << holes) - 1);
    let (other_row, symmetry) = index.find_row(index.highs[row] ^ high_holes);
    let (symmetry, marks) =
        (&index.symmetries.iter().as_slice()[symmetry], &marks[index.chunk_of(other_row)]);
    move |low| {
        let image = symmetry.position(index.inner(0, low ^ low_holes as u16));
        marks.has(other_row, index.ranks[image.0 as usize].into())
    }
}

/// Visits the place of each mark in a row of marks.
#[inline]
pub fn for_each_place(marks: &[u8], mut visit: impl FnMut(usize)) {
    for (first, bytes) in (0..).step_by(64).zip(marks.chunks(8)) {
        let word = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        Holes(word).iter().for_each(|bit| visit(first + bit.index()));
    }
}
