//! The value that Python gets for a cell of a table.

use std::io::Write;

use pegcount::{Cell, Count};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

pub fn value(py: Python<'_>, cell: Cell) -> PyResult<Bound<'_, PyAny>> {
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
