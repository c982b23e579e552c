//! `report` and `hardest`. A counted report has tables, a heat map and files.

use std::path::PathBuf;
use std::sync::Arc;

use pegcount::report::{FileKind, Measure, Scope, TableKind};
use pegcount::setup::ReportOptions;
use pegcount::{Engine, Job, Results, Setting, Totals};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{blame, exception, keyword, warn};
use crate::question::{Question, named};
use crate::runner::Runner;
use crate::table::{Source, Table};

/// The keywords of `report` that say what to count, and how.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Choices {
    totals: bool,
    wins: bool,
    tables: Vec<String>,
    dead_ends: Option<usize>,
    engine: String,
    seed: u64,
    work: Option<PathBuf>,
}

#[pyfunction]
pub fn report(py: Python, question: &Question, choices: Choices) -> PyResult<Report> {
    let Choices { totals, wins, tables, dead_ends, engine, seed, work } = choices;
    let scope = if totals {
        Scope::Totals
    } else if wins {
        Scope::Wins
    } else {
        Scope::Census
    };
    let engines =
        [("auto", Engine::Auto), ("dfs", Engine::Dfs), ("sweep", Engine::Sweep), ("meet", Engine::Meet)];
    let tables: pegcount::Result<Vec<_>> = tables.iter().map(|word| TableKind::parse(word)).collect();
    let tables = tables.map_err(blame(Setting::Tables))?.concat();
    let options = ReportOptions { tables, dead_ends, ..ReportOptions::new(scope) };
    check(&options)?;
    let job = question.about_starts()?.report(scope).details(options.details(&question.board)).seed(seed);
    let job = work.iter().fold(job, Job::work).engine(named(Setting::Engine, &engine, &engines)?);
    let results = question.runner.run(py, |resources| job.resources(resources).run())?;
    let report = Report { results: Arc::new(results), options };
    report.totals().map_or(Ok(()), |totals| warn_of_precision(py, totals))?;
    Ok(report)
}

#[pyfunction]
pub fn hardest(
    py: Python,
    question: &Question,
    by: Option<&str>,
    perfect_from: Option<usize>,
    player: Option<&str>,
    work: Option<PathBuf>,
) -> PyResult<Table> {
    let measures = [("chance", Measure::Chance), ("share", Measure::Share), ("wins", Measure::Wins)];
    let measure = match (by, perfect_from, player) {
        (Some(name), ..) => named(Setting::By, name, &measures)?,
        (_, Some(pegs), _) => Measure::PerfectFrom(pegs),
        (.., Some(name)) => Measure::Player(name.parse().map_err(blame(Setting::Player))?),
        _ => Measure::default(),
    };
    let job = work.iter().fold(question.about_starts()?.ranking(), Job::work).by(measure);
    let ranking = question.runner.run(py, |resources| job.resources(resources).run())?;
    warn_of_precision(py, ranking.totals())?;
    Ok(Table::new(ranking.table()))
}

#[derive(Clone)]
#[pyclass(frozen, module = "pegcount._native")]
pub struct Report {
    results: Arc<Results>,
    /// Those of the count. `write` adds the choice of files.
    options: ReportOptions,
}

#[pymethods]
impl Report {
    fn tables(&self) -> PyResult<Vec<(&'static str, Table)>> {
        let kinds = self.files().table_kinds().map_err(exception)?;
        kinds
            .into_iter()
            .map(|kind| Ok((kind.name(), Table::borrowing(OneTable(self.clone(), kind))?)))
            .collect()
    }

    /// The symmetry classes hardest first, and the heat map. A report of wins has neither.
    fn ranking(&self, py: Python, runner: Runner) -> PyResult<Option<(Table, String)>> {
        let Some(totals) = self.totals() else { return Ok(None) };
        let heat_map = self.files().files([FileKind::HeatMap]);
        let written = runner.run(py, |resources| heat_map.resources(resources).write_to_memory())?;
        let svg = String::from_utf8_lossy(&written.files[0].1).into_owned();
        Ok(Some((Table::borrowing(HardestFirst(totals.clone()))?, svg)))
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
        check(&choice)?;
        let options = ReportOptions { files: choice.files, decimal_comma, ..self.options.clone() };
        let report = options.apply(pegcount::report::Report::of_results(&self.results));
        let written = runner.run(py, |resources| report.resources(resources).write(folder))?;
        written.warnings(keyword).iter().try_for_each(|text| warn(py, text))?;
        Ok(written.files)
    }
}

impl Report {
    fn totals(&self) -> Option<&Totals> {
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

/// Within `report`, `totals` and `wins` are plain keywords.
fn check(options: &ReportOptions) -> PyResult<()> {
    let keyword = |setting: Setting| format!("`{}`", setting.keyword());
    options.check().map_err(|error| PyValueError::new_err(error.worded(keyword)))
}

/// Warns if memory allowed chances of few digits only.
fn warn_of_precision(py: Python, totals: &Totals) -> PyResult<()> {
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
