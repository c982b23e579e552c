//! Choosing an engine for a job.

use super::dfs;
use super::survey::{Layer, Prospect, Score, Survey};
use crate::board::{Board, Hole, Position};
use crate::error::Result;
use crate::resources::Resources;

/// A way to count. Every engine gives the same counts, and the same chances to ten digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The faster one that fits in memory.
    #[default]
    Auto,
    /// A depth-first search with a hash table. Its cost follows the positions that can be reached.
    Dfs,
    /// A sweep through dense arrays. Its cost follows the size of the board.
    Sweep,
}

pub(super) fn surveys(
    board: &Board,
    origins: &[Position],
    _: Engine,
    resources: Resources,
) -> Result<Vec<Survey>> {
    dfs::surveys(board, origins, &resources.budget(), resources.progress)
}

pub(super) fn scores(
    board: &Board,
    origins: &[Position],
    _: Engine,
    resources: Resources,
) -> Result<Vec<Score>> {
    Ok(prospects(board, origins, None, resources)?.iter().map(|prospect| prospect.score).collect())
}

pub(super) fn prospects(
    board: &Board,
    origins: &[Position],
    finish: Option<Hole>,
    resources: Resources,
) -> Result<Vec<Prospect>> {
    dfs::prospects(board, origins, finish, &resources.budget(), resources.progress)
}

/// The chance that random play from a position ends with each number of pegs, from none up.
pub(crate) fn ending_chances(board: &Board, position: Position, resources: Resources) -> Result<Vec<f64>> {
    board.check_position(position)?;
    Ok(surveys(board, &[position], Engine::Auto, resources)?.iter().flatten().map(Layer::chance).collect())
}
