//! The memory budget: what is free, and what a job has taken of it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytesize::ByteSize;

use super::system::{free_memory, release_freed_memory};
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};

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
        Self::within(free_memory(), asked)
    }

    fn within(free: u64, asked: Option<u64>) -> Self {
        let (limit, asked) = match asked {
            Some(bytes) if bytes <= free => (bytes, true),
            Some(_) => (free, false),
            // The rest is for what is not counted, and for other programs.
            None => (free / 10 * 9, false),
        };
        Self { limit, free, asked, taken: AtomicU64::new(0) }
    }

    /// A separate budget of this many bytes.
    pub fn separate(&self, limit: u64) -> Self {
        Self { limit, taken: AtomicU64::new(0), ..*self }
    }

    /// What the system had free when the run began, whatever the limit.
    pub fn free(&self) -> u64 {
        self.free
    }

    pub fn taken(&self) -> u64 {
        self.taken.load(Relaxed)
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.taken.load(Relaxed))
    }

    /// Refuses a job, before it begins, if its known need is too large.
    pub fn admit(&self, job: &str, need: u64) -> Result<()> {
        // The stated need must cover what the job holds already.
        let whole_need = need.saturating_add(self.taken.load(Relaxed));
        if need <= self.left() { Ok(()) } else { Err(self.refusal(job, whole_need)) }
    }

    /// Refuses a job that needs `need` bytes in all.
    pub fn refusal(&self, job: &str, need: u64) -> Error {
        let refusal = |fault: String| Error::memory(Some(need), self.limit, fault);
        let needs = format!("{job} needs about {} of memory", enough(need));
        if need == u64::MAX {
            refusal(format!("{job} needs more memory than any machine has")).advise("use a smaller board")
        } else if need <= self.free {
            refusal(format!("{needs} and the budget is {}", size(self.limit))).advise(raise_budget())
        } else {
            refusal(format!("{needs} and {} is free", size(self.free))).advise(LARGER_MACHINE)
        }
    }

    /// The error of a job that does not fit, given its estimated `need`. An estimate within the budget was wrong, and
    /// is not stated.
    pub fn shortage(&self, job: &str, need: u64) -> Error {
        self.admit(job, need).err().unwrap_or_else(|| self.stop(job))
    }

    /// Takes bytes that are about to be allocated, or stops the job.
    pub fn take(&self, bytes: u64) -> Result<()> {
        // Released memory is slow to use again, so it is released only for a block that matters to the budget.
        const LARGE_BLOCK: u64 = 4_000_000;
        if bytes > LARGE_BLOCK.max(self.limit / 64) {
            release_freed_memory();
        }
        let within = |taken: u64| taken.checked_add(bytes).filter(|&total| total <= self.limit);
        self.taken.fetch_update(Relaxed, Relaxed, within).map(drop).map_err(|_| self.exhausted())
    }

    /// Takes bytes until the result is dropped.
    pub fn hold(&self, bytes: u64) -> Result<Held<'_>> {
        self.take(bytes).map(|()| Held { budget: self, bytes })
    }

    /// The error of a job that found out its need only as it ran.
    pub fn exhausted(&self) -> Error {
        self.stop("the job")
    }

    /// As [`exhausted`](Self::exhausted), for a job with a name.
    pub fn stop(&self, job: &str) -> Error {
        let (limit, stop) = (size(self.limit), |fault: String| Error::memory(None, self.limit, fault));
        if self.asked {
            stop(format!("{job} stopped at the memory budget of {limit}")).advise(raise_budget())
        } else {
            stop(format!("{job} stopped at the {limit} of memory that is free")).advise(LARGER_MACHINE)
        }
    }

    pub fn give_back(&self, bytes: u64) {
        let _ = self.taken.fetch_update(Relaxed, Relaxed, |taken| Some(taken.saturating_sub(bytes)));
    }
}

fn raise_budget() -> Message {
    message!["raise ", Setting::Memory]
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
    fn a_refusal_carries_its_facts_and_names_no_flag() {
        let refusal = Budget::within(10_000, Some(1000)).admit("this", 2000).unwrap_err();
        assert_eq!((refusal.memory_needed(), refusal.memory_budget()), (Some(2000), Some(1000)));
        let text = "this needs about 2.1 kB of memory and the budget is 1.0 kB; raise the memory budget";
        assert_eq!(refusal.to_string(), text);
    }

    #[test]
    fn the_stated_need_is_enough_when_it_is_typed_back() {
        let needs = std::iter::successors(Some(1_u64), |need| Some(need + need / 300 + 1));
        for need in needs.take_while(|&need| need < 1 << 50) {
            let admit = |limit: u64| {
                let budget = Budget::within(u64::MAX, Some(limit));
                budget.take(need / 2).and_then(|()| budget.admit("this", need))
            };
            let refusal = admit(need / 2).unwrap_err().to_string();
            let stated = refusal.split("about ").nth(1).unwrap().split(" of").next().unwrap();
            assert_eq!(admit(stated.parse::<ByteSize>().unwrap().0), Ok(()), "{refusal}");
        }
    }

    #[test]
    fn a_larger_machine_is_advised_only_where_no_budget_would_do() {
        let advice = |need| Budget::within(1000, None).admit("this", need).unwrap_err().to_string();
        assert!(advice(950).ends_with("raise the memory budget"));
        assert!(advice(1001).ends_with(LARGER_MACHINE));
    }

    #[test]
    fn a_need_past_all_measure_is_given_no_figure() {
        let refusal = Budget::new(None).admit("this", u64::MAX).unwrap_err();
        assert_eq!(refusal.to_string(), "this needs more memory than any machine has; use a smaller board");
    }

    #[test]
    fn a_budget_is_never_more_than_is_free() {
        let refusal = Budget::new(Some(u64::MAX)).admit("this", 1 << 60).unwrap_err();
        assert!(refusal.to_string().contains("is free"), "{refusal}");
    }
}
