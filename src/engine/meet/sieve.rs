//! The sieve: many capped pagodas, tested together.
//!
//! Each function takes one byte, its *lane*, of a vector. A table entry holds how far its pattern falls short of the
//! best value in its region. The shortfalls are added with saturation, from a head start chosen so that the sum
//! reaches 255 just when the position is worth less than every target. So a position passes if no lane is full.
//!
//! The tables take 64 bytes an entry for each block of 64 lanes: 160 kB a block on Wiegleb's board.

use super::capped::CappedPagoda;
use super::pagoda::Pagoda;
use super::regions::{Entries, Regions, combine};
use crate::board::{Board, Position};
use crate::engine::common::simd::Level;

/// This many functions are tested side by side, in a loop that the compiler turns into vector code.
pub(super) const LANES: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u8; LANES]);

/// Prunes positions that are proven to be lost. A new sieve prunes none.
pub(crate) struct Sieve {
    pub(super) regions: Regions,
    /// For each block of lanes, a vector for each entry of the regions.
    blocks: Vec<Vec<Lanes>>,
    level: Level,
}

impl Sieve {
    pub(super) fn new(regions: Regions) -> Self {
        Self { regions, blocks: Vec::new(), level: Level::widest() }
    }

    /// Replaces the functions.
    pub(super) fn fill<'l>(&mut self, lanes: impl Iterator<Item = &'l Lane>) {
        self.blocks.clear();
        for (number, lane) in lanes.enumerate() {
            self.blocks.resize_with(number / LANES + 1, || vec![Lanes([0; LANES]); lane.0.len()]);
            let entries = self.blocks[number / LANES].iter_mut().zip(&lane.0);
            entries.for_each(|(vector, &shortfall)| vector.0[number % LANES] = shortfall);
        }
    }

    /// Whether a position may still be won. `false` is a proof, and `true` is not.
    #[inline]
    pub fn passes(&self, position: Position) -> bool {
        self.blocks.is_empty()
            || self.level.run(
                #[inline(always)]
                |_| self.passes_every_block(position),
            )
    }

    #[inline(always)]
    fn passes_every_block(&self, position: Position) -> bool {
        let (entries, mut greatest) = (self.regions.entries(position), [0_u8; LANES]);
        // The result cannot be predicted, so no block's sums are branched on.
        for block in &self.blocks {
            let mut sums = [0_u8; LANES];
            for shortfalls in self.regions.read(block, &entries) {
                combine(&mut sums, &shortfalls.0, u8::saturating_add);
            }
            combine(&mut greatest, &sums, u8::max);
        }
        greatest.iter().fold(0, |most, &sum| most.max(sum)) < u8::MAX
    }
}

/// One function's shortfall for each entry of the regions.
#[derive(Clone)]
pub(super) struct Lane(Vec<u8>);

impl Lane {
    pub fn new(board: &Board, regions: &Regions, pagoda: &Pagoda, targets: &[Position]) -> Option<Self> {
        let capped = CappedPagoda::new(board, regions, pagoda, targets)?;
        let floor = targets.iter().map(|&target| capped.value(regions, target)).min()?;
        let tables = || regions.iter().map(|region| &capped.values()[region.entries.clone()]);
        let best_of = |table: &[i32]| table.iter().copied().fold(i32::MIN, i32::max);
        let allowance = tables().map(best_of).sum::<i32>() - floor;
        // An allowance past 254 is counted in larger units. Shortfalls round down, which can only prune less.
        let unit = allowance / 255 + 1;
        let mut head_start = 254 - allowance / unit;
        let mut shortfalls = Vec::with_capacity(regions.entry_count());
        for table in tables() {
            let (best, head_start) = (best_of(table), std::mem::take(&mut head_start));
            shortfalls.extend(table.iter().map(|value| (head_start + (best - value) / unit).min(255) as u8));
        }
        Some(Self(shortfalls))
    }

    pub fn prunes(&self, regions: &Regions, position: &Entries) -> bool {
        regions.read(&self.0, position).map(|&shortfall| u32::from(shortfall)).sum::<u32>() >= 255
    }
}
