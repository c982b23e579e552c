//! Quick, seeded estimates of a job's size. They choose engines and plan memory, and are never reported as counts.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use crate::board::{Board, Pattern, Patterns, Position};

const SEED: u128 = 15;

/// About how many sequences of jumps lead to each number of pegs, from none up, by Knuth's random probes.
pub(super) fn paths(board: &Board, origin: Position) -> Vec<f64> {
    const GAMES: usize = 128;
    let mut random = Pcg64Mcg::new(SEED);
    let mut paths = vec![0.0; origin.peg_count() + 1];
    for _ in 0..GAMES {
        let (mut position, mut weight) = (origin, 1.0 / GAMES as f64);
        loop {
            paths[position.peg_count()] += weight;
            let jumps = board.legality().count(position.0);
            let Some(jump) = board.legal_jumps(position).nth(random.next_u32() as usize % jumps.max(1))
            else {
                break;
            };
            (position, weight) = (position.flipped(jump), weight * jumps as f64);
        }
    }
    paths
}

/// About how many positions can be reached, erring on the low side.
///
/// Layers are listed in full while they are small. After that a sample stands for each, and a position counts
/// as shared among all that could jump to it, though some of those cannot be reached.
pub(super) fn positions(board: &Board, origin: Position) -> f64 {
    const SAMPLE: usize = 256;
    let undone = board.jumps().iter().map(|jump| Pattern { mask: jump.flips(), want: jump.to().bit() });
    let parents = Patterns::new(&undone.collect::<Vec<_>>());
    let mut random = Pcg64Mcg::new(SEED);
    let (mut sample, mut layer_size, mut total) = (vec![origin], 1.0, 0.0);
    while !sample.is_empty() {
        total += layer_size;
        let successors =
            |&position: &Position| board.legal_jumps(position).map(move |jump| position.flipped(jump));
        let mut next: Vec<Position> = sample.iter().flat_map(successors).collect();
        let shares: f64 = next.iter().map(|position| 1.0 / parents.count(position.0) as f64).sum();
        next.sort_unstable();
        next.dedup();
        layer_size = (layer_size * shares / sample.len() as f64).max(next.len() as f64);
        while next.len() > SAMPLE {
            next.swap_remove(random.next_u32() as usize % next.len());
        }
        sample = next;
    }
    total
}
