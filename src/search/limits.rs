//! The time and memory that a search may take.

use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, ErrorKind, Result};
use crate::message::{Setting, message};
use crate::resources::{Context, Resources};

/// Backtracking calls [`Limits::check_clock`] once in this many steps.
pub(super) const STEPS_BETWEEN_CLOCKS: u32 = 1 << 12;

pub(super) struct Limits<'a> {
    pub context: Context<'a>,
    /// For the first pass of a search, which takes a few kilobytes and must not fail.
    pub unbudgeted: Context<'a>,
    began: Instant,
    timeout: Option<Duration>,
}

impl<'a> Limits<'a> {
    pub fn new(resources: Resources<'a>, timeout: Option<Duration>) -> Self {
        let context = Context::new(resources);
        Self { unbudgeted: context.with_allowance(), context, began: Instant::now(), timeout }
    }

    /// Extends the time limit by a pause in which no searching was done.
    pub fn excuse(&mut self, pause: Duration) {
        self.began += pause;
    }

    /// Reports progress, and stops the search if it was cancelled or its time is up.
    pub fn check_clock(&self) -> Result<()> {
        self.context.advance(1)?;
        match self.timeout {
            Some(timeout) if self.began.elapsed() >= timeout => Err(out_of_time(timeout)),
            _ => Ok(()),
        }
    }
}

pub(crate) fn out_of_time(timeout: Duration) -> Error {
    let fact = format!("the search stopped at the time limit of {} s", timeout.as_secs_f64());
    Error::new(ErrorKind::Undecided, fact).advise(message!["raise ", Setting::Timeout])
}
