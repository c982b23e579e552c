//! A table of the library, which is made a block at a time whenever Python asks for its rows.

use std::io::Write;

use pegcount::report::{Column, Ranking};
use pegcount::winnable::{Puzzles, Winnable};
use pegcount::{Cell, Count, Progress};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rayon::prelude::*;

use crate::arrow::Array;
use crate::runner::Runner;

/// Arrow's readers are slow on small batches, and threads share few large ones badly.
const BLOCKS_IN_A_BATCH: usize = 32;

/// The length and the buffers of each column.
type Batch = Vec<(usize, Vec<Vec<u8>>)>;

/// Owns the figures that a table borrows.
pub trait Source: Send + Sync + 'static {
    fn table(&self) -> PyResult<pegcount::Table<'_>>;
}

macro_rules! sources {
    ($($source:ty),*) => {$(
        impl Source for $source {
            fn table(&self) -> PyResult<pegcount::Table<'_>> {
                Ok(<$source>::table(self))
            }
        }
    )*};
}

sources!(Puzzles, Ranking, Winnable);

#[pyclass(frozen, module = "pegcount._native")]
pub struct Table(Box<dyn Source>);

impl Table {
    pub fn new(source: impl Source) -> Self {
        Self(Box::new(source))
    }
}

#[pymethods]
impl Table {
    /// The name, the kind and the meaning of each column.
    fn columns(&self) -> PyResult<Vec<(&'static str, String, &'static str)>> {
        let describe = |column: &Column| (column.name, format!("{:?}", column.kind), column.meaning);
        Ok(schema(&self.0.table()?).iter().map(describe).collect())
    }

    fn rows<'py>(&self, py: Python<'py>, limit: Option<usize>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let table = self.0.table()?;
        let names: Vec<_> = table.columns().iter().map(|name| PyString::intern(py, name)).collect();
        let dictionary = |row: Vec<Cell>| {
            py.check_signals()?;
            let dictionary = PyDict::new(py);
            for (name, cell) in names.iter().zip(row) {
                dictionary.set_item(name, value(py, cell)?)?;
            }
            Ok(dictionary)
        };
        table.rows().take(limit.unwrap_or(usize::MAX)).map(dictionary).collect()
    }

    fn row_count(&self, py: Python, runner: &Runner) -> PyResult<usize> {
        Ok(self.map_batches(py, runner, |_, rows| Ok(rows.count()))?.iter().sum())
    }

    fn batches(&self, py: Python, runner: &Runner, is_exact: bool) -> PyResult<Vec<Batch>> {
        self.map_batches(py, runner, |columns, rows| {
            let mut arrays: Vec<Array> =
                columns.iter().map(|column| Array::new(column.kind, is_exact)).collect();
            for row in rows {
                arrays.iter_mut().zip(&row).try_for_each(|(array, cell)| array.push(cell))?;
            }
            Ok(arrays.into_iter().map(Array::finish).collect())
        })
    }
}

impl Table {
    /// Reads the rows in parallel, a batch at a time.
    fn map_batches<T: Send>(
        &self,
        py: Python,
        runner: &Runner,
        read: impl Fn(&[Column], &mut dyn Iterator<Item = Vec<Cell>>) -> PyResult<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let table = self.0.table()?;
        let blocks: Vec<usize> = (0..table.block_count()).collect();
        runner.watch(py, |status| {
            status.begin("Making the table", Some(blocks.len() as u64));
            let batch = |blocks: &[usize]| {
                let blocks =
                    blocks.iter().take_while(|_| !status.is_cancelled()).inspect(|_| status.advance(1));
                let batch = read(schema(&table), &mut blocks.flat_map(|&block| table.block(block)));
                if status.is_cancelled() { Err(PyKeyboardInterrupt::new_err(())) } else { batch }
            };
            blocks.par_chunks(BLOCKS_IN_A_BATCH).with_max_len(1).map(batch).collect()
        })
    }
}

fn schema<'a>(table: &'a pegcount::Table) -> &'a [Column] {
    table.schema().expect("only overviews have no schema")
}

fn value(py: Python<'_>, cell: Cell) -> PyResult<Bound<'_, PyAny>> {
    match cell {
        Cell::Empty => Ok(py.None().into_bound(py)),
        Cell::Number(number) => number.into_bound_py_any(py),
        Cell::Count(count) => integer(count).into_bound_py_any(py),
        Cell::Share(share) => as_printed(share).into_bound_py_any(py),
        Cell::Flag(flag) => flag.into_bound_py_any(py),
        text => text.to_string().into_bound_py_any(py),
    }
}

pub fn integer(count: Count) -> u128 {
    count.to_u128().expect("every count fits 128 bits")
}

/// A share with the digits that its CSV file has. Later digits depend on the engine and the processor.
pub fn as_printed(share: f64) -> f64 {
    let mut text = std::io::Cursor::new([0; 32]);
    let printed =
        write!(text, "{}", Cell::Share(share)).map(|()| &text.get_ref()[..text.position() as usize]);
    printed.ok().and_then(|bytes| str::from_utf8(bytes).ok()?.parse().ok()).unwrap_or(share)
}
