//! Sharing work among rayon's threads.
//!
//! Every use of a parallel iterator compiles its own copy of rayon's scheduler, which slows the build. Work goes
//! through the one copy here, so give it items of a microsecond or more.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::error::Result;

/// The result for each item, in order. After an error, the items that have not begun are skipped.
pub(crate) fn try_map<T: Send, R: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    let has_failed = AtomicBool::new(false);
    each(slots.len(), &|number| {
        let (item, result) = &mut *slots[number].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().filter(|_| !has_failed.load(Relaxed)).map(&work);
        if matches!(result, Some(Err(_))) {
            has_failed.store(true, Relaxed);
        }
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().unwrap_or_else(PoisonError::into_inner).1).collect()
}

/// The result for each item, in order.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let Ok(results) = try_map(items, |item| Ok::<R, std::convert::Infallible>(work(item)));
    results
}

#[inline(never)]
fn each(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

/// Sorts keys, and calls `check` often enough for it to stop a long sort.
pub(crate) fn sort(keys: &mut [u64], check: &(dyn Fn() -> Result<()> + Sync)) -> Result<()> {
    const SMALL: usize = 1 << 15;
    check()?;
    if keys.len() <= SMALL {
        keys.sort_unstable();
        return Ok(());
    }
    let (lower, _, upper) = keys.select_nth_unstable(keys.len() / 2);
    try_map([lower, upper], |half| sort(half, check)).map(drop)
}
