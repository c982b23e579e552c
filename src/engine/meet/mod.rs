//! The wins alone, for pairs of start and finish.
//!
//! A win from one hole to another, played backward with pegs and holes exchanged, is a win from the other to
//! the one. So a pair is counted once up to symmetry and reversal, and only if parity allows it a win.

mod half;
mod pagoda;
mod pruned;
mod sieve;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub(crate) use self::pagoda::pagoda_forbids;
pub(crate) use self::sieve::Sieve;
use crate::board::{Board, Hole};
use crate::count::Count;
use crate::error::Result;
use crate::resources::Resources;

/// The hole that is empty at first, and that of the last peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ends {
    pub start: Hole,
    pub finish: Hole,
}

impl Ends {
    /// The least of its images and their reverses, which all have the same wins.
    fn folded(self, board: &Board) -> Self {
        let images = board.symmetries().iter().map(|turn| (turn.hole(self.start), turn.hole(self.finish)));
        images.map(|(a, b)| Self { start: a.min(b), finish: a.max(b) }).min().unwrap_or(self)
    }
}

fn distinct(board: &Board, pairs: &[Ends]) -> BTreeSet<Ends> {
    let parity_allows = |ends: &&Ends| board.possible_finishes(board.start(ends.start)).contains(ends.finish);
    pairs.iter().filter(parity_allows).map(|ends| ends.folded(board)).collect()
}

/// The wins of each pair.
pub(crate) fn wins(
    board: &Board,
    pairs: &[Ends],
    _work: Option<&Path>,
    resources: Resources,
) -> Result<Vec<Count>> {
    let (budget, mut known) = (resources.budget(), BTreeMap::new());
    for ends in distinct(board, pairs) {
        resources.progress.begin("meeting in the middle", None);
        known.insert(ends, pruned::wins(board, ends, &budget, resources.progress)?);
    }
    Ok(pairs.iter().map(|ends| known.get(&ends.folded(board)).copied().unwrap_or_default()).collect())
}

/// Counts every `parts`th pair from the one numbered `part`, from 0, and returns how many those are.
pub(crate) fn run_part(
    board: &Board,
    pairs: &[Ends],
    work: &Path,
    part: usize,
    parts: usize,
    resources: Resources,
) -> Result<usize> {
    let share: Vec<Ends> = distinct(board, pairs).into_iter().skip(part).step_by(parts).collect();
    wins(board, &share, Some(work), resources).map(|counts| counts.len())
}
