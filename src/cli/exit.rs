//! How a command ends, and the exit status for each way.

use std::io::{self, Write};
use std::process::ExitCode;

use pegcount::{ErrorKind, Message};

use crate::screen::printable;

pub type Outcome<T = Answer> = Result<T, Failure>;

/// `No` is an answer too: a puzzle has no solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
}

pub enum Failure {
    Library(pegcount::Error),
    /// Arguments that cannot be used, with the cause and the fix.
    Usage(String),
    /// Standard output or the terminal failed.
    Output(io::Error),
    /// Something else in the system failed, with the cause and the fix.
    System(String),
}

impl From<pegcount::Error> for Failure {
    fn from(error: pegcount::Error) -> Self {
        Self::Library(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Reports a failure on standard error, and gives the exit status. `wording` puts flags in the library's messages.
pub fn status(outcome: Outcome, wording: fn(&Message) -> String) -> ExitCode {
    let (status, message) = match outcome {
        Ok(Answer::Yes) => return ExitCode::SUCCESS,
        Ok(Answer::No) => return ExitCode::from(1),
        Err(Failure::Output(error)) => (3, format!("cannot print the answer: {error}; send it elsewhere")),
        Err(Failure::System(message)) => (3, message),
        Err(Failure::Usage(message)) => (2, message),
        Err(Failure::Library(error)) => match error.kind() {
            ErrorKind::System | ErrorKind::Mismatch => (3, wording(error.message())),
            _ => (2, wording(error.message())),
        },
    };
    let _ = writeln!(io::stderr(), "error: {}", printable(&message));
    ExitCode::from(status)
}
