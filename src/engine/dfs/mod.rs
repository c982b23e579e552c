//! The engine `dfs`: it visits only the positions that can be reached, and remembers them in hash tables.
//!
//! `memo` searches depth first, for the games that follow a position. `descent` goes a layer at a time, for the
//! figures that depend on how a position is reached. `positions` lists every position that can be reached, and
//! `from_goal` every one that can be won.

mod depth;
mod descent;
mod from_goal;
mod memo;
mod positions;
mod reach;

pub use self::depth::Depth;
pub(super) use self::depth::depths;
pub(super) use self::descent::{survey, winnable_layers};
pub(super) use self::from_goal::{FromGoal, guess_layers};
use self::memo::{Chooser, Memo};
pub use self::positions::PositionFigures;
pub(super) use self::positions::{check_position_count, check_positions, positions, positions_cost};
pub(super) use self::reach::{guess_depths, measure_reach};
use super::common::figures::Outcomes;
use super::common::origin::Origin;
use super::common::player::Rule;
use crate::board::{Board, Jump, Permutation, Position, Symmetries};
use crate::count::Count;
use crate::error::Result;
use crate::resources::Context;

/// How the games from each origin end. Consecutive origins with the same target share a transposition table.
pub(super) fn outcomes(board: &Board, origins: &[Origin], context: &Context) -> Result<Vec<Outcomes>> {
    search(board, None, origins, context)
}

/// The chance of a win from each origin, for a player who follows a rule.
pub(super) fn chances(board: &Board, rule: Rule, origins: &[Origin], context: &Context) -> Result<Vec<f64>> {
    Ok(search(board, Some(&rule.chooser(board)), origins, context)?
        .iter()
        .map(|it| it.score.chance)
        .collect())
}

fn search(
    board: &Board,
    chooser: Option<Chooser>,
    origins: &[Origin],
    context: &Context,
) -> Result<Vec<Outcomes>> {
    let mut outcomes = Vec::new();
    for origins in origins.chunk_by(|a, b| a.target == b.target) {
        let target = origins[0].target;
        let positions: Vec<Position> = origins.iter().map(|origin| origin.position).collect();
        let memo = Memo::new(board, target, target.symmetries(board), context).playing(chooser);
        outcomes.extend(memo.search(&positions)?);
    }
    Ok(outcomes)
}

/// Given an origin's number of `wins`, returns their number up to symmetry.
///
/// By Burnside's lemma, that is the average, over the symmetries, of the number of wins that a symmetry maps to
/// themselves. Such a win uses only holes that the symmetry fixes, as when every jump is along a mirror's axis.
pub(super) fn distinct_wins(board: &Board, origin: Origin, wins: Count, context: &Context) -> Result<Count> {
    let symmetries = origin.symmetries(board);
    let identity = Symmetries::new(symmetries.iter().take(1).cloned().collect());
    let kept_by = |symmetry: &Permutation| {
        let is_fixed = |&jump: &Jump| symmetry.jump(jump) == jump;
        let fixed_jumps = |position| board.legal_jumps(position).filter(is_fixed).collect();
        let memo = Memo::new(board, origin.target, identity.clone(), context).playing(Some(&fixed_jumps));
        Ok(memo.score(origin.position)?.wins)
    };
    let kept: Vec<Count> = symmetries.iter().skip(1).map(kept_by).collect::<Result<_>>()?;
    Ok(Count(Count::sum(kept)?.plus(wins)?.0 / symmetries.len() as u128))
}
