//! A guess at how many positions lie on a win from one origin. It plans memory and progress, and no count rests on it.
//!
//! The share of a position class that lies on a win runs from under 1% on the English board to 60% on a triangle.
//! On the boards that we measured, it is close to the share that can be won among the positions with a quarter of the
//! holes filled. Those are small enough to sample and solve.

use rand_pcg::Pcg64Mcg;

use super::origin::Origin;
use super::probe;
use super::random_game::choose;
use crate::board::{Board, Position, Target};

/// A position class with fewer positions is not sampled, and is guessed to be all winnable.
const SMALLEST_SAMPLED: f64 = 6e5;
/// Sampling stops at this many winnable positions, or once it has drawn and searched this many positions in all.
const ENOUGH_WINS: usize = 48;
const MOST_WORK: usize = 200_000;

/// Returns `[likely, generous]` guesses at the length of each layer, from one peg up to the origin's.
pub fn guessed_layers(board: &Board, origin: Origin) -> [Vec<f64>; 2] {
    let (top, images) = (origin.position.peg_count(), origin.symmetries(board).len() as f64);
    let class = probe::class_size(board, top) / images;
    let shares = if class < SMALLEST_SAMPLED { [1.0; 2] } else { guessed_shares(board, origin) };
    shares.map(|share| {
        (1..=top).map(|pegs| 16.0 + share.min(1.0) * probe::layer_size(board, pegs) / images).collect()
    })
}

fn guessed_shares(board: &Board, origin: Origin) -> [f64; 2] {
    // The share grows with the number of pegs, and faster where a peg has more than four directions to jump in.
    let [likely, generous] = if board.parities().class_bits() >= 4 { [0.9, 1.6] } else { [1.5, 3.6] };
    let (sampled, vacancy) = (sampled_share(board, origin), Position(origin.position.0 ^ board.full().0));
    if vacancy.peg_count() != 1 || origin.target.most_pegs() > 1 {
        return [likely * sampled, generous * sampled];
    }
    // A win read backward ends in the start hole, so that end is sampled too. The narrower end limits the positions
    // between: their share was 0.8 to 3.2 times its own on three square boards, and 2.8 to 6 times on two triangles.
    let target = Target::Exactly(vacancy);
    let reversed = match board.possible_finishes(origin.position).first() {
        Some(finish) if target != origin.target => {
            sampled_share(board, Origin { position: board.start(finish), target })
        }
        _ => sampled,
    };
    let bound = 2.0 * generous * sampled.min(reversed);
    [bound.min(likely * sampled), bound]
}

fn sampled_share(board: &Board, Origin { position: origin, target }: Origin) -> f64 {
    if !target.parity_allows(board, origin) {
        return 0.0;
    }
    let pegs = origin.peg_count().min(target.most_pegs() + board.hole_count() / 4);
    let (mut random, mut work, mut samples, mut wins) = (Pcg64Mcg::new(15), 0, 0, 0);
    while wins < ENOUGH_WINS && work < MOST_WORK {
        let mut position = Position::default();
        while position.peg_count() < pegs {
            position.0 |= 1 << choose(&mut random, board.hole_count());
        }
        work += 1;
        if board.parities().class(position) == board.parities().class(origin) {
            samples += 1;
            wins += usize::from(may_be_won(board, target, position, &mut work));
        }
    }
    (wins + 1) as f64 / f64::from(samples + 1)
}

/// A plain search, which answers "yes" once the work has run out.
fn may_be_won(board: &Board, target: Target, position: Position, work: &mut usize) -> bool {
    *work += 1;
    target.is_met(position)
        || *work >= MOST_WORK
        || board.legal_jumps(position).any(|jump| may_be_won(board, target, position.flipped(jump), work))
}
