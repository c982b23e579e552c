//! The step from one frontier to the next, and the ways to find positions in a frontier.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::planes::Planes;
use super::table::{Index, Table};
use super::{Frontier, Group};
use crate::board::{Board, Holes, Jump, Permutation, Position, Symmetries};
use crate::error::Result;
use crate::resources::memory::Budget;

/// The key holes are chosen for groups of about so many positions.
const GROUP_SIZE: usize = 2048;
/// About so many jumps lead to each position of a wide frontier.
const PARENTS_OF_A_CHILD: usize = 4;
/// Children are made and folded up to so many at a time.
const RUN: usize = 256;

/// What happens to payloads in a step.
pub(crate) trait Carrier: Sync {
    type Payload: Copy + Default + Send + Sync;

    /// What a parent hands to its child by a jump. The symmetry then turns the child into the image that is kept.
    #[inline]
    fn carry(&self, payload: Self::Payload, _jump: Jump, _symmetry: &Permutation) -> Self::Payload {
        payload
    }

    /// Joins what two parents hand to one child, or gives `None` if a count overflows.
    ///
    /// It is also called with the default as `known`, and must then give something, which is not used.
    fn merge(&self, known: Self::Payload, arriving: Self::Payload) -> Option<Self::Payload>;

    /// A child's final payload, or `None` to drop it. It is asked once for each child, after the merging.
    #[inline]
    fn keep(&self, _child: Position, payload: Self::Payload) -> Option<Self::Payload> {
        Some(payload)
    }

    /// Hears that a group was made, by so many jumps. An error ends the step.
    fn made_group(&self, _jumps: usize) -> Result<()> {
        Ok(())
    }
}

/// Makes frontiers on a board, folded by some of its symmetries. A frontier serves only the stepper that made it.
pub(crate) struct Stepper<'a> {
    board: &'a Board,
    symmetries: Vec<Permutation>,
    key_holes: u64,
}

/// A jump that is legal in some positions of a group, and the group that their children are in.
#[derive(Clone, Copy)]
struct Link {
    child_key: u64,
    parent_group: u32,
    /// The number of those positions.
    children: u32,
    jump: Jump,
    /// A bit for each symmetry that turns the children's key into `child_key`.
    turns: u16,
}

/// Some of the children of a link.
struct Run {
    len: usize,
    /// For each, its parent's index, its position, and the number of the symmetry that folded it.
    parents: [u32; RUN],
    positions: [Position; RUN],
    turns: [u8; RUN],
}

impl<'a> Stepper<'a> {
    /// `widest` is a rough guess at the most positions in a frontier. It changes the speed, the order of the
    /// positions and which image stands for each.
    pub fn new(board: &'a Board, symmetries: &Symmetries, widest: usize) -> Self {
        let wanted = match widest / GROUP_SIZE {
            0 => 0,
            groups => (groups * symmetries.len()).ilog2() as usize + 1,
        };
        // The holes that most jumps touch are the best mixed, and their key rules out most jumps.
        let mut holes: Vec<_> = board.holes().iter().collect();
        holes.sort_by_cached_key(|hole| {
            Reverse(board.jumps().iter().filter(|jump| jump.flips() & hole.bit() != 0).count())
        });
        let key_holes = holes.into_iter().fold(Holes::default(), |key, hole| {
            let wider = key | symmetries.hole_orbit(hole);
            if wider.len().abs_diff(wanted) < key.len().abs_diff(wanted) { wider } else { key }
        });
        Self { board, symmetries: symmetries.iter().cloned().collect(), key_holes: key_holes.0 }
    }

    /// The image that stands for a position in a frontier. It need not be the least.
    pub fn fold(&self, position: Position) -> Position {
        let images = self.symmetries.iter().map(|symmetry| symmetry.position(position));
        images.min_by_key(|image| (image.0 & self.key_holes, image.0)).unwrap_or(position)
    }

    /// The frontier of one position.
    pub fn start<'b, P: Copy + Send + Sync>(
        &self,
        position: Position,
        payload: P,
        budget: &'b Budget,
    ) -> Result<Frontier<'b, P>> {
        let position = self.fold(position);
        let group = Group::new(position.0 & self.key_holes, vec![position], vec![payload], budget)?;
        Ok(Frontier::new(vec![group], budget))
    }

    /// The positions one jump on.
    pub fn step<'b, C: Carrier>(
        &self,
        parents: &Frontier<'b, C::Payload>,
        carrier: &C,
    ) -> Result<Frontier<'b, C::Payload>> {
        let (holes, budget) = (self.board.hole_count(), parents.budget);
        let survey = |(number, group): (usize, &Group<C::Payload>)| {
            let planes = Planes::new(&group.positions, holes, budget)?;
            let links: Vec<Link> = self.links(number, group.key, &planes).collect();
            Ok((planes, links))
        };
        let surveys = parents.groups.par_iter().enumerate().with_min_len(4).map(survey);
        let (planes, links): (Vec<Planes>, Vec<Vec<Link>>) = surveys.collect::<Result<_>>()?;
        // Sorting needs as much room again. It is stable, which fixes the order of the sums.
        let _links = budget.hold(links.iter().map(|links| 2 * size_of_val(&**links) as u64).sum())?;
        let mut links: Vec<Link> = links.into_iter().flatten().collect();
        links.par_sort_by_key(|link| link.child_key);
        let by_child: Vec<&[Link]> = links.chunk_by(|a, b| a.child_key == b.child_key).collect();
        // Groups differ much in size, so the tasks are kept small.
        let groups = by_child
            .par_iter()
            .with_max_len(4)
            .map(|links| self.make_group(parents, &planes, links, carrier));
        Ok(Frontier::new(groups.collect::<Result<_>>()?, parents.budget))
    }

    /// The pass back up: shows each parent's payload that of the child by each legal jump, in the order of the
    /// jumps. Children that are not in the frontier are left out.
    pub fn pull<P: Copy + Send + Sync, Q: Copy + Send + Sync>(
        &self,
        parents: &mut Frontier<P>,
        children: &Frontier<Q>,
        add: impl Fn(&mut P, Jump, &Q) -> Result<()> + Sync,
    ) -> Result<()> {
        let (holes, budget) = (self.board.hole_count(), children.budget);
        let indexes = children.groups.par_iter().map(|group| Index::new(&group.positions, budget));
        let indexes: Vec<Index> = indexes.collect::<Result<_>>()?;
        parents.groups.par_iter_mut().with_max_len(4).try_for_each(|group| {
            let (planes, mut run) = (Planes::new(&group.positions, holes, budget)?, Run::new());
            for link in self.links(0, group.key, &planes) {
                let Some(number) = children.group_number(link.child_key) else { continue };
                let (index, payloads) = (&indexes[number], &*children.groups[number].payloads);
                self.follow(link, &group.positions, &planes, &mut run, |run| {
                    run.iter().try_for_each(|(parent, child, _)| match index.find(child) {
                        Some(child) => add(&mut group.payloads[parent], link.jump, &payloads[child]),
                        None => Ok(()),
                    })
                })?;
            }
            Ok(())
        })
    }

    /// Folds, for each group of `near`, its positions whose complements are in `far`, with both payloads.
    pub fn meet<P: Copy + Send + Sync, Q: Copy + Send + Sync, T: Default + Send>(
        &self,
        near: &Frontier<P>,
        far: &Frontier<Q>,
        add: impl Fn(T, Position, P, Q) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let full = self.board.full().0;
        let meet_group = |group: &Group<P>| {
            let (key, turns) = self.least_key(group.key ^ self.key_holes);
            let Some(number) = far.group_number(key) else { return Ok(T::default()) };
            let Group { positions, payloads, .. } = &far.groups[number];
            let index = Index::new(positions, far.budget)?;
            group.iter().try_fold(T::default(), |sum, (position, payload)| {
                let images = self.turns(turns).map(|(_, turn)| turn.position(Position(position.0 ^ full)));
                match images.min().and_then(|complement| index.find(complement)) {
                    Some(index) => add(sum, position, payload, payloads[index]),
                    None => Ok(sum),
                }
            })
        };
        near.groups.par_iter().with_max_len(4).map(meet_group).collect()
    }

    /// The payload of the image that stands for a position. It reads a whole group, so it is for rare use.
    pub fn find<P: Copy + Send + Sync>(&self, frontier: &Frontier<P>, position: Position) -> Option<P> {
        let position = self.fold(position);
        let group = &frontier.groups[frontier.group_number(position.0 & self.key_holes)?];
        group.positions.iter().position(|&other| other == position).map(|index| group.payloads[index])
    }

    /// The least image of a key, and a bit for each symmetry that gives it.
    fn least_key(&self, key: u64) -> (u64, u16) {
        let mut least = (key, 1);
        for (number, symmetry) in self.symmetries.iter().enumerate().skip(1) {
            let image = symmetry.position(Position(key)).0;
            let earlier = if image < least.0 { 0 } else { least.1 };
            least = (image.min(least.0), earlier | u16::from(image <= least.0) << number);
        }
        least
    }

    fn turns(&self, turns: u16) -> impl Iterator<Item = (u8, &Permutation)> {
        Holes(turns.into()).iter().map(|bit| (bit.index() as u8, &self.symmetries[bit.index()]))
    }

    fn links(&self, number: usize, key: u64, planes: &Planes) -> impl Iterator<Item = Link> {
        let suits_key = move |jump: &&Jump| (key ^ jump.pegs()) & jump.flips() & self.key_holes == 0;
        self.board.jumps().iter().filter(suits_key).filter_map(move |&jump| {
            let children = planes.legal(jump).map(u64::count_ones).sum();
            (children > 0).then(|| {
                let (child_key, turns) = self.least_key(key ^ (jump.flips() & self.key_holes));
                Link { child_key, parent_group: number as u32, children, jump, turns }
            })
        })
    }

    fn make_group<'b, C: Carrier>(
        &self,
        parents: &Frontier<'b, C::Payload>,
        planes: &[Planes],
        links: &[Link],
        carrier: &C,
    ) -> Result<Group<'b, C::Payload>> {
        let jumps: usize = links.iter().map(|link| link.children as usize).sum();
        carrier.made_group(jumps)?;
        let (mut table, mut run) = (Table::new(jumps / PARENTS_OF_A_CHILD + 4, parents.budget)?, Run::new());
        for &link in links {
            let Group { positions, payloads, .. } = &parents.groups[link.parent_group as usize];
            table.reserve(link.children as usize)?;
            self.follow(link, positions, &planes[link.parent_group as usize], &mut run, |run| {
                let arrivals = run.iter().map(|(parent, child, turn)| {
                    (child, carrier.carry(payloads[parent], link.jump, &self.symmetries[turn]))
                });
                table.add(arrivals, |known, arriving| carrier.merge(known, arriving))
            })?;
        }
        let (mut positions, mut payloads) =
            (Vec::with_capacity(table.len()), Vec::with_capacity(table.len()));
        table.for_each(|position, payload| {
            if let Some(payload) = carrier.keep(position, payload) {
                positions.push(position);
                payloads.push(payload);
            }
        });
        Group::new(links[0].child_key, positions, payloads, parents.budget)
    }

    /// Hands over the folded children of a link, a run at a time.
    #[inline]
    fn follow(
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
    fn new() -> Self {
        Self { len: 0, parents: [0; RUN], positions: [Position::default(); RUN], turns: [0; RUN] }
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = (usize, Position, usize)> {
        let children = self.parents[..self.len].iter().zip(&self.positions).zip(&self.turns);
        children.map(|((&parent, &position), &turn)| (parent as usize, position, turn.into()))
    }
}
