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
mod datapackage;
mod formats;
mod goal_words;
mod headline;
mod heat_map;
mod kind;
mod page;
mod ranking;
mod scene;
mod tables;
mod workbook;

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

pub use self::kind::FileKind;
use self::tables::Sheet;
use crate::census::{Census, SymmetryClass, Totals};
use crate::count::Count;
use crate::error::Result;
use crate::io::folder::Folder;
use crate::io::table::{Dialect, Table};
use crate::resources::Resources;

/// The files of a [`Census`] or of [`Totals`], ready to be written.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Report<'a> {
    totals: &'a Totals,
    census: Option<&'a Census>,
    kinds: Vec<FileKind>,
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
}

/// A file's name, and what writes its bytes.
type File<'a> = (String, Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Sync + 'a>);

impl<'a> Report<'a> {
    /// The dead ends that are listed for each start and number of pegs, unless a limit is set.
    pub const DEAD_END_LIMIT: usize = 100;

    /// The five tables of a census.
    pub fn of(census: &'a Census) -> Self {
        Self { census: Some(census), ..Self::of_totals(census.totals()) }
    }

    /// The one table of totals.
    pub fn of_totals(totals: &'a Totals) -> Self {
        Self {
            totals,
            census: None,
            kinds: vec![FileKind::Csv],
            dead_end_limit: Self::DEAD_END_LIMIT,
            dialect: Dialect::default(),
            resources: Resources::default(),
        }
    }

    /// Chooses the kinds of file to write. The default is CSV alone.
    pub fn files(self, kinds: impl IntoIterator<Item = FileKind>) -> Self {
        Self { kinds: kinds.into_iter().collect(), ..self }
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

    /// The table with a row for each start: `solution_counts.csv`, or `totals.csv`.
    pub fn starts_table(&self) -> Table<'a> {
        self.sheets().swap_remove(0).table
    }

    /// The rows of `symmetry_classes.csv` for these classes, in this order.
    pub fn classes_table(&self, classes: &[SymmetryClass]) -> Table<'a> {
        tables::symmetry_classes(self.totals, classes.to_vec()).table.in_dialect(self.dialect)
    }

    /// Writes the files into a folder. Older ones stay whole until all the new ones are ready.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Written> {
        if self.has(FileKind::Workbook) {
            workbook::admit(self.dead_ends_listed(), &self.resources.budget())?;
        }
        let path = folder.as_ref();
        let folder = Folder::open(path)?;
        let sheets = self.sheets();
        let kinds = FileKind::ALL.iter().filter(|&&kind| self.has(kind));
        let files: Vec<File> = kinds.flat_map(|&kind| self.files_of(kind, &sheets)).collect();
        self.resources.progress.begin("Writing the files", None);
        let drafts = files.par_iter().map(|(name, fill)| folder.draft(name, |out| fill(out)));
        folder.publish(drafts.collect::<Result<Vec<_>>>()?, self.resources.progress)?;

        let files: Vec<String> = files.into_iter().map(|(name, _)| name).collect();
        let others = [datapackage::FILE, workbook::FILE, page::FILE, heat_map::FILE].map(str::to_owned);
        let ours = tables::NAMES.into_iter().map(tables::file).chain(others);
        let stale_files = ours.filter(|file| !files.contains(file) && path.join(file).exists()).collect();
        let has_tables = self.has(FileKind::Csv) || self.has(FileKind::Workbook);
        Ok(Written {
            files,
            stale_files,
            dead_ends_left_out: if has_tables { self.dead_ends_left_out() } else { Count::ZERO },
            long_count_digits: self.long_count_digits(),
        })
    }

    fn has(&self, kind: FileKind) -> bool {
        self.kinds.contains(&kind)
    }

    fn files_of<'s>(&'s self, kind: FileKind, sheets: &'s [Sheet]) -> Vec<File<'s>> {
        fn file<'s>(name: &str, fill: impl Fn(&mut dyn Write) -> io::Result<()> + Sync + 's) -> File<'s> {
            (name.to_owned(), Box::new(fill))
        }
        match kind {
            FileKind::Csv => sheets
                .iter()
                .map(|sheet| file(&tables::file(sheet.name), |out| sheet.table.write_csv(out)))
                .chain([file(datapackage::FILE, |out| datapackage::write(self, sheets, out))])
                .collect(),
            FileKind::Workbook => vec![file(workbook::FILE, |out| workbook::write(self, sheets, out))],
            FileKind::Page => {
                vec![file(page::FILE, |out| page::write(self.totals, self.census, None, None, out))]
            }
            FileKind::HeatMap => vec![file(heat_map::FILE, |out| heat_map::write(self.totals, out))],
        }
    }

    fn sheets(&self) -> Vec<Sheet<'a>> {
        let sheets = match self.census {
            Some(census) => tables::of_census(census, self.dead_end_limit),
            None => vec![tables::totals(self.totals)],
        };
        sheets
            .into_iter()
            .map(|sheet| Sheet { table: sheet.table.in_dialect(self.dialect), ..sheet })
            .collect()
    }

    /// The number of dead ends for each start and number of pegs.
    fn dead_end_groups(&self) -> impl Iterator<Item = u128> {
        let starts = self.census.into_iter().flat_map(Census::starts);
        starts.flat_map(|start| &start.peg_counts()[1..]).map(|row| row.final_positions.0)
    }

    fn dead_ends_listed(&self) -> Count {
        Count(self.dead_end_groups().map(|group| group.min(self.dead_end_limit as u128)).sum())
    }

    fn dead_ends_left_out(&self) -> Count {
        Count(self.dead_end_groups().map(|group| group.saturating_sub(self.dead_end_limit as u128)).sum())
    }

    /// No count that long can be larger than the games of its start.
    fn long_count_digits(&self) -> Option<usize> {
        let longest = self.totals.classes().iter().map(SymmetryClass::games).max()?;
        workbook::is_long(longest).then(|| longest.to_string().len())
    }
}
