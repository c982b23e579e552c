//! The plan for the first jumps from a position, on a board of any size.

use std::cell::Cell;
use std::rc::Rc;

use super::Planner;
use super::plan::{Method, MethodKind, Plan};
use crate::board::Position;
use crate::engine::common::costs::{self, Cost};
use crate::engine::dfs::{self, Depth};
use crate::error::{Error, Result};
use crate::message::{Setting, message};

impl<'a> Planner<'a> {
    /// Counts each number of jumps up to `most_jumps`, and calls `visit` with each row as soon as it is known.
    ///
    /// The first rows are worth having even if the last cannot fit, so the count is tried under any budget.
    pub fn depths(
        self,
        origin: Position,
        most_jumps: usize,
        visit: &'a dyn Fn(&Depth) -> Result<()>,
    ) -> Plan<'a, Vec<Depth>> {
        let Self { board, context, .. } = self;
        let most_jumps = most_jumps.min(origin.peg_count() - 1);
        let widths = dfs::guess_depths(board, origin, most_jumps, &context.with_allowance());
        let fitting =
            (0..=most_jumps).take_while(|&jumps| need(&widths[..jumps]) <= self.room()).last().unwrap_or(0);
        // The count stops at the budget, so the time and the size of the groups are those of the layers that fit.
        let nanos = widths[..=fitting].iter().sum::<f64>() * costs::DEPTH_NANOS as f64;
        let widest = widths[..fitting].iter().copied().fold(0.0, f64::max) as usize;
        let cost = Cost::guessed(nanos, need(&widths[..most_jumps]) as f64);
        let counted = Rc::new(Cell::new(None));
        let method = Method::new(MethodKind::Dfs, cost, {
            let counted = counted.clone();
            move |_| {
                let mut rows = Vec::new();
                dfs::depths(board, origin, most_jumps, widest, context, &mut |row| {
                    rows.push(row);
                    counted.set(Some(row.jumps));
                    visit(&row).map_err(Error::without_retry)
                })?;
                Ok(rows)
            }
        });
        let advise = move |mut error: Error| {
            // A refusal does not suggest a larger budget where none would do, but here one would still give more rows.
            if error.memory_needed() > Some(context.budget.free()) && self.room() < context.budget.free() / 2
            {
                error = error.advise(message!["get more rows by raising ", Setting::Memory]);
            }
            error.advise(message![
                "lower ",
                Setting::Depth,
                format!(" to {}", counted.get().unwrap_or(fitting))
            ])
        };
        Plan::new(self, vec![method], Ok(())).advising(advise)
    }
}

/// The memory to make layers of these sizes, two at a time, and to tally one more, which is never stored.
fn need(widths: &[f64]) -> u64 {
    let held = widths.windows(2).map(|pair| pair[0] + pair[1]).fold(1.0, f64::max);
    (held * costs::DEPTH_BYTES + costs::SEARCH_SETUP_BYTES) as u64
}
