//! Results as files: CSV tables, and a `datapackage.json` that describes them.
//!
//! ```
//! use pegcount::{Board, Census, report::Report};
//!
//! let census = Census::of(&Board::triangle(4)?).run()?;
//! let folder = tempfile::tempdir()?;
//! let written = Report::of(&census).write(folder.path())?;
//! assert_eq!(written.files[0], "solution_counts.csv");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod datapackage;
mod tables;

use std::path::Path;

use rayon::prelude::*;

use self::tables::Sheet;
use crate::census::{Census, SymmetryClass, Totals};
use crate::count::Count;
use crate::error::Result;
use crate::folder::{Draft, Folder};
use crate::table::{Dialect, Table};

/// The files of a [`Census`] or of [`Totals`], ready to be written.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Report<'a> {
    totals: &'a Totals,
    census: Option<&'a Census>,
    dead_end_limit: usize,
    dialect: Dialect,
}

/// What [`Report::write`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The names of the files that it wrote.
    pub files: Vec<String>,
    /// Files in the folder that have a report's name, and that it did not refresh.
    pub stale_files: Vec<String>,
    /// The dead ends that are past the limit, and so not listed.
    pub dead_ends_left_out: Count,
}

impl<'a> Report<'a> {
    /// The dead ends that are listed for each start and number of pegs, unless a limit is set.
    pub const DEAD_END_LIMIT: usize = 100;

    /// The five tables of a census.
    pub fn of(census: &'a Census) -> Self {
        Self { census: Some(census), ..Self::of_totals(census.totals()) }
    }

    /// The one table of totals.
    pub fn of_totals(totals: &'a Totals) -> Self {
        Self { totals, census: None, dead_end_limit: Self::DEAD_END_LIMIT, dialect: Dialect::default() }
    }

    /// Lists up to so many dead ends for each start and number of pegs; `usize::MAX` lists all.
    pub fn dead_ends(self, limit: usize) -> Self {
        Self { dead_end_limit: limit, ..self }
    }

    /// The table with a row for each start: `solution_counts.csv`, or `totals.csv`.
    pub fn starts_table(&self) -> Table<'a> {
        self.sheets().swap_remove(0).table
    }

    /// The rows of `symmetry_classes.csv` for these classes, in this order.
    pub fn classes_table(&self, classes: &[SymmetryClass]) -> Table<'a> {
        tables::symmetry_classes(self.totals.board(), classes.to_vec()).table
    }

    /// Writes the files into a folder. Older ones stay whole until all the new ones are ready.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Written> {
        let path = folder.as_ref();
        let folder = Folder::open(path)?;
        let sheets = self.sheets();
        let csv =
            |sheet: &Sheet| folder.draft(sheet.file(), |out| sheet.table.write_dialect(self.dialect, out));
        let mut drafts: Vec<Draft> = sheets.par_iter().map(csv).collect::<Result<_>>()?;
        drafts.push(folder.draft(datapackage::FILE, |out| datapackage::write(self, &sheets, out))?);
        folder.publish(drafts)?;

        let files: Vec<String> =
            sheets.iter().map(Sheet::file).chain([datapackage::FILE.to_owned()]).collect();
        let ours = tables::NAMES.iter().map(|name| format!("{name}.csv"));
        let stale_files = ours.filter(|file| !files.contains(file) && path.join(file).exists()).collect();
        Ok(Written { files, stale_files, dead_ends_left_out: self.dead_ends_left_out() })
    }

    fn sheets(&self) -> Vec<Sheet<'a>> {
        match self.census {
            Some(census) => tables::of_census(census, self.dead_end_limit),
            None => vec![tables::totals(self.totals)],
        }
    }

    fn dead_ends_left_out(&self) -> Count {
        let starts = self.census.into_iter().flat_map(Census::starts);
        let rows = starts.flat_map(|start| &start.peg_counts()[1..]);
        Count(rows.map(|row| row.final_positions.0.saturating_sub(self.dead_end_limit as u128)).sum())
    }
}
