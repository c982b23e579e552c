//! Which files `pegcount report` writes, and what it says of them.

use std::path::Path;

use clap::Args;

use crate::cli::flags::flag;
use crate::io::words::plural;
use crate::report::{FileKind, Scope, TableKind, Written};
use crate::setup::ReportOptions;
use crate::{Board, Count};

#[derive(Args)]
pub struct FileOptions {
    /// The files to write: csv (tables), xlsx (workbook), html (page), svg (heat map) or all [default: all]
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = FileKind::parse)]
    files: Vec<&'static [FileKind]>,
    /// The tables: core, all, or names such as survival,positions [default: core, and on boards of up to 21 holes also first_jumps,survival,shortest,players]
    #[arg(long, value_name = "core|all|NAMES", value_delimiter = ',', value_parser = tables)]
    tables: Vec<&'static [TableKind]>,
    /// Write CSV with semicolons and decimal commas, as spreadsheets in much of Europe expect
    #[arg(long)]
    decimal_comma: bool,
    /// How many dead ends to list for each start and number of pegs; one more row sums the rest [default: 100]
    #[arg(long, value_name = "N|all", value_parser = limit)]
    dead_ends: Option<usize>,
}

impl FileOptions {
    pub fn of_scope(&self, scope: Scope) -> ReportOptions {
        let Self { decimal_comma, dead_ends, .. } = *self;
        ReportOptions {
            scope,
            tables: self.tables.concat(),
            files: self.files.concat(),
            dead_ends,
            decimal_comma,
        }
    }
}

/// Names the tables that a large board gets only on request.
pub fn offer(options: &ReportOptions, board: &Board) -> Option<String> {
    let is_short =
        options.has_tables() && options.tables.is_empty() && TableKind::usual(board) == TableKind::CORE;
    is_short.then(|| {
        "For the tables that say why a start is hard, add --tables core,first_jumps,survival.".to_owned()
    })
}

/// Where the files are, and anything that their reader might miss.
pub fn notes(written: &Written, folder: &Path) -> Vec<String> {
    let mut notes = [whereabouts(written, folder), written.warnings(flag)].concat();
    if written.dead_ends_left_out > Count::ZERO {
        let rarer = plural(written.dead_ends_left_out, "rarer dead end");
        notes.push(format!("Summed {rarer} in rows with no position; --dead-ends all lists every one."));
    }
    if let Some(digits) = written.long_count_digits {
        let problem = format!("Counts here have up to {digits} digits, and a spreadsheet keeps only 15");
        let has = |ending| written.files.iter().any(|name| name.ends_with(ending));
        if has(".xlsx") {
            notes.push(format!("{problem}; report.xlsx has them all in its _exact columns."));
        } else if has(".csv") {
            notes.push(format!("{problem}; --files csv,xlsx adds report.xlsx, which has them all."));
        }
    }
    notes
}

/// Says which files to open, and then lists the others.
fn whereabouts(written: &Written, folder: &Path) -> Vec<String> {
    const TO_OPEN: [(&str, &str); 2] = [("report.html", "a browser"), ("report.xlsx", "a spreadsheet")];
    let mut others: Vec<&str> = written.files.iter().map(String::as_str).collect();
    let mut notes = Vec::new();
    for (name, program) in TO_OPEN {
        if others.extract_if(.., |file| *file == name).count() > 0 {
            notes.push(format!("Open {} in {program}.", folder.join(name).display()));
        }
    }
    let verb = if notes.is_empty() { "Wrote" } else { "Also wrote" };
    notes.extend(
        (!others.is_empty()).then(|| format!("{verb} to {}: {}", folder.display(), others.join(", "))),
    );
    notes
}

fn tables(word: &str) -> Result<&'static [TableKind], String> {
    TableKind::parse(word).map_err(|error| error.worded(flag))
}

fn limit(text: &str) -> Result<usize, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        Ok(usize::MAX)
    } else {
        text.parse().map_err(|_| "write a whole number, or all")
    }
}
