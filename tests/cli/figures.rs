//! Compares reports: counts exactly, probabilities to 1e-10.

use std::path::Path;

pub const TABLES: [&str; 5] =
    ["solution_counts.csv", "peg_counts.csv", "dead_ends.csv", "finishes.csv", "symmetry_classes.csv"];

/// The tables that a small board has by default, beside those.
pub const USUAL_DETAILS: [&str; 4] = ["first_jumps.csv", "survival.csv", "shortest.csv", "players.csv"];

#[track_caller]
pub fn assert_same_report(found: &Path, expected: &Path) {
    for table in TABLES {
        let read = |folder: &Path| std::fs::read_to_string(folder.join(table)).unwrap();
        assert_same_table(&read(found), &read(expected), &expected.join(table).display().to_string());
    }
}

/// Compares the columns that `expected` has. Later ones may follow them in `found`.
#[track_caller]
pub fn assert_same_table(found: &str, expected: &str, name: &str) {
    // A table of dead ends in reports format 1 has no column `positions`, and no remainder rows.
    let is_format_2 = |table: &str| table.lines().next().unwrap().ends_with(",goal,positions");
    let found = if is_format_2(found) && !is_format_2(expected) { &listed_dead_ends(found) } else { found };
    assert_eq!(found.lines().count(), expected.lines().count(), "rows of {name}");
    let columns: Vec<&str> = expected.lines().next().unwrap().split(',').collect();
    let width = found.lines().next().unwrap().split(',').count();
    assert!(width >= columns.len(), "columns of {name}");
    for (found, expected) in found.lines().zip(expected.lines()) {
        assert_eq!(found.split(',').count(), width, "{name}: {found}");
        for ((a, b), column) in found.split(',').zip(expected.split(',')).zip(&columns) {
            let is_share = column.ends_with("probability") || column.ends_with("share");
            let is_close = || (a.parse::<f64>().unwrap() / b.parse::<f64>().unwrap() - 1.0).abs() < 1e-10;
            assert!(a == b || is_share && is_close(), "{name}, {column}:\n{found}\n{expected}");
        }
    }
}

/// A table of dead ends without its remainder rows, which have no position.
pub fn listed_dead_ends(table: &str) -> String {
    table.split_inclusive('\n').filter(|row| row.split(',').nth(3) != Some("")).collect()
}

pub fn first_columns(table: &str, columns: usize) -> String {
    table.lines().map(|row| row.split(',').take(columns).collect::<Vec<_>>().join(",") + "\n").collect()
}
