//! Loading and drawing a board.

use std::path::PathBuf;

use pegcount::{Labels, Setting};
use pyo3::prelude::*;

use crate::errors::{blame, exception};
use crate::table::Table;

#[pyclass(frozen, module = "pegcount._native")]
pub struct Board(pub pegcount::Board);

#[pymethods]
impl Board {
    #[staticmethod]
    fn load(name_or_path: PathBuf) -> PyResult<Self> {
        pegcount::Board::load(name_or_path).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn from_drawing(name: &str, drawing: &str) -> PyResult<Self> {
        pegcount::Board::from_drawing(name, drawing).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn builtin_names() -> Vec<String> {
        pegcount::Board::builtin_names().collect()
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn text(&self) -> &str {
        self.0.text()
    }

    fn hole_count(&self) -> usize {
        self.0.hole_count()
    }

    fn note(&self) -> Option<String> {
        self.0.note()
    }

    fn numbered(&self) -> String {
        self.0.draw(|hole| hole.to_string()).join("\n")
    }

    fn holes(&self, labels: &str) -> PyResult<Table> {
        Ok(Table::new(self.0.hole_table(&self.labels(labels)?)))
    }
}

impl Board {
    pub fn labels(&self, labelling: &str) -> PyResult<Labels> {
        labelling.parse().and_then(|labelling| self.0.labels(labelling)).map_err(blame(Setting::Labels))
    }
}
