//! Making the next frontier, and passing figures up or down between two that exist.

use super::carrier::{Arrival, Carrier};
use super::planes::Planes;
use super::table::Finder;
use super::transfers::{Children, Transfer, Transfers};
use super::{Frontier, Group, Stepper};
use crate::board::{Jump, Position};
use crate::error::Result;
use crate::parallel;

impl Stepper<'_> {
    /// Makes the frontier of all the children of `parents`.
    pub fn step<'b, C: Carrier>(
        &self,
        parents: &Frontier<'b, C::Payload>,
        carrier: &C,
    ) -> Result<Frontier<'b, C::Payload>> {
        Ok(Frontier::new(self.child_groups(parents, carrier, Ok)?, parents.context))
    }

    /// Calls `tally` on each group that a [`step`](Self::step) would make, and keeps only the results.
    pub fn map_children<C: Carrier, R: Send>(
        &self,
        parents: &Frontier<C::Payload>,
        carrier: &C,
        tally: impl Fn(&[Position], &[C::Payload]) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.child_groups(parents, carrier, |group| tally(&group.positions, &group.payloads))
    }

    fn child_groups<'b, C: Carrier, R: Send>(
        &self,
        parents: &Frontier<'b, C::Payload>,
        carrier: &C,
        finish: impl Fn(Group<'b, C::Payload>) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let transfers = Transfers::new(self, parents)?;
        let make_group = |into: &[Transfer]| {
            let table = transfers.merged(into, carrier)?;
            let (mut positions, mut payloads) =
                (Vec::with_capacity(table.len()), Vec::with_capacity(table.len()));
            table.for_each(|position, payload| {
                if let Some(payload) = carrier.keep(position, payload) {
                    positions.push(position);
                    payloads.push(payload);
                }
            });
            finish(Group::new(into[0].child_key, positions, payloads, parents.context)?)
        };
        parallel::try_map(transfers.by_child_group(), make_group)
    }

    /// Passes figures up: calls `add(parent's payload, jump, child's payload)` for each legal jump of each parent,
    /// in the order of the jumps. A jump whose child is not in `children` is skipped.
    pub fn pull<P: Copy + Send + Sync, Q: Copy + Send + Sync>(
        &self,
        parents: &mut Frontier<P>,
        children: &Frontier<Q>,
        add: impl Fn(&mut P, Jump, &Q) -> Result<()> + Sync,
    ) -> Result<()> {
        let (holes, context) = (self.board.hole_count(), children.context);
        let indexes = parallel::try_map(&children.groups, |group| Finder::new(&group.positions, context))?;
        parallel::try_map(&mut parents.groups, |group| {
            let (planes, mut batch) = (Planes::new(&group.positions, holes, context)?, Children::new());
            for transfer in self.transfers(0, group.key, &planes) {
                let Some(number) = children.group_number(transfer.child_key) else { continue };
                let (index, payloads) = (&indexes[number], &*children.groups[number].payloads);
                self.follow(transfer, &group.positions, &planes, &mut batch, |batch| {
                    batch.iter().try_for_each(|(parent, child, _)| match index.find(child) {
                        Some(child) => add(&mut group.payloads[parent], transfer.jump, &payloads[child]),
                        None => Ok(()),
                    })
                })?;
            }
            Ok(())
        })
        .map(drop)
    }

    /// Passes figures down, where they are too large to be payloads. Returns one result for each group of
    /// `children`. Every such group must have a parent in `parents`.
    ///
    /// `begin(positions)` makes a group's result. `add(result, number of a parent group, arrivals)` is then called
    /// with each batch of jumps into the group.
    pub fn push<R: Send>(
        &self,
        parents: &Frontier<()>,
        children: &Frontier<()>,
        begin: impl Fn(&[Position]) -> Result<R> + Sync,
        add: impl Fn(&mut R, usize, &[Arrival]) + Sync,
    ) -> Result<Vec<R>> {
        let transfers = Transfers::new(self, parents)?;
        let with_group = |into: &'_ [Transfer]| children.group_number(into[0].child_key);
        let groups =
            transfers.by_child_group().filter_map(|into| Some((into, &children.groups[with_group(into)?])));
        parallel::try_map(groups, |(into, group)| {
            let (finder, mut state) =
                (Finder::new(&group.positions, children.context)?, begin(&group.positions)?);
            transfers.arrivals(into, &finder, &mut |group, arrivals| add(&mut state, group, arrivals))?;
            Ok(state)
        })
    }
}
