//! The last step of a report: the wins that are distinct up to symmetry.
//!
//! It searches the games that each symmetry keeps, which are those played along a mirror's axis. They are few on any
//! usual board, but a long axis can have as many as a whole board.

use super::Planner;
use crate::board::{Holes, Permutation};
use crate::count::Count;
use crate::engine::common::costs::{self, Cost};
use crate::engine::common::origin::Origin;
use crate::engine::dfs;
use crate::error::{ErrorKind, Result};

/// The positions on an axis of up to this many holes fit in the allowance that any budget has.
const SHORT_AXIS: usize = 14;

impl Planner<'_> {
    /// The `wins` of an origin, with those that are images of each other counted once.
    pub fn distinct_wins(self, origin: Origin, wins: Count) -> Result<Count> {
        if wins == Count::ZERO {
            return Ok(wins);
        }
        dfs::distinct_wins(self.board, origin, wins, &self.context.with_allowance()).map_err(|error| {
            let (budget, need) = (&self.context.budget, self.distinct_wins_cost(&[origin]).bytes);
            let refusal = || budget.shortage("counting the wins that are distinct up to symmetry", need);
            if error.kind() == ErrorKind::Memory { refusal() } else { error }
        })
    }

    pub fn distinct_wins_cost(self, origins: &[Origin]) -> Cost {
        let cost = |symmetry: &Permutation| {
            let kept = self.board.jumps().iter().filter(|&&jump| symmetry.jump(jump) == jump);
            let axis = Holes(kept.fold(0, |holes, jump| holes | jump.flips())).len();
            let positions = if axis > SHORT_AXIS { 2_f64.powi(axis as i32) } else { 0.0 };
            Cost::guessed(positions * costs::SEARCH_NANOS as f64, positions * costs::SEARCH_BYTES)
        };
        let of_origin =
            |origin: &Origin| Cost::in_turn(origin.symmetries(self.board).iter().skip(1).map(cost));
        Cost::in_turn(origins.iter().map(of_origin))
    }
}
