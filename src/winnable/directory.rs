//! A hash table from the keys of a layer to their numbers.

use super::orbits::Key;

/// Open addressing. A slot holds a number plus one, or 0 if it is empty. The bits above the number hold a part of
/// the key's hash, so that a probe seldom has to read another key.
pub(super) struct Directory {
    slots: Box<[u32]>,
    len: usize,
    tag_bits: u32,
}

impl Directory {
    /// Collisions cost mispredicted branches, so the table is sparse.
    const SLOTS_A_KEY: usize = 3;
    pub const BYTES_A_KEY: usize = Self::SLOTS_A_KEY * size_of::<u32>();
    pub const MOST_KEYS: usize = 1 << 30;

    /// A table with room for `len` keys.
    pub fn new(len: usize) -> Self {
        let tag_bits = !((len as u32 + 1).next_power_of_two() - 1);
        Self { slots: vec![0; Self::SLOTS_A_KEY * len + 1].into(), len, tag_bits }
    }

    #[inline]
    pub fn insert(&mut self, key: Key, number: usize) {
        let (mut slot, tag) = self.home(key);
        while self.slots[slot] != 0 {
            slot = self.after(slot);
        }
        self.slots[slot] = tag | (number as u32 + 1);
    }

    /// Reads only the key's first slot, with no branch, so that the cache misses of many calls overlap. Returns 0 if
    /// the key is absent. Any other result is most often the key's number plus one.
    #[inline]
    pub fn guess(&self, key: Key) -> u32 {
        let (slot, tag) = self.home(key);
        std::hint::select_unpredictable(self.slots[slot] == 0, 0, self.slots[slot] ^ tag)
    }

    /// The number of a key. `key_of` gives the key that has a number.
    #[inline]
    pub fn find(&self, key: Key, key_of: impl Fn(usize) -> Key) -> Option<usize> {
        let (mut slot, tag) = self.home(key);
        while self.slots[slot] != 0 {
            // Another tag leaves high bits set, and so gives a number past the last.
            let number = (self.slots[slot] ^ tag).wrapping_sub(1) as usize;
            if number < self.len && key_of(number) == key {
                return Some(number);
            }
            slot = self.after(slot);
        }
        None
    }

    /// The first slot to try for a key, and the key's tag.
    #[inline]
    fn home(&self, key: Key) -> (usize, u32) {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((((hash >> 32) * self.slots.len() as u64) >> 32) as usize, (hash >> 8) as u32 & self.tag_bits)
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }
}
