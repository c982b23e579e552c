//! Testing a position against many patterns at once.

/// The positions whose bits under `mask` are `want`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern {
    pub mask: u64,
    pub want: u64,
}

impl Pattern {
    pub const ANY: Self = Self { mask: 0, want: 0 };

    #[inline]
    pub fn fits(self, bits: u64) -> bool {
        bits & self.mask == self.want
    }
}

/// A list of patterns. For each byte of a position, a table gives a bit mask of the patterns that the byte fits.
#[derive(Clone)]
pub(crate) struct Patterns {
    bytes: usize,
    words: usize,
    /// The tables for the first 64 patterns, one for each byte of a position, then those for the next 64.
    allowed: Vec<[u64; 256]>,
}

impl Patterns {
    pub fn new(patterns: &[Pattern]) -> Self {
        let used = patterns.iter().fold(1, |used, pattern| used | pattern.mask);
        let bytes = used.ilog2() as usize / 8 + 1;
        let table = |word: &[Pattern], byte: usize| {
            let allowing = |bit: usize, value: u64| {
                let allows =
                    |pattern: &Pattern| pattern.mask >> bit & 1 == 0 || pattern.want >> bit & 1 == value;
                word.iter().rev().fold(0, |set, pattern| set << 1 | u64::from(allows(pattern)))
            };
            let mut table = [u64::MAX; 256];
            for bit in 0..8 {
                let sets = [0, 1].map(|value| allowing(8 * byte + bit, value));
                table.iter_mut().enumerate().for_each(|(value, set)| *set &= sets[value >> bit & 1]);
            }
            table
        };
        let allowed = patterns.chunks(64).flat_map(|word| (0..bytes).map(move |byte| table(word, byte)));
        Self { bytes, words: patterns.len().div_ceil(64), allowed: allowed.collect() }
    }

    #[inline]
    pub fn words(&self) -> usize {
        self.words
    }

    /// Which of the 64 patterns from number `64 * word` on are matched.
    #[inline]
    pub fn word(&self, word: usize, bits: u64) -> u64 {
        let tables = &self.allowed[word * self.bytes..][..self.bytes];
        tables
            .iter()
            .zip(bits.to_le_bytes())
            .fold(u64::MAX, |set, (table, byte)| set & table[usize::from(byte)])
    }

    /// The numbers of the patterns that are matched, in rising order.
    #[inline]
    pub fn matches(&self, bits: u64) -> Matches<'_> {
        Matches { patterns: self, bits, words_read: 0, waiting: 0 }
    }

    #[inline]
    pub fn count(&self, bits: u64) -> usize {
        (0..self.words).map(|word| self.word(word, bits).count_ones() as usize).sum()
    }
}

#[derive(Clone)]
pub(crate) struct Matches<'a> {
    patterns: &'a Patterns,
    bits: u64,
    words_read: usize,
    waiting: u64,
}

impl Iterator for Matches<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.waiting == 0 {
            if self.words_read == self.patterns.words {
                return None;
            }
            self.waiting = self.patterns.word(self.words_read, self.bits);
            self.words_read += 1;
        }
        let lowest = self.waiting.trailing_zeros() as usize;
        self.waiting &= self.waiting - 1;
        Some(64 * (self.words_read - 1) + lowest)
    }
}
