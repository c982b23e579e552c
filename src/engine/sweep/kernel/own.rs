//! The jumps wholly in the low holes, for a batch of rows at once.
//!
//! Such a jump reads a row's *own source*: the same row of the previous layer. It reads scattered places, but the
//! same places in every row of the batch. So the source rows are transposed into *bundles*, where bundle `i` has
//! entry `i` of each row, and one vector instruction adds a whole bundle.

use bytemuck::Zeroable;

use super::value::{Value, WINDOW};
use crate::engine::common::simd::{Level, prefetch};
use crate::engine::sweep::index::{Gather, LANES, SOURCE_STEP, TEAM, TILE, stride};

const CACHE_LINE: usize = 64;
const _: () = assert!(TILE <= 1 << u8::BITS && TILE.is_multiple_of(LANES));

/// What a batch of rows needs to sum its jumps in the low holes.
pub struct OwnRows<'a, C> {
    pub level: Level,
    pub gather: &'a Gather,
    pub length: usize,
    /// For each row of the batch, a slice that begins at its own source, or `None` if that row is all zeros.
    pub sources: &'a [Option<&'a [C]>],
    /// Rows that will be read soon. Adding bundles needs only the cache, so these are prefetched meanwhile.
    pub upcoming: &'a [*const C],
}

impl<C: Value> OwnRows<'_, C> {
    /// Sets the sums of up to `B` rows to the total of their low jumps. In `sums`, the rows are a [`stride`] apart.
    #[inline(always)]
    pub fn sum<const B: usize>(
        &self,
        sums: &mut [C::Sum],
        bundles: &mut [C],
        add: impl Fn(C::Sum, C) -> C::Sum + Copy,
    ) {
        if let Some(any_source) = self.sources.iter().find_map(|&source| source) {
            self.bundle::<B>(any_source, bundles.as_chunks_mut().0);
            self.add_bundles::<B>(sums, bundles, add);
        }
        for (lane, _) in self.sources.iter().enumerate().filter(|(_, source)| source.is_none()) {
            sums[lane * stride(self.length)..][..self.length].fill(Zeroable::zeroed());
        }
    }

    /// Transposes the source rows into `bundles[1..]`, and leaves zeros in `bundles[0]`. A row with no source
    /// borrows `any_source`, to avoid a branch, and its sums are cleared afterwards.
    #[inline(always)]
    fn bundle<const B: usize>(&self, any_source: &[C], bundles: &mut [[C; B]]) {
        bundles[0] = [C::zeroed(); B];
        let squares = &mut bundles[1..].as_chunks_mut::<B>().0[..self.gather.source_length.div_ceil(B)];
        let mut lanes = [&[][..]; B];
        for (lane, row) in lanes.iter_mut().enumerate() {
            let source = self.sources.get(lane).copied().flatten().unwrap_or(any_source);
            *row = &source.as_chunks::<B>().0[..squares.len()];
        }
        for (number, square) in squares.iter_mut().enumerate() {
            let mut rows = [&lanes[0][number]; B];
            for lane in 0..B {
                rows[lane] = &lanes[lane][number];
            }
            self.level.transpose(rows, square.as_flattened_mut(), B);
        }
    }

    #[inline(always)]
    fn add_bundles<const B: usize>(
        &self,
        sums: &mut [C::Sum],
        bundles: &[C],
        add: impl Fn(C::Sum, C) -> C::Sum + Copy,
    ) {
        let (stride, step) = (stride(self.length), B / SOURCE_STEP);
        let bundles = &bundles[..WINDOW * step];
        let (sums, tile_sums) = sums.split_at_mut(B * stride);
        // A `u8` index into a slice of this length needs no bounds check.
        let tile_sums = &mut tile_sums.as_chunks_mut::<B>().0[..1 << u8::BITS];
        let (mut summed, mut fetched) = (0, 0);
        for (tile, first) in (0..self.length).step_by(TILE).enumerate() {
            for (places, sources) in self.gather.teams(tile) {
                summed += TEAM * size_of::<C>();
                while fetched < summed {
                    self.upcoming.iter().for_each(|row| prefetch(row.wrapping_byte_add(fetched)));
                    fetched += CACHE_LINE;
                }
                let mut team = [[C::Sum::zeroed(); B]; TEAM];
                for sources in sources {
                    for member in 0..TEAM {
                        let bundle = &bundles[usize::from(sources[member]) * step..][..B];
                        C::add_each(&mut team[member], bundle, add);
                    }
                }
                for member in 0..TEAM {
                    tile_sums[usize::from(places[member])] = team[member];
                }
            }
            let squares = &tile_sums.as_chunks::<B>().0[..(self.length - first).min(TILE).div_ceil(B)];
            for (square, place) in squares.iter().zip((first..).step_by(B)) {
                self.level.transpose(square.each_ref(), &mut sums[place..], stride);
            }
        }
    }
}
