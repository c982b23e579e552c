//! The number of legal jumps of every entry in a row.

use super::Index;
use super::links::halves;
use crate::board::{Pattern, Patterns};

/// Counts a row's legal jumps as `popcount(allowed by the high holes & allowed by the low holes)`, with a bit for
/// each jump. The first mask is the same for the whole row, and the second comes from a table.
pub struct JumpCounter {
    /// The jumps wholly in the high holes.
    high_only: Patterns,
    /// For each other jump, what it needs of the high holes.
    shared: Patterns,
    /// The masks of the `shared` jumps that the low holes allow: by bucket, then by word of 64 jumps, then by entry.
    low_allows: Vec<Vec<u64>>,
}

impl JumpCounter {
    pub fn new(index: &Index) -> Self {
        let legal = index.jumps.iter().map(|jump| halves(index, jump.legality()));
        let (high_only, shared): (Vec<_>, Vec<_>) = legal.partition(|&(_, low)| low == Pattern::ANY);
        let (high_only, _): (Vec<_>, Vec<_>) = high_only.into_iter().unzip();
        let (highs, lows): (Vec<_>, Vec<_>) = shared.into_iter().unzip();
        let lows = &Patterns::new(&lows);
        let allows = |bucket: &Vec<u16>| {
            (0..lows.words())
                .flat_map(|word| bucket.iter().map(move |&low| lows.word(word, low.into())))
                .collect()
        };
        Self {
            high_only: Patterns::new(&high_only),
            shared: Patterns::new(&highs),
            low_allows: index.buckets.iter().map(allows).collect(),
        }
    }

    /// Whether an entry of the row could be a final position.
    #[inline(always)]
    pub fn may_end(&self, high: u32) -> bool {
        self.high_only.count(high.into()) == 0
    }

    /// Fills in a count for each entry of the row.
    #[inline(always)]
    pub fn count(&self, high: u32, bucket: usize, counts: &mut [u32]) {
        counts.fill(self.high_only.count(high.into()) as u32);
        let length = counts.len();
        for word in 0..self.shared.words() {
            let high_allows = self.shared.word(word, high.into());
            for (count, low_allows) in counts.iter_mut().zip(&self.low_allows[bucket][word * length..]) {
                *count += (low_allows & high_allows).count_ones();
            }
        }
    }
}
