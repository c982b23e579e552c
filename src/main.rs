//! The `pegcount` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    pegcount::cli::run(std::env::args_os()).into()
}
