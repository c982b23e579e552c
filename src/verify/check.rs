//! One check, and how it ended.

use crate::error::{ErrorKind, Result};
use crate::message::{Message, Setting};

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

impl Status {
    /// The word for it: `passed`, `failed` or `skipped`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
        }
    }
}

/// A comparison of figures that must be equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// What is compared.
    pub name: String,
    /// How it ended.
    pub status: Status,
    /// Who published the figure, if it is a published one.
    pub source: Option<String>,
    detail: Message,
}

/// Why a count has no result, and what that makes of the checks that need it.
#[derive(Clone, Debug)]
pub(super) struct Gap(Status, Message);

impl Gap {
    pub fn skipped(reason: impl Into<Message>) -> Self {
        Self(Status::Skipped, reason.into())
    }
}

pub(super) type OrGap<T> = Result<T, Gap>;

/// A job past a limit skips its checks, and one whose own passes disagree fails them. Any other error stops all.
pub(super) fn or_gap<T>(result: Result<T>) -> Result<OrGap<T>> {
    let Err(error) = result else { return result.map(Ok) };
    match error.kind() {
        ErrorKind::Memory | ErrorKind::Overflow | ErrorKind::Undecided => {
            Ok(Err(Gap::skipped(error.message())))
        }
        ErrorKind::Mismatch => Ok(Err(Gap(Status::Failed, error.message()))),
        _ => Err(error),
    }
}

impl Check {
    /// The inner result says what was found to agree, or what differed.
    pub(super) fn new(name: &str, outcome: OrGap<Result<String, String>>) -> Self {
        let (status, detail) = match outcome {
            Ok(Ok(found)) => (Status::Passed, found.into()),
            Ok(Err(difference)) => (Status::Failed, difference.into()),
            Err(Gap(status, reason)) => (status, reason),
        };
        Self { name: name.to_owned(), status, detail, source: None }
    }

    /// What was found, what differed, or why it was skipped. `name` gives the word for each setting that would help,
    /// as in [`Error::worded`](crate::Error::worded).
    pub fn detail(&self, name: impl Fn(Setting) -> String) -> String {
        self.detail.worded(name)
    }
}
