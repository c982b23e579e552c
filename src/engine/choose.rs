//! Choosing an engine for a job.

use super::problem::Problem;
use super::sweep::Plan;
use super::{dfs, probe};
use crate::error::{ErrorKind, Result};
use crate::message::{Setting, message};

/// A way to count. Every engine gives the same counts, and the same chances to ten digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The faster one that fits in memory.
    #[default]
    Auto,
    /// A search with hash tables. Its cost follows the positions that can be reached.
    Dfs,
    /// A sweep through dense arrays. Its cost follows the size of the board.
    Sweep,
}

/// The entries that a sweep visits in the time that `dfs` takes for each position that a probe proves.
const ENTRIES_PER_POSITION: f64 = 500.0;
/// The same for the time to set up a sweep.
const ENTRIES_PER_SETUP: f64 = 5e5;
/// On a large board there are at least so many times the positions that a probe proves.
const SHORTFALL: f64 = 8.0;
/// A nearly full board with so many positions has most of its class in reach.
const DENSE_POSITIONS: f64 = 2e7;

impl Problem<'_> {
    /// Counts by `sweep`, which follows these plans in `need` bytes, or else by `search`.
    pub(super) fn by_either<T>(
        &self,
        plans: &[&Plan],
        need: u64,
        sweep: impl FnOnce() -> Result<T>,
        search: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        if self.is_for_sweep(plans, need)? {
            return sweep();
        }
        // The search gets a budget of its own, so that a sweep can follow one that has run out.
        match search(&self.with_origins(self.origins.clone())) {
            Err(error)
                if error.kind() == ErrorKind::Memory
                    && self.engine == Engine::Auto
                    && self.admit(plans, need).is_ok() =>
            {
                sweep()
            }
            result => result,
        }
    }

    /// Whether to sweep rather than search. It refuses what is sure not to fit.
    pub(super) fn is_for_sweep(&self, plans: &[&Plan], need: u64) -> Result<bool> {
        let Self { board, origins, name, budget, .. } = self;
        let room = budget.left() as f64 / dfs::BYTES_PER_POSITION;
        let sweep_time: f64 =
            plans.iter().map(|plan| plan.entries() + plan.highs() + ENTRIES_PER_SETUP).sum();
        // Past this many positions a search is the slower, and on a large board it is the larger too.
        let break_even = sweep_time / ENTRIES_PER_POSITION;
        let is_dense = || {
            origins.iter().all(|origin| 4 * origin.position.peg_count() >= 3 * board.hole_count())
                && self.reaches_more_than(break_even.min(DENSE_POSITIONS))
        };
        let admitted = self.admit(plans, need).map(|()| true);
        match self.engine {
            Engine::Sweep => admitted.map_err(|refusal| {
                if is_dense() {
                    refusal
                } else {
                    refusal.advise(message!["or leave out ", Setting::Engine, " sweep"])
                }
            }),
            Engine::Auto if !self.reaches_more_than(break_even.min(room / SHORTFALL)) => Ok(false),
            Engine::Auto if admitted.is_ok() || is_dense() => admitted,
            _ if self.reaches_more_than(room) => Err(budget.outgrown(name)),
            _ => Ok(false),
        }
    }

    fn admit(&self, plans: &[&Plan], need: u64) -> Result<()> {
        plans.iter().try_for_each(|plan| plan.check_holes())?;
        self.budget.admit(&self.name, need)
    }

    fn reaches_more_than(&self, folded_positions: f64) -> bool {
        self.origins.iter().any(|origin| {
            let positions = folded_positions * origin.symmetries(self.board).len() as f64;
            positions < probe::class_size(self.board)
                && probe::least_positions(self.board, origin.position, positions) > positions
        })
    }
}
