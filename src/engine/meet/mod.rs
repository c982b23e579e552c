//! The wins alone, for pairs of start and finish.
//!
//! A win from one hole to another, played backward with pegs and holes exchanged, is a win from the other to
//! the one. So a pair is counted once up to symmetry and reversal, and only if parity allows it a win.

mod half;
mod job;
mod pagoda;
mod plan;
mod pruned;
mod sieve;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub(crate) use self::job::PairCount;
pub(crate) use self::pagoda::pagoda_forbids;
use self::plan::DensePairs;
pub(crate) use self::sieve::Sieve;
use crate::board::{Board, Hole, Position};
use crate::resources::memory::Budget;

/// How a pair is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// Two frontiers, thinned by pagodas, meet in the middle.
    Pruned,
    /// Sweeps of residues count all the pairs of a start at once.
    Dense,
}

/// The hole that is empty at first, and that of the last peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ends {
    pub start: Hole,
    pub finish: Hole,
}

impl Ends {
    /// The least of its images and their reverses, which all have the same wins.
    fn folded(self, board: &Board) -> Self {
        let images = board.symmetries().pair_images(self.start, self.finish);
        images.map(|(a, b)| Self { start: a.min(b), finish: a.max(b) }).min().unwrap_or(self)
    }

    /// The folded pairs that parity allows a win.
    fn distinct(board: &Board, pairs: &[Self]) -> BTreeSet<Self> {
        let class = |position| board.parities().class(position);
        let parity_allows =
            |ends: &&Self| class(board.start(ends.start)) == class(Position(ends.finish.bit()));
        pairs.iter().filter(parity_allows).map(|ends| ends.folded(board)).collect()
    }
}

/// Whether the wins of these pairs are likely to fit the budget. It takes a fraction of a second for each.
pub(crate) fn likely_fits(board: &Board, pairs: &[Ends], budget: &Budget) -> bool {
    Ends::distinct(board, pairs).into_iter().all(|ends| {
        DensePairs::leanest(board, ends).sweeps.need() <= budget.left()
            || pruned::cost(board, ends, budget).is_ok_and(|cost| cost.bytes <= budget.left())
    })
}
