//! The engine `dfs`: a depth-first search that remembers each position, for boards where few are reachable.

mod descent;
mod memo;

use self::memo::Memo;
use super::figures::{Outcomes, Survey};
use crate::board::{Board, Hole, Position};
use crate::error::Result;
use crate::resources::Progress;
use crate::resources::memory::Budget;

/// What the state table spends on a position, with the slack of a hash table.
pub(super) const BYTES_PER_POSITION: f64 = 1.6 * size_of::<(Position, Outcomes)>() as f64;

/// How the games from each origin end.
pub(super) fn outcomes_from(
    board: &Board,
    origins: &[Position],
    finish: Option<Hole>,
    budget: &Budget,
    progress: &dyn Progress,
) -> Result<Vec<Outcomes>> {
    Memo::new(board, finish, budget, progress).search(origins)
}

/// A survey from each origin. One search, which they share, tells them which positions are winnable.
pub(super) fn surveys(
    board: &Board,
    origins: &[Position],
    budget: &Budget,
    progress: &dyn Progress,
) -> Result<Vec<Survey>> {
    let memo = Memo::new(board, None, budget, progress);
    memo.search(origins)?;
    let winnable = memo.into_winnable()?;
    progress.begin("following the games", None);
    descent::surveys(board, origins, &|position| winnable.contains(position), budget, progress)
}
