//! The depth-first search, and its transposition table.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::board::{Board, Jump, Permutation, Position, Symmetries, Target};
use crate::engine::common::figures::{Outcomes, Score};
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;
use crate::resources::hash::{Map, make_room, shard_of};

const SHARD_BITS: u32 = 8;
/// For this many jumps from an origin, the children of a position are searched in parallel.
const FORK_DEPTH: usize = 4;

/// Aligned so that two locks never share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Shard(Mutex<Map<Position, Outcomes>>);

/// Each position's outcomes, stored once, under its canonical form: the least of its images.
pub struct Memo<'a> {
    board: &'a Board,
    target: Target,
    symmetries: Symmetries,
    shards: Vec<Shard>,
    /// Tells the other threads to stop when one has run out of memory.
    is_full: AtomicBool,
    /// If there is one, only the jumps that it maps onto themselves are played.
    keeping: Option<&'a Permutation>,
    context: &'a Context<'a>,
}

impl<'a> Memo<'a> {
    /// Positions are folded by `symmetries`, each of which must map the target to itself.
    pub fn new(board: &'a Board, target: Target, symmetries: Symmetries, context: &'a Context<'a>) -> Self {
        let shards = (0..1 << SHARD_BITS).map(|_| Shard::default()).collect();
        Self { board, target, symmetries, shards, is_full: AtomicBool::new(false), keeping: None, context }
    }

    /// Counts only the games whose every jump is its own image. Their chances mean nothing.
    pub fn only_jumps_kept_by(mut self, symmetry: &'a Permutation) -> Self {
        self.keeping = Some(symmetry);
        self
    }

    pub fn search(&self, origins: &[Position]) -> Result<Vec<Outcomes>> {
        parallel::try_map(origins, |&origin| self.outcomes(origin, FORK_DEPTH))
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

    /// Searches a position that is not in the table, and stores its outcomes. Two threads may do so for one position
    /// at once. That is harmless: they add in the same order, and get the same bits.
    fn settle(&self, position: Position, forks: usize) -> Result<Outcomes> {
        self.context.check_cancelled()?;
        let mut jumps = self.board.legal_jumps(position).peekable();
        let is_final = jumps.peek().is_none();
        let is_played = |&jump: &Jump| self.keeping.is_none_or(|symmetry| symmetry.jump(jump) == jump);
        let next = jumps.filter(is_played).map(|jump| position.flipped(jump));
        let outcomes = if is_final || self.target.stop() == Some(position) {
            Outcomes::at_end(position, self.target)
        } else if forks > 0 {
            Outcomes::before(
                parallel::try_map(next, |next| self.outcomes(next, forks - 1))?.into_iter().map(Ok),
            )?
        } else {
            Outcomes::before(next.map(|next| self.outcomes(next, 0)))?
        };
        let mut shard = self.shard(position);
        if self.is_full.load(Relaxed) || make_room(&mut shard, &self.context.budget).is_err() {
            self.is_full.store(true, Relaxed);
            return Err(self.context.budget.exhausted());
        }
        shard.insert(position, outcomes);
        if shard.len().is_multiple_of(1024) {
            self.context.advance(1024)?;
        }
        Ok(outcomes)
    }

    #[inline]
    fn shard(&self, position: Position) -> MutexGuard<'_, Map<Position, Outcomes>> {
        self.shards[shard_of(position.0, SHARD_BITS)].lock()
    }

    /// A position's score, which is a look-up once it has been searched.
    pub fn score(&self, position: Position) -> Result<Score> {
        Ok(self.outcomes(position, 0)?.score)
    }

    /// The canonical form of each position in the table.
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
        self.context
            .budget
            .give_back(self.shards.iter().map(|shard| shard.lock().allocation_size() as u64).sum());
    }
}
