//! A hash table over the positions of one group.
//!
//! The hash is one multiplication. A jump adds a constant to a position, and so adds a constant to its hash. A group
//! is stored in hash order, so its children by one jump fall into the next table in order too, which suits the
//! cache.

use std::hint::select_unpredictable;

use crate::board::Position;
use crate::count::overflow;
use crate::error::Result;
use crate::resources::Context;
use crate::resources::memory::Held;

/// A table with linear probing. The position with no pegs marks an empty slot.
pub(super) struct GroupTable<'a, P> {
    slots: Box<[(Position, P)]>,
    len: usize,
    context: &'a Context<'a>,
    _held: Held<'a>,
}

impl<'a, P: Copy + Default> GroupTable<'a, P> {
    /// Slots for each expected position. A collision costs a mispredicted branch, so the table is kept sparse.
    const SPARSENESS: usize = 3;

    pub fn new(expected: usize, context: &'a Context<'a>) -> Result<Self> {
        let slots = Self::SPARSENESS * expected + 1;
        let held = context.hold((slots * size_of::<(Position, P)>()) as u64)?;
        Ok(Self { slots: vec![Default::default(); slots].into(), len: 0, context, _held: held })
    }

    /// Grows the table, unless a third of its slots would still be empty after `more` new positions.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        if 3 * (self.len + more) > 2 * self.slots.len() {
            let mut larger = Self::new(self.len + more, self.context)?;
            self.for_each(|position, payload| {
                larger.slots[slot_of(&larger.slots, position)] = (position, payload);
            });
            *self = Self { len: self.len, ..larger };
        }
        Ok(())
    }

    /// Inserts each position, or merges its payload if it is there already. Call [`reserve`](Self::reserve) first.
    #[inline]
    pub fn add(
        &mut self,
        arrivals: impl Iterator<Item = (Position, P)>,
        merge: impl Fn(P, P) -> Option<P>,
    ) -> Result<()> {
        let (slots, mut len) = (&mut *self.slots, self.len);
        for (position, payload) in arrivals {
            let slot = &mut slots[slot_of(slots, position)];
            // Whether a position is new cannot be predicted, so nothing branches on it.
            let is_new = slot.0 == Position::default();
            let merged = merge(slot.1, payload).ok_or_else(overflow)?;
            *slot = (position, select_unpredictable(is_new, payload, merged));
            len += usize::from(is_new);
        }
        self.len = len;
        Ok(())
    }

    #[inline]
    pub fn find(&self, position: Position) -> Option<P> {
        let (found, payload) = self.slots[slot_of(&self.slots, position)];
        (found == position).then_some(payload)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Position, P)) {
        for slots in self.slots.chunks(64) {
            let mut filled = slots.iter().rfold(0_u64, |bits, slot| bits << 1 | u64::from(slot.0.0 != 0));
            while filled != 0 {
                let (position, payload) = slots[filled.trailing_zeros() as usize];
                visit(position, payload);
                filled &= filled - 1;
            }
        }
    }
}

/// The slot that holds a position, or else the empty one that would.
#[inline]
fn slot_of<P>(slots: &[(Position, P)], position: Position) -> usize {
    let mut slot = home(position, slots.len());
    // `min(a, a ^ b) != 0` tests "neither empty nor equal" in one branch. A test for empty alone would often be
    // mispredicted.
    while slots[slot].0.0.min(slots[slot].0.0 ^ position.0) != 0 {
        slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
    }
    slot
}

#[inline]
fn home(position: Position, slots: usize) -> usize {
    // A 128-bit product would be slow in WebAssembly. With over 2^32 slots this one wraps, but stays below `slots`.
    ((position.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32).wrapping_mul(slots as u64) >> 32) as usize
}

/// A hash index from a position to its place in a finished group, at 12 bytes a position. A slot holds that place
/// plus one, or 0 if it is empty.
pub(super) struct Finder<'a> {
    positions: &'a [Position],
    slots: Box<[u32]>,
    _held: Held<'a>,
}

impl<'a> Finder<'a> {
    pub fn new(positions: &'a [Position], context: &'a Context<'a>) -> Result<Self> {
        let count = u32::try_from(3 * positions.len() + 1).map_err(|_| context.budget.exhausted())? as usize;
        let held = context.hold((count * size_of::<u32>()) as u64)?;
        let mut slots = vec![0; count].into_boxed_slice();
        for (place, &position) in (1..).zip(positions) {
            let mut slot = home(position, count);
            while slots[slot] != 0 {
                slot = if slot + 1 == count { 0 } else { slot + 1 };
            }
            slots[slot] = place;
        }
        Ok(Self { positions, slots, _held: held })
    }

    #[inline]
    pub fn find(&self, position: Position) -> Option<usize> {
        (self.place(position) as usize).checked_sub(1)
    }

    /// The position's index plus one, or 0 if the group lacks it.
    #[inline]
    pub fn place(&self, position: Position) -> u32 {
        let mut slot = home(position, self.slots.len());
        loop {
            let place = self.slots[slot];
            let other = self.positions[place.saturating_sub(1) as usize];
            // "Empty or equal" is tested in one branch. A test for empty alone would often be mispredicted.
            if u64::from(place).min(other.0 ^ position.0) == 0 {
                return place;
            }
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
    }
}
