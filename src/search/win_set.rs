//! The distinct wins among random games.

use std::hash::{BuildHasher, BuildHasherDefault};

use hashbrown::HashTable;

use crate::error::Result;
use crate::resources::hash::{Mixer, shard_of};
use crate::resources::memory::Budget;

/// The set is split into shards, since rehashing one large table would take too long for a quick cancellation.
const SHARD_BITS: u32 = 6;

/// A set of games. A game is the indexes of its jumps in the board's list, which sort as the jumps do.
///
/// The games of a shard are stored one after another in one vector. A vector for each game would be costly: under
/// `ulimit -v` a thread may have no heap of its own, and each of its allocations then takes a whole page.
#[derive(Clone)]
pub(super) struct WinSet(Vec<WinShard>);

#[derive(Clone, Default)]
struct WinShard {
    /// The length of each game, then its jumps.
    records: Vec<u16>,
    /// Where each game begins in `records`.
    offsets: HashTable<usize>,
    /// The bytes that were taken from the budget.
    charged: u64,
}

impl WinSet {
    pub fn new() -> Self {
        Self(vec![WinShard::default(); 1 << SHARD_BITS])
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|shard| shard.offsets.len()).sum()
    }

    /// Adds a game, unless it is there already. It fails only for lack of memory.
    pub fn insert(&mut self, game: &[u16], budget: &Budget) -> Result<()> {
        let key = hash(game);
        let WinShard { records, offsets, charged } = &mut self.0[shard_of(key, SHARD_BITS)];
        if offsets.find(key, |&offset| game_at(records, offset) == game).is_some() {
            return Ok(());
        }
        records.try_reserve(1 + game.len()).map_err(|_| budget.exhausted())?;
        offsets.try_reserve(1, |&offset| hash(game_at(records, offset))).map_err(|_| budget.exhausted())?;
        // The last term pays in advance for the list that `sorted` makes.
        let bytes =
            2 * records.capacity() + offsets.allocation_size() + offsets.capacity() * size_of::<&[u16]>();
        if bytes as u64 > *charged {
            budget.take(bytes as u64 - std::mem::replace(charged, bytes as u64))?;
        }
        offsets.insert_unique(key, records.len(), |&offset| hash(game_at(records, offset)));
        records.push(game.len() as u16);
        records.extend(game);
        Ok(())
    }

    pub fn sorted(&self) -> Vec<&[u16]> {
        let mut games = Vec::with_capacity(self.len());
        for shard in &self.0 {
            games.extend(shard.offsets.iter().map(|&offset| game_at(&shard.records, offset)));
        }
        games.sort_unstable();
        games
    }
}

fn game_at(records: &[u16], offset: usize) -> &[u16] {
    &records[offset + 1..][..records[offset].into()]
}

fn hash(game: &[u16]) -> u64 {
    BuildHasherDefault::<Mixer>::default().hash_one(game)
}
