//! Tasks: the pieces of a count that can be saved, skipped and shared out.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::board::{Goal, Holes};
use crate::engine::common::costs::Cost;
use crate::engine::sweep::{BackwardSweep, Store};
use crate::error::{Error, Result};
use crate::resources::Context;

/// What a task found for each of its starts: integers, and doubles as their bits.
pub(crate) type Rows = Vec<Vec<u128>>;

/// One row on its way to be saved. A survey's row is too long to be held beside the survey.
pub(crate) type Numbers<'a> = Box<dyn Iterator<Item = u128> + 'a>;

/// Identifies a task among those of one board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TaskId {
    pub goal: Goal,
    pub starts: Holes,
    pub name: String,
}

/// A place where finished tasks outlive the run.
pub(crate) trait Checkpoints: Sync {
    /// The bytes that a task's saved result takes, if there is one.
    fn size(&self, id: &TaskId) -> Option<u64>;
    /// Reads a task's rows and hands them to `is_valid`. If they cannot be read or are not valid, the error names the
    /// file and its fault.
    fn load(&self, id: &TaskId, is_valid: &mut dyn FnMut(Rows) -> bool) -> Result<()>;
    fn save(&self, id: &TaskId, rows: Vec<Numbers>) -> Result<()>;
}

/// Work that a method expects to do. Running it leaves its result in the ledger.
pub(super) struct Task<'a> {
    pub is_done: bool,
    pub cost: Cost,
    pub run: Work<'a, ()>,
}

pub(super) type Work<'a, T> = Box<dyn Fn(&mut Workspace<'a>) -> Result<T> + 'a>;

/// Memory that one task hands to the next, since asking the system for it anew is slow.
#[derive(Default)]
pub(super) struct Workspace<'a> {
    store: Option<Store<'a>>,
    /// The index tables of the last backward pass, with an id of its start group. That group's next pass reuses them.
    pub backward: Option<(TaskId, BackwardSweep<'a>)>,
}

impl<'a> Workspace<'a> {
    pub fn store(&mut self, context: &'a Context<'a>) -> Result<&mut Store<'a>> {
        let store = self.store.take().map_or_else(|| Store::new(context), Ok)?;
        Ok(self.store.insert(store))
    }
}

/// The one place that skips a task which is done, and saves one that has just been counted.
pub(crate) struct Ledger<'a> {
    checkpoints: Option<&'a dyn Checkpoints>,
    /// The results of this run's backward passes and pairs, so that a fallback method does not count them again.
    known: Mutex<HashMap<TaskId, Rows>>,
    context: &'a Context<'a>,
}

impl<'a> Ledger<'a> {
    pub fn new(checkpoints: Option<&'a dyn Checkpoints>, context: &'a Context<'a>) -> Self {
        Self { checkpoints, known: Mutex::default(), context }
    }

    pub fn saves(&self) -> bool {
        self.checkpoints.is_some()
    }

    pub(super) fn is_done(&self, id: &TaskId) -> bool {
        self.known().contains_key(id) || self.saved_size(id).is_some()
    }

    pub(super) fn saved_size(&self, id: &TaskId) -> Option<u64> {
        self.checkpoints?.size(id)
    }

    /// A task's result: the saved one if that can be read, and otherwise a new one, which is then saved.
    pub(super) fn result<T>(
        &self,
        id: &TaskId,
        decode: impl Fn(Rows) -> Option<T>,
        encode: impl Fn(&T) -> Vec<Numbers>,
        count: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(checkpoints) = self.checkpoints else { return count() };
        let mut saved = None;
        if checkpoints.size(id).is_some() {
            let loaded = checkpoints.load(id, &mut |rows| {
                saved = decode(rows);
                saved.is_some()
            });
            loaded.unwrap_or_else(|fault: Error| {
                self.context.progress.warn(&format!("{fault}; counting it again"))
            });
        }
        saved.map_or_else(
            || count().and_then(|result| checkpoints.save(id, encode(&result)).map(|()| result)),
            Ok,
        )
    }

    /// As [`result`](Self::result), for a few numbers in rows of these lengths.
    pub(super) fn numbers(
        &self,
        id: &TaskId,
        lengths: &[usize],
        count: impl FnOnce() -> Result<Vec<u128>>,
    ) -> Result<Vec<u128>> {
        if let Some(rows) = self.known().get(id) {
            return Ok(rows.concat());
        }
        let decode = |rows: Rows| rows.iter().map(Vec::len).eq(lengths.iter().copied()).then_some(rows);
        let in_rows = |numbers: Vec<u128>| {
            let mut numbers = numbers.into_iter();
            lengths.iter().map(|&length| numbers.by_ref().take(length).collect()).collect()
        };
        let rows = self.result(id, decode, |rows| row_numbers(rows), || count().map(in_rows))?;
        Ok(self.known().entry(id.clone()).or_insert(rows).concat())
    }

    fn known(&self) -> MutexGuard<'_, HashMap<TaskId, Rows>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn row_numbers(rows: &[Vec<u128>]) -> Vec<Numbers<'_>> {
    rows.iter().map(|row| Box::new(row.iter().copied()) as Numbers).collect()
}
