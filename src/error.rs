//! The library's one error type.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::message::{Message, Setting, message};

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what would help. Its text is one line with all three.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Facts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Facts {
    kind: ErrorKind,
    /// The files or options that the error is about, the outermost first.
    sources: Vec<Message>,
    place: Option<Place>,
    fault: Message,
    advice: Vec<Message>,
    memory_needed: Option<u64>,
    memory_budget: Option<u64>,
    is_file_error: bool,
    allows_retry: bool,
}

/// A place in a text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    /// None in a text of one line.
    line: Option<usize>,
    column: Option<usize>,
}

impl Place {
    fn words(self) -> Option<String> {
        match (self.line, self.column) {
            (Some(line), Some(column)) => Some(format!("line {line}, column {column}")),
            (Some(line), None) => Some(format!("line {line}")),
            (None, column) => column.filter(|&column| column > 1).map(|column| format!("column {column}")),
        }
    }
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
        self.0.kind
    }

    /// The line of the input that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.map(|place| place.line.unwrap_or(1))
    }

    /// The character of that line that is at fault, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place?.column
    }

    /// What went wrong, without the place or the advice.
    pub fn fault(&self) -> &Message {
        &self.0.fault
    }

    /// The ways out, the best first. Any one of them should do.
    pub fn advice(&self) -> &[Message] {
        &self.0.advice
    }

    /// Whether a file or a folder could not be read or written.
    pub fn is_file_error(&self) -> bool {
        self.0.is_file_error
    }

    /// The bytes that a refused job needs, where that is known before it runs.
    pub fn memory_needed(&self) -> Option<u64> {
        self.0.memory_needed
    }

    /// The bytes that a job had when it was refused or stopped for lack of memory.
    pub fn memory_budget(&self) -> Option<u64> {
        self.0.memory_budget
    }

    /// The text, with a front end's own names for the settings. Where `name` gives `None`, the front end lacks that
    /// setting, and any advice that needs it is left out.
    ///
    /// ```
    /// use pegcount::{Board, Census, Resources};
    ///
    /// let board = Board::triangle(6)?;
    /// let error = Census::of(&board).resources(Resources::default().memory(1000)).run().unwrap_err();
    /// assert!(error.worded(|setting| format!("--{}", setting.keyword())).contains("raise --memory"));
    /// assert!(!error.worded(|_| None).contains("raise"));
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn worded<N: Into<Option<String>>>(&self, name: impl Fn(Setting) -> N) -> String {
        let name = |setting| name(setting).into();
        self.message_for(|setting| name(setting).is_some()).worded(name)
    }

    /// Names the file, option or [`Setting`] that the error is about.
    #[must_use]
    pub fn within(mut self, source: impl Into<Message>) -> Self {
        self.0.sources.insert(0, source.into());
        self
    }

    /// The whole text: the place, the fault and all the advice.
    pub(crate) fn message(&self) -> Message {
        self.message_for(|_| true)
    }

    fn message_for(&self, has_setting: impl Fn(Setting) -> bool) -> Message {
        let Facts { sources, place, fault, advice, .. } = &*self.0;
        let places = sources.iter().cloned().chain(place.and_then(Place::words).map(Message::from));
        let told = places.rfold(fault.clone(), |rest, place| message![place, ": ", rest]);
        let usable = advice.iter().filter(|advice| advice.settings().all(&has_setting));
        let links = ["; "].into_iter().chain(std::iter::repeat("; or "));
        links.zip(usable).fold(told, |told, (link, advice)| told + link + advice.clone())
    }

    pub(crate) fn new(kind: ErrorKind, fault: impl Into<Message>) -> Self {
        Self(Box::new(Facts {
            kind,
            sources: Vec::new(),
            place: None,
            fault: fault.into(),
            advice: Vec::new(),
            memory_needed: None,
            memory_budget: None,
            is_file_error: false,
            allows_retry: kind == ErrorKind::Memory,
        }))
    }

    pub(crate) fn input(fault: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, fault)
    }

    /// Bad input on a line, counted from 1.
    pub(crate) fn at_line(line: usize, fault: impl Into<Message>) -> Self {
        Self::input(fault).placed(Some(line), None)
    }

    /// Bad input at a line and column, counted from 1.
    pub(crate) fn at(line: usize, column: usize, fault: impl Into<Message>) -> Self {
        Self::input(fault).placed(Some(line), Some(column))
    }

    /// Bad input in a text of one line. The message names the column, unless it is the first.
    pub(crate) fn at_column(column: usize, fault: impl Into<Message>) -> Self {
        Self::input(fault).placed(None, Some(column))
    }

    /// Sets the place, in the stead of any other. `line` is `None` in a text of one line.
    #[must_use]
    pub(crate) fn placed(mut self, line: Option<usize>, column: Option<usize>) -> Self {
        self.0.place = Some(Place { line, column });
        self
    }

    pub(crate) fn memory(needed: Option<u64>, budget: u64, fault: impl Into<Message>) -> Self {
        let mut error = Self::new(ErrorKind::Memory, fault);
        (error.0.memory_needed, error.0.memory_budget) = (needed, Some(budget));
        error
    }

    /// A file or a folder that cannot be read or written. The kind is `Input` if its name is to blame.
    pub(crate) fn file(kind: ErrorKind, fault: impl Into<Message>) -> Self {
        let mut error = Self::new(kind, fault);
        error.0.is_file_error = true;
        error
    }

    pub(crate) fn cannot_write(path: &Path, cause: &io::Error) -> Self {
        let fix = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space or write elsewhere",
            _ => "choose a place that you can write to",
        };
        Self::file(ErrorKind::System, format!("cannot write {}: {}", path.display(), reason(cause)))
            .advise(fix)
    }

    /// Adds a way out, as an order with no "or" in front.
    #[must_use]
    pub(crate) fn advise(mut self, advice: impl Into<Message>) -> Self {
        self.0.advice.push(advice.into());
        self
    }

    /// Whether the planner may try another method: this one ran out of memory in work that another does differently.
    pub(crate) fn allows_retry(&self) -> bool {
        self.0.allows_retry
    }

    /// Marks an error from work that is the same under every method, such as a caller's visitor.
    #[must_use]
    pub(crate) fn without_retry(mut self) -> Self {
        self.0.allows_retry = false;
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message().plain())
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

    #[test]
    fn advice_that_a_front_end_cannot_follow_is_left_out() {
        let error = Error::input("too large").advise(message!["raise ", Setting::Memory]).advise("ask less");
        assert_eq!(error.to_string(), "too large; raise the memory budget; or ask less");
        assert_eq!(error.within(Setting::Board).worded(|_| None), "the board: too large; ask less");
    }
}
