//! The wins of an origin, with those that are images of each other counted once.
//!
//! By Burnside's lemma, that is the average over the symmetries of the wins that each one keeps. A symmetry
//! keeps a win only if it moves no hole of any of its jumps, as when the game is played along a mirror's axis.

use super::problem::Origin;
use crate::board::{Board, Jump, Permutation, Position, Target};
use crate::count::Count;
use crate::error::Result;
use crate::resources::hash::Map;

pub(crate) fn distinct_wins(board: &Board, origin: Origin, wins: Count) -> Result<Count> {
    let symmetries = origin.symmetries(board);
    let kept_by = |symmetry: &Permutation| {
        let jumps: Vec<Jump> =
            board.jumps().iter().copied().filter(|&jump| symmetry.jump(jump) == jump).collect();
        wins_by(&jumps, board, origin.target, origin.position, &mut Map::default())
    };
    let kept: Vec<Count> = symmetries.iter().skip(1).map(kept_by).collect::<Result<_>>()?;
    Ok(Count(Count::sum(kept)?.plus(wins)?.0 / symmetries.len() as u128))
}

/// The wins from a position that use only these jumps.
fn wins_by(
    jumps: &[Jump],
    board: &Board,
    target: Target,
    position: Position,
    known: &mut Map<Position, Count>,
) -> Result<Count> {
    if target.stop() == Some(position) || board.legality().count(position.0) == 0 {
        return Ok(Count(target.is_met(position).into()));
    }
    if let Some(&wins) = known.get(&position) {
        return Ok(wins);
    }
    let mut children = jumps.iter().filter_map(|&jump| position.after(jump));
    let wins = children
        .try_fold(Count::ZERO, |sum, child| sum.plus(wins_by(jumps, board, target, child, known)?))?;
    known.insert(position, wins);
    Ok(wins)
}
