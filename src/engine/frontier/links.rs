//! The jumps out of a frontier, sorted by the groups that they lead to.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::planes::Planes;
use super::table::Table;
use super::{Carrier, Frontier, Group, Stepper};
use crate::board::{Jump, Position};
use crate::error::Result;
use crate::resources::memory::Held;

/// About so many jumps lead to each position of a wide frontier.
const PARENTS_OF_A_CHILD: usize = 4;
/// Children are made and folded up to so many at a time.
const RUN: usize = 256;

/// A jump that is legal in some positions of a group, and the group that their children are in.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub child_key: u64,
    parent_group: u32,
    /// The number of those positions.
    children: u32,
    pub jump: Jump,
    /// A bit for each symmetry that turns the children's key into `child_key`.
    turns: u16,
}

/// Some of the children of a link.
pub(super) struct Run {
    len: usize,
    /// For each, its parent's index, its position, and the number of the symmetry that folded it.
    parents: [u32; RUN],
    positions: [Position; RUN],
    turns: [u8; RUN],
}

/// All the links of a frontier.
pub(super) struct Links<'a, 'b, P> {
    stepper: &'a Stepper<'a>,
    parents: &'a Frontier<'b, P>,
    planes: Vec<Planes<'b>>,
    by_child_key: Vec<Link>,
    _held: Held<'b>,
}

impl<'a, 'b, P: Copy + Default + Send + Sync> Links<'a, 'b, P> {
    pub fn new(stepper: &'a Stepper, parents: &'a Frontier<'b, P>) -> Result<Self> {
        let of_group = |(number, group): (usize, &Group<P>)| {
            let planes = Planes::new(&group.positions, stepper.board.hole_count(), parents.context)?;
            let links: Vec<Link> = stepper.links(number, group.key, &planes).collect();
            Ok((planes, links))
        };
        let by_group = parents.groups.par_iter().enumerate().with_min_len(4).map(of_group);
        let (planes, links): (Vec<Planes>, Vec<Vec<Link>>) = by_group.collect::<Result<_>>()?;
        // Sorting needs as much room again. It is stable, which fixes the order of the sums.
        let held = parents.context.hold(links.iter().map(|links| 2 * size_of_val(&**links) as u64).sum())?;
        let mut by_child_key: Vec<Link> = links.into_iter().flatten().collect();
        by_child_key.par_sort_by_key(|link| link.child_key);
        Ok(Self { stepper, parents, planes, by_child_key, _held: held })
    }

    /// The links into each group, by rising key.
    pub fn by_child_group(&self) -> impl IndexedParallelIterator<Item = &[Link]> {
        let groups: Vec<&[Link]> = self.by_child_key.chunk_by(|a, b| a.child_key == b.child_key).collect();
        // Groups differ much in size, so the tasks are kept small.
        groups.into_par_iter().with_max_len(4)
    }

    pub fn parents(&self, link: &Link) -> &Group<'b, P> {
        &self.parents.groups[link.parent_group as usize]
    }

    /// The distinct children of some links into one group.
    pub fn merged(&self, links: &[Link], carrier: &impl Carrier<Payload = P>) -> Result<Table<'b, P>> {
        let jumps: usize = links.iter().map(|link| link.children as usize).sum();
        carrier.made_group(jumps)?;
        let (mut table, mut run) =
            (Table::new(jumps / PARENTS_OF_A_CHILD + 4, self.parents.context)?, Run::new());
        for &link in links {
            let Group { positions, payloads, .. } = self.parents(&link);
            table.reserve(link.children as usize)?;
            self.stepper.follow(
                link,
                positions,
                &self.planes[link.parent_group as usize],
                &mut run,
                |run| {
                    let arrivals = run.iter().map(|(parent, child, turn)| {
                        (child, carrier.carry(payloads[parent], link.jump, &self.stepper.symmetries[turn]))
                    });
                    table.add(arrivals, |known, arriving| carrier.merge(known, arriving))
                },
            )?;
        }
        Ok(table)
    }
}

impl Stepper<'_> {
    /// The links out of one group, in the order of the jumps.
    pub(super) fn links(&self, number: usize, key: u64, planes: &Planes) -> impl Iterator<Item = Link> {
        let suits_key = move |jump: &&Jump| (key ^ jump.pegs()) & jump.flips() & self.key_holes == 0;
        self.board.jumps().iter().filter(suits_key).filter_map(move |&jump| {
            let children = planes.legal(jump).map(u64::count_ones).sum();
            (children > 0).then(|| {
                let (child_key, turns) = self.least_key(key ^ (jump.flips() & self.key_holes));
                Link { child_key, parent_group: number as u32, children, jump, turns }
            })
        })
    }

    /// Hands over the folded children of a link, a run at a time.
    #[inline]
    pub(super) fn follow(
        &self,
        link: Link,
        parents: &[Position],
        planes: &Planes,
        run: &mut Run,
        mut take: impl FnMut(&Run) -> Result<()>,
    ) -> Result<()> {
        let mut len = 0;
        for (word, mut legal) in planes.legal(link.jump).enumerate() {
            while legal != 0 {
                run.parents[len % RUN] = 64 * word as u32 + legal.trailing_zeros();
                legal &= legal - 1;
                len += 1;
            }
            if len + 64 > RUN || 64 * (word + 1) >= parents.len() {
                run.len = std::mem::take(&mut len);
                self.fold_run(link, parents, run);
                take(run)?;
            }
        }
        Ok(())
    }

    fn fold_run(&self, link: Link, parents: &[Position], run: &mut Run) {
        let children =
            run.parents[..run.len].iter().map(|&parent| parents[parent as usize].flipped(link.jump));
        let first = link.turns.trailing_zeros() as u8;
        run.turns[..run.len].fill(first);
        let images = run.positions.iter_mut().zip(children.clone());
        if first == 0 {
            images.for_each(|(image, child)| *image = child);
        } else {
            let symmetry = &self.symmetries[usize::from(first)];
            images.for_each(|(image, child)| *image = symmetry.position(child));
        }
        for (number, symmetry) in self.turns(link.turns).skip(1) {
            for ((least, turn), child) in run.positions.iter_mut().zip(&mut run.turns).zip(children.clone()) {
                let image = symmetry.position(child);
                (*least, *turn) = select_unpredictable(image < *least, (image, number), (*least, *turn));
            }
        }
    }
}

impl Run {
    pub fn new() -> Self {
        Self { len: 0, parents: [0; RUN], positions: [Position::default(); RUN], turns: [0; RUN] }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Position, usize)> {
        let children = self.parents[..self.len].iter().zip(&self.positions).zip(&self.turns);
        children.map(|((&parent, &position), &turn)| (parent as usize, position, turn.into()))
    }
}
