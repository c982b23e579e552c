//! Results as files: CSV tables with their `datapackage.json`, a workbook, a page and a heat map.
//!
//! ```
//! use pegcount::report::{FileKind, Report};
//! use pegcount::{Board, Census};
//!
//! let census = Census::of(&Board::triangle(4)?).run()?;
//! let folder = tempfile::tempdir()?;
//! let written = Report::of(&census).files([FileKind::Workbook, FileKind::Page]).write(folder.path())?;
//! assert_eq!(written.files, ["report.xlsx", "report.html"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counted;
mod files;
mod page;
mod pictures;
mod ranking;
mod tables;
mod wording;
mod workbook;

use self::counted::Counted;
pub use self::files::kind::FileKind;
pub use self::files::writing::InMemory;
pub use self::files::writing::Written;
#[cfg(feature = "cli")]
pub(crate) use self::files::writing::check_folder;
pub use self::page::position_fragment;
pub use self::ranking::Ranking;
pub use self::ranking::job::{RankingJob, WhyHard};
pub use self::ranking::measure::Measure;
pub use self::tables::columns::{Column, ColumnKind};
pub use self::tables::kind::TableKind;
use self::tables::rows;
use self::tables::sheet::Sheet;
#[cfg(feature = "cli")]
pub(crate) use self::workbook::size::foresee as foresee_workbook;
pub use crate::census::Scope;
use crate::census::{Census, Results, SymmetryClass, Totals, Wins};
use crate::error::{Error, Result};
use crate::io::table::{Dialect, SHARE_DIGITS, Table};
use crate::message::{Setting, message};
use crate::resources::Resources;

/// The files of a [`Census`], of [`Totals`] or of [`Wins`], ready to be written.
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<'a> {
    counted: Counted<'a>,
    /// None stands for every kind that the report can have.
    kinds: Option<Vec<FileKind>>,
    /// None stands for every table that was counted.
    tables: Option<Vec<TableKind>>,
    dead_end_limit: usize,
    dialect: Dialect,
    resources: Resources<'a>,
}

impl<'a> Report<'a> {
    /// The dead ends that are listed for each start and number of pegs, unless a limit is set.
    pub const DEAD_END_LIMIT: usize = 100;

    /// The five core tables of a census, and one for each of its details.
    pub fn of(census: &'a Census) -> Self {
        Self::new(Counted::Census(census))
    }

    /// The one table of totals.
    pub fn of_totals(totals: &'a Totals) -> Self {
        Self::new(Counted::Totals(totals))
    }

    /// The one table of wins. It has no page and no heat map.
    pub fn of_wins(wins: &'a Wins) -> Self {
        Self::new(Counted::Wins(wins))
    }

    /// The report of whichever scope was counted.
    pub fn of_results(results: &'a Results) -> Self {
        match results {
            Results::Census(census) => Self::of(census),
            Results::Totals(totals) => Self::of_totals(totals),
            Results::Wins(wins) => Self::of_wins(wins),
        }
    }

    fn new(counted: Counted<'a>) -> Self {
        Self {
            counted,
            kinds: None,
            tables: None,
            dead_end_limit: Self::DEAD_END_LIMIT,
            dialect: Dialect::default(),
            resources: Resources::default(),
        }
    }

    /// Chooses the kinds of file to write. The default is every kind that the report can have. That default's
    /// workbook has no table of positions, and is left out if it does not fit in memory.
    pub fn files(self, kinds: impl IntoIterator<Item = FileKind>) -> Self {
        Self { kinds: Some(kinds.into_iter().collect()), ..self }
    }

    /// Chooses the tables, for CSV and the workbook alike. A census must have the [`TableKind::detail`] of each.
    pub fn tables(self, tables: impl IntoIterator<Item = TableKind>) -> Self {
        Self { tables: Some(tables.into_iter().collect()), ..self }
    }

    /// Lists up to `limit` dead ends for each start and number of pegs, and sums the rest in one more row.
    /// `usize::MAX` lists all.
    pub fn dead_ends(self, limit: usize) -> Self {
        Self { dead_end_limit: limit, ..self }
    }

    /// Sets whether CSV has semicolons and decimal commas, as spreadsheets in much of Europe expect.
    pub fn decimal_comma(self, wanted: bool) -> Self {
        Self { dialect: if wanted { Dialect::DecimalComma } else { Dialect::DecimalPoint }, ..self }
    }

    /// Sets the memory budget, which the workbook must fit, the listener to progress, and the flag that cancels.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// The table with a row for each start: `solution_counts.csv` or `totals.csv`. For [`Wins`], it is `wins.csv`.
    pub fn starts_table(&self) -> Table<'a> {
        rows::main_sheet(self.counted).table.in_dialect(self.dialect)
    }

    /// The rows of `symmetry_classes.csv` for these classes, in this order.
    pub fn classes_table(&self, classes: &[SymmetryClass]) -> Table<'a> {
        let digits = self.counted.totals().map_or(SHARE_DIGITS, Totals::chance_digits);
        let frame = self.counted.frame(TableKind::SymmetryClasses);
        rows::symmetry_classes(frame, classes.to_vec(), digits).table.in_dialect(self.dialect)
    }

    /// Any one table, or an error if its figures were not counted.
    pub fn table(&self, kind: TableKind) -> Result<Table<'a>> {
        self.sheet(kind).map(|sheet| sheet.table)
    }

    /// The tables that the report has, in the order of their files.
    pub fn table_kinds(&self) -> Result<Vec<TableKind>> {
        Ok(self.sheets()?.iter().map(|sheet| sheet.kind).collect())
    }

    fn has(&self, kind: FileKind) -> bool {
        let is_chosen = self.kinds.as_ref().is_none_or(|chosen| chosen.contains(&kind));
        is_chosen && (self.counted.totals().is_some() || FileKind::OF_WINS.contains(&kind))
    }

    fn sheet(&self, kind: TableKind) -> Result<Sheet<'a>> {
        let sheet = rows::sheet(self.counted, kind, self.dead_end_limit).ok_or_else(|| {
            Error::input(format!("the table {} was not counted", kind.name())).advise(message![
                "add it to ",
                Setting::Tables,
                " before the count"
            ])
        })?;
        Ok(Sheet { table: sheet.table.in_dialect(self.dialect), ..sheet })
    }

    /// The chosen tables, always in the order of [`TableKind`].
    fn sheets(&self) -> Result<Vec<Sheet<'a>>> {
        let every = TableKind::EVERY.iter().copied();
        match &self.tables {
            None => Ok(every.filter_map(|kind| self.sheet(kind).ok()).collect()),
            Some(chosen) if chosen.is_empty() => {
                Err(Error::input("no table is chosen").advise("name at least one"))
            }
            Some(chosen) => every.filter(|kind| chosen.contains(kind)).map(|kind| self.sheet(kind)).collect(),
        }
    }
}
