//! The plan for the first jumps from a position, on a board of any size.

use super::Planner;
use super::plan::{Method, MethodKind, Plan};
use crate::board::Position;
use crate::engine::common::costs::{self, Cost};
use crate::engine::dfs::{self, Depth};
use crate::error::{Error, Result};

impl<'a> Planner<'a> {
    /// Counts each number of jumps up to `most_jumps`, and calls `visit` with each row as soon as it is known.
    ///
    /// The first rows are worth having even if the last cannot fit, so the count is tried under any budget.
    pub fn depths(
        self,
        origin: Position,
        most_jumps: usize,
        visit: &'a dyn Fn(&Depth) -> Result<()>,
    ) -> Result<Plan<'a, Vec<Depth>>> {
        let Self { board, context, .. } = self;
        let most_jumps = most_jumps.min(origin.peg_count() - 1);
        let widths = dfs::guess_depths(board, origin, most_jumps, &context.with_allowance())?;
        // A step holds its parents and their children. The last layer is never stored.
        let stored = &widths[..widths.len() - 1];
        let held = stored.windows(2).map(|pair| pair[0] + pair[1]).fold(1.0, f64::max);
        let nanos = widths.iter().sum::<f64>() * costs::DEPTH_NANOS as f64;
        let cost = Cost::guessed(nanos, held * costs::DEPTH_BYTES + costs::SEARCH_SETUP_BYTES);
        // Groups that are sized for a layer which the budget rules out would be too small for the layers that fit.
        let widest = widths.into_iter().fold(0.0, f64::max).min(self.room() as f64 / costs::DEPTH_BYTES);
        let method = Method::new(MethodKind::Dfs, cost, move |_| {
            let mut rows = Vec::new();
            dfs::depths(board, origin, most_jumps, widest as usize, context, &mut |row| {
                rows.push(row);
                visit(&row).map_err(Error::without_retry)
            })?;
            Ok(rows)
        });
        Ok(Plan::new(self, vec![method], Ok(())))
    }
}
