//! The jumps out of a frontier, sorted by the groups that they lead to.

use std::hint::select_unpredictable;

use super::planes::Planes;
use super::table::{Finder, GroupTable};
use super::{Arrival, BATCH, Carrier, Frontier, Group, Stepper};
use crate::board::{Jump, Position};
use crate::error::Result;
use crate::parallel;
use crate::resources::hash::Map;
use crate::resources::memory::Held;

/// About this many jumps lead to each position of a wide frontier.
const PARENTS_OF_A_CHILD: usize = 4;

/// One jump, played in every position of one group where it is legal. All the children fall in one group.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub child_key: u64,
    parent_group: u32,
    /// The number of positions in the parent group where the jump is legal.
    children: u32,
    pub jump: Jump,
    /// Bit `n` is set if symmetry `n` maps the key after the jump to `child_key`. Only these can give a
    /// representative.
    turns: u16,
}

/// One batch of the children of a transfer.
pub(super) struct Children {
    len: usize,
    /// For each child: its parent's index, its representative, and the number of the symmetry that gives that.
    parents: [u32; BATCH],
    positions: [Position; BATCH],
    turns: [u8; BATCH],
}

/// All the transfers of a frontier.
pub(super) struct Transfers<'a, 'b, P> {
    stepper: &'a Stepper<'a>,
    parents: &'a Frontier<'b, P>,
    planes: Vec<Planes<'b>>,
    by_child_key: Vec<Vec<Transfer>>,
    _held: Held<'b>,
}

impl<'a, 'b, P: Copy + Default + Send + Sync> Transfers<'a, 'b, P> {
    pub fn new(stepper: &'a Stepper, parents: &'a Frontier<'b, P>) -> Result<Self> {
        let of_group = |(number, group): (usize, &Group<P>)| {
            let planes = Planes::new(&group.positions, stepper.board.hole_count(), parents.context)?;
            let transfers: Vec<Transfer> = stepper.transfers(number, group.key, &planes).collect();
            Ok((planes, transfers))
        };
        let by_group = parallel::try_map(parents.groups.iter().enumerate(), of_group)?;
        let (planes, transfers): (Vec<Planes>, Vec<Vec<Transfer>>) = by_group.into_iter().unzip();
        let held = parents.context.hold(transfers.iter().map(|its| 2 * size_of_val(&**its) as u64).sum())?;
        Ok(Self { stepper, parents, planes, by_child_key: by_child_key(transfers), _held: held })
    }

    /// The transfers into each child group, in the order of the groups' keys.
    pub fn by_child_group(&self) -> impl Iterator<Item = &[Transfer]> {
        self.by_child_key.iter().map(Vec::as_slice)
    }

    pub fn parents(&self, transfer: &Transfer) -> &Group<'b, P> {
        &self.parents.groups[transfer.parent_group as usize]
    }

    /// Plays transfers that all lead to one group, and returns their distinct children with the payloads merged.
    pub fn merged(
        &self,
        transfers: &[Transfer],
        carrier: &impl Carrier<Payload = P>,
    ) -> Result<GroupTable<'b, P>> {
        let jumps: usize = transfers.iter().map(|transfer| transfer.children as usize).sum();
        carrier.made_group(jumps)?;
        let (mut table, mut batch) =
            (GroupTable::new(jumps / PARENTS_OF_A_CHILD + 4, self.parents.context)?, Children::new());
        for &transfer in transfers {
            let Group { positions, payloads, .. } = self.parents(&transfer);
            table.reserve(transfer.children as usize)?;
            self.stepper.follow(
                transfer,
                positions,
                &self.planes[transfer.parent_group as usize],
                &mut batch,
                |batch| {
                    let arrivals = batch.iter().map(|(parent, child, turn)| {
                        (
                            child,
                            carrier.carry(payloads[parent], transfer.jump, &self.stepper.symmetries[turn]),
                        )
                    });
                    table.add(arrivals, |known, arriving| carrier.merge(known, arriving))
                },
            )?;
        }
        Ok(table)
    }

    /// Plays transfers that all lead to one group, and calls `visit(number of the parent group, batch of jumps)`. A
    /// jump whose child is not in `finder` is left out.
    pub fn arrivals(
        &self,
        into: &[Transfer],
        finder: &Finder,
        visit: &mut dyn FnMut(usize, &[Arrival]),
    ) -> Result<()> {
        let (mut batch, mut landings, hole) = (Children::new(), Vec::new(), into[0].jump.to());
        let mut arrivals = [Arrival { parent: 0, child: 0, from: hole, to: hole }; BATCH];
        for &transfer in into {
            let (group, from) = (transfer.parent_group as usize, transfer.jump.from());
            landings.clear();
            landings.extend(self.stepper.symmetries.iter().map(|symmetry| symmetry.hole(transfer.jump.to())));
            let positions = &self.parents(&transfer).positions;
            self.stepper.follow(transfer, positions, &self.planes[group], &mut batch, |batch| {
                let mut found = 0;
                for (parent, position, turn) in batch.iter() {
                    let place = finder.place(position);
                    arrivals[found % BATCH] = Arrival {
                        parent: parent as u32,
                        child: place.wrapping_sub(1),
                        from,
                        to: landings[turn],
                    };
                    found += usize::from(place != 0);
                }
                visit(group, &arrivals[..found]);
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Sorts the transfers by child group. Those into one group keep their order, so floats are always added in that
/// order.
fn by_child_key(by_parent: Vec<Vec<Transfer>>) -> Vec<Vec<Transfer>> {
    let mut groups: Map<u64, Vec<Transfer>> = Map::default();
    by_parent.into_iter().flatten().for_each(|it| groups.entry(it.child_key).or_default().push(it));
    let mut keys: Vec<u64> = groups.keys().copied().collect();
    keys.sort_unstable();
    keys.iter().filter_map(|key| groups.remove(key)).collect()
}

impl Stepper<'_> {
    /// The transfers out of one group, in the order of the jumps.
    pub(super) fn transfers(
        &self,
        number: usize,
        key: u64,
        planes: &Planes,
    ) -> impl Iterator<Item = Transfer> {
        let suits_key = move |jump: &&Jump| (key ^ jump.pegs()) & jump.flips() & self.key_holes == 0;
        self.board.jumps().iter().filter(suits_key).filter_map(move |&jump| {
            let children = planes.legal(jump).map(u64::count_ones).sum();
            (children > 0).then(|| {
                let (child_key, turns) = self.least_key(key ^ (jump.flips() & self.key_holes));
                Transfer { child_key, parent_group: number as u32, children, jump, turns }
            })
        })
    }

    /// Plays the transfer's jump in each of `parents` where it is legal, and calls `take` with each batch of folded
    /// children.
    #[inline]
    pub(super) fn follow(
        &self,
        transfer: Transfer,
        parents: &[Position],
        planes: &Planes,
        batch: &mut Children,
        mut take: impl FnMut(&Children) -> Result<()>,
    ) -> Result<()> {
        let mut len = 0;
        for (word, mut legal) in planes.legal(transfer.jump).enumerate() {
            while legal != 0 {
                batch.parents[len % BATCH] = 64 * word as u32 + legal.trailing_zeros();
                legal &= legal - 1;
                len += 1;
            }
            if len + 64 > BATCH || 64 * (word + 1) >= parents.len() {
                batch.len = std::mem::take(&mut len);
                self.fold_batch(transfer, parents, batch);
                take(batch)?;
            }
        }
        Ok(())
    }

    fn fold_batch(&self, transfer: Transfer, parents: &[Position], batch: &mut Children) {
        let children =
            batch.parents[..batch.len].iter().map(|&parent| parents[parent as usize].flipped(transfer.jump));
        let first = transfer.turns.trailing_zeros() as u8;
        batch.turns[..batch.len].fill(first);
        let images = batch.positions.iter_mut().zip(children.clone());
        if first == 0 {
            images.for_each(|(image, child)| *image = child);
        } else {
            let symmetry = &self.symmetries[usize::from(first)];
            images.for_each(|(image, child)| *image = symmetry.position(child));
        }
        for (number, symmetry) in self.turns(transfer.turns).skip(1) {
            for ((least, turn), child) in
                batch.positions.iter_mut().zip(&mut batch.turns).zip(children.clone())
            {
                let image = symmetry.position(child);
                (*least, *turn) = select_unpredictable(image < *least, (image, number), (*least, *turn));
            }
        }
    }
}

impl Children {
    pub fn new() -> Self {
        Self { len: 0, parents: [0; BATCH], positions: [Position::default(); BATCH], turns: [0; BATCH] }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Position, usize)> {
        let children = self.parents[..self.len].iter().zip(&self.positions).zip(&self.turns);
        children.map(|((&parent, &position), &turn)| (parent as usize, position, turn.into()))
    }
}
