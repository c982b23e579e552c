//! Meeting in the middle: matching the positions of one frontier with their complements in another. A position's
//! complement has its pegs and empty holes exchanged.

use std::cmp::Ordering;

use super::table::{Finder, GroupTable};
use super::transfers::{Transfer, Transfers};
use super::{Carrier, Frontier, Group, Stepper};
use crate::board::Position;
use crate::count::Count;
use crate::error::Result;
use crate::parallel;

impl Stepper<'_> {
    /// Sums `term(position, near payload, far payload)` over each position of `near` whose complement is in `far`.
    pub fn meet<P: Copy + Send + Sync>(
        &self,
        near: &Frontier<P>,
        far: &Frontier<P>,
        term: impl Fn(Position, P, P) -> Result<Count> + Sync,
    ) -> Result<Count> {
        let meet_group = |group: &Group<P>| {
            let Some(opposite) = self.opposite(group.key, far) else { return Ok(Count::ZERO) };
            let index = Finder::new(&group.positions, near.context)?;
            self.sum_over(opposite, |position| index.find(position).map(|index| group.payloads[index]), &term)
        };
        Count::sum(parallel::try_map(&near.groups, meet_group)?)
    }

    /// Gives what [`meet`](Self::meet) would after one more step from `near`, without storing that frontier.
    /// [`Carrier::keep`] is not called.
    ///
    /// If a jump leads from `a` to the complement of `b`, it also leads from `b` to the complement of `a`. So
    /// between two groups, the jumps are played only from the smaller one. `term` must give the same sum from either
    /// side.
    pub fn meet_across<C: Carrier>(
        &self,
        near: &Frontier<C::Payload>,
        far: &Frontier<C::Payload>,
        carrier: &C,
        term: impl Fn(Position, C::Payload, C::Payload) -> Result<Count> + Sync,
    ) -> Result<Count> {
        let [from_near, tied] = self.sums_from_smaller(near, far, carrier, &term)?;
        let from_far = if std::ptr::eq(near, far) {
            from_near
        } else {
            self.sums_from_smaller(far, near, carrier, &term)?[0]
        };
        Count::sum([from_near, tied, from_far])
    }

    /// Returns two sums: over the jumps from a group of `near` that is smaller than the group of `far` which it
    /// meets, and over those from a group with the same size and key.
    fn sums_from_smaller<C: Carrier>(
        &self,
        near: &Frontier<C::Payload>,
        far: &Frontier<C::Payload>,
        carrier: &C,
        term: &(impl Fn(Position, C::Payload, C::Payload) -> Result<Count> + Sync),
    ) -> Result<[Count; 2]> {
        let transfers = Transfers::new(self, near)?;
        let size = |group: &Group<C::Payload>| (group.positions.len(), group.key);
        let sum = |into: &[Transfer], order: Ordering| {
            let Some(opposite) = self.opposite(into[0].child_key, far) else { return Ok(Count::ZERO) };
            let is_chosen =
                |transfer: &&Transfer| size(transfers.parents(transfer)).cmp(&size(opposite)) == order;
            let chosen: Vec<Transfer> = into.iter().filter(is_chosen).copied().collect();
            if chosen.is_empty() {
                return Ok(Count::ZERO);
            }
            let children: GroupTable<C::Payload> = transfers.merged(&chosen, carrier)?;
            self.sum_over(opposite, |position| children.find(position), term)
        };
        let total =
            |order| Count::sum(parallel::try_map(transfers.by_child_group(), |into| sum(into, order))?);
        Ok([total(Ordering::Less)?, total(Ordering::Equal)?])
    }

    /// The group of `far` that holds the complements of the positions with this key, if there is one.
    fn opposite<'f, 'b, P: Copy + Send + Sync>(
        &self,
        key: u64,
        far: &'f Frontier<'b, P>,
    ) -> Option<&'f Group<'b, P>> {
        far.group_number(self.least_key(key ^ self.key_holes).0).map(|number| &far.groups[number])
    }

    /// Sums `term` over the positions of `far` for whose complement, once folded, `near_payload` finds a payload.
    fn sum_over<P: Copy>(
        &self,
        far: &Group<P>,
        near_payload: impl Fn(Position) -> Option<P>,
        term: impl Fn(Position, P, P) -> Result<Count>,
    ) -> Result<Count> {
        let (full, (_, turns)) = (self.board.full().0, self.least_key(far.key ^ self.key_holes));
        far.iter().try_fold(Count::ZERO, |sum, (position, far_payload)| {
            let complement = Position(position.0 ^ full);
            let folded = self.turns(turns).map(|(_, turn)| turn.position(complement)).min();
            match folded.and_then(&near_payload) {
                Some(payload) => sum.plus(term(complement, payload, far_payload)?),
                None => Ok(sum),
            }
        })
    }
}
