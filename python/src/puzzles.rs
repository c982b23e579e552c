//! A set of puzzles: its table, and its worksheet.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::table::{Source, Table};

#[derive(Clone)]
#[pyclass(frozen, module = "pegcount._native")]
pub struct Puzzles(pub Arc<pegcount::winnable::Puzzles>);

#[pymethods]
impl Puzzles {
    fn table(&self) -> PyResult<Table> {
        Table::new(self.clone())
    }

    fn worksheet(&self) -> PyResult<String> {
        Ok(self.0.worksheet())
    }
}

impl Source for Puzzles {
    fn table(&self) -> PyResult<pegcount::Table<'_>> {
        Ok(self.0.table())
    }
}
