//! How a command ends, and the exit status for each way.

use std::io::{self, Write};

use crate::ErrorKind;
use crate::Setting;
use crate::cli::output::printable;

pub type CliResult<T = Answer> = Result<T, Failure>;

/// `No` is an answer too: a puzzle has no solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
}

pub enum Failure {
    Library(crate::Error),
    /// Arguments that cannot be used, with the cause and the fix.
    Usage(String),
    /// Standard output or the terminal failed.
    Output(io::Error),
    /// Something else in the system failed, with the cause and the fix.
    System(String),
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self::Library(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Reports a failure on standard error, and gives the exit status. `flag` names the settings in the library's messages.
pub fn status(outcome: CliResult, flag: fn(Setting) -> String) -> u8 {
    let (status, message) = match outcome {
        Ok(Answer::Yes) => return 0,
        Ok(Answer::No) => return 1,
        Err(Failure::Output(error)) => (3, format!("cannot print the answer: {error}; send it elsewhere")),
        Err(Failure::System(message)) => (3, message),
        Err(Failure::Usage(message)) => (2, message),
        Err(Failure::Library(error)) => match error.kind() {
            ErrorKind::System | ErrorKind::Mismatch => (3, error.worded(flag)),
            _ => (2, error.worded(flag)),
        },
    };
    let _ = writeln!(io::stderr(), "error: {}", printable(&message));
    status
}
