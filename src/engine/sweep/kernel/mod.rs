//! The inner loop of every pass: a row sums the rows of the last layer that are one jump away.
//!
//! Rows are summed in small batches, in three ways (`add`). Jumps wholly in the low holes read the row of the same
//! high holes, for the whole batch at once. Jumps wholly in the high holes add whole rows. Jumps across the split,
//! and rows that are stored as their mirror images, follow index lists.
//!
//! The sources of a whole chunk are looked up first, so that the look-ups overlap in the memory system and each
//! source can be fetched before its turn. A thread needs room for two batches of rows, under 4 MB.

mod add;
mod simd;
mod value;

use std::ops::Range;

pub use self::simd::Level;
use self::simd::prefetch;
pub use self::value::{Counts, NARROW_LIMIT, Narrow, Value, Ways, Wide, Width};
use super::index::{Index, LANES, Links, Packing, RUN, stride};

/// So many cells from a row's first on can be indexed by any `u16`, and a run from there, with no bounds check.
pub const WINDOW: usize = (1 << u16::BITS) + LANES;
/// The offset of a row of zeros.
pub const ABSENT: usize = usize::MAX;
/// How many sources before its turn one is fetched.
const SOURCES_AHEAD: usize = 2;

/// A row of the last layer, and the list by which it adds to a row of this one.
#[derive(Clone, Copy, Default)]
pub struct Source {
    offset: usize,
    list: u32,
    target: u32,
}

/// One chunk of the layer being summed.
pub struct Pull<'a, C: Value> {
    pub index: &'a Index,
    pub links: &'a Links,
    pub chunk: usize,
    pub bucket: usize,
    pub source_cells: &'a [C],
    pub source_offsets: &'a [usize],
    /// The offset of `cells` in the layer.
    pub first_cell: usize,
    pub cells: &'a mut [C],
    pub offsets: &'a mut [usize],
    /// Room for a batch of rows: their sums, and their own sources side by side.
    pub sums: &'a mut [C::Sum],
    pub bundles: &'a mut [C],
    pub sources: &'a mut Vec<Source>,
}

impl<'a, C: Value> Pull<'a, C> {
    pub fn rows(&self) -> Range<usize> {
        self.index.chunks[self.chunk].rows.clone()
    }

    /// The `low` value of each entry in a row.
    pub fn lows(&self) -> &'a [u16] {
        &self.index.buckets[self.bucket]
    }

    /// Sums each of these rows by `add`, and has `finish` turn the sums into cells and say whether any is not zero.
    ///
    /// A row with no source is passed over, unless it `may_begin` a count of its own.
    #[inline(always)]
    pub fn run(
        mut self,
        rows: impl Iterator<Item = usize> + Clone,
        may_begin: bool,
        add: impl Fn(C::Sum, C) -> C::Sum + Copy,
        mut finish: impl FnMut(usize, &mut [C::Sum], &mut [C]) -> bool,
    ) {
        let found = self.find_sources(rows.clone());
        let (first_row, length) = (self.rows().start, self.lows().len());
        let (lists, gather) = (&self.links.lists[self.bucket], &self.links.gathers[self.bucket]);
        let (source_cells, source_offsets, sources) =
            (self.source_cells, self.source_offsets, &self.sources[..found]);
        let own_source = |row: usize| {
            Some(source_offsets[row]).filter(|&offset| offset != ABSENT && gather.source_length > 0)
        };
        let mut listed = 0;
        let with_sources = |row: usize| {
            let first = listed;
            listed += sources[first..].iter().take_while(|source| source.target as usize == row).count();
            (may_begin || listed > first || own_source(row).is_some()).then_some((row, first..listed))
        };
        let rows: Vec<(usize, Range<usize>)> = rows.filter_map(with_sources).collect();
        let mut filled = 0;
        for batch in rows.chunks(if C::PACKING == Packing::Runs { RUN } else { LANES }) {
            let own_rows =
                batch.iter().map(|&(row, _)| Some(&source_cells[own_source(row)?..][..gather.source_length]));
            if C::PACKING == Packing::Runs {
                add::own_rows::<C, RUN>(self.sums, length, own_rows, gather, self.bundles, add);
            } else {
                add::own_rows::<C, LANES>(self.sums, length, own_rows, gather, self.bundles, add);
            }
            for (lane, (row, numbers)) in batch.iter().enumerate() {
                let sums = &mut self.sums[lane * stride(length)..][..WINDOW];
                let is_whole = |source: &&Source| source.list as usize == Links::WHOLE_ROW;
                let whole_rows = sources[numbers.clone()].iter().filter(is_whole);
                add::whole_rows(
                    &mut sums[..length],
                    whole_rows.map(|source| &source_cells[source.offset..]),
                    add,
                );
                for number in numbers.clone() {
                    if let Some(ahead) = sources.get(number + SOURCES_AHEAD) {
                        let first = source_cells.as_ptr().wrapping_add(ahead.offset);
                        for &place in lists.first_reads(ahead.list as usize) {
                            prefetch(first.wrapping_add(place.into()).cast());
                        }
                    }
                    let source = &sources[number];
                    if !is_whole(&source) {
                        add::listed(
                            sums,
                            &source_cells[source.offset - LANES..],
                            lists.get(source.list as usize),
                            add,
                        );
                    }
                }
                if finish(*row, &mut sums[..length], &mut self.cells[filled..][..length]) {
                    self.offsets[row - first_row] = self.first_cell + filled;
                    filled += length;
                }
            }
        }
    }

    /// Lists the stored sources of the rows, in order, and returns how many there are.
    #[inline(always)]
    fn find_sources(&mut self, rows: impl Iterator<Item = usize>) -> usize {
        let Links { links, applies, lists, .. } = self.links;
        let most = self.rows().len() * links.len();
        self.sources.resize(most.max(self.sources.len()), Source::default());
        let sources = &mut self.sources[..];
        let mut found = 0;
        for row in rows {
            let high = self.index.highs[row];
            for (word, active) in lists[self.bucket].active.iter().enumerate() {
                let mut waiting = applies.word(word, high.into()) & active;
                while waiting != 0 {
                    let link = &links[64 * word + waiting.trailing_zeros() as usize];
                    waiting &= waiting - 1;
                    let (source_row, symmetry) = self.index.find_row(high ^ link.flips);
                    let list = (link.first_list + symmetry) as u32;
                    sources[found] = Source { offset: source_row, list, target: row as u32 };
                    found += 1;
                }
            }
        }
        // A loop of its own, with no branch, so that no cache miss waits for another.
        let mut stored = 0;
        for place in 0..found {
            let offset = self.source_offsets[sources[place].offset];
            sources[stored] = Source { offset, ..sources[place] };
            stored += usize::from(offset != ABSENT);
        }
        stored
    }
}
