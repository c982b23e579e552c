//! What a job may use, and how it says how far it has come.

mod context;
pub(crate) mod hash;
#[cfg(target_os = "linux")]
mod linux;
pub(crate) mod memory;
mod system;

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) use self::context::{Context, wall_time};

/// Hears how a long job is going. The library itself prints nothing.
pub trait Progress: Sync {
    /// A task begins, with its number of equally long steps if that is known.
    fn begin(&self, _task: &str, _steps: Option<u64>) {}

    /// More steps are done. Any thread may call this.
    fn advance(&self, _steps: u64) {}

    /// Something that the user should know, though the job goes on.
    fn warn(&self, _message: &str) {}

    /// The job expects to take over a minute. With `work_would_help`, it is saving nothing, and a work folder
    /// would let a stopped run go on.
    fn forecast(&self, _time: Duration, _work_would_help: bool) {}
}

struct Silent;

impl Progress for Silent {}

/// A job's memory budget, the listener to its progress, and the flag that cancels it.
///
/// Jobs run on rayon's current thread pool, so that is where to set the number of threads.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    memory: Option<u64>,
    pub(crate) progress: &'a dyn Progress,
    cancel_flag: Option<&'a AtomicBool>,
    /// For the counts of `verify`, which the user did not ask for one by one.
    pub(crate) time_limit: Option<Duration>,
}

impl Default for Resources<'_> {
    fn default() -> Self {
        Self { memory: None, progress: &Silent, cancel_flag: None, time_limit: None }
    }
}

impl<'a> Resources<'a> {
    /// Sets the budget in bytes. The default is most of what the machine or its container has free.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Sets the listener. The default is silence.
    #[must_use]
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Sets a flag that any thread may raise to stop the job. The job then returns an error of the kind
    /// [`Cancelled`](crate::ErrorKind::Cancelled) within a fifth of a second, and keeps the work that it has saved.
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    /// use pegcount::{Board, Census, ErrorKind, Resources};
    ///
    /// let (board, stop) = (Board::triangle(6)?, AtomicBool::new(true));
    /// let error = Census::of(&board).resources(Resources::default().cancel_flag(&stop)).run().unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Cancelled);
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    #[must_use]
    pub fn cancel_flag(self, flag: &'a AtomicBool) -> Self {
        Self { cancel_flag: Some(flag), ..self }
    }
}

impl fmt::Debug for Resources<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources").field("memory", &self.memory).finish_non_exhaustive()
    }
}
