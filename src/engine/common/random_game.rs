//! One random game, in which every legal jump is equally likely at each turn.

use std::iter::from_fn;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use crate::board::{Board, Position};

/// A random number below `count`. With 64 random bits, the bias is under one part in 10^15.
#[inline]
pub(crate) fn choose(random: &mut Pcg64Mcg, count: usize) -> usize {
    ((u128::from(random.next_u64()) * count as u128) >> 64) as usize
}

/// Each jump of a game, as its place in the board's list, with the position that it leads to.
///
/// The game ends at `stop`, or where no jump is legal. It draws one random number for each jump.
#[inline]
pub(crate) fn random_game(
    board: &Board,
    start: Position,
    stop: Option<Position>,
    random: &mut Pcg64Mcg,
) -> impl Iterator<Item = (usize, Position)> {
    let mut position = start;
    from_fn(move || {
        let count = board.legality().count(position.0);
        if count == 0 || Some(position) == stop {
            return None;
        }
        let number = board.legality().matches(position.0).nth(choose(random, count))?;
        position = position.flipped(board.jumps()[number]);
        Some((number, position))
    })
}
