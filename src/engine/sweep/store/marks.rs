//! Marks: one bit for each entry of a sweep. They record either the winnable entries or the reached ones.

use crate::board::Position;
use crate::engine::sweep::index::Index;
use crate::error::Result;
use crate::resources::Context;
use crate::resources::memory::Held;

/// The bits of every layer.
#[derive(Default)]
pub struct Marks<'a> {
    /// By pegs, then by chunk.
    layers: Vec<Vec<ChunkMarks>>,
    held: Vec<Held<'a>>,
}

/// The bits of each row of a chunk in turn, padded to whole bytes. It stays empty while no bit is set.
#[derive(Default)]
pub struct ChunkMarks {
    first_row: usize,
    row_bytes: usize,
    bits: Vec<u8>,
}

impl<'a> Marks<'a> {
    pub fn set_layer(&mut self, pegs: usize, chunks: Vec<ChunkMarks>, context: &'a Context) -> Result<()> {
        self.held.push(context.hold(chunks.iter().map(|chunk| chunk.bits.len() as u64).sum())?);
        self.layers.resize_with(self.layers.len().max(pegs + 1), Vec::new);
        self.layers[pegs] = chunks;
        Ok(())
    }

    /// The chunks of a layer.
    pub fn layer(&self, pegs: usize) -> &[ChunkMarks] {
        self.layers.get(pegs).map_or(&[], Vec::as_slice)
    }

    /// Whether a position of the index's class is marked.
    #[inline]
    pub fn has(&self, index: &Index, position: Position) -> bool {
        let (row, place) = index.find(position);
        self.layer(position.peg_count()).get(index.chunk_of(row)).is_some_and(|chunk| chunk.has(row, place))
    }
}

impl ChunkMarks {
    #[inline(always)]
    pub fn set_row(&mut self, rows: &std::ops::Range<usize>, row: usize, flags: &Flags) {
        if self.bits.is_empty() {
            let row_bytes = flags.0.len();
            *self = Self { first_row: rows.start, row_bytes, bits: vec![0; rows.len() * row_bytes] };
        }
        let bytes = &mut self.bits[(row - self.first_row) * self.row_bytes..];
        // Packs eight flags into one byte: the multiplication moves bit 0 of byte `i` to bit `56 + i`.
        for (byte, &group) in bytes.iter_mut().zip(&flags.0) {
            *byte = (u64::from_le_bytes(group).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
    }

    /// A row's marks, with place 0 in the lowest bit. The slice is empty if the chunk has no mark at all.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u8] {
        &self.bits[(row - self.first_row) * self.row_bytes..][..self.row_bytes]
    }

    #[inline]
    pub fn has(&self, row: usize, place: usize) -> bool {
        self.row(row).get(place / 8).is_some_and(|byte| byte >> (place % 8) & 1 == 1)
    }
}

/// A row of flags, each 0 or 1, padded to a multiple of eight.
pub struct Flags(Vec<[u8; 8]>);

impl Flags {
    pub fn new(length: usize) -> Self {
        Self(vec![[0; 8]; length.div_ceil(8)])
    }

    #[inline(always)]
    pub fn each(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }

    /// ANDs the flags with a row of marks.
    #[inline(always)]
    pub fn keep(&mut self, bits: &[u8]) {
        self.0[bits.len()..].fill([0; 8]);
        for (group, &bits) in self.0.iter_mut().zip(bits) {
            // Unpacks one byte into eight flags. Byte `i` of `spread` keeps only bit `i`. Adding 0x7f carries that
            // bit up to bit 7, and the shift brings it down to bit 0.
            let spread = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            *group = (u64::from_le_bytes(*group) & (spread + 0x7f7f_7f7f_7f7f_7f7f) >> 7).to_le_bytes();
        }
    }

    /// Returns `(positions, orbits)`: how many of each the flagged entries of a row stand for.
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
}
