//! Quick, seeded estimates of a job's size, from random games. They choose engines and plan memory, and no
//! count rests on them.

use rand_pcg::Pcg64Mcg;

use super::random_game::random_game;
use crate::board::{Board, Position};

const SEED: u128 = 15;

/// The positions of a random game, the origin first.
fn positions(board: &Board, origin: Position, random: &mut Pcg64Mcg) -> impl Iterator<Item = Position> {
    [origin].into_iter().chain(random_game(board, origin, None, random).map(|(_, position)| position))
}

/// About how many sequences of jumps lead to each number of pegs, from none up, by Knuth's estimate.
pub(super) fn paths(board: &Board, origin: Position) -> Vec<f64> {
    const GAMES: usize = 128;
    let mut random = Pcg64Mcg::new(SEED);
    let mut paths = vec![0.0; origin.peg_count() + 1];
    for _ in 0..GAMES {
        positions(board, origin, &mut random).fold(1.0 / GAMES as f64, |weight, position| {
            paths[position.peg_count()] += weight;
            weight * board.legality().count(position.0) as f64
        });
    }
    paths
}

/// A number of positions that can all but surely be reached. The probe stops when that passes `enough`.
///
/// Two games meet in a layer of `n` positions with a chance of at least `1 / n`, so few meetings prove a large layer.
pub(super) fn least_positions(board: &Board, origin: Position, enough: f64) -> f64 {
    let mut random = Pcg64Mcg::new(SEED);
    let mut layers = vec![Vec::new(); origin.peg_count() + 1];
    let mut estimate = 0.0;
    for games in [32, 96, 384, 1536, 6144, 24576] {
        for _ in 0..games {
            positions(board, origin, &mut random)
                .for_each(|position| layers[position.peg_count()].push(position));
        }
        let last_estimate =
            std::mem::replace(&mut estimate, layers.iter_mut().map(|layer| least_size(layer)).sum());
        if estimate > enough || estimate < 1.5 * last_estimate {
            break;
        }
    }
    estimate
}

fn least_size(sample: &mut [Position]) -> f64 {
    /// Added to the meetings, since there may be few by luck.
    const CAUTION: f64 = 2.0;
    let pairs = |games: usize| (games * games.saturating_sub(1) / 2) as f64;
    sample.sort_unstable();
    let meetings: f64 = sample.chunk_by(|a, b| a == b).map(|same| pairs(same.len())).sum();
    pairs(sample.len()) / (meetings + CAUTION)
}

/// The positions in a class, which no origin can reach more than.
pub(super) fn class_size(board: &Board) -> f64 {
    2_f64.powi(board.parities().rank() as i32)
}
