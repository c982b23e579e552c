//! The library's errors and notes, as Python's exceptions and warnings.

use std::ffi::CString;

use pegcount::{Error, ErrorKind, Setting};
use pyo3::exceptions::{
    PyMemoryError, PyOSError, PyOverflowError, PyRuntimeError, PyTimeoutError, PyUserWarning, PyValueError,
};
use pyo3::prelude::*;

/// An error's text, which names keywords.
pub fn worded(error: &Error) -> String {
    error.worded(|setting| match setting {
        Setting::Boards => "`Board.builtin_names()`".to_owned(),
        Setting::Totals | Setting::Wins => format!("`report({}=True)`", setting.keyword()),
        _ => format!("`{}`", setting.keyword()),
    })
}

pub fn exception(error: Error) -> PyErr {
    let text = worded(&error);
    // The library takes a wrong path for bad input, where Python expects an `OSError`.
    let is_about_a_file = text.starts_with("cannot read ") || text.starts_with("cannot write ");
    match error.kind() {
        ErrorKind::Input if !is_about_a_file => PyValueError::new_err(text),
        ErrorKind::Input | ErrorKind::System => PyOSError::new_err(text),
        ErrorKind::Memory => PyMemoryError::new_err(text),
        ErrorKind::Overflow => PyOverflowError::new_err(text),
        ErrorKind::Undecided => PyTimeoutError::new_err(text),
        _ => PyRuntimeError::new_err(text),
    }
}

/// Names the keyword whose value could not be read.
pub fn blame(keyword: &str) -> impl Fn(Error) -> PyErr {
    move |error| PyValueError::new_err(format!("`{keyword}`: {}", worded(&error)))
}

/// Warns at the line that called the package's function.
pub fn warn(py: Python, text: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(text)?, 2)
}
