//! Which files `pegcount report` writes, and what it says of them.

use std::path::Path;

use clap::{Args, ValueEnum};
use pegcount::Count;
use pegcount::report::{FileKind, Report, Written};

use crate::exit::{Failure, Outcome};
use crate::words::plural;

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
    pub fn check(&self, totals_only: bool) -> Outcome<()> {
        let has_tables = self.has(FileKind::Csv) || self.has(FileKind::Workbook);
        let refusal = if self.dead_ends.is_some() && totals_only {
            "--totals lists no dead ends; leave out --totals or --dead-ends"
        } else if self.dead_ends.is_some() && !has_tables {
            "--dead-ends changes only CSV and the workbook; add csv or xlsx to --files"
        } else if self.decimal_comma && !self.has(FileKind::Csv) {
            "--decimal-comma changes only CSV; add csv to --files"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(refusal.to_owned()))
    }

    pub fn apply<'a>(&self, report: Report<'a>) -> Report<'a> {
        report
            .files(self.kinds())
            .decimal_comma(self.decimal_comma)
            .dead_ends(self.dead_ends.unwrap_or(Report::DEAD_END_LIMIT))
    }

    /// Where the files are, and anything that their reader might miss.
    pub fn notes(&self, written: &Written, folder: &Path) -> Vec<String> {
        let mut notes = vec![format!("Wrote to {}: {}", folder.display(), written.files.join(", "))];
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
}

fn limit(text: &str) -> Result<usize, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        Ok(usize::MAX)
    } else {
        text.parse().map_err(|_| "write a whole number, or all")
    }
}
