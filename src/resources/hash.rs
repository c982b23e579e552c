//! Hash tables keyed by positions, which grow within a memory budget.

use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::error::Result;
use crate::resources::memory::Budget;

/// A table whose order depends only on what was put in it, and in which order.
pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, Hashing>;
pub(crate) type Hashing = BuildHasherDefault<Mixer>;

/// One wide multiplication a word, which is enough for bit masks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Which of `2^bits` shards holds a key. It is unrelated to the hash within the shard.
#[inline]
pub(crate) fn shard_of(key: u64, bits: u32) -> usize {
    (key.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 1 >> (63 - bits)) as usize
}

/// Makes room for one more entry, at the budget's expense.
#[inline]
pub(crate) fn make_room<K: Hash + Eq, V>(map: &mut Map<K, V>, budget: &Budget) -> Result<()> {
    if map.len() < map.capacity() { Ok(()) } else { grow(map, budget) }
}

#[cold]
fn grow<K: Hash + Eq, V>(map: &mut Map<K, V>, budget: &Budget) -> Result<()> {
    let old = map.allocation_size() as u64;
    let foreseen = 2 * old + 64 * size_of::<(K, V)>() as u64 + 128;
    budget.take(foreseen)?;
    map.reserve(map.len().max(24));
    budget.give_back((old + foreseen).saturating_sub(map.allocation_size() as u64));
    Ok(())
}
