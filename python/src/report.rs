//! A counted report: its tables, its heat map and its files.

use std::path::PathBuf;
use std::sync::Arc;

use pegcount::report::{FileKind, TableKind};
use pegcount::setup::ReportOptions;
use pegcount::{Results, Setting, Totals};
use pyo3::prelude::*;

use crate::errors::{blame, exception, keyword, warn};
use crate::runner::Runner;
use crate::table::{Source, Table};

#[derive(Clone)]
#[pyclass(frozen, module = "pegcount._native")]
pub struct Report {
    pub results: Arc<Results>,
    /// Those of the count. `write` adds the choice of files.
    pub options: ReportOptions,
}

#[pymethods]
impl Report {
    fn tables(&self) -> PyResult<Vec<(&'static str, Table)>> {
        let kinds = self.files().table_kinds().map_err(exception)?;
        kinds.into_iter().map(|kind| Ok((kind.name(), Table::new(OneTable(self.clone(), kind))?))).collect()
    }

    /// The symmetry classes hardest first, and the heat map. A report of wins has neither.
    fn ranking(&self, py: Python, runner: Runner) -> PyResult<Option<(Table, String)>> {
        let Some(totals) = self.totals() else { return Ok(None) };
        let heat_map = self.files().files([FileKind::HeatMap]);
        let written = runner.run(py, |resources| heat_map.resources(resources).write_to_memory())?;
        let svg = String::from_utf8_lossy(&written.files[0].1).into_owned();
        Ok(Some((Table::new(HardestFirst(totals.clone()))?, svg)))
    }

    fn write(
        &self,
        py: Python,
        runner: Runner,
        folder: PathBuf,
        files: Vec<String>,
        decimal_comma: bool,
    ) -> PyResult<Vec<String>> {
        let files: pegcount::Result<Vec<_>> = files.iter().map(|word| FileKind::parse(word)).collect();
        let files = files.map_err(blame(Setting::Files))?.concat();
        // The tables were counted for Python too, so they need not show in these files.
        let choice = ReportOptions { files, decimal_comma, ..ReportOptions::new(self.options.scope) };
        choice.check().map_err(exception)?;
        let options = ReportOptions { files: choice.files, decimal_comma, ..self.options.clone() };
        let report = options.apply(pegcount::report::Report::of_results(&self.results));
        let written = runner.run(py, |resources| report.resources(resources).write(folder))?;
        written.warnings(keyword).iter().try_for_each(|text| warn(py, text))?;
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
        self.options.apply(pegcount::report::Report::of_results(&self.results))
    }
}

/// Warns if memory allowed chances of few digits only.
pub fn warn_of_precision(py: Python, totals: &Totals) -> PyResult<()> {
    pegcount::report::Report::of_totals(totals).precision_remark().map_or(Ok(()), |text| warn(py, &text))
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
