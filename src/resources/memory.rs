//! The memory budget: what is free, and what a job has taken of it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytesize::ByteSize;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::{Error, Result};
use crate::message::{Setting, message};

const LARGER_MACHINE: &str = "use a larger machine or a smaller job";

/// Bytes that a job may hold at once. Threads share it.
#[derive(Debug)]
pub(crate) struct Budget {
    limit: u64,
    free: u64,
    /// Whether the limit is the user's own, rather than what is free.
    asked: bool,
    taken: AtomicU64,
}

impl Budget {
    /// A budget of the bytes asked for, but never of more than is free.
    pub fn new(asked: Option<u64>) -> Self {
        let free = free_memory();
        let (limit, asked) = match asked {
            Some(bytes) if bytes <= free => (bytes, true),
            Some(_) => (free, false),
            // The rest is for what is not counted, and for other programs.
            None => (free / 10 * 9, false),
        };
        Self { limit, free, asked, taken: AtomicU64::new(0) }
    }

    /// The same limit with nothing taken, for the next job.
    pub fn renewed(&self) -> Self {
        Self { taken: AtomicU64::new(0), ..*self }
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.taken.load(Relaxed))
    }

    /// Refuses a job, before it begins, if its known need is too large.
    pub fn admit(&self, job: &str, need: u64) -> Result<()> {
        if need <= self.left() { Ok(()) } else { Err(self.refusal(job, need)) }
    }

    pub fn refusal(&self, job: &str, need: u64) -> Error {
        let needs = format!("{job} needs about {} of memory", enough(need));
        let message = if self.asked && need <= self.free {
            message![format!("{needs} and the budget is {}; raise ", size(self.limit)), Setting::Memory]
        } else {
            let free = if self.asked { self.free } else { self.limit };
            format!("{needs} and {} is free; {LARGER_MACHINE}", size(free)).into()
        };
        Error::memory(Some(need), self.limit, message)
    }

    /// Refuses a job whose need is known only to be too large.
    pub fn outgrown(&self, job: &str) -> Error {
        let limit = size(self.limit);
        let message = if self.asked {
            message![format!("{job} needs more memory than the budget of {limit}; raise "), Setting::Memory]
        } else {
            format!("{job} needs more than the {limit} of memory that is free; {LARGER_MACHINE}").into()
        };
        Error::memory(None, self.limit, message)
    }

    /// Takes bytes that are about to be allocated, or stops the job.
    pub fn take(&self, bytes: u64) -> Result<()> {
        let within = |taken: u64| taken.checked_add(bytes).filter(|&total| total <= self.limit);
        self.taken.fetch_update(Relaxed, Relaxed, within).map(drop).map_err(|_| self.exhausted())
    }

    /// Takes bytes until the result is dropped.
    pub fn hold(&self, bytes: u64) -> Result<Held<'_>> {
        self.take(bytes).map(|()| Held { budget: self, bytes })
    }

    /// The error of a job that found out its need only as it ran.
    pub fn exhausted(&self) -> Error {
        let limit = size(self.limit);
        let message = if self.asked {
            message![format!("the job stopped at the memory budget of {limit}; raise "), Setting::Memory]
        } else {
            format!("the job stopped at the {limit} of memory that is free; {LARGER_MACHINE}").into()
        };
        Error::memory(None, self.limit, message)
    }

    pub fn give_back(&self, bytes: u64) {
        self.taken.fetch_sub(bytes, Relaxed);
    }
}

/// Bytes of a budget, which go back to it when this is dropped.
pub(crate) struct Held<'a> {
    budget: &'a Budget,
    bytes: u64,
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.budget.give_back(self.bytes);
    }
}

/// Bytes as people read them: "1.5 GB".
pub(crate) fn size(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}

/// A need as a size that is enough, though it is rounded.
pub(crate) fn enough(bytes: u64) -> String {
    size(bytes.saturating_add(bytes / 20))
}

/// The least of what the machine, the container and `ulimit` leave to this process.
fn free_memory() -> u64 {
    const WHERE_UNKNOWN: u64 = 4 << 30;
    let Ok(mut system) = System::new() else { return WHERE_UNKNOWN };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let mut free = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(WHERE_UNKNOWN);
    let Ok(pid) = sysinfo::get_current_pid() else { return free };
    let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory_only);
    let Some(process) = system.process(pid) else { return free };
    if let Some(container) = process.cgroup_limits() {
        // Its own free figure counts file cache as used, though the kernel would give that up.
        free = free.min(container.total_memory.saturating_sub(container.rss));
    }
    if let Some(limit) = address_space_limit() {
        // The allocator reserves this much for each thread when it first allocates.
        let arenas = (64 << 20) * (rayon::current_num_threads() as u64 + 1);
        let spare = limit.saturating_sub(process.virtual_memory());
        free = free.min(spare.saturating_sub(arenas).max(spare / 4));
    }
    free
}

/// The lesser of `ulimit -v` and `ulimit -d`, where the system lists them.
fn address_space_limit() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let soft_limit = |line: &str| {
        let values = line.strip_prefix("Max address space").or(line.strip_prefix("Max data size"))?;
        values.split_whitespace().next()?.parse().ok()
    };
    limits.lines().filter_map(soft_limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn a_budget_stops_at_its_limit() {
        let budget = Budget::new(Some(1000));
        assert!(budget.take(600).is_ok());
        assert_eq!(budget.take(401).unwrap_err().kind(), ErrorKind::Memory);
        budget.give_back(600);
        assert!(budget.take(1000).is_ok());
    }

    #[test]
    fn a_budget_is_never_more_than_is_free() {
        let refusal = Budget::new(Some(u64::MAX)).admit("this", 1 << 60).unwrap_err();
        assert!(refusal.to_string().contains("is free"), "{refusal}");
    }
}
