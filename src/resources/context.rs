//! What one run of a job works with: its memory account, its listener and its cancellation flag.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::memory::{Budget, Held};
use super::{Progress, Resources};
use crate::error::{Error, ErrorKind, Result};

/// A job makes one when it begins to run, and hands it to everything that it calls.
pub(crate) struct Context<'a> {
    pub budget: Budget,
    pub progress: &'a dyn Progress,
    cancel_flag: Option<&'a AtomicBool>,
    deadline: Option<Instant>,
}

impl<'a> Context<'a> {
    pub fn new(Resources { memory, progress, cancel_flag, time_limit }: Resources<'a>) -> Self {
        let deadline = time_limit.map(|limit| Instant::now() + limit);
        Self { budget: Budget::new(memory), progress, cancel_flag, deadline }
    }

    /// For small work, such as an estimate, that must not fail under a tiny budget. It may take what the budget has
    /// left, and always a few megabytes.
    pub fn with_allowance(&self) -> Self {
        const ALLOWANCE: u64 = 8_000_000;
        self.with_budget(self.budget.left().max(ALLOWANCE))
    }

    /// For a part of the job that has this many bytes to itself.
    pub fn with_budget(&self, bytes: u64) -> Self {
        Self { budget: self.budget.separate(bytes), ..*self }
    }

    /// Stops a job that was cancelled or is out of time. Every long loop must call this, or a method below that does.
    #[inline]
    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel_flag.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Error::new(ErrorKind::Cancelled, "the job was cancelled"));
        }
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(Error::new(ErrorKind::Undecided, "the count reached its time limit"));
        }
        Ok(())
    }

    /// Reports finished steps, and stops a job that was cancelled.
    pub fn advance(&self, steps: u64) -> Result<()> {
        self.progress.advance(steps);
        self.check_cancelled()
    }

    /// Takes bytes from the budget until the result is dropped, and stops a job that was cancelled.
    pub fn hold(&self, bytes: u64) -> Result<Held<'_>> {
        self.check_cancelled()?;
        self.budget.hold(bytes)
    }

    /// Warns of a job that will take over a minute, given its time on one core.
    pub fn forecast(&self, core_seconds: f64, work_would_help: bool) {
        let time = wall_time(core_seconds);
        if time > Duration::from_secs(60) {
            self.progress.forecast(time, work_would_help);
        }
    }
}

/// The time of a job that keeps every thread busy.
pub(crate) fn wall_time(core_seconds: f64) -> Duration {
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(rayon::current_num_threads());
    Duration::try_from_secs_f64(core_seconds / cores as f64).unwrap_or(Duration::MAX)
}
