//! The library's one error type.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::message::{Message, Setting, message};

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. Its text is one line that names the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    line: Option<usize>,
    column: Option<usize>,
    memory_needed: Option<u64>,
    memory_budget: Option<u64>,
}

/// The sort of an [`Error`], for programs that treat them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A board, position, file or option cannot be used as given.
    Input,
    /// The job does not fit in the memory budget.
    Memory,
    /// A count is too large to hold exactly.
    Overflow,
    /// A search ran out of time before it had an answer.
    Undecided,
    /// The caller cancelled the job: see [`Resources::cancel_flag`](crate::Resources::cancel_flag).
    Cancelled,
    /// Two computations that must agree did not.
    Mismatch,
    /// The system failed: a full disk, or no permission.
    System,
}

impl Error {
    /// The sort of error that this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the input that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The character of that line that is at fault, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// The bytes that a refused job needs, where that is known before it runs.
    pub fn memory_needed(&self) -> Option<u64> {
        self.memory_needed
    }

    /// The bytes that a job had when it was refused or stopped for lack of memory.
    pub fn memory_budget(&self) -> Option<u64> {
        self.memory_budget
    }

    /// The text, with a front end's own names for the settings that would help.
    ///
    /// ```
    /// use pegcount::{Board, Census, Resources};
    ///
    /// let board = Board::triangle(6)?;
    /// let error = Census::of(&board).resources(Resources::default().memory(1000)).run().unwrap_err();
    /// assert!(error.worded(|setting| format!("--{}", setting.keyword())).contains("raise --memory"));
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn worded(&self, name: impl Fn(Setting) -> String) -> String {
        self.message.worded(name)
    }

    pub(crate) fn message(&self) -> &Message {
        &self.message
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        let message = message.into();
        Self { kind, message, line: None, column: None, memory_needed: None, memory_budget: None }
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Bad input on a line, counted from 1.
    pub(crate) fn at_line(line: usize, message: impl Into<Message>) -> Self {
        Self { line: Some(line), ..Self::input(message).within(format!("line {line}")) }
    }

    /// Bad input at a line and column, counted from 1.
    pub(crate) fn at(line: usize, column: usize, message: impl Into<Message>) -> Self {
        let error = Self::input(message).within(format!("line {line}, column {column}"));
        Self { line: Some(line), column: Some(column), ..error }
    }

    /// Bad input in a text of one line. The message names the column, unless it is the first.
    pub(crate) fn at_column(column: usize, message: impl Into<Message>) -> Self {
        let error = Self { line: Some(1), column: Some(column), ..Self::input(message) };
        if column > 1 { error.within(format!("column {column}")) } else { error }
    }

    pub(crate) fn memory(needed: Option<u64>, budget: u64, message: impl Into<Message>) -> Self {
        Self { memory_needed: needed, memory_budget: Some(budget), ..Self::new(ErrorKind::Memory, message) }
    }

    pub(crate) fn cannot_write(path: &Path, cause: &io::Error) -> Self {
        let fix = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space or write elsewhere",
            _ => "choose a place that you can write to",
        };
        Self::new(ErrorKind::System, format!("cannot write {}: {}; {fix}", path.display(), reason(cause)))
    }

    /// Names the file or option that the error is about.
    #[must_use]
    pub(crate) fn within(self, source: impl Display) -> Self {
        Self { message: message![source, ": ", self.message], ..self }
    }

    /// Adds a way out.
    #[must_use]
    pub(crate) fn advise(self, advice: impl Into<Message>) -> Self {
        Self { message: self.message + "; " + advice, ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message.plain())
    }
}

impl std::error::Error for Error {}

/// A system error in words, without the number or the temporary path that follows them.
pub(crate) fn reason(cause: &io::Error) -> String {
    let text = cause.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}

/// A user's text for a message: quoted, short and on one line.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 40;
    let mut shown = String::new();
    for c in text.chars().take(MOST_CHARS) {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    let cut = if text.chars().nth(MOST_CHARS).is_some() { "…" } else { "" };
    format!("\"{shown}{cut}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_keeps_its_place_and_its_settings_when_it_is_added_to() {
        let error = Error::at(2, 7, "two marks").advise(message!["set ", Setting::Peg]).within("a.txt");
        assert_eq!((error.kind(), error.line(), error.column()), (ErrorKind::Input, Some(2), Some(7)));
        assert_eq!(error.to_string(), "a.txt: line 2, column 7: two marks; set the peg mark");
        assert_eq!(error.worded(|_| "PEG".to_owned()), "a.txt: line 2, column 7: two marks; set PEG");
    }
}
