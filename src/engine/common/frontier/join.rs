//! Joining the positions of one frontier with their complements in another.

use std::cmp::Ordering;

use super::table::{Finder, GroupTable};
use super::transfers::{Transfer, Transfers};
use super::{Carrier, Frontier, Group, Stepper};
use crate::board::Position;
use crate::count::Count;
use crate::error::Result;
use crate::parallel;

impl Stepper<'_> {
    /// The sum of `term` over the positions of `near` whose complements are in `far`, with both payloads.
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

    /// As [`meet`](Self::meet) after a step from `near`, but with no frontier made and no child dropped.
    ///
    /// A jump from a group to a complement of another is also a jump from that to a complement of the first, so
    /// it is followed only from the smaller. The sum must be the same from both sides.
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

    /// The sums over the jumps from a smaller group of `near`, and from one that ties.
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

    /// The group that would hold the complements of the positions with this key.
    fn opposite<'f, 'b, P: Copy + Send + Sync>(
        &self,
        key: u64,
        far: &'f Frontier<'b, P>,
    ) -> Option<&'f Group<'b, P>> {
        far.group_number(self.least_key(key ^ self.key_holes).0).map(|number| &far.groups[number])
    }

    /// The sum over a far group's positions whose folded complements have a payload.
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
