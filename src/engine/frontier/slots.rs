//! Hash tables over the positions of one group.

use std::hint::select_unpredictable;

use super::{Carrier, Group};
use crate::board::Position;
use crate::count::overflow;
use crate::error::Result;
use crate::resources::memory::{Budget, Held};

/// Open addressing over a list of positions. A slot holds a place in the list, counted from 1, or 0.
pub(super) struct Slots<'a> {
    places: Box<[u32]>,
    _held: Held<'a>,
}

impl<'a> Slots<'a> {
    /// At least `slots` slots, which must be more than the positions.
    pub fn of(positions: &[Position], slots: usize, budget: &'a Budget) -> Result<Self> {
        let slots = u32::try_from(slots.next_power_of_two()).map_err(|_| budget.exhausted())? as usize;
        let held = budget.hold((slots * size_of::<u32>()) as u64)?;
        let mut places = vec![0; slots].into_boxed_slice();
        for (place, &position) in (1..).zip(positions) {
            let mut slot = hash(position);
            while places[slot & (slots - 1)] != 0 {
                slot += 1;
            }
            places[slot & (slots - 1)] = place;
        }
        Ok(Self { places, _held: held })
    }

    /// The index of a position in the list that the slots were made of.
    #[inline]
    pub fn find(&self, positions: &[Position], position: Position) -> Option<usize> {
        let mut slot = hash(position);
        loop {
            let index = (self.places[slot & (self.places.len() - 1)] as usize).checked_sub(1)?;
            if positions[index] == position {
                return Some(index);
            }
            slot += 1;
        }
    }
}

#[inline]
fn hash(position: Position) -> usize {
    let product = u128::from(position.0) * 0x9e37_79b9_7f4a_7c15;
    ((product >> 64) as u64 ^ (product as u64) >> 32) as u32 as usize
}

/// A collision costs a mispredicted branch, so a table that is being filled is kept this sparse.
const SLOTS_PER_POSITION: usize = 4;

/// A group in the making. Positions stay in the order of their first arrival.
pub(super) struct Merger<'a, P> {
    slots: Slots<'a>,
    /// Index 0 is a dummy for the empty slots to point at. Those past `count` are room to grow.
    positions: Vec<Position>,
    payloads: Vec<P>,
    count: usize,
    budget: &'a Budget,
    held: Held<'a>,
}

impl<'a, P: Copy + Default> Merger<'a, P> {
    pub fn new(expected: usize, budget: &'a Budget) -> Result<Self> {
        Ok(Self {
            slots: Slots::of(&[], SLOTS_PER_POSITION * expected, budget)?,
            positions: vec![Position::default()],
            payloads: vec![P::default()],
            count: 0,
            budget,
            held: budget.hold(0)?,
        })
    }

    fn make_room(&mut self, arrivals: usize) -> Result<()> {
        let most = self.count + arrivals;
        if SLOTS_PER_POSITION * most > self.slots.places.len() {
            self.slots = Slots::of(&self.positions[1..=self.count], SLOTS_PER_POSITION * most, self.budget)?;
        }
        let room = self.slots.places.len() / SLOTS_PER_POSITION + 1;
        if room > self.positions.len() {
            self.held = self.budget.hold((room * (size_of::<Position>() + size_of::<P>())) as u64)?;
            self.positions.resize(room, Position::default());
            self.payloads.resize(room, P::default());
        }
        Ok(())
    }

    #[inline]
    pub fn add(
        &mut self,
        arrivals: impl ExactSizeIterator<Item = (Position, P)>,
        carrier: &impl Carrier<Payload = P>,
    ) -> Result<()> {
        self.make_room(arrivals.len())?;
        let (places, positions) = (&mut *self.slots.places, &mut *self.positions);
        let payloads = &mut self.payloads[..positions.len()];
        let (last_slot, mut count) = (places.len() - 1, self.count);
        for (position, payload) in arrivals {
            // Whether a position is new cannot be predicted, so nothing branches on it.
            let mut slot = hash(position) & last_slot;
            let mut place = places[slot] as usize;
            while select_unpredictable(place == 0, position, positions[place]) != position {
                slot = (slot + 1) & last_slot;
                place = places[slot] as usize;
            }
            let is_new = place == 0;
            let merged = carrier.merge(payloads[place], payload).ok_or_else(overflow)?;
            count += usize::from(is_new);
            let place = select_unpredictable(is_new, count, place);
            places[slot] = place as u32;
            positions[place] = position;
            payloads[place] = select_unpredictable(is_new, payload, merged);
        }
        self.count = count;
        Ok(())
    }

    /// The positions that the carrier keeps.
    pub fn finish(mut self, key: u64, carrier: &impl Carrier<Payload = P>) -> Result<Group<'a, P>> {
        let mut kept = 0;
        for place in 1..=self.count {
            let position = self.positions[place];
            let payload = carrier.keep(position, self.payloads[place]);
            self.positions[kept] = position;
            self.payloads[kept] = payload.unwrap_or_default();
            kept += usize::from(payload.is_some());
        }
        Group::new(key, &self.positions[..kept], &self.payloads[..kept], self.budget)
    }
}
