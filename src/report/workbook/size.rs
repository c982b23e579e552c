//! Whether a workbook fits in memory, which it is built in.

use crate::error::Result;
use crate::io::words::plural;
use crate::message::{Setting, message};
use crate::report::TableKind;
use crate::resources::memory::Budget;

/// Refuses a workbook whose tables have these numbers of rows, unless it fits beside `held` bytes of results.
pub(super) fn admit(rows: &[(TableKind, u64)], held: u64, subject: &str, budget: &Budget) -> Result<()> {
    // rust_xlsxwriter's mode of constant memory is no way out: it panics when its disk is full.
    const BYTES_PER_CELL: u64 = 260;
    let cells: u64 = rows.iter().map(|&(kind, rows)| rows * kind.columns().len() as u64).sum();
    let job = format!("{subject} {}", plural(rows.iter().map(|&(_, rows)| rows).sum::<u64>(), "row"));
    let longest = rows.iter().max_by_key(|&(_, rows)| rows).map(|&(kind, _)| kind);
    budget.admit(&job, held + cells * BYTES_PER_CELL).map_err(|refusal| match longest {
        Some(TableKind::Positions) => refusal.advise(message!["take positions out of ", Setting::Tables]),
        Some(TableKind::DeadEnds) => {
            refusal.advise(message!["list fewer dead ends with ", Setting::DeadEnds])
        }
        _ => refusal,
    })
}

/// Refuses, before the count, a workbook of a census that is unlikely to fit. The numbers of rows are generous guesses.
#[cfg(feature = "cli")]
pub(crate) fn foresee(
    (board, starts): (&crate::Board, crate::Holes),
    tables: &[TableKind],
    dead_end_limit: usize,
    resources: crate::Resources,
) -> Result<()> {
    let holes = board.hole_count() as f64;
    let reached: Vec<f64> =
        starts.iter().map(|it| crate::engine::guessed_positions(board, board.start(it))).collect();
    // The formula fits the built-in boards of 13 to 37 holes. About half of the peg counts have many dead ends.
    let dead_ends =
        |positions: &f64| (3.0 * positions.powf(0.55)).min(holes / 2.0 * (dead_end_limit as f64 + 1.0));
    let rows = |kind| match kind {
        TableKind::DeadEnds => reached.iter().map(dead_ends).sum(),
        TableKind::Positions => reached.iter().sum::<f64>().min(holes.exp2()),
        TableKind::PegCounts | TableKind::Survival | TableKind::Moves => holes * starts.len() as f64,
        _ => 4.0 * starts.len() as f64,
    };
    // The cap keeps the sum of the bytes from overflowing, and is still more than any machine has.
    let rows: Vec<_> = tables.iter().map(|&kind| (kind, rows(kind).min(1e12) as u64)).collect();
    admit(&rows, 0, "a workbook of perhaps", &crate::resources::Context::new(resources).budget)
}
