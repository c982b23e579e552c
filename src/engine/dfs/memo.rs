//! The depth-first search, and its table of the positions that it has settled.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use crate::board::{Board, Position, Symmetries, Target};
use crate::engine::figures::{Outcomes, Score};
use crate::error::Result;
use crate::resources::Progress;
use crate::resources::hash::{Map, make_room, shard_of};
use crate::resources::memory::Budget;

const SHARD_BITS: u32 = 8;
/// The jumps from an origin within which the search forks.
const FORK_DEPTH: usize = 4;

/// Aligned so that two locks never share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Shard(Mutex<Map<Position, Outcomes>>);

/// Each position's outcomes, stored once under the least of its images.
pub struct Memo<'a> {
    board: &'a Board,
    target: Target,
    symmetries: Symmetries,
    shards: Vec<Shard>,
    /// Tells the other threads to stop when one has run out of memory.
    is_full: AtomicBool,
    budget: &'a Budget,
    progress: &'a dyn Progress,
}

impl<'a> Memo<'a> {
    /// The symmetries must keep the target.
    pub fn new(
        board: &'a Board,
        target: Target,
        symmetries: Symmetries,
        budget: &'a Budget,
        progress: &'a dyn Progress,
    ) -> Self {
        let shards = (0..1 << SHARD_BITS).map(|_| Shard::default()).collect();
        Self { board, target, symmetries, shards, is_full: AtomicBool::new(false), budget, progress }
    }

    pub fn search(&self, origins: &[Position]) -> Result<Vec<Outcomes>> {
        self.progress.begin("searching", None);
        origins.par_iter().map(|&origin| self.outcomes(origin, FORK_DEPTH)).collect()
    }

    #[inline]
    fn outcomes(&self, position: Position, forks: usize) -> Result<Outcomes> {
        let least = self.symmetries.fold(position);
        let known = self.shard(least).get(&least).copied();
        let outcomes = match known {
            Some(outcomes) => outcomes,
            None => self.settle(least, forks)?,
        };
        Ok(outcomes.unfolded(&self.symmetries, least, position))
    }

    /// Two threads may settle one position at once. They add in the same order, so they agree to the bit.
    fn settle(&self, position: Position, forks: usize) -> Result<Outcomes> {
        let mut next = self.board.legal_jumps(position).map(|jump| position.flipped(jump)).peekable();
        let outcomes = if next.peek().is_none() || self.target.stop() == Some(position) {
            Outcomes::at_end(position, self.target)
        } else if forks > 0 {
            let forked = next.collect::<Vec<_>>().into_par_iter().map(|next| self.outcomes(next, forks - 1));
            Outcomes::before(forked.collect::<Result<Vec<_>>>()?.into_iter().map(Ok))?
        } else {
            Outcomes::before(next.map(|next| self.outcomes(next, 0)))?
        };
        let mut shard = self.shard(position);
        if self.is_full.load(Relaxed) || make_room(&mut shard, self.budget).is_err() {
            self.is_full.store(true, Relaxed);
            return Err(self.budget.exhausted());
        }
        shard.insert(position, outcomes);
        if shard.len().is_multiple_of(1024) {
            self.progress.advance(1024);
        }
        Ok(outcomes)
    }

    #[inline]
    fn shard(&self, position: Position) -> MutexGuard<'_, Map<Position, Outcomes>> {
        self.shards[shard_of(position.0, SHARD_BITS)].lock()
    }

    /// The score of a position that has been settled.
    pub fn score(&self, position: Position) -> Result<Score> {
        Ok(self.outcomes(position, 0)?.score)
    }

    /// The least image of each position that has been settled.
    pub fn positions(&self) -> Vec<Position> {
        let keys = |shard: &Shard| shard.lock().keys().copied().collect::<Vec<_>>();
        self.shards.iter().flat_map(keys).collect()
    }
}

impl Shard {
    #[inline]
    fn lock(&self) -> MutexGuard<'_, Map<Position, Outcomes>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Memo<'_> {
    fn drop(&mut self) {
        self.budget.give_back(self.shards.iter().map(|shard| shard.lock().allocation_size() as u64).sum());
    }
}
