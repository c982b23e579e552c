//! The last piece laid at each place along a line, packed small since every node has a copy.

/// A line has as many words as a set of pieces, which is always enough for the grid's shorter side.
#[derive(Clone, Copy)]
pub(super) struct Line<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Line<WORDS> {
    const BITS: usize = if WORDS * 64 <= 256 { 8 } else { 16 };
    const MASK: u64 = (1 << Self::BITS) - 1;

    pub const EMPTY: Self = Self([0; WORDS]);
    /// The longest line that fits. Further places wrap around.
    pub const PLACES: usize = WORDS * 64 / Self::BITS;

    pub fn piece_at(&self, place: usize) -> usize {
        let (word, shift) = Self::locate(place);
        (self.0[word] >> shift & Self::MASK) as usize
    }

    pub fn with(mut self, place: usize, piece: usize) -> Self {
        let (word, shift) = Self::locate(place);
        self.0[word] = self.0[word] & !(Self::MASK << shift) | (piece as u64) << shift;
        self
    }

    fn locate(place: usize) -> (usize, usize) {
        (place * Self::BITS / 64 % WORDS, place * Self::BITS % 64)
    }
}
