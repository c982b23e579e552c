//! One check, and how it ended.

use crate::error::{ErrorKind, Result};

/// How a [`Check`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The figures agree.
    Passed,
    /// They do not.
    Failed,
    /// A figure could not be had within the limits of memory or time.
    Skipped,
}

/// A comparison of figures that must be equal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// What is compared.
    pub name: String,
    /// How it ended.
    pub status: Status,
    /// What was found, what differed, or why it was skipped.
    pub detail: String,
    /// Who published the figure, if it is a published one.
    pub source: Option<String>,
}

/// A result, or why there is none.
pub(super) type Counted<T> = Result<T, String>;

/// Tells a job past a limit, which skips checks, from a fault, which stops them all.
pub(super) fn counted<T>(result: Result<T>) -> Result<Counted<T>> {
    match result {
        Err(error)
            if matches!(error.kind(), ErrorKind::Memory | ErrorKind::Overflow | ErrorKind::Undecided) =>
        {
            Ok(Err(error.to_string()))
        }
        result => result.map(Ok),
    }
}

impl Check {
    /// The inner result says what was found to agree, or what differed.
    pub(super) fn new(name: &str, outcome: Counted<Result<String, String>>) -> Self {
        let (status, detail) = match outcome {
            Ok(Ok(found)) => (Status::Passed, found),
            Ok(Err(difference)) => (Status::Failed, difference),
            Err(reason) => (Status::Skipped, reason),
        };
        Self { name: name.to_owned(), status, detail, source: None }
    }
}
