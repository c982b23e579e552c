//! Which files `pegcount report` writes, and what it says of them.

use std::path::Path;

use clap::{Args, ValueEnum};

use crate::cli::exit::{CliResult, Failure};
use crate::io::words::plural;
use crate::report::{FileKind, Report, Scope, TableKind, Written};
use crate::{Board, Count, Detail};

#[derive(Args)]
pub struct FileOptions {
    /// The files to write: tables, a workbook, a page, a heat map
    #[arg(
        long,
        value_name = "KINDS",
        value_enum,
        ignore_case = true,
        value_delimiter = ',',
        default_value = "csv"
    )]
    files: Vec<KindName>,
    /// The tables: core, all, or names such as survival,positions [default: all but positions up to 21 holes, else core]
    #[arg(long, value_name = "core|all|NAMES", value_delimiter = ',', value_parser = tables)]
    tables: Vec<&'static [TableKind]>,
    /// Write CSV with semicolons and decimal commas, as spreadsheets in much of Europe expect
    #[arg(long)]
    decimal_comma: bool,
    /// The dead ends to list for each start and number of pegs [default: 100]
    #[arg(long, value_name = "N|all", value_parser = limit)]
    dead_ends: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    Csv,
    Xlsx,
    Html,
    Svg,
    All,
}

impl FileOptions {
    /// Refuses, before the count begins, an option that would have no effect.
    pub fn check(&self, scope: Scope) -> CliResult<()> {
        let flag = if scope == Scope::Wins { "--wins" } else { "--totals" };
        let chosen = self.tables.concat();
        let refusal = if self.dead_ends.is_some() && scope != Scope::Census {
            &format!("{flag} lists no dead ends; leave out {flag} or --dead-ends")
        } else if !chosen.is_empty() && scope != Scope::Census {
            &format!("{flag} writes one table; leave out {flag} or --tables")
        } else if scope == Scope::Wins && (self.has(FileKind::Page) || self.has(FileKind::HeatMap)) {
            "--wins has no page or heat map; give --files csv, xlsx or both"
        } else if self.dead_ends.is_some() && !self.has_tables() {
            "--dead-ends changes only CSV and the workbook; add csv or xlsx to --files"
        } else if self.dead_ends.is_some() && !chosen.is_empty() && !chosen.contains(&TableKind::DeadEnds) {
            "--dead-ends changes only the table dead_ends; add that to --tables"
        } else if !chosen.is_empty() && !self.has_tables() && !self.has(FileKind::Page) {
            "--tables does not change the heat map; add csv, xlsx or html to --files"
        } else if self.decimal_comma && !self.has(FileKind::Csv) {
            "--decimal-comma changes only CSV; add csv to --files"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(refusal.to_owned()))
    }

    /// What a census must count for these files. The page shows every detail but the positions.
    pub fn details(&self, board: &Board) -> Vec<Detail> {
        let tables =
            if self.tables.is_empty() { TableKind::usual(board).to_vec() } else { self.tables.concat() };
        let is_shown =
            |kind: &TableKind| self.has_tables() || self.has(FileKind::Page) && *kind != TableKind::Positions;
        tables.into_iter().filter(is_shown).filter_map(TableKind::detail).collect()
    }

    pub fn apply<'a>(&self, report: Report<'a>) -> Report<'a> {
        let is_chosen = self.has_tables() && !self.tables.is_empty();
        let report = if is_chosen { report.tables(self.tables.concat()) } else { report };
        report
            .files(self.kinds())
            .decimal_comma(self.decimal_comma)
            .dead_ends(self.dead_ends.unwrap_or(Report::DEAD_END_LIMIT))
    }

    /// Names the tables that a large board gets only on request.
    pub fn offer(&self, board: &Board) -> Option<String> {
        let is_short =
            self.has_tables() && self.tables.is_empty() && TableKind::usual(board) == TableKind::CORE;
        is_short.then(|| "For the tables that say why a start is hard, add --tables core,first_jumps,survival,shortest.".to_owned())
    }

    /// Where the files are, and anything that their reader might miss.
    pub fn notes(&self, written: &Written, folder: &Path) -> Vec<String> {
        let mut notes = vec![format!("Wrote to {}: {}", folder.display(), written.files.join(", "))];
        if let Some(subject) = &written.earlier_subject {
            let fate = if self.has(FileKind::Csv) { "This replaced" } else { "The folder also holds" };
            notes.push(format!("{fate} a report of {subject}."));
        }
        if written.dead_ends_left_out > Count::ZERO {
            let left_out = plural(written.dead_ends_left_out, "rarer dead end");
            notes.push(format!("Left out {left_out}; --dead-ends all lists every one."));
        }
        if let Some(digits) = written.long_count_digits {
            let problem = format!("Counts here have up to {digits} digits, and a spreadsheet keeps only 15");
            if self.has(FileKind::Workbook) {
                notes.push(format!("{problem}; report.xlsx has them all in its _exact columns."));
            } else if self.has(FileKind::Csv) {
                notes.push(format!("{problem}; --files csv,xlsx adds report.xlsx, which has them all."));
            }
        }
        if !written.stale_files.is_empty() {
            notes.push(format!("Not refreshed, from an earlier run: {}", written.stale_files.join(", ")));
        }
        notes
    }

    fn kinds(&self) -> impl Iterator<Item = FileKind> {
        let kinds = self.files.iter().flat_map(|name| match name {
            KindName::Csv => &[FileKind::Csv],
            KindName::Xlsx => &[FileKind::Workbook],
            KindName::Html => &[FileKind::Page],
            KindName::Svg => &[FileKind::HeatMap],
            KindName::All => FileKind::ALL,
        });
        kinds.copied()
    }

    fn has(&self, kind: FileKind) -> bool {
        self.kinds().any(|chosen| chosen == kind)
    }

    fn has_tables(&self) -> bool {
        self.has(FileKind::Csv) || self.has(FileKind::Workbook)
    }
}

/// The tables that a word stands for. A name may be written as its file's, or with hyphens.
fn tables(text: &str) -> Result<&'static [TableKind], String> {
    let word = text.trim().to_lowercase().replace(['-', ' '], "_");
    match word.trim_end_matches(".csv") {
        "core" => Ok(TableKind::CORE),
        "all" => Ok(TableKind::ALL),
        name @ ("totals" | "wins") => Err(format!("that table is a report by itself; use --{name}")),
        name => TableKind::ALL.chunks(1).find(|kind| kind[0].name() == name).ok_or_else(|| {
            let names: Vec<&str> = TableKind::ALL.iter().map(|kind| kind.name()).collect();
            format!("there is no such table; write core, all, or any of {}", names.join(", "))
        }),
    }
}

fn limit(text: &str) -> Result<usize, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        Ok(usize::MAX)
    } else {
        text.parse().map_err(|_| "write a whole number, or all")
    }
}
