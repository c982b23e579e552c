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

/// About how many sequences of jumps lead to each number of pegs, indexed by that number. This is Knuth's estimate:
/// the product of the numbers of legal jumps along a random game, averaged over some games.
pub fn paths(board: &Board, origin: Position) -> Vec<f64> {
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

/// A lower bound, all but certain, on the positions that `origin` reaches. It stops early once the bound passes
/// `enough`.
///
/// This is the birthday problem. In a layer of `n` positions, two random games pass through the same one with a
/// chance of at least `1 / n`. So `n` is at least about `pairs of games / pairs that meet`.
pub fn least_positions(board: &Board, origin: Position, enough: f64) -> f64 {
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
    /// Added to the number of pairs that meet, in case it is low by luck.
    const CAUTION: f64 = 2.0;
    let pairs = |games: usize| (games * games.saturating_sub(1) / 2) as f64;
    sample.sort_unstable();
    let meetings: f64 = sample.chunk_by(|a, b| a == b).map(|same| pairs(same.len())).sum();
    pairs(sample.len()) / (meetings + CAUTION)
}

/// A generous guess at the number of positions that an origin reaches.
#[cfg(feature = "cli")]
pub fn guessed_positions(board: &Board, origin: Position) -> f64 {
    paths(board, origin).iter().enumerate().map(|(pegs, paths)| paths.min(layer_size(board, pegs))).sum()
}

/// About how many positions of one position class have this many pegs. The classes share a layer almost evenly.
pub fn layer_size(board: &Board, pegs: usize) -> f64 {
    let holes = board.hole_count();
    let positions: f64 = (0..pegs).map(|taken| (holes - taken) as f64 / (taken + 1) as f64).product();
    positions / 2_f64.powi(board.parities().class_bits() as i32)
}

/// About how many positions of one position class have at most this many pegs.
pub fn class_size(board: &Board, most_pegs: usize) -> f64 {
    (1..=most_pegs).map(|pegs| layer_size(board, pegs)).sum()
}

/// Extends a list of the sizes of successive frontiers with guesses, until it has `count`. On the boards that we
/// measured, `log(size / previous size)` falls linearly. It is taken to reach zero at frontier number `peak`,
/// counted from 1.
pub fn extrapolate(widths: &mut Vec<f64>, count: usize, peak: usize) {
    let [.., before, mut width] = widths[..] else { return };
    let (growth, known) = ((width / before.max(1.0)).max(1.0), widths.len());
    for step in 1..=count.saturating_sub(known) {
        width *= growth.powf(1.0 - step as f64 / peak.saturating_sub(known).max(1) as f64);
        widths.push(width);
    }
}
