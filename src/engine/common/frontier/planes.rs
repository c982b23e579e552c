//! A group's positions as bit planes, so that `from & over & !to` tests a jump in 64 positions at once.

use crate::board::{Hole, Jump, Position};
use crate::error::Result;
use crate::resources::Context;
use crate::resources::memory::Held;

/// One plane for each hole. Bit `i` of a plane is set if position `i` of the group has a peg in that hole.
pub(super) struct Planes<'a> {
    words: Box<[u64]>,
    words_a_hole: usize,
    _held: Held<'a>,
}

impl<'a> Planes<'a> {
    pub fn new(positions: &[Position], holes: usize, context: &'a Context<'a>) -> Result<Self> {
        let words_a_hole = positions.len().div_ceil(64);
        let held = context.hold((holes * words_a_hole * size_of::<u64>()) as u64)?;
        let mut words = vec![0; holes * words_a_hole].into_boxed_slice();
        for (word, positions) in positions.chunks(64).enumerate() {
            let mut square = [0; 64];
            square.iter_mut().zip(positions).for_each(|(row, position)| *row = position.0);
            transpose(&mut square);
            words.chunks_exact_mut(words_a_hole).zip(square).for_each(|(plane, row)| plane[word] = row);
        }
        Ok(Self { words, words_a_hole, _held: held })
    }

    /// A bit for each position where a jump is legal, 64 to a word.
    #[inline]
    pub fn legal(&self, jump: Jump) -> impl Iterator<Item = u64> {
        let plane = |hole: Hole| &self.words[hole.index() * self.words_a_hole..][..self.words_a_hole];
        let planes = plane(jump.from()).iter().zip(plane(jump.over())).zip(plane(jump.to()));
        planes.map(|((from, over), to)| from & over & !to)
    }
}

/// Transposes a 64 by 64 matrix of bits, by swapping ever smaller blocks across its diagonal.
fn transpose(square: &mut [u64; 64]) {
    fn swap_blocks<const SIDE: usize>(square: &mut [u64; 64]) {
        let low_columns = u64::MAX / ((1 << SIDE) + 1);
        for band in square.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = band.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> SIDE ^ *lower) & low_columns;
                *upper ^= difference << SIDE;
                *lower ^= difference;
            }
        }
    }
    swap_blocks::<32>(square);
    swap_blocks::<16>(square);
    swap_blocks::<8>(square);
    swap_blocks::<4>(square);
    swap_blocks::<2>(square);
    swap_blocks::<1>(square);
}
