//! The engine `meet`: the wins alone from a start to a finish, by two pruned frontiers that meet in the middle.
//!
//! A win from one hole to another, played backward with pegs and holes exchanged, is a win from the other to
//! the one. So a pair is counted once up to symmetry and reversal, and only if parity allows it a win.

mod half;
mod pagoda;
mod pruned;
mod sieve;

use std::collections::BTreeSet;

pub(crate) use self::pagoda::pagoda_forbids;
pub(super) use self::pruned::{cost, wins};
pub(crate) use self::sieve::Sieve;
use crate::board::{Board, Hole, Position};

/// The hole that is empty at first, and that of the last peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ends {
    pub start: Hole,
    pub finish: Hole,
}

impl Ends {
    /// The least of its images and their reverses, which all have the same wins.
    pub fn folded(self, board: &Board) -> Self {
        let images = board.symmetries().pair_images(self.start, self.finish);
        images.map(|(a, b)| Self { start: a.min(b), finish: a.max(b) }).min().unwrap_or(self)
    }

    /// The folded pairs that parity allows a win.
    pub fn distinct(board: &Board, pairs: &[Self]) -> BTreeSet<Self> {
        let class = |position| board.parities().class(position);
        let parity_allows =
            |ends: &&Self| class(board.start(ends.start)) == class(Position(ends.finish.bit()));
        pairs.iter().filter(parity_allows).map(|ends| ends.folded(board)).collect()
    }
}
