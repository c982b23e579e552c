//! The sweep's index: the row, and the place in that row, of each position of one position class.
//!
//! The holes are renumbered so that the low ones come first: a position is `high << low_holes | low`. A layer has
//! one row for each orbit of `high` values, that of the least. Given a row's `high`, the layer fixes how many pegs
//! `low` has, and the position class fixes its parities. The `low` values with those pegs and parities are a
//! *bucket*, and the row has one entry for each of them.

mod gather;
mod jump_counter;
mod links;
mod lists;
mod split;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub use self::gather::{Gather, SOURCE_STEP, TEAM, TILE};
pub use self::jump_counter::JumpCounter;
pub use self::links::{Direction, Links};
pub use self::lists::{LANES, List, Packing, RUN, stride};
pub use self::split::{MOST_HIGH_HOLES, MOST_LOW_HOLES, low_holes};
use crate::board::{Board, Hole, Holes, Jump, Permutation, Position, PositionClass, Symmetries};
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

/// A directory entry packs a row's number above a symmetry's number, which takes this many bits.
const SYMMETRY_BITS: u32 = u32::BITS - MOST_HIGH_HOLES as u32;

/// What the low holes or the high holes add to a position: their parities, and their number of pegs.
type Kind = (PositionClass, usize);

/// A thread's unit of work: rows whose `high` values have the same parities and peg count. In any layer, they all
/// use the same bucket.
pub struct Chunk {
    pub rows: Range<usize>,
    high_pegs: usize,
    low_class: PositionClass,
}

/// Where a position stands: its layer, its row and its place in the row.
#[derive(Clone, Copy)]
pub struct Entry {
    pub pegs: usize,
    pub row: usize,
    pub place: usize,
}

pub struct Index {
    class: PositionClass,
    pub holes: usize,
    pub low_holes: usize,
    /// The jumps and the symmetries, renumbered.
    pub jumps: Vec<Jump>,
    pub symmetries: Symmetries,
    inward: Permutation,
    outward: Permutation,
    /// The `low` values of each bucket, in rising order.
    pub buckets: Vec<Vec<u16>>,
    bucket_kinds: Vec<Kind>,
    /// The place of each `low` in its bucket.
    pub ranks: Vec<u16>,
    /// The `high` value of each row, and its number of distinct images.
    pub highs: Vec<u32>,
    pub images: Vec<u8>,
    pub chunks: Vec<Chunk>,
    /// For each `high`, the result of [`find_row`](Self::find_row). It is atomic only so that threads can fill it.
    directory: Vec<AtomicU32>,
}

impl Index {
    /// Each symmetry must map the position class to itself, and the set of `low` holes to itself.
    pub fn new(
        board: &Board,
        class: PositionClass,
        symmetries: &Symmetries,
        low: Holes,
        context: &Context,
    ) -> Result<Self> {
        let order = split::hole_order(board, symmetries, low);
        let mut places = order.clone();
        order.iter().enumerate().for_each(|(place, hole)| places[hole.index()] = Hole::from_index(place));
        let (inward, outward) = (Permutation::new(&places), Permutation::new(&order));
        let renumbered = |symmetry: &Permutation| {
            Permutation::new(&order.iter().map(|&hole| inward.hole(symmetry.hole(hole))).collect::<Vec<_>>())
        };
        let mut index = Self {
            class,
            holes: board.hole_count(),
            low_holes: low.len(),
            jumps: board.jumps().iter().map(|&jump| inward.jump(jump)).collect(),
            symmetries: Symmetries::new(symmetries.iter().map(renumbered).collect()),
            inward,
            outward: outward.clone(),
            buckets: Vec::new(),
            bucket_kinds: Vec::new(),
            ranks: vec![0; 1 << low.len()],
            highs: Vec::new(),
            images: Vec::new(),
            chunks: Vec::new(),
            directory: Vec::new(),
        };
        let kind = |part: Position| (board.parities().class(outward.position(part)), part.peg_count());
        index.lay_buckets(kind);
        index.lay_rows(
            class,
            (split::block_bits(board) - low.len()).min(u32::BITS as usize - 1),
            kind,
            context,
        )?;
        index.fill_directory(context)?;
        Ok(index)
    }

    fn lay_buckets(&mut self, kind: impl Fn(Position) -> Kind) {
        let mut buckets: BTreeMap<Kind, Vec<u16>> = BTreeMap::new();
        for low in 0..1 << self.low_holes {
            let bucket = buckets.entry(kind(Position(low))).or_default();
            self.ranks[low as usize] = bucket.len() as u16;
            bucket.push(low as u16);
        }
        (self.bucket_kinds, self.buckets) = buckets.into_iter().unzip();
    }

    /// Puts the rows in order, and cuts them into chunks. Rows whose `high` values differ only in the lowest
    /// `block_bits` read many of the same rows, so they are kept together as a *block*, for the cache. Within a
    /// block, rows are sorted by [`Kind`], since those of one kind use the same index lists.
    fn lay_rows(
        &mut self,
        class: PositionClass,
        block_bits: usize,
        kind: impl Fn(Position) -> Kind + Sync,
        context: &Context,
    ) -> Result<()> {
        let row = |high: u32| {
            let part = self.inner(high, 0);
            if self.symmetries.iter().skip(1).any(|symmetry| symmetry.position(part) < part) {
                return None;
            }
            let (high_class, pegs) = kind(part);
            let low_class = class ^ high_class;
            let is_in_class = self.bucket_kinds.binary_search_by_key(&low_class, |kind| kind.0).is_ok();
            is_in_class.then_some(((high >> block_bits, pegs as u32, low_class), high))
        };
        let blocks = (0..self.high_count()).step_by(1 << block_bits);
        let rows = parallel::try_map(blocks, |first| {
            let mut rows: Vec<_> = (first..self.high_count()).take(1 << block_bits).filter_map(row).collect();
            rows.sort_unstable();
            context.check_cancelled().map(|()| rows)
        })?
        .concat();
        let most_rows = (rows.len() / 256).clamp(16, 256);
        let mut next = 0;
        for chunk in rows.chunk_by(|a, b| a.0 == b.0).flat_map(|kin| kin.chunks(most_rows)) {
            let ((_, high_pegs, low_class), _) = chunk[0];
            self.chunks.push(Chunk {
                rows: next..next + chunk.len(),
                high_pegs: high_pegs as usize,
                low_class,
            });
            next += chunk.len();
        }
        self.highs = rows.iter().map(|row| row.1).collect();
        Ok(())
    }

    fn fill_directory(&mut self, context: &Context) -> Result<()> {
        self.directory = (0..self.high_count()).map(|_| AtomicU32::new(0)).collect();
        let undoing = self.symmetries.inverses();
        let enter = |row: usize| {
            let part = self.inner(self.highs[row], 0);
            // In reverse, so that the identity is written last, and wins where several symmetries map the row to
            // itself.
            for (symmetry, &undoing) in self.symmetries.iter().zip(&undoing).rev() {
                let image = symmetry.position(part).0 >> self.low_holes;
                self.directory[image as usize].store((row << SYMMETRY_BITS | undoing) as u32, Relaxed);
            }
            self.symmetries.orbit_size(part) as u8
        };
        let of_chunk = |chunk: &Chunk| {
            context.check_cancelled().map(|()| chunk.rows.clone().map(enter).collect::<Vec<_>>())
        };
        self.images = parallel::try_map(&self.chunks, of_chunk)?.concat();
        Ok(())
    }

    fn high_count(&self) -> u32 {
        1 << (self.holes - self.low_holes)
    }

    /// The bucket of a chunk's rows in a layer, if they have any entry there.
    pub fn bucket(&self, chunk: &Chunk, pegs: usize) -> Option<usize> {
        self.bucket_kinds.binary_search(&(chunk.low_class, pegs.checked_sub(chunk.high_pegs)?)).ok()
    }

    pub fn chunk_entries(&self, chunk: &Chunk, pegs: usize) -> usize {
        self.bucket(chunk, pegs).map_or(0, |bucket| chunk.rows.len() * self.buckets[bucket].len())
    }

    pub fn layer_entries(&self, pegs: usize) -> usize {
        self.chunks.iter().map(|chunk| self.chunk_entries(chunk, pegs)).sum()
    }

    /// Returns the row stored for the orbit of `high`, and the number of the symmetry that maps `high` to that
    /// row's.
    #[inline(always)]
    pub fn find_row(&self, high: u32) -> (usize, usize) {
        let entry = self.directory[high as usize].load(Relaxed) as usize;
        (entry >> SYMMETRY_BITS, entry % (1 << SYMMETRY_BITS))
    }

    /// The row, and the place in it, of one of the board's positions.
    pub fn find(&self, position: Position) -> (usize, usize) {
        let inner = self.inward.position(position);
        let (row, symmetry) = self.find_row((inner.0 >> self.low_holes) as u32);
        let image = self.symmetries.iter().nth(symmetry).map_or(inner, |symmetry| symmetry.position(inner));
        (row, self.ranks[self.low_part(image.0)].into())
    }

    #[inline]
    pub fn low_part(&self, inner: u64) -> usize {
        (inner % (1 << self.low_holes)) as usize
    }

    /// A position in the index's own numbering.
    #[inline]
    pub fn inner(&self, high: u32, low: u16) -> Position {
        Position(u64::from(high) << self.low_holes | u64::from(low))
    }

    /// The number of the chunk that has a row.
    #[inline]
    pub fn chunk_of(&self, row: usize) -> usize {
        self.chunks.partition_point(|chunk| chunk.rows.end <= row)
    }

    /// As [`find`](Self::find), if the position is in the class.
    pub fn entry(&self, board: &Board, position: Position) -> Option<Entry> {
        (board.parities().class(position) == self.class).then(|| {
            let (row, place) = self.find(position);
            Entry { pegs: position.peg_count(), row, place }
        })
    }

    /// One place for each orbit among a row's entries. That is every place, unless a symmetry maps the row to
    /// itself.
    pub fn leading_places(&self, row: usize, lows: &[u16]) -> impl Iterator<Item = usize> {
        let keeping = self.symmetries.fixing(self.inner(self.highs[row], 0));
        let is_least = move |low: u16| keeping.fold(self.inner(0, low)) == self.inner(0, low);
        (0..lows.len()).filter(move |&place| is_least(lows[place]))
    }

    /// Whether some symmetry other than the identity maps a row onto itself.
    pub fn is_own_image(&self, row: usize) -> bool {
        usize::from(self.images[row]) < self.symmetries.len()
    }

    /// The board's position at an entry.
    pub fn position(&self, row: usize, low: u16) -> Position {
        self.outward.position(self.inner(self.highs[row], low))
    }

    /// All the positions in an entry's orbit, in the board's numbering. If the orbit has several entries in this
    /// row, only the least entry lists them, so that none is listed twice.
    pub fn positions(&self, row: usize, low: u16) -> impl Iterator<Item = Position> {
        let inner = self.inner(self.highs[row], low);
        let orbit = self.symmetries.orbit(inner);
        let is_least = orbit[0] == inner;
        orbit.into_iter().filter(move |_| is_least).map(|image| self.outward.position(image))
    }
}
