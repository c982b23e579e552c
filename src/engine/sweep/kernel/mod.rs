//! The inner loop of every pass. Each row sums its *sources*: the rows of the previous layer that are one jump away.
//!
//! Rows are summed in small batches, in three ways. Jumps wholly in the low holes read the row of the same high
//! holes, for the whole batch at once (`own`). Jumps wholly in the high holes add whole rows. Jumps across the split,
//! and rows that are stored as their mirror images, follow index lists (`add`).
//!
//! The sources lie all over a layer, so they are prefetched while other work goes on. A thread needs room for two
//! batches of rows, under 5 MB.

mod add;
mod own;
mod sources;
mod value;

use std::ops::Range;

use self::own::OwnRows;
pub use self::sources::ABSENT;
use self::sources::Source;
pub use self::value::{Counts, Narrow, Value, WINDOW, Wide, Width};
use super::index::{Index, LANES, Links, Packing, RUN, stride};
pub use crate::engine::common::simd::Level;

/// On a board of up to this many holes the layers fit in the cache, so prefetching whole rows would gain nothing.
const CACHED_HOLES: usize = 25;

/// The work of summing one chunk: its cells to fill, the previous layer to read, and scratch space.
pub struct Pull<'a, C: Value> {
    pub level: Level,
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
    /// Scratch space for a batch of rows: for their sums, and for the transposed source rows (*bundles*) of `own.rs`.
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

    /// Sums each of `rows` with `add`. `finish(row, sums, cells)` then turns the sums into cells, and returns
    /// whether any is not zero. Only such rows are stored.
    ///
    /// A row with no stored source is skipped, unless `may_begin` says that `finish` can put a value there, as it
    /// does for the origin or for a win.
    #[inline(always)]
    pub fn run(
        self,
        rows: impl Iterator<Item = usize> + Clone,
        may_begin: bool,
        add: impl Fn(C::Sum, C) -> C::Sum + Copy,
        mut finish: impl FnMut(usize, &mut [C::Sum], &mut [C]) -> bool,
    ) {
        let (first_row, length) = (self.rows().start, self.lows().len());
        let Self { level, index, links, bucket, source_cells, source_offsets, .. } = self;
        let (lists, gather) = (&links.lists[bucket], &links.gathers[bucket]);
        let sources = sources::find(index, links, bucket, rows.clone(), source_offsets, self.sources);
        let own_source = |row: usize| {
            let offset = source_offsets[row];
            (offset != ABSENT && gather.source_length > 0).then(|| &source_cells[offset..])
        };
        let mut rest = sources;
        let with_sources = |row: usize| {
            let its_sources;
            (its_sources, rest) =
                rest.split_at(rest.iter().take_while(|it| it.target as usize == row).count());
            (may_begin || !its_sources.is_empty() || own_source(row).is_some()).then_some((row, its_sources))
        };
        let (all_rows, mut rows) = (rows, Vec::with_capacity(self.offsets.len()));
        rows.extend(all_rows.filter_map(with_sources));
        let own_sources: Vec<Option<&[C]>> = rows.iter().map(|&(row, _)| own_source(row)).collect();
        let lanes = if C::PACKING == Packing::Runs { RUN } else { LANES };
        let (mut filled, mut upcoming) = (0, Vec::with_capacity(sources.len() + 2 * lanes));
        for (first, batch) in (0..).step_by(lanes).zip(rows.chunks(lanes)) {
            let (own_sources, later) = own_sources[first..].split_at(batch.len());
            upcoming.clear();
            if index.holes > CACHED_HOLES {
                // What to prefetch: the rows that the next batch's low jumps read; and, for each row of this batch,
                // its cells and the sources that `add::listed` will not prefetch.
                upcoming.extend(later.iter().take(lanes).flatten().map(|row| row.as_ptr()));
                for (lane, (_, sources)) in batch.iter().enumerate() {
                    upcoming.push(self.cells.as_ptr().wrapping_add(filled + lane * length));
                    let unfetched = sources.iter().filter(|source| !source.is_fetched);
                    upcoming
                        .extend(unfetched.map(|source| source_cells.as_ptr().wrapping_add(source.offset)));
                }
            }
            let own_rows = OwnRows { level, gather, length, sources: own_sources, upcoming: &upcoming };
            if C::PACKING == Packing::Runs {
                own_rows.sum::<RUN>(self.sums, self.bundles, add);
            } else {
                own_rows.sum::<LANES>(self.sums, self.bundles, add);
            }
            for (lane, &(row, sources)) in batch.iter().enumerate() {
                let sums = &mut self.sums[lane * stride(length)..][..WINDOW];
                let whole = sources.iter().filter(|source| source.is_whole());
                add::whole_rows(&mut sums[..length], whole.map(|source| &source_cells[source.offset..]), add);
                for source in sources.iter().filter(|source| !source.is_whole()) {
                    let cells = &source_cells[source.offset - LANES..];
                    let next = source_cells.as_ptr().wrapping_add(source.next_offset - LANES);
                    add::listed(sums, cells, next, lists.get(source.list as usize), add);
                }
                if finish(row, &mut sums[..length], &mut self.cells[filled..][..length]) {
                    self.offsets[row - first_row] = self.first_cell + filled;
                    filled += length;
                }
            }
        }
    }
}
