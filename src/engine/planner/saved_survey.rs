//! A survey as one row of numbers, to save it. `docs/large-boards.md` gives the order.

use crate::board::{Board, Position};
use crate::count::Count;
use crate::engine::common::figures::{Ending, LayerTally, Survey, Wanted};
use crate::engine::common::moves::{MoveCount, Shortest};
use crate::engine::common::origin::Origin;
use crate::engine::sweep::passes::double;

/// The name of the task, which says what the survey has. It ends with a checksum of the symmetries, since two
/// drawings with the same jumps may fold differently.
pub(super) fn name(board: &Board, origin: Origin, wanted: Wanted) -> String {
    let parts = [(wanted.survival, "-survival"), (wanted.shortest, "-shortest"), (wanted.moves, "-moves")];
    let parts: String = parts.into_iter().filter_map(|(is_wanted, part)| is_wanted.then_some(part)).collect();
    let symmetries = origin.symmetries(board);
    let images =
        symmetries.iter().flat_map(|it| board.holes().iter().map(|hole| it.hole(hole).number() as u8));
    format!("survey{parts}-{:08x}", crc32fast::hash(&images.collect::<Vec<u8>>()))
}

pub(super) fn encode(survey: &Survey) -> Vec<u128> {
    let (bits, small) = (|chance: f64| u128::from(chance.to_bits()), |number: usize| number as u128);
    let mut row = Vec::new();
    for tally in &survey.layers {
        let LayerTally { positions, folded_positions, winnable_positions, folded_winnable_positions, .. } =
            *tally;
        row.extend(
            [positions, folded_positions, winnable_positions, folded_winnable_positions].map(u128::from),
        );
        row.extend([tally.sequences.0, bits(tally.winnable_chance), bits(tally.losing_chance)]);
        row.push(small(tally.endings.len()));
        row.extend(tally.endings.iter().flat_map(|it| [it.position.0.into(), it.games.0, bits(it.chance)]));
    }
    row.push(small(survey.shortest.len()));
    for it in &survey.shortest {
        row.extend([small(it.finish.number()), it.wins.0, small(it.fewest_moves)]);
        row.extend([it.shortest_wins.0, small(it.longest_sweep)]);
    }
    row.push(small(survey.moves.len()));
    row.extend(survey.moves.iter().flat_map(|it| [small(it.finish.number()), small(it.moves), it.wins.0]));
    row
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
