//! Which files `pegcount report` writes, and what it says of them.

use std::path::Path;

use clap::Args;

use crate::cli::exit::{CliResult, Failure};
use crate::cli::flags::flag;
use crate::io::words::plural;
use crate::report::{FileKind, Report, Scope, TableKind, Written, check_folder, foresee_workbook};
use crate::{Board, Count, Detail, Holes, Resources};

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
    /// Refuses, before the count begins, an option that would have no effect.
    pub fn check(&self, scope: Scope) -> CliResult<()> {
        let flag = if scope == Scope::Wins { "--wins" } else { "--totals" };
        let chosen = self.tables.concat();
        let refusal = if self.dead_ends.is_some() && scope != Scope::Census {
            &format!("{flag} lists no dead ends; leave out {flag} or --dead-ends")
        } else if !chosen.is_empty() && scope != Scope::Census {
            &format!("{flag} writes one table; leave out {flag} or --tables")
        } else if scope == Scope::Wins
            && self.files.iter().any(|kinds| matches!(kinds, [FileKind::Page | FileKind::HeatMap]))
        {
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
        let is_shown = |kind: &TableKind| {
            self.has_tables()
                || self.has(FileKind::Page) && !matches!(kind, TableKind::Moves | TableKind::Positions)
        };
        self.tables_of(board).into_iter().filter(is_shown).filter_map(TableKind::detail).collect()
    }

    pub fn apply<'a>(&self, report: Report<'a>) -> Report<'a> {
        let is_chosen = self.has_tables() && !self.tables.is_empty();
        let report = if is_chosen { report.tables(self.tables.concat()) } else { report };
        let report = if self.files.is_empty() { report } else { report.files(self.files.concat()) };
        report.decimal_comma(self.decimal_comma).dead_ends(self.dead_ends.unwrap_or(Report::DEAD_END_LIMIT))
    }

    /// Refuses, before the count begins, a folder or a file that could not be written.
    pub fn check_folder(&self, folder: &Path, scope: Scope, board: &Board) -> crate::Result<()> {
        let (possible, tables) = match scope {
            Scope::Census => (FileKind::ALL, self.tables_of(board)),
            Scope::Totals => (FileKind::ALL, vec![TableKind::Totals]),
            Scope::Wins => (FileKind::OF_WINS, vec![TableKind::Wins]),
        };
        let kinds: Vec<FileKind> = possible.iter().copied().filter(|&kind| self.has(kind)).collect();
        check_folder(folder, &kinds, &tables)
    }

    /// Refuses a workbook that was asked for by name and is unlikely to fit. The default one would only be left out.
    pub fn foresee_workbook(&self, board: &Board, starts: Holes, resources: Resources) -> crate::Result<()> {
        if !self.files.concat().contains(&FileKind::Workbook) {
            return Ok(());
        }
        let limit = self.dead_ends.unwrap_or(Report::DEAD_END_LIMIT);
        foresee_workbook((board, starts), &self.tables_of(board), limit, resources)
    }

    /// Names the tables that a large board gets only on request.
    pub fn offer(&self, board: &Board) -> Option<String> {
        let is_short =
            self.has_tables() && self.tables.is_empty() && TableKind::usual(board) == TableKind::CORE;
        is_short.then(|| {
            "For the tables that say why a start is hard, add --tables core,first_jumps,survival.".to_owned()
        })
    }

    /// Where the files are, and anything that their reader might miss.
    pub fn notes(&self, written: &Written, folder: &Path) -> Vec<String> {
        let mut notes = whereabouts(written, folder);
        notes.extend(written.warnings(flag));
        if written.dead_ends_left_out > Count::ZERO {
            let rarer = plural(written.dead_ends_left_out, "rarer dead end");
            notes.push(format!("Summed {rarer} in rows with no position; --dead-ends all lists every one."));
        }
        if let Some(digits) = written.long_count_digits {
            let problem = format!("Counts here have up to {digits} digits, and a spreadsheet keeps only 15");
            if self.has(FileKind::Workbook) && written.workbook_left_out.is_none() {
                notes.push(format!("{problem}; report.xlsx has them all in its _exact columns."));
            } else if self.has(FileKind::Csv) {
                notes.push(format!("{problem}; --files csv,xlsx adds report.xlsx, which has them all."));
            }
        }
        notes
    }

    fn tables_of(&self, board: &Board) -> Vec<TableKind> {
        let is_chosen = |kind: &TableKind| self.tables.iter().any(|tables| tables.contains(kind));
        if self.tables.is_empty() {
            TableKind::usual(board).to_vec()
        } else {
            TableKind::ALL.iter().copied().filter(is_chosen).collect()
        }
    }

    fn has(&self, kind: FileKind) -> bool {
        self.files.is_empty() || self.files.concat().contains(&kind)
    }

    fn has_tables(&self) -> bool {
        self.has(FileKind::Csv) || self.has(FileKind::Workbook)
    }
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
