//! The two layers in memory, and the parallel step from one to the next.

mod buffer;
mod marks;

use std::sync::{Mutex, PoisonError};

use self::buffer::{Buffer, PADDING};
pub use self::marks::{ChunkMarks, Flags, Marks};
use super::index::{Index, LANES, Links};
use super::kernel::{ABSENT, Counts, Level, Pull, Value, Wide, Width};
use crate::board::Position;
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

/// Settings that tests change, so that a small board exercises every code path.
#[derive(Clone, Copy)]
pub struct Tuning {
    pub level: Level,
    /// Counts are converted to 128 bits before they can pass this, or the limit of their type if that is lower.
    pub widen_at: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { level: Level::widest(), widen_at: f64::INFINITY }
    }
}

/// What a pass does with the rows of one chunk.
pub trait Kernel: Sync {
    type Value: Value;
    /// The figures that it gathers from a chunk while it fills the cells.
    type Found: Default + Send;
    /// The estimated time for each entry. Progress is counted in these units, so that one bar can cover unlike
    /// passes.
    const NANOS: u64;

    /// Must be inlined, to be compiled for each level of vector instructions.
    fn chunk(&self, pull: Pull<Self::Value>) -> Self::Found;
}

struct StoredLayer<'a> {
    cells: Buffer<'a>,
    /// Where each row begins, or [`ABSENT`] for a row of zeros.
    offsets: Vec<usize>,
}

/// The layer that was summed last, and room for the next. The same memory is reused by one pass after another.
pub struct Store<'a> {
    last: StoredLayer<'a>,
    next: StoredLayer<'a>,
    /// For each thread, room for the sums of a batch of rows and for their transposed source rows (*bundles*).
    scratch: Vec<[Buffer<'a>; 2]>,
    pub tuning: Tuning,
    pub context: &'a Context<'a>,
}

impl<'a> Store<'a> {
    pub fn new(context: &'a Context<'a>) -> Result<Self> {
        let layer = || Buffer::new(0, context).map(|cells| StoredLayer { cells, offsets: Vec::new() });
        let scratch = |_| Ok([Buffer::new(0, context)?, Buffer::new(0, context)?]);
        // Each thread's scratch space takes address space, so fewer threads sweep under a tight `ulimit`.
        let most_threads = (context.budget.free() / 10 / (2 * PADDING as u64)).clamp(1, 1 << 16) as usize;
        let scratch =
            (0..rayon::current_num_threads().min(most_threads)).map(scratch).collect::<Result<_>>()?;
        Ok(Self { last: layer()?, next: layer()?, scratch, tuning: Tuning::default(), context })
    }

    /// The address space that an empty store takes.
    pub fn mapped_bytes() -> u64 {
        2 * PADDING as u64 * (rayon::current_num_threads() as u64 + 1)
    }

    /// Gives back the memory of the layers.
    pub fn release(&mut self) -> Result<()> {
        (self.last.cells, self.next.cells) = (Buffer::new(0, self.context)?, Buffer::new(0, self.context)?);
        Ok(())
    }

    /// Makes room for a pass through the layers with these numbers of pegs. The layer before the first is all zeros.
    pub fn begin<C: Value>(&mut self, index: &Index, pegs: impl Iterator<Item = usize>) -> Result<()> {
        let mut largest = [0; 2];
        for (turn, pegs) in pegs.enumerate() {
            largest[turn % 2] =
                largest[turn % 2].max(index.layer_entries(pegs).saturating_mul(size_of::<C>()));
        }
        if (largest[0] > largest[1]) != (self.next.cells.bytes() > self.last.cells.bytes()) {
            std::mem::swap(&mut self.last, &mut self.next);
        }
        for (layer, bytes) in [&mut self.next, &mut self.last].into_iter().zip(largest) {
            layer.make_room(bytes, self.context)?;
            layer.offsets.clear();
            layer.offsets.resize(index.highs.len(), ABSENT);
        }
        Ok(())
    }

    /// Sums the layer with `pegs` pegs from the last one, and returns what the kernel found in each chunk.
    pub fn advance<K: Kernel>(
        &mut self,
        index: &Index,
        links: &Links,
        pegs: usize,
        kernel: &K,
    ) -> Result<Vec<K::Found>> {
        self.next.make_room(index.layer_entries(pegs).saturating_mul(size_of::<K::Value>()), self.context)?;
        let mut found: Vec<K::Found> = index.chunks.iter().map(|_| K::Found::default()).collect();
        let (mut cells, mut offsets) =
            (&mut self.next.cells.cells_mut::<K::Value>()[LANES..], &mut self.next.offsets[..]);
        // A vector load may begin up to `LANES` cells before its row, so that many are left free before the first
        // row.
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
        let (last, level, context) = (&self.last, self.tuning.level, self.context);
        parallel::try_map(&mut self.scratch, |[sums, bundles]| {
            let mut sources = Vec::new();
            while let Some((chunk, first_cell, cells, offsets, found)) = take_task() {
                offsets.fill(ABSENT);
                let Some(bucket) = index.bucket(&index.chunks[chunk], pegs) else { continue };
                let nanos = cells.len() as u64 * K::NANOS;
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
                context.advance(nanos)?;
            }
            Ok::<(), crate::Error>(())
        })?;
        std::mem::swap(&mut self.last, &mut self.next);
        Ok(found)
    }

    /// Converts the last layer's counts to 128 bits if the next layer's might not be exact otherwise. `greatest` is
    /// the greatest [`Width::magnitude`] in the last layer. Returns whether it converted them.
    pub fn widen_if_needed<W: Width, const N: usize, const C: usize>(
        &mut self,
        index: &Index,
        pegs: usize,
        greatest: u64,
    ) -> Result<bool> {
        const CELLS_A_TASK: usize = 1 << 16;
        if W::of_magnitude(greatest) * (index.jumps.len() as f64) < W::LIMIT.min(self.tuning.widen_at) {
            return Ok(false);
        }
        let (entries, context) = (index.layer_entries(pegs), self.context);
        self.next.make_room(entries.saturating_mul(size_of::<Counts<Wide, N, C>>()), context)?;
        let narrow = self.last.cells.cells::<Counts<W, N, C>>()[..LANES + entries].chunks(CELLS_A_TASK);
        parallel::try_map(
            self.next.cells.cells_mut().chunks_mut(CELLS_A_TASK).zip(narrow),
            |(wide, narrow)| {
                wide.iter_mut().zip(narrow).for_each(|(wide, narrow)| *wide = narrow.widened());
                context.check_cancelled()
            },
        )?;
        std::mem::swap(&mut self.last.cells, &mut self.next.cells);
        Ok(true)
    }

    /// A position's cell in the last layer.
    pub fn cell<C: Value>(&self, index: &Index, position: Position) -> C {
        let (row, place) = index.find(position);
        self.last.row(row).map_or(C::zeroed(), |cells| cells[place])
    }

    /// A slice that begins at a row of the layer before the last, or `None` if that row is all zeros.
    pub fn source_row<C: Value>(&self, row: usize) -> Option<&[C]> {
        self.next.row(row)
    }
}

impl<'a> StoredLayer<'a> {
    fn row<C: Value>(&self, row: usize) -> Option<&[C]> {
        self.cells.cells().get(self.offsets[row]..)
    }

    /// Grows the buffer to at least `bytes`. Growing discards the cells.
    fn make_room(&mut self, bytes: usize, context: &'a Context) -> Result<()> {
        if self.cells.bytes() < bytes {
            self.cells = Buffer::new(0, context)?;
            self.cells = Buffer::new(bytes, context)?;
        }
        Ok(())
    }
}
