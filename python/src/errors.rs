//! The library's errors and notes, as Python's exceptions and warnings.

use pegcount::{Error, ErrorKind, Setting};
use pyo3::exceptions::{
    PyMemoryError, PyOSError, PyOverflowError, PyRuntimeError, PyTimeoutError, PyValueError,
};
use pyo3::prelude::*;

/// How Python names a setting, if it has that setting.
pub fn keyword(setting: Setting) -> Option<String> {
    match setting {
        Setting::First => None,
        Setting::Boards => Some("`Board.builtin_names()`".to_owned()),
        Setting::Totals | Setting::Wins => Some(format!("`report({}=True)`", setting.keyword())),
        _ => Some(format!("`{}`", setting.keyword())),
    }
}

pub fn exception(error: Error) -> PyErr {
    let text = printable(&error.worded(keyword));
    match error.kind() {
        ErrorKind::Input if !error.is_file_error() => PyValueError::new_err(text),
        ErrorKind::Input | ErrorKind::System => PyOSError::new_err(text),
        ErrorKind::Memory => PyMemoryError::new_err(text),
        ErrorKind::Overflow => PyOverflowError::new_err(text),
        ErrorKind::Undecided => PyTimeoutError::new_err(text),
        _ => PyRuntimeError::new_err(text),
    }
}

/// Names the keyword whose value could not be read.
pub fn blame(setting: Setting) -> impl Fn(Error) -> PyErr {
    move |error| exception(error.within(setting))
}

pub fn warn(py: Python, text: &str) -> PyResult<()> {
    py.import("pegcount._warning")?.call_method1("warn", (text,)).map(drop)
}

/// Text with its control characters spelt out, so that a board's name cannot drive the terminal.
#[pyfunction]
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}
