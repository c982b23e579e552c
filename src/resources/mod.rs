//! What a job may use, and how it says how far it has come.

pub(crate) mod hash;
#[cfg(target_os = "linux")]
mod linux;
pub(crate) mod memory;
mod system;

use std::fmt;
use std::time::Duration;

use self::memory::Budget;
use crate::message::Message;

/// Hears how a long job is going. The library itself prints nothing.
pub trait Progress: Sync {
    /// A task begins, of so many equally long steps if that is known.
    fn begin(&self, _task: &str, _steps: Option<u64>) {}

    /// So many more steps are done. Any thread may call this.
    fn advance(&self, _steps: u64) {}

    /// Something that the user should know, though the job goes on.
    fn warn(&self, _message: &str) {}

    /// As [`warn`](Self::warn), for a program that has its own names for the settings.
    #[doc(hidden)]
    fn warn_of(&self, message: &Message) {
        self.warn(&message.plain());
    }

    /// The job expects to take over a minute. With `work_would_help`, it is saving nothing, and a work folder
    /// would let a stopped run go on.
    fn forecast(&self, _time: Duration, _work_would_help: bool) {}
}

struct Silent;

impl Progress for Silent {}

/// A job's memory budget and the listener to its progress.
///
/// Jobs run on rayon's current thread pool, so that is where to set the number of threads.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Resources<'a> {
    memory: Option<u64>,
    pub(crate) progress: &'a dyn Progress,
}

impl Default for Resources<'_> {
    fn default() -> Self {
        Self { memory: None, progress: &Silent }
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

    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.memory)
    }
}

impl fmt::Debug for Resources<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources").field("memory", &self.memory).finish_non_exhaustive()
    }
}
