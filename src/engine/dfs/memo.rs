//! The depth-first search, and its transposition table.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::board::{Board, Jump, Position, Symmetries, Target};
use crate::engine::common::figures::{Outcomes, Score};
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;
use crate::resources::hash::{Map, make_room, shard_of};

const SHARD_BITS: u32 = 8;
/// For this many jumps from an origin, the children of a position are searched in parallel.
const FORK_DEPTH: usize = 4;

/// Gives the jumps to play in a position: some or all of the legal ones.
pub type Chooser<'a> = &'a (dyn Fn(Position) -> Vec<Jump> + Sync);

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
    chooser: Option<Chooser<'a>>,
    context: &'a Context<'a>,
}

impl<'a> Memo<'a> {
    /// Positions are folded by `symmetries`, each of which must map the target to itself.
    pub fn new(board: &'a Board, target: Target, symmetries: Symmetries, context: &'a Context<'a>) -> Self {
        let shards = (0..1 << SHARD_BITS).map(|_| Shard::default()).collect();
        Self { board, target, symmetries, shards, is_full: AtomicBool::new(false), chooser: None, context }
    }

    /// With a chooser, only the jumps that it gives are played, each with the same chance. It must treat the images of
    /// a position alike. If it ever gives none of the legal jumps, the counts are still right but the chances are not.
    pub fn playing(mut self, chooser: Option<Chooser<'a>>) -> Self {
        self.chooser = chooser;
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
        let outcomes = if is_final || self.target.stop() == Some(position) {
            Outcomes::at_end(position, self.target)
        } else if let Some(choose) = self.chooser {
            self.by_jumps(position, choose(position).into_iter(), forks)?
        } else {
            self.by_jumps(position, jumps, forks)?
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

    /// The outcomes of the games that go on from a position by one of these jumps.
    #[inline]
    fn by_jumps(
        &self,
        position: Position,
        jumps: impl Iterator<Item = Jump>,
        forks: usize,
    ) -> Result<Outcomes> {
        let children = jumps.map(|jump| position.flipped(jump));
        if forks == 0 {
            return Outcomes::before(children.map(|child| self.outcomes(child, 0)));
        }
        Outcomes::before(
            parallel::try_map(children, |child| self.outcomes(child, forks - 1))?.into_iter().map(Ok),
        )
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
