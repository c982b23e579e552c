//! The engine `dfs`: it visits only the positions that can be reached, and remembers them in hash tables.
//!
//! `memo` searches depth first, for the games from a position on. `descent` goes a layer at a time, for the
//! figures that depend on the way to a position.

mod descent;
mod memo;

use rayon::prelude::*;

pub(super) use self::memo::Memo;
use super::figures::{Depth, Outcomes, Survey};
use super::problem::{Origin, Problem};
use super::winning::Winnable;
use crate::board::Position;
use crate::error::Result;

/// What the memo spends on a position, with the slack of a hash table.
pub(super) const BYTES_PER_POSITION: f64 = 1.6 * size_of::<(Position, Outcomes)>() as f64;

/// Up to so many holes, frontiers are too small to share out, and the origins run side by side if there is room.
const SMALL_BOARD: usize = 22;
const SMALL_BOARDS_BYTES: u64 = 1 << 30;

/// How the games from each origin end. Neighbours with the same target share a memo.
pub(super) fn outcomes(problem: &Problem) -> Result<Vec<Outcomes>> {
    let Problem { board, origins, budget, progress, .. } = problem;
    let mut outcomes = Vec::new();
    for origins in origins.chunk_by(|a, b| a.target == b.target) {
        let target = origins[0].target;
        let positions: Vec<Position> = origins.iter().map(|origin| origin.position).collect();
        outcomes.extend(
            Memo::new(board, target, target.symmetries(board), budget, *progress).search(&positions)?,
        );
    }
    Ok(outcomes)
}

/// Surveys each origin, and returns what `sum_up` makes of each survey.
pub(super) fn surveys<T: Send>(
    problem: &Problem,
    depth: Depth,
    sum_up: &(dyn Fn(Origin, Survey, Winnable) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    problem.progress.begin("searching", None);
    let survey = |&origin: &Origin| {
        let (survey, winnable) = descent::survey(problem, origin, depth)?;
        sum_up(origin, survey, winnable)
    };
    if problem.board.hole_count() <= SMALL_BOARD && problem.budget.left() >= SMALL_BOARDS_BYTES {
        problem.origins.par_iter().map(survey).collect()
    } else {
        problem.origins.iter().map(survey).collect()
    }
}
