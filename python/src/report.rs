//! A counted report: its tables, its heat map and its files.

use std::path::PathBuf;
use std::sync::Arc;

use pegcount::report::{FileKind, TableKind};
use pegcount::{Labelling, Results, Totals};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{blame, exception, warn, worded};
use crate::runner::Runner;
use crate::table::{Source, Table};

#[derive(Clone)]
#[pyclass(frozen, module = "pegcount._native")]
pub struct Report {
    pub results: Arc<Results>,
    /// Empty for every table that was counted.
    pub tables: Vec<TableKind>,
    pub dead_end_limit: usize,
}

#[pymethods]
impl Report {
    fn tables(&self) -> PyResult<Vec<(&'static str, Table)>> {
        let kinds = self.files().table_kinds().map_err(exception)?;
        Ok(kinds.into_iter().map(|kind| (kind.name(), Table::new(OneTable(self.clone(), kind)))).collect())
    }

    /// The symmetry classes hardest first, and the heat map. A report of wins has neither.
    fn ranking(&self, py: Python, runner: &Runner) -> PyResult<Option<(Table, String)>> {
        let Some(totals) = self.totals() else { return Ok(None) };
        let heat_map = self.files().files([FileKind::HeatMap]);
        let written = runner.run(py, |resources| heat_map.resources(resources).write_to_memory())?;
        let svg = String::from_utf8_lossy(&written.files[0].1).into_owned();
        Ok(Some((Table::new(HardestFirst(totals.clone())), svg)))
    }

    fn write(
        &self,
        py: Python,
        runner: &Runner,
        folder: PathBuf,
        kinds: Option<Vec<String>>,
        decimal_comma: bool,
    ) -> PyResult<Vec<String>> {
        let mut files = self.files().decimal_comma(decimal_comma);
        if let Some(words) = kinds {
            let kinds: pegcount::Result<Vec<_>> = words.iter().map(|word| FileKind::parse(word)).collect();
            let kinds = kinds.map_err(blame("files"))?.concat();
            if decimal_comma && !kinds.contains(&FileKind::Csv) {
                return Err(PyValueError::new_err("`decimal_comma` changes only CSV; add csv to `files`"));
            }
            files = files.files(kinds);
        }
        let written = runner.run(py, |resources| files.resources(resources).write(folder))?;
        for (old, new) in &written.moved_aside {
            let (old, new) = (old.display(), new.display());
            warn(py, &format!("kept the old {old} as {new}, since it may hold your own work"))?;
        }
        for (names, fate) in [
            (&written.removed_files, "removed these files of an earlier report on another question"),
            (&written.stale_files, "these files in the folder are not from this report"),
        ] {
            if !names.is_empty() {
                warn(py, &format!("{fate}: {}", names.join(", ")))?;
            }
        }
        if let Some(refusal) = &written.workbook_left_out {
            warn(py, &format!("left out report.xlsx: {}", worded(refusal)))?;
        }
        Ok(written.files)
    }
}

impl Report {
    pub fn totals(&self) -> Option<&Totals> {
        match &*self.results {
            Results::Census(census) => Some(census.totals()),
            Results::Totals(totals) => Some(totals),
            _ => None,
        }
    }

    fn files(&self) -> pegcount::report::Report<'_> {
        let files = pegcount::report::Report::of_results(&self.results).dead_ends(self.dead_end_limit);
        if self.tables.is_empty() { files } else { files.tables(self.tables.clone()) }
    }
}

/// Warns if memory allowed single precision only, which the last of the remarks then says.
pub fn warn_of_precision(py: Python, totals: &Totals) -> PyResult<()> {
    if totals.memory_for_all_digits().is_none() {
        return Ok(());
    }
    let labels = totals.board().labels(Labelling::default()).map_err(exception)?;
    pegcount::report::Report::of_totals(totals).remarks(&labels).last().map_or(Ok(()), |text| warn(py, text))
}

struct OneTable(Report, TableKind);

impl Source for OneTable {
    fn table(&self) -> PyResult<pegcount::Table<'_>> {
        self.0.files().table(self.1).map_err(exception)
    }
}

struct HardestFirst(Totals);

impl Source for HardestFirst {
    fn table(&self) -> PyResult<pegcount::Table<'_>> {
        Ok(pegcount::report::Report::of_totals(&self.0).classes_table(&self.0.hardest_first()))
    }
}
