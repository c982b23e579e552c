//! `winnable` and `puzzles`, with the worksheet.

use std::path::PathBuf;
use std::sync::Arc;

use pegcount::Setting;
use pegcount::winnable::{NumberRange, Winnable};
use pyo3::prelude::*;

use crate::errors::{blame, exception, warn};
use crate::question::Question;
use crate::table::{Source, Table};

#[pyfunction]
pub fn winnable(
    py: Python,
    question: &Question,
    peg_count: Option<&str>,
    symmetric: bool,
) -> PyResult<Table> {
    let job = question.about_winnable()?.winnable().symmetric(symmetric);
    let job = range(Setting::PegCount, peg_count)?.into_iter().fold(job, |job, pegs| job.peg_count(pegs));
    Table::borrowing(question.runner.run(py, |resources| job.resources(resources).run())?)
}

/// The keywords of `puzzles` that say which to pick.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Choices {
    peg_count: Option<String>,
    grade: Option<String>,
    symmetric: bool,
    unique: bool,
    one_first_jump: bool,
    count: usize,
    seed: u64,
}

#[pyfunction]
pub fn puzzles(py: Python, question: &Question, choices: Choices) -> PyResult<Puzzles> {
    let Choices { peg_count, grade, symmetric, unique, one_first_jump, count, seed } = choices;
    let job = question.about_winnable()?.puzzles().count(count).seed(seed);
    let job = job.symmetric(symmetric).unique(unique).one_first_jump(one_first_jump);
    let job = range(Setting::PegCount, peg_count.as_deref())?
        .into_iter()
        .fold(job, |job, pegs| job.peg_count(pegs));
    let job = range(Setting::Grade, grade.as_deref())?.into_iter().fold(job, |job, grades| job.grade(grades));
    let puzzles = question.runner.run(py, |resources| job.resources(resources).run())?;
    puzzles.shortfall().map_or(Ok(()), |note| warn(py, &note))?;
    Ok(Puzzles(Arc::new(puzzles)))
}

#[derive(Clone)]
#[pyclass(frozen, module = "pegcount._native")]
pub struct Puzzles(Arc<pegcount::winnable::Puzzles>);

#[pymethods]
impl Puzzles {
    fn table(&self) -> PyResult<Table> {
        Table::borrowing(self.clone())
    }

    fn worksheet(&self) -> PyResult<String> {
        self.0.worksheet().map_err(exception)
    }

    fn write_worksheet(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.0.write_worksheet(path).map_err(exception)?.map_or(Ok(()), |note| warn(py, &note))
    }
}

impl Source for Puzzles {
    fn table(&self) -> PyResult<pegcount::Table<'_>> {
        Ok(self.0.table())
    }
}

impl Source for Winnable {
    fn table(&self) -> PyResult<pegcount::Table<'_>> {
        Ok(Winnable::table(self))
    }
}

fn range(setting: Setting, text: Option<&str>) -> PyResult<Option<NumberRange>> {
    text.map(str::parse).transpose().map_err(blame(setting))
}
