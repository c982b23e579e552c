//! A table, whose rows are made a batch at a time whenever Python asks for them.

use std::ops::Range;

use pegcount::report::Column;
use pegcount::{Cell, Progress};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rayon::prelude::*;

use crate::arrow::{Array, Buffers};
use crate::cell::value;
use crate::runner::Runner;

/// Arrow's readers are slow on small batches, and threads share few large ones badly.
const BLOCKS_IN_A_BATCH: usize = 32;

/// The name, the kind and the meaning of each column.
type Columns = Vec<(String, String, String)>;
type Rows<'a> = Box<dyn Iterator<Item = Vec<Cell>> + 'a>;

/// Owns the figures that a table of the library borrows.
pub trait Source: Send + Sync + 'static {
    fn table(&self) -> PyResult<pegcount::Table<'_>>;
}

#[pyclass(frozen, module = "pegcount._native")]
pub struct Table {
    #[pyo3(get)]
    columns: Columns,
    #[pyo3(get)]
    batch_count: usize,
    contents: Contents,
}

enum Contents {
    Owned(pegcount::Table<'static>),
    Borrowing(Box<dyn Source>),
    /// The columns of each batch.
    Unpickled(Vec<Vec<Array>>),
}

impl Table {
    pub fn new(table: pegcount::Table<'static>) -> Self {
        let (columns, batch_count) = shape(&table);
        Self { columns, batch_count, contents: Contents::Owned(table) }
    }

    pub fn borrowing(source: impl Source) -> PyResult<Self> {
        let (columns, batch_count) = shape(&source.table()?);
        Ok(Self { columns, batch_count, contents: Contents::Borrowing(Box::new(source)) })
    }
}

#[pymethods]
impl Table {
    /// The table that gave these columns and these exact batches.
    #[new]
    fn unpickle(py: Python, columns: Columns, batches: Vec<Vec<Buffers>>) -> PyResult<Self> {
        let arrays = |batch: Vec<Buffers>| {
            columns
                .iter()
                .zip(batch)
                .map(|((_, kind, _), buffers)| Array::from_buffers(py, kind, buffers))
                .collect()
        };
        let batches: Vec<_> = batches.into_iter().map(arrays).collect::<PyResult<_>>()?;
        Ok(Self { columns, batch_count: batches.len(), contents: Contents::Unpickled(batches) })
    }

    /// The first rows of a batch, or all of them.
    fn rows<'py>(
        &self,
        py: Python<'py>,
        batch: usize,
        limit: Option<usize>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let names: Vec<_> = self.columns.iter().map(|(name, ..)| PyString::intern(py, name)).collect();
        let dictionary = |row: Vec<Cell>| {
            py.check_signals()?;
            let dictionary = PyDict::new(py);
            for (name, cell) in names.iter().zip(row) {
                dictionary.set_item(name, value(py, cell)?)?;
            }
            Ok(dictionary)
        };
        self.read_batch(batch, |rows| rows.take(limit.unwrap_or(usize::MAX)).map(dictionary).collect())
    }

    fn row_count(&self, py: Python, runner: Runner) -> PyResult<usize> {
        Ok(self.map_batches(py, &runner, 0..self.batch_count, |rows| Ok(rows.count()))?.iter().sum())
    }

    /// The Arrow buffers of each column, for each batch from `first` up to `end`.
    fn batches(
        &self,
        py: Python,
        runner: Runner,
        first: usize,
        end: usize,
        is_exact: bool,
    ) -> PyResult<Vec<Vec<Buffers>>> {
        self.map_batches(py, &runner, first..end.min(self.batch_count), |rows| {
            let arrays = self.columns.iter().map(|(_, kind, _)| Array::new(kind, is_exact));
            let mut arrays: Vec<Array> = arrays.collect::<PyResult<_>>()?;
            for row in rows {
                arrays.iter_mut().zip(&row).try_for_each(|(array, cell)| array.push(cell))?;
            }
            Python::attach(|py| arrays.iter().map(|array| array.buffers(py)).collect())
        })
    }
}

impl Table {
    fn read_batch<T>(&self, batch: usize, read: impl FnOnce(Rows) -> PyResult<T>) -> PyResult<T> {
        match &self.contents {
            Contents::Owned(table) => read(rows_of(table, batch)),
            Contents::Borrowing(source) => read(rows_of(&source.table()?, batch)),
            Contents::Unpickled(batches) => {
                let arrays = &batches[batch];
                let row = |index| arrays.iter().map(|array| array.cell(index)).collect();
                read(Box::new((0..arrays.first().map_or(0, Array::len)).map(row)))
            }
        }
    }

    /// Reads batches in parallel.
    fn map_batches<T: Send>(
        &self,
        py: Python,
        runner: &Runner,
        batches: Range<usize>,
        read: impl Fn(Rows) -> PyResult<T> + Sync,
    ) -> PyResult<Vec<T>> {
        runner.watch(py, |status| {
            status.begin("Making the table", Some(batches.len() as u64));
            let read_one = |batch| {
                if status.is_cancelled() {
                    return Err(PyKeyboardInterrupt::new_err(()));
                }
                self.read_batch(batch, &read).inspect(|_| status.advance(1))
            };
            batches.into_par_iter().with_max_len(1).map(read_one).collect()
        })
    }
}

/// The columns, and the number of batches.
fn shape(table: &pegcount::Table) -> (Columns, usize) {
    let describe = |it: &Column| (it.name.to_owned(), format!("{:?}", it.kind), it.meaning.to_owned());
    let columns = table.schema().expect("only overviews have no schema").iter().map(describe).collect();
    (columns, table.block_count().div_ceil(BLOCKS_IN_A_BATCH))
}

fn rows_of<'a>(table: &'a pegcount::Table, batch: usize) -> Rows<'a> {
    Box::new((batch * BLOCKS_IN_A_BATCH..).take(BLOCKS_IN_A_BATCH).flat_map(|block| table.block(block)))
}
