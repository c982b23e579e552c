//! How long random play keeps a win within reach.

use rayon::prelude::*;

use super::{Landings, Winnable};
use crate::board::Position;
use crate::engine::figures::careful_sum;

/// The state of random play after some number of jumps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survival {
    /// The jumps that have been played.
    pub jumps: usize,
    /// The pegs that they leave.
    pub pegs: usize,
    /// The chance that the game is won, or can still be won.
    pub still_winnable: f64,
    /// The chance that the last of those jumps threw the win away.
    pub losing: f64,
}

/// Random play at one winnable position.
struct Visit {
    /// The chance of each jump from it.
    each_jump: f64,
    /// The chances of being at any of its images, and of losing by a jump from one.
    arriving: f64,
    losing: f64,
}

impl Winnable<'_> {
    /// A row for each number of jumps, from none until one peg would be left.
    pub fn survival(&self) -> Vec<Survival> {
        let top = self.origin.position.peg_count();
        let landings = Landings::new(self.board);
        let (mut above, mut still_winnable) = (Vec::new(), 0.0);
        let row = |pegs: usize| {
            let losing = careful_sum(above.iter().map(|visit: &Visit| visit.losing));
            // Below the target's pegs, whatever was won stays won.
            if pegs == top || pegs >= self.origin.target.most_pegs() {
                above = self.layers[pegs]
                    .positions
                    .par_iter()
                    .map(|&position| self.visit(position, &landings, &above))
                    .collect();
                still_winnable = careful_sum(above.iter().map(|visit| visit.arriving));
            }
            Survival { jumps: top - pegs, pegs, still_winnable, losing }
        };
        (1..=top).rev().map(row).collect()
    }

    /// Every reachable parent of a winnable position is winnable, so `above` has all that lead here.
    fn visit(&self, position: Position, landings: &Landings, above: &[Visit]) -> Visit {
        let pegs = position.peg_count();
        let parents = landings.to(position).filter_map(|jump| self.place(pegs + 1, position.flipped(jump)));
        let at_origin = f64::from(u8::from(position == self.origin.position));
        let chance = parents.fold(at_origin, |sum, place| sum + above[place].each_jump);
        let each_jump = chance / self.board.legality().count(position.0).max(1) as f64;
        let jumps = self.board.legal_jumps(position).filter(|_| !self.origin.target.is_met(position));
        let losing_jumps =
            jumps.filter(|&jump| self.place(pegs - 1, position.flipped(jump)).is_none()).count();
        let images = self.symmetries.orbit_size(position) as f64;
        Visit { each_jump, arriving: chance * images, losing: each_jump * images * losing_jumps as f64 }
    }
}
