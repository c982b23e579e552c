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

/// Why a count has no result, and what that makes of the checks that need it.
#[derive(Clone, Debug)]
pub(super) struct Gap(Status, String);

impl Gap {
    pub fn skipped(reason: impl ToString) -> Self {
        Self(Status::Skipped, reason.to_string())
    }
}

pub(super) type OrGap<T> = Result<T, Gap>;

/// A job past a limit skips its checks, and one whose own passes disagree fails them. Any other error stops all.
pub(super) fn or_gap<T>(result: Result<T>) -> Result<OrGap<T>> {
    let Err(error) = result else { return result.map(Ok) };
    match error.kind() {
        ErrorKind::Memory | ErrorKind::Overflow | ErrorKind::Undecided => Ok(Err(Gap::skipped(error))),
        ErrorKind::Mismatch => Ok(Err(Gap(Status::Failed, error.to_string()))),
        _ => Err(error),
    }
}

impl Check {
    /// The inner result says what was found to agree, or what differed.
    pub(super) fn new(name: &str, outcome: OrGap<Result<String, String>>) -> Self {
        let (status, detail) = match outcome {
            Ok(Ok(found)) => (Status::Passed, found),
            Ok(Err(difference)) => (Status::Failed, difference),
            Err(Gap(status, reason)) => (status, reason),
        };
        Self { name: name.to_owned(), status, detail, source: None }
    }
}
