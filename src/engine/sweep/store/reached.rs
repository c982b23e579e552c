//! The reachable entries, a bit each.

use crate::engine::sweep::index::Index;

/// The rows of a chunk that have any reachable entry.
#[derive(Default)]
pub struct Reached {
    pub rows: Vec<u32>,
    /// Each of those rows in turn, padded to whole bytes.
    pub bits: Vec<u8>,
}

impl Reached {
    pub fn has(&self, row: usize, place: usize) -> bool {
        let byte = |number: usize| self.bits[number * (self.bits.len() / self.rows.len()) + place / 8];
        self.rows.binary_search(&(row as u32)).is_ok_and(|number| byte(number) >> (place % 8) & 1 == 1)
    }

    pub fn bytes(&self) -> u64 {
        (self.rows.capacity() * size_of::<u32>() + self.bits.capacity()) as u64
    }
}

/// A row of flags, each 0 or 1, in whole groups of eight.
pub struct Flags(Vec<[u8; 8]>);

impl Flags {
    pub fn new(length: usize) -> Self {
        Self(vec![[0; 8]; length.div_ceil(8)])
    }

    #[inline(always)]
    pub fn each(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }

    /// Clears each flag whose bit is not set, among bits that [`packed`](Self::packed) gave.
    #[inline(always)]
    pub fn keep(&mut self, bits: &[u8]) {
        for (group, &bits) in self.0.iter_mut().zip(bits) {
            // Each byte of the product keeps its own bit of the eight, and the sum carries that to its top.
            let spread = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            *group = (u64::from_le_bytes(*group) & (spread + 0x7f7f_7f7f_7f7f_7f7f) >> 7).to_le_bytes();
        }
    }

    /// The positions that the flagged entries of a row stand for, and the orbits among those.
    #[inline(always)]
    pub fn positions(&self, index: &Index, row: usize, lows: &[u16]) -> (u64, u64) {
        let flags = self.0.as_flattened();
        let flagged: u64 =
            self.0.iter().map(|&group| u64::from(u64::from_le_bytes(group).count_ones())).sum();
        let orbits = if flagged > 0 && index.is_own_image(row) {
            index.leading_places(row, lows).map(|place| u64::from(flags[place])).sum()
        } else {
            flagged
        };
        (flagged * u64::from(index.images[row]), orbits)
    }

    /// The flags eight to a byte, the first in the lowest bit.
    #[inline(always)]
    pub fn packed(&self) -> impl ExactSizeIterator<Item = u8> {
        // The product holds each byte's lowest bit in its top byte, with no carry.
        self.0
            .iter()
            .map(|&group| (u64::from_le_bytes(group).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8)
    }
}
