//! When the engine `dfs` is among the methods, and what it would cost.

use super::plan::Method;
use super::{Engine, Planner};
use crate::engine::common::costs::{self, Cost};
use crate::engine::common::origin::Origin;
use crate::engine::common::probe;
use crate::engine::dfs;
use crate::engine::sweep::Shape;
use crate::error::Result;
use crate::parallel;

/// How many positions an origin reaches, up to symmetry.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// Random games have shown that there are at least this many.
    pub proven: f64,
    /// There should be no more than this.
    pub generous: f64,
}

impl Reach {
    /// The cost of one search that goes down a frontier at a time.
    pub fn descent_cost(self) -> Cost {
        self.cost(self.generous, costs::DESCENT_BYTES)
    }

    fn cost(self, positions: f64, position_bytes: f64) -> Cost {
        let bytes = positions * position_bytes + costs::SEARCH_SETUP_BYTES;
        let least_bytes = (self.proven * costs::LEAST_SEARCH_BYTES).min(bytes) as u64;
        Cost { least_bytes, ..Cost::guessed(positions * costs::SEARCH_NANOS as f64, bytes) }
    }
}

impl<'a> Planner<'a> {
    /// What to sweep from each origin. There is nothing if another engine was chosen.
    pub(super) fn forward_shapes(&self, origins: &[Origin]) -> Vec<Shape<'a>> {
        let (board, origins) = (self.board, if self.engine.allows(Engine::Sweep) { origins } else { &[] });
        parallel::map(origins, |&origin| Shape::from_origin(board, origin))
    }

    /// Estimates how many positions the largest origin reaches. Returns `None` if `dfs` should not be a method:
    /// another engine was chosen, or the `sweeps` are quicker and either fit or would take less memory.
    ///
    /// Saved tasks are ignored here. Otherwise a half-finished job could lose the only method that fits.
    pub(super) fn reach<T>(&self, origins: &[Origin], sweeps: &[Method<T>]) -> Option<Reach> {
        if !self.engine.allows(Engine::Dfs) {
            return None;
        }
        let (board, costs) = (self.board, || sweeps.iter().map(Method::whole_cost));
        let sweep_nanos = costs().map(|cost| cost.seconds * 1e9).fold(f64::INFINITY, f64::min);
        // The number of positions from each origin at which a search takes as long as the quickest sweep.
        let break_even = sweep_nanos / (origins.len().max(1) as f64 * costs::SEARCH_NANOS as f64);
        let is_nearly_full = origins.iter().all(|it| 4 * it.position.peg_count() >= 3 * board.hole_count());
        let too_many_proven = match break_even / costs::PROBE_SHORTFALL {
            proven if costs().any(|cost| cost.least_bytes <= self.room()) => proven,
            proven if is_nearly_full && !sweeps.is_empty() => proven.min(costs::DENSE_POSITIONS),
            _ => f64::INFINITY,
        };
        let mut largest = Reach { proven: 0.0, generous: 0.0 };
        for origin in origins {
            let images = origin.symmetries(board).len() as f64;
            let class = probe::class_size(board, origin.position.peg_count()) / images;
            if class <= break_even.min(1e5) {
                largest.generous = largest.generous.max(class);
                continue;
            }
            let proven = probe::least_positions(board, origin.position, too_many_proven * images) / images;
            if proven > too_many_proven || self.context.check_cancelled().is_err() {
                return None;
            }
            let mut reach = Reach { proven, generous: class.min(proven * costs::PROBE_SHORTFALL) };
            // The probe's guess can be 50 times too high, which matters only if a refusal would state it.
            if reach.generous > largest.generous && reach.generous * costs::SEARCH_BYTES > self.room() as f64
            {
                let (counted, guess) = dfs::measure_reach(board, *origin, &self.context.with_allowance());
                reach =
                    Reach { proven: proven.max(counted), generous: reach.generous.min(guess).max(proven) };
            }
            largest.proven = largest.proven.max(reach.proven);
            largest.generous = largest.generous.max(reach.generous);
            if largest.descent_cost().least_bytes > self.context.budget.free() {
                break;
            }
        }
        Some(largest)
    }

    /// The cost of one depth-first search from all these origins. Those with the same target share a table, which
    /// holds each position once up to the target's symmetries.
    pub(super) fn shared_search_cost(&self, origins: &[Origin], reach: Reach) -> Cost {
        let (board, classes) = (self.board, 2_f64.powi(self.board.parities().class_bits() as i32));
        let most_pegs = origins.iter().map(|origin| origin.position.peg_count()).max().unwrap_or(0);
        let images = origins.iter().map(|origin| origin.target.symmetries(board).len()).min().unwrap_or(1);
        let all_positions = classes * probe::class_size(board, most_pegs) / images as f64;
        let positions = (origins.len() as f64 * reach.generous).min(all_positions.max(reach.generous));
        reach.cost(positions, costs::SEARCH_BYTES)
    }
}

/// Refuses a board that has too many holes for any of these sweeps.
pub(super) fn hole_limit<'s>(shapes: impl IntoIterator<Item = &'s Shape<'s>>) -> Result<()> {
    shapes.into_iter().try_for_each(Shape::check_holes)
}
