//! The reachable entries, a bit each.

/// The rows of a chunk that have any reachable entry.
#[derive(Default)]
pub struct Reached {
    pub rows: Vec<u32>,
    /// Each of those rows in turn, padded to whole bytes.
    pub bits: Vec<u8>,
}

impl Reached {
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

    /// The flags eight to a byte, the first in the lowest bit.
    #[inline(always)]
    pub fn packed(&self) -> impl ExactSizeIterator<Item = u8> {
        // The product holds each byte's lowest bit in its top byte, with no carry.
        self.0
            .iter()
            .map(|&group| (u64::from_le_bytes(group).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8)
    }
}
