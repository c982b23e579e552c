//! A survey as one row of numbers, to save it. `docs/large-boards.md` gives the order.

use super::tasks::{Numbers, TaskId};
use crate::board::{Board, Goal, Position};
use crate::count::Count;
use crate::engine::common::figures::{Ending, LayerTally, Survey, Wanted};
use crate::engine::common::moves::{MoveCount, Shortest};
use crate::engine::common::origin::Origin;
use crate::engine::sweep::passes::double;

/// The task of a survey. Its name says what the survey has, and ends with a checksum of the symmetries, since two
/// drawings with the same jumps may fold differently.
pub(super) fn id(board: &Board, origin: Origin, wanted: Wanted) -> TaskId {
    let parts = [(wanted.survival, "-survival"), (wanted.shortest, "-shortest"), (wanted.moves, "-moves")];
    let parts: String = parts.into_iter().filter_map(|(is_wanted, part)| is_wanted.then_some(part)).collect();
    let symmetries = origin.symmetries(board);
    let images =
        symmetries.iter().flat_map(|it| board.holes().iter().map(|hole| it.hole(hole).number() as u8));
    let name = format!("survey{parts}-{:08x}", crc32fast::hash(&images.collect::<Vec<u8>>()));
    TaskId { goal: Goal::from(origin.target), starts: board.holes() - origin.position.pegs(), name }
}

pub(super) fn encode(survey: &Survey) -> Numbers<'_> {
    let (bits, small) = (|chance: f64| u128::from(chance.to_bits()), |number: usize| number as u128);
    let layers = survey.layers.iter().flat_map(move |it| {
        let positions =
            [it.positions, it.folded_positions, it.winnable_positions, it.folded_winnable_positions];
        let figures = [it.sequences.0, bits(it.winnable_chance), bits(it.losing_chance)];
        let endings =
            counted_list(&it.endings, move |end| [end.position.0.into(), end.games.0, bits(end.chance)]);
        positions.map(u128::from).into_iter().chain(figures).chain(endings)
    });
    let shortest = counted_list(&survey.shortest, move |it| {
        [
            small(it.finish.number()),
            it.wins.0,
            small(it.fewest_moves),
            it.shortest_wins.0,
            small(it.longest_sweep),
        ]
    });
    let moves =
        counted_list(&survey.moves, move |it| [small(it.finish.number()), small(it.moves), it.wins.0]);
    Box::new(layers.chain(shortest).chain(moves))
}

/// The number of items, and then `N` numbers for each.
fn counted_list<T, const N: usize>(
    items: &[T],
    numbers: impl Fn(&T) -> [u128; N],
) -> impl Iterator<Item = u128> {
    [items.len() as u128].into_iter().chain(items.iter().flat_map(numbers))
}

/// The survey of a start, if the row holds one.
pub(super) fn decode(board: &Board, mut row: &[u128]) -> Option<Survey> {
    let hole = |number: u128| board.hole(number.try_into().ok()?).ok();
    let ending = |&[position, games, chance]: &[u128; 3]| {
        let position = Position(position.try_into().ok()?);
        board.check_position(position).ok().map(|()| Ending {
            position,
            games: Count(games),
            chance: double(chance),
        })
    };
    let mut layers = Vec::new();
    for _ in 0..board.hole_count() {
        let &[positions, folded, winnable, folded_winnable, sequences, winnable_chance, losing_chance] =
            row.split_off(..7)?.first_chunk()?;
        layers.push(LayerTally {
            positions: positions as u64,
            folded_positions: folded as u64,
            winnable_positions: winnable as u64,
            folded_winnable_positions: folded_winnable as u64,
            sequences: Count(sequences),
            winnable_chance: double(winnable_chance),
            losing_chance: double(losing_chance),
            endings: list(&mut row, ending)?,
        });
    }
    let shortest = list(&mut row, |&[finish, wins, moves, shortest_wins, sweep]| {
        let (finish, wins, shortest_wins) = (hole(finish)?, Count(wins), Count(shortest_wins));
        Some(Shortest {
            finish,
            wins,
            fewest_moves: moves as usize,
            shortest_wins,
            longest_sweep: sweep as usize,
        })
    })?;
    let moves = list(&mut row, |&[finish, moves, wins]| {
        Some(MoveCount { finish: hole(finish)?, moves: moves as usize, wins: Count(wins) })
    })?;
    row.is_empty().then_some(Survey { layers, shortest, moves })
}

/// Takes a length from the front of the row, and then that many items of `N` numbers.
fn list<T, const N: usize>(row: &mut &[u128], item: impl Fn(&[u128; N]) -> Option<T>) -> Option<Vec<T>> {
    let length = usize::try_from(*row.split_off_first()?).ok()?.checked_mul(N)?;
    row.split_off(..length)?.as_chunks().0.iter().map(item).collect()
}
