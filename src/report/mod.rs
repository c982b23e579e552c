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

mod columns;
mod counted;
mod datapackage;
mod folder;
mod formats;
mod hardest;
mod headline;
mod heat_map;
mod kind;
mod page;
mod ranking;
mod remarks;
mod scene;
mod sheet;
mod summary;
mod table_kind;
mod tables;
mod workbook;

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use self::counted::Counted;
pub use self::folder::Scope;
pub use self::hardest::{Measure, Ranking, RankingJob};
pub use self::kind::FileKind;
use self::sheet::Sheet;
pub use self::table_kind::TableKind;
use crate::census::{Census, SymmetryClass, Totals, Wins};
use crate::count::Count;
use crate::error::{Error, Result};
use crate::io::folder::Folder;
use crate::io::table::{Dialect, SHARE_DIGITS, Table};
use crate::resources::Resources;

/// The files of a [`Census`], of [`Totals`] or of [`Wins`], ready to be written.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Report<'a> {
    counted: Counted<'a>,
    kinds: Vec<FileKind>,
    /// None stands for every table that was counted.
    tables: Option<Vec<TableKind>>,
    dead_end_limit: usize,
    dialect: Dialect,
    resources: Resources<'a>,
}

/// What [`Report::write`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The names of the files that it wrote.
    pub files: Vec<String>,
    /// Files in the folder that have a report's name, and that it did not refresh.
    pub stale_files: Vec<String>,
    /// The dead ends that are past the limit, and so not listed in the CSV file or the workbook.
    pub dead_ends_left_out: Count,
    /// The digits of the longest count, if they are more than the 15 that a spreadsheet keeps.
    pub long_count_digits: Option<usize>,
    /// What the folder's earlier CSV files were of, if that was another board, goal or set of starts:
    /// `another goal (finish 13)`.
    pub earlier_subject: Option<String>,
}

/// A file's name, and what writes its bytes.
type File<'a> = (String, Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Sync + 'a>);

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

    fn new(counted: Counted<'a>) -> Self {
        Self {
            counted,
            kinds: vec![FileKind::Csv],
            tables: None,
            dead_end_limit: Self::DEAD_END_LIMIT,
            dialect: Dialect::default(),
            resources: Resources::default(),
        }
    }

    /// Chooses the kinds of file to write. The default is CSV alone.
    pub fn files(self, kinds: impl IntoIterator<Item = FileKind>) -> Self {
        Self { kinds: kinds.into_iter().collect(), ..self }
    }

    /// Chooses the tables, for CSV and the workbook alike. A census must have the [`TableKind::detail`] of each.
    pub fn tables(self, tables: impl IntoIterator<Item = TableKind>) -> Self {
        Self { tables: Some(tables.into_iter().collect()), ..self }
    }

    /// Lists up to so many dead ends for each start and number of pegs; `usize::MAX` lists all.
    pub fn dead_ends(self, limit: usize) -> Self {
        Self { dead_end_limit: limit, ..self }
    }

    /// Sets whether CSV has semicolons and decimal commas, as spreadsheets in much of Europe expect.
    pub fn decimal_comma(self, wanted: bool) -> Self {
        Self { dialect: if wanted { Dialect::DecimalComma } else { Dialect::DecimalPoint }, ..self }
    }

    /// Sets the memory budget, which the workbook must fit, and the listener to progress.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// The table with a row for each start: `solution_counts.csv` or `totals.csv`. Of wins, it is `wins.csv`.
    pub fn starts_table(&self) -> Table<'a> {
        tables::main_sheet(self.counted).table.in_dialect(self.dialect)
    }

    /// The rows of `symmetry_classes.csv` for these classes, in this order.
    pub fn classes_table(&self, classes: &[SymmetryClass]) -> Table<'a> {
        let digits = self.counted.totals().map_or(SHARE_DIGITS, Totals::chance_digits);
        let frame = self.counted.frame(TableKind::SymmetryClasses);
        tables::symmetry_classes(frame, classes.to_vec(), digits).table.in_dialect(self.dialect)
    }

    /// Any one table, or an error if its figures were not counted.
    pub fn table(&self, kind: TableKind) -> Result<Table<'a>> {
        self.sheet(kind).map(|sheet| sheet.table)
    }

    /// Writes the files into a folder. Older ones stay whole until all the new ones are ready.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Written> {
        let sheets = self.sheets()?;
        if self.has(FileKind::Workbook) {
            workbook::admit(self.dead_ends_listed(), self.positions_listed(), &self.resources.budget())?;
        }
        let mut files = Vec::new();
        for &kind in FileKind::ALL.iter().filter(|&&kind| self.has(kind)) {
            files.extend(self.files_of(kind, &sheets)?);
        }
        let path = folder.as_ref();
        let folder = Folder::open(path)?;
        self.resources.progress.begin("Writing the files", None);
        let drafts = files.par_iter().map(|(name, fill)| folder.draft(name, |out| fill(out)));
        let drafts = drafts.collect::<Result<Vec<_>>>()?;
        let earlier_subject = folder::other_subject(path, self.counted);
        folder.publish(drafts, self.resources.progress)?;

        let files: Vec<String> = files.into_iter().map(|(name, _)| name).collect();
        let others = [datapackage::FILE, workbook::FILE, page::FILE, heat_map::FILE].map(str::to_owned);
        let ours = TableKind::EVERY.iter().map(|kind| kind.file()).chain(others);
        let stale_files = ours.filter(|file| !files.contains(file) && path.join(file).exists()).collect();
        Ok(Written {
            files,
            stale_files,
            dead_ends_left_out: self.dead_ends_left_out(),
            long_count_digits: self.long_count_digits(),
            earlier_subject,
        })
    }

    fn has(&self, kind: FileKind) -> bool {
        self.kinds.contains(&kind)
    }

    /// The census, if a CSV file or the workbook is to hold this table of it.
    fn census_listing(&self, kind: TableKind) -> Option<&'a Census> {
        let has_tables = self.has(FileKind::Csv) || self.has(FileKind::Workbook);
        let is_chosen = self.tables.as_ref().is_none_or(|chosen| chosen.contains(&kind));
        self.counted.census().filter(|_| has_tables && is_chosen)
    }

    fn files_of<'s>(&'s self, kind: FileKind, sheets: &'s [Sheet]) -> Result<Vec<File<'s>>> {
        fn file<'s>(name: &str, fill: impl Fn(&mut dyn Write) -> io::Result<()> + Sync + 's) -> File<'s> {
            (name.to_owned(), Box::new(fill))
        }
        Ok(match (kind, self.counted.totals()) {
            (FileKind::Csv, _) => sheets
                .iter()
                .map(|sheet| file(&sheet.kind.file(), |out| sheet.table.write_csv(out)))
                .chain([file(datapackage::FILE, |out| datapackage::write(self, sheets, out))])
                .collect(),
            (FileKind::Workbook, _) => vec![file(workbook::FILE, |out| workbook::write(self, sheets, out))],
            (FileKind::Page, Some(totals)) => {
                let census = self.counted.census();
                let why = move || census.and_then(remarks::why_hardest);
                vec![file(page::FILE, move |out| {
                    page::write(totals, census, why(), self.dead_ends_note(), out)
                })]
            }
            (FileKind::HeatMap, Some(totals)) => {
                vec![file(heat_map::FILE, move |out| heat_map::write(totals, out))]
            }
            (FileKind::Page | FileKind::HeatMap, None) => {
                return Err(Error::input(
                    "a page or a heat map needs chances, which wins lack; count the totals",
                ));
            }
        })
    }

    fn sheet(&self, kind: TableKind) -> Result<Sheet<'a>> {
        let sheet = tables::sheet(self.counted, kind, self.dead_end_limit).ok_or_else(|| {
            Error::input(format!(
                "the figures of the table {} were not counted; ask the job for them",
                kind.name()
            ))
        })?;
        Ok(Sheet { table: sheet.table.in_dialect(self.dialect), ..sheet })
    }

    /// Always in the order of the one list, however they were chosen.
    fn sheets(&self) -> Result<Vec<Sheet<'a>>> {
        let every = TableKind::EVERY.iter().copied();
        match &self.tables {
            None => Ok(every.filter_map(|kind| self.sheet(kind).ok()).collect()),
            Some(chosen) if chosen.is_empty() => Err(Error::input("no table is chosen; name at least one")),
            Some(chosen) => every.filter(|kind| chosen.contains(kind)).map(|kind| self.sheet(kind)).collect(),
        }
    }

    /// The number of dead ends for each start and number of pegs, if they are to be listed.
    fn dead_end_groups(&self) -> impl Iterator<Item = u128> {
        let census = self.census_listing(TableKind::DeadEnds);
        census.into_iter().flat_map(tables::dead_end_groups).map(|(.., count)| count)
    }

    fn dead_ends_listed(&self) -> Count {
        Count(self.dead_end_groups().map(|group| group.min(self.dead_end_limit as u128)).sum())
    }

    fn dead_ends_left_out(&self) -> Count {
        Count(self.dead_end_groups().map(|group| group.saturating_sub(self.dead_end_limit as u128)).sum())
    }

    fn positions_listed(&self) -> Count {
        Count(self.census_listing(TableKind::Positions).and_then(Census::positions).map_or(0, <[_]>::len)
            as u128)
    }

    /// The games of a start are the longest counts, where they were counted.
    fn long_count_digits(&self) -> Option<usize> {
        let longest = match self.counted {
            Counted::Wins(wins) => wins.pairs().iter().map(|pair| pair.wins).max()?,
            counted => counted.totals()?.classes().iter().map(SymmetryClass::games).max()?,
        };
        workbook::is_long(longest).then(|| longest.to_string().len())
    }
}
