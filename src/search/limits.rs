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
    /// For the first pass of a search. It is small on any board, and runs even under a tiny budget, so that there is
    /// always a game to show.
    pub first_pass: Context<'a>,
    began: Instant,
    timeout: Option<Duration>,
}

impl<'a> Limits<'a> {
    pub fn new(resources: Resources<'a>, timeout: Option<Duration>) -> Self {
        Self::within(Context::new(resources), timeout)
    }

    /// The limits of one of `shares` searches that run at once. It reports no progress of its own.
    pub fn share(whole: &Context<'a>, shares: usize, timeout: Option<Duration>) -> Self {
        let mut context = whole.with_budget(whole.budget.left() / shares as u64);
        context.progress = Resources::default().progress;
        Self::within(context, timeout)
    }

    fn within(context: Context<'a>, timeout: Option<Duration>) -> Self {
        Self { first_pass: context.with_allowance(), context, began: Instant::now(), timeout }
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
