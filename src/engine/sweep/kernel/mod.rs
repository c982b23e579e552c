//! The inner loop of every pass: a row sums the rows of the last layer that are one jump away.
//!
//! The sources of a whole chunk are looked up first. Those look-ups then overlap in the memory system, and each
//! source can be fetched while the ones before it are added.

mod simd;
mod value;

use std::ops::Range;

use bytemuck::Zeroable;

pub use self::simd::Level;
use self::simd::prefetch;
pub use self::value::{Counts, NARROW_LIMIT, Narrow, Value, Ways, Wide, Width};
use super::index::{Index, Links, RUN};

/// So many cells from a row's first on can be indexed by any `u16`, and a run from there, with no bounds check.
pub const WINDOW: usize = (1 << u16::BITS) + RUN;
/// The offset of a row of zeros.
pub const ABSENT: usize = usize::MAX;
const CACHE_LINE: usize = 64;
/// Rows up to this size are fetched ahead whole. On longer ones the processor's own prefetcher does better.
const SHORT_ROW_BYTES: usize = 2048;
const SOURCES_AHEAD: usize = 4;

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
    pub sums: &'a mut [C::Sum],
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

    /// Sums each of these rows, and has `finish` turn the sums into cells and say whether any is not zero.
    ///
    /// A row with no source is passed over, unless it `may_begin` a count of its own.
    #[inline(always)]
    pub fn run(
        mut self,
        rows: impl Iterator<Item = usize> + Clone,
        may_begin: bool,
        mut finish: impl FnMut(usize, &mut [C::Sum], &mut [C]) -> bool,
    ) {
        let found = self.find_sources(rows.clone());
        let (first_row, length) = (self.rows().start, self.lows().len());
        let (sources, lists) = (&self.sources[..found], &self.links.lists[self.bucket]);
        let sums = &mut self.sums[..WINDOW];
        let row_bytes = length * size_of::<C>();
        let lines = if row_bytes <= SHORT_ROW_BYTES { row_bytes.div_ceil(CACHE_LINE) + 1 } else { 2 };
        let (mut added, mut filled) = (0, 0);
        for row in rows {
            let next_source =
                |added: usize| sources.get(added).filter(|source| source.target as usize == row);
            if !may_begin && next_source(added).is_none() {
                continue;
            }
            sums[..length].fill(Zeroable::zeroed());
            while let Some(source) = next_source(added) {
                if let Some(ahead) = sources.get(added + SOURCES_AHEAD) {
                    let first = self.source_cells.as_ptr().wrapping_add(ahead.offset).cast::<u8>();
                    (0..lines).for_each(|line| prefetch(first.wrapping_add(line * CACHE_LINE)));
                }
                let cells = &self.source_cells[source.offset..][..WINDOW];
                if source.list as usize == Links::WHOLE_ROW {
                    C::add_row(&mut sums[..length], cells);
                } else {
                    let [runs, singles] = lists.get(source.list as usize);
                    for run in runs {
                        let (target, source) = (usize::from(run.target), usize::from(run.source));
                        C::add_run(&mut sums[target..][..RUN], &cells[source..][..RUN]);
                    }
                    for pair in singles {
                        C::add(&mut sums[usize::from(pair.target)], &cells[usize::from(pair.source)]);
                    }
                }
                added += 1;
            }
            if finish(row, &mut sums[..length], &mut self.cells[filled..][..length]) {
                self.offsets[row - first_row] = self.first_cell + filled;
                filled += length;
            }
        }
    }

    /// Lists the stored sources of the rows, in order, and returns how many there are.
    #[inline(always)]
    fn find_sources(&mut self, rows: impl Iterator<Item = usize>) -> usize {
        let Links { links, applies, lists } = self.links;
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
