//! What the options of a report mean together: which figures to count, and which files to write.

use crate::board::Board;
use crate::census::{Detail, Scope};
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::report::{FileKind, Report, TableKind};

/// The choices that shape a report.
#[derive(Clone, Debug)]
pub struct ReportOptions {
    /// How much to count.
    pub scope: Scope,
    /// The tables of a census. Empty for those that are usual on the board.
    pub tables: Vec<TableKind>,
    /// The kinds of file. Empty for all that the report can have.
    pub files: Vec<FileKind>,
    /// How many dead ends to list for each start and number of pegs.
    pub dead_ends: Option<usize>,
    /// Whether CSV has semicolons and decimal commas.
    pub decimal_comma: bool,
}

impl ReportOptions {
    /// The default report of a scope.
    pub fn new(scope: Scope) -> Self {
        Self { scope, tables: Vec::new(), files: Vec::new(), dead_ends: None, decimal_comma: false }
    }

    /// Refuses an option that would have no effect. Call it before the count.
    pub fn check(&self) -> Result<()> {
        use Setting::{DeadEnds, DecimalComma, Files, Tables};
        let refuse = |fault: Message, advice: Message| Err(Error::input(fault).advise(advice));
        let scope = if self.scope == Scope::Wins { Setting::Wins } else { Setting::Totals };
        let (is_census, has_limit) = (self.scope == Scope::Census, self.dead_ends.is_some());
        let has_chosen_tables = !self.tables.is_empty();
        let is_every_file = FileKind::ALL.iter().all(|&kind| self.has(kind));
        if has_limit && !is_census {
            refuse(message![scope, " lists no dead ends"], message!["leave out ", scope, " or ", DeadEnds])
        } else if has_chosen_tables && !is_census {
            refuse(message![scope, " makes only one table"], message!["leave out ", scope, " or ", Tables])
        } else if !is_every_file && self.files.iter().any(|kind| !self.possible_files().contains(kind)) {
            refuse(
                message![scope, " has no page or heat map"],
                message!["set ", Files, " to csv, xlsx or both"],
            )
        } else if has_limit && !self.has_tables() {
            refuse(
                message![DeadEnds, " changes only CSV and the workbook"],
                message!["add csv or xlsx to ", Files],
            )
        } else if has_limit && has_chosen_tables && !self.tables.contains(&TableKind::DeadEnds) {
            refuse(message![DeadEnds, " changes only the table dead_ends"], message!["add that to ", Tables])
        } else if has_chosen_tables && !self.has_tables() && !self.has(FileKind::Page) {
            refuse(
                message![Tables, " does not change the heat map"],
                message!["add csv, xlsx or html to ", Files],
            )
        } else if self.decimal_comma && !self.has(FileKind::Csv) {
            refuse(message![DecimalComma, " changes only CSV"], message!["add csv to ", Files])
        } else {
            Ok(())
        }
    }

    /// The tables of the report on a board, in the order of their files.
    pub fn table_kinds(&self, board: &Board) -> Vec<TableKind> {
        match self.scope {
            Scope::Census if self.tables.is_empty() => TableKind::usual(board).to_vec(),
            Scope::Census => {
                TableKind::ALL.iter().copied().filter(|kind| self.tables.contains(kind)).collect()
            }
            Scope::Totals => vec![TableKind::Totals],
            Scope::Wins => vec![TableKind::Wins],
        }
    }

    /// The kinds of file that will be written.
    pub fn file_kinds(&self) -> Vec<FileKind> {
        self.possible_files().iter().copied().filter(|&kind| self.has(kind)).collect()
    }

    /// What must be counted for these files. The page shows every detail but the moves and the positions.
    pub fn details(&self, board: &Board) -> Vec<Detail> {
        let is_shown = |kind: &TableKind| {
            self.has_tables()
                || self.has(FileKind::Page) && !matches!(kind, TableKind::Moves | TableKind::Positions)
        };
        self.table_kinds(board).into_iter().filter(is_shown).filter_map(TableKind::detail).collect()
    }

    /// Gives these choices to a counted report.
    pub fn apply<'a>(&self, mut report: Report<'a>) -> Report<'a> {
        if self.has_tables() && !self.tables.is_empty() {
            report = report.tables(self.tables.clone());
        }
        if !self.files.is_empty() {
            report = report.files(self.files.clone());
        }
        report.decimal_comma(self.decimal_comma).dead_ends(self.dead_ends.unwrap_or(Report::DEAD_END_LIMIT))
    }

    /// Whether this kind of file is asked for.
    pub fn has(&self, kind: FileKind) -> bool {
        self.files.is_empty() || self.files.contains(&kind)
    }

    /// Whether a file that holds the tables is asked for.
    pub fn has_tables(&self) -> bool {
        self.has(FileKind::Csv) || self.has(FileKind::Workbook)
    }

    fn possible_files(&self) -> &'static [FileKind] {
        if self.scope == Scope::Wins { FileKind::OF_WINS } else { FileKind::ALL }
    }
}
