//! The two layers in memory, and the parallel step from one to the next.

mod buffer;
mod reached;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use self::buffer::Buffer;
pub use self::reached::{Flags, Reached};
use super::index::{Index, LANES, Links};
use super::kernel::{ABSENT, Counts, Level, NARROW_LIMIT, Narrow, Pull, Value, Wide};
use crate::board::Position;
use crate::error::Result;
use crate::resources::Progress;
use crate::resources::memory::Budget;

/// What tests vary, to reach every path on a small board.
#[derive(Clone, Copy)]
pub struct Settings {
    pub level: Level,
    pub narrow_limit: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { level: Level::widest(), narrow_limit: NARROW_LIMIT }
    }
}

/// What a pass does with the rows of one chunk.
pub trait Kernel: Sync {
    type Value: Value;
    /// What it finds in a chunk, beside the cells.
    type Found: Default + Send;
    /// The progress that an entry makes, so that passes of unequal pace share one bar.
    const EFFORT: u64;

    /// Must be inlined, to be compiled for each level of vector instructions.
    fn chunk(&self, pull: Pull<Self::Value>) -> Self::Found;
}

struct StoredLayer<'a> {
    cells: Buffer<'a>,
    /// Where each row begins, or [`ABSENT`] for a row of zeros.
    offsets: Vec<usize>,
}

/// The layer that was summed last, and room for the next. The memory serves one pass after another.
pub struct Store<'a> {
    last: StoredLayer<'a>,
    next: StoredLayer<'a>,
    /// For each thread, room for the sums of a batch of rows and for their bundles.
    scratch: Vec<[Buffer<'a>; 2]>,
    pub settings: Settings,
    pub budget: &'a Budget,
    pub progress: &'a dyn Progress,
}

impl<'a> Store<'a> {
    pub fn new(settings: Settings, budget: &'a Budget, progress: &'a dyn Progress) -> Result<Self> {
        let layer = || Ok(StoredLayer { cells: Buffer::new(0, budget)?, offsets: Vec::new() });
        let scratch = |_| Ok([Buffer::new(0, budget)?, Buffer::new(0, budget)?]);
        let scratch = (0..rayon::current_num_threads()).map(scratch).collect::<Result<_>>()?;
        Ok(Self { last: layer()?, next: layer()?, scratch, settings, budget, progress })
    }

    /// Begins a pass through these layers, with nothing before the first.
    pub fn begin<C: Value>(&mut self, index: &Index, pegs: impl Iterator<Item = usize>) -> Result<()> {
        let mut largest = [0; 2];
        for (turn, pegs) in pegs.enumerate() {
            largest[turn % 2] = largest[turn % 2].max(index.layer_entries(pegs) * size_of::<C>());
        }
        if (largest[0] > largest[1]) != (self.next.cells.bytes() > self.last.cells.bytes()) {
            std::mem::swap(&mut self.last, &mut self.next);
        }
        for (layer, bytes) in [&mut self.next, &mut self.last].into_iter().zip(largest) {
            layer.make_room(bytes, self.budget)?;
            layer.offsets.clear();
            layer.offsets.resize(index.highs.len(), ABSENT);
        }
        Ok(())
    }

    /// Sums the layer of so many pegs from the last one, and returns what the kernel found in each chunk.
    pub fn advance<K: Kernel>(
        &mut self,
        index: &Index,
        links: &Links,
        pegs: usize,
        kernel: &K,
    ) -> Result<Vec<K::Found>> {
        self.next.make_room(index.layer_entries(pegs) * size_of::<K::Value>(), self.budget)?;
        let mut found: Vec<K::Found> = index.chunks.iter().map(|_| K::Found::default()).collect();
        let (mut cells, mut offsets) =
            (&mut self.next.cells.cells_mut::<K::Value>()[LANES..], &mut self.next.offsets[..]);
        // A vector may begin before its row, so the first row does not begin the buffer.
        let mut first_cell = LANES;
        let tasks = index.chunks.iter().enumerate().zip(&mut found).map(|((number, chunk), found)| {
            let entries = index.chunk_entries(chunk, pegs);
            first_cell += entries;
            let cells = cells.split_off_mut(..entries).unwrap_or_default();
            let offsets = offsets.split_off_mut(..chunk.rows.len()).unwrap_or_default();
            (number, first_cell - entries, cells, offsets, found)
        });
        let tasks = Mutex::new(tasks);
        let take_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let (last, level, progress) = (&self.last, self.settings.level, self.progress);
        self.scratch.par_iter_mut().for_each(|[sums, bundles]| {
            let mut sources = Vec::new();
            while let Some((chunk, first_cell, cells, offsets, found)) = take_task() {
                offsets.fill(ABSENT);
                let Some(bucket) = index.bucket(&index.chunks[chunk], pegs) else { continue };
                let effort = cells.len() as u64 * K::EFFORT;
                let pull = Pull {
                    level,
                    index,
                    links,
                    chunk,
                    bucket,
                    source_cells: last.cells.cells(),
                    source_offsets: &last.offsets,
                    first_cell,
                    cells,
                    offsets,
                    sums: sums.cells_mut(),
                    bundles: bundles.cells_mut(),
                    sources: &mut sources,
                };
                *found = level.run(
                    #[inline(always)]
                    |level| kernel.chunk(Pull { level, ..pull }),
                );
                progress.advance(effort);
            }
        });
        std::mem::swap(&mut self.last, &mut self.next);
        Ok(found)
    }

    /// Whether the next layer's counts are sure to be exact as doubles, given the last one's greatest magnitude.
    pub fn stays_narrow(&self, index: &Index, greatest: u64) -> bool {
        f64::from_bits(greatest) * (index.jumps.len() as f64) < self.settings.narrow_limit
    }

    /// Turns the last layer's counts into wide ones.
    pub fn widen<const N: usize, const C: usize>(&mut self, index: &Index, pegs: usize) -> Result<()> {
        let entries = index.layer_entries(pegs);
        self.next.make_room(entries * size_of::<Counts<Wide, N, C>>(), self.budget)?;
        let narrow = &self.last.cells.cells::<Counts<Narrow, N, C>>()[..LANES + entries];
        self.next
            .cells
            .cells_mut()
            .par_iter_mut()
            .zip(narrow)
            .for_each(|(wide, narrow)| *wide = narrow.widened());
        std::mem::swap(&mut self.last.cells, &mut self.next.cells);
        Ok(())
    }

    /// A position's cell in the last layer.
    pub fn cell<C: Value>(&self, index: &Index, position: Position) -> C {
        match index.find(position) {
            (row, _) if self.last.offsets[row] == ABSENT => C::zeroed(),
            (row, place) => self.last.cells.cells()[self.last.offsets[row] + place],
        }
    }
}

impl<'a> StoredLayer<'a> {
    /// Forgets the cells if it has to grow.
    fn make_room(&mut self, bytes: usize, budget: &'a Budget) -> Result<()> {
        if self.cells.bytes() < bytes {
            self.cells = Buffer::new(0, budget)?;
            self.cells = Buffer::new(bytes, budget)?;
        }
        Ok(())
    }
}
