//! `pegcount._native`: the library's jobs and tables for Python. The package around it has the public interface.

mod arrow;
mod board;
mod cell;
mod errors;
mod lists;
mod position;
mod question;
mod report;
mod runner;
mod table;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        board::Board,
        errors::printable,
        lists::{Puzzles, puzzles, winnable},
        position::{count, count_depths, count_each, solve, solve_each},
        question::Question,
        report::{Report, hardest, report},
        table::Table,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The bytes of a size such as "12GB", if it is one.
    #[pyfunction]
    fn bytes_of(size: &str) -> Option<u64> {
        size.trim().parse().ok().map(|bytesize::ByteSize(bytes)| bytes)
    }

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| pegcount::cli::run(arguments))
    }
}
