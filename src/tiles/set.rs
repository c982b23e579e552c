//! Sets of pieces, as bit masks of a fixed number of words.

use std::array;
use std::ops::{BitAnd, BitXor};

#[derive(Clone, Copy)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Removes the least member of a set that is not empty.
    pub fn pop(&mut self) -> usize {
        let index = self.0[..WORDS - 1].iter().take_while(|&&word| word == 0).count();
        let word = self.0[index];
        self.0[index] = word & word.wrapping_sub(1);
        index * 64 + word.trailing_zeros() as usize % 64
    }

    pub fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || (!self.is_empty()).then(|| self.pop()))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Set<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.0[member / 64] |= 1 << (member % 64));
        set
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitXor for Set<WORDS> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] ^ other.0[index]))
    }
}
