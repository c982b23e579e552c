//! A transposition table for backtracking.

use crate::board::{Position, Symmetries};
use crate::error::Result;
use crate::resources::hash::{Map, make_room, shard_of};
use crate::resources::memory::Budget;

/// The table is split into shards, since rehashing one large table would take too long for a quick cancellation.
const SHARD_BITS: u32 = 6;

/// A value for each orbit of positions, stored under its canonical form.
pub(super) struct PositionMemo<V> {
    symmetries: Symmetries,
    shards: [Map<Position, V>; 1 << SHARD_BITS],
}

impl<V: Copy> PositionMemo<V> {
    pub fn new(symmetries: Symmetries) -> Self {
        Self { symmetries, shards: std::array::from_fn(|_| Map::default()) }
    }

    pub fn get(&self, position: Position) -> Option<V> {
        let key = self.symmetries.fold(position);
        self.shards[shard_of(key.0, SHARD_BITS)].get(&key).copied()
    }

    /// Stores a value. If the budget is spent, it empties one shard to make room, stores the value all the same,
    /// and returns the budget's error.
    pub fn insert(&mut self, position: Position, value: V, budget: &Budget) -> Result<()> {
        let key = self.symmetries.fold(position);
        let shard = &mut self.shards[shard_of(key.0, SHARD_BITS)];
        let room = make_room(shard, budget).inspect_err(|_| shard.clear());
        shard.insert(key, value);
        room
    }
}
