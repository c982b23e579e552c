//! The engine `meet`: the wins alone from a start to a finish, by two pruned frontiers that meet in the middle.
//!
//! A win from one hole to another, played backward with pegs and holes exchanged, is a win from the other to
//! the one. So a pair is counted once up to symmetry and reversal, and only if parity allows it a win.

mod capped;
mod forecast;
mod half;
mod learning;
mod pagoda;
mod program;
mod pruned;
mod regions;
mod sieve;

use std::collections::BTreeSet;

pub(super) use self::forecast::cost;
pub(crate) use self::learning::Learner;
pub(crate) use self::program::pagoda_forbids;
pub(super) use self::pruned::wins;
use crate::board::{Board, Hole, Position};

/// The two ends of a win: the hole that is empty at first, and the hole of the last peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ends {
    pub start: Hole,
    pub finish: Hole,
}

impl Ends {
    /// The canonical form of a pair: the least of its images under symmetry and reversal. All have equally many wins.
    pub fn folded(self, board: &Board) -> Self {
        let images = board.symmetries().pair_images(self.start, self.finish);
        images.map(|(a, b)| Self { start: a.min(b), finish: a.max(b) }).min().unwrap_or(self)
    }

    /// The canonical forms of these pairs, without those for which parity rules out a win.
    pub fn distinct(board: &Board, pairs: &[Self]) -> BTreeSet<Self> {
        let class = |position| board.parities().class(position);
        let parity_allows =
            |ends: &&Self| class(board.start(ends.start)) == class(Position(ends.finish.bit()));
        pairs.iter().filter(parity_allows).map(|ends| ends.folded(board)).collect()
    }
}
