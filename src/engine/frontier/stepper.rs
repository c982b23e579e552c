//! The step from one frontier to the next, and the ways to find positions in a frontier.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::slots::{Merger, Slots};
use super::{Frontier, Group};
use crate::board::{Board, Holes, Jump, Permutation, Position, Symmetries};
use crate::error::Result;
use crate::resources::memory::Budget;

/// The key holes are chosen for groups of about so many positions.
const GROUP_SIZE: usize = 2048;
/// A group is searched for a jump's parents so many positions at a time.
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

/// A jump that may be legal in some positions of a group, and the group that their children are in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    child_key: u64,
    parent_group: u32,
    jump: Jump,
    /// A bit for each symmetry that turns the children's key into `child_key`.
    turns: u16,
}

/// The children that a jump makes of a run of parents.
struct Children {
    count: usize,
    /// For each, its parent's place in the run, its position, and the number of the symmetry that folded it.
    parents: [u8; RUN],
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
        let group = Group::new(position.0 & self.key_holes, &[position], &[payload], budget)?;
        Ok(Frontier::new(vec![group], budget))
    }

    /// The positions one jump on.
    pub fn step<'b, C: Carrier>(
        &self,
        parents: &Frontier<'b, C::Payload>,
        carrier: &C,
    ) -> Result<Frontier<'b, C::Payload>> {
        let _links = parents.budget.hold((parents.groups.len() * self.board.jumps().len() * 8) as u64)?;
        let numbered = parents.groups.par_iter().enumerate().with_min_len(64);
        let mut links: Vec<Link> =
            numbered.flat_map_iter(|(number, group)| self.links(number, group)).collect();
        links.par_sort_unstable();
        let by_child: Vec<&[Link]> = links.chunk_by(|a, b| a.child_key == b.child_key).collect();
        // Groups differ much in size, so the tasks are kept small.
        let groups =
            by_child.par_iter().with_max_len(4).map(|links| self.make_group(parents, links, carrier));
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
        let slots_of =
            |group: &Group<Q>| Slots::of(&group.positions, 2 * group.positions.len(), children.budget);
        let slots: Vec<Slots> = children.groups.par_iter().map(slots_of).collect::<Result<_>>()?;
        parents.groups.par_iter_mut().with_max_len(4).try_for_each(|group| {
            let mut found = Children::new();
            for link in self.links(0, group) {
                let Some(number) = children.group_number(link.child_key) else { continue };
                let (slots, Group { positions, payloads, .. }) = (&slots[number], &children.groups[number]);
                for (run, sums) in group.positions.chunks(RUN).zip(group.payloads.chunks_mut(RUN)) {
                    self.find_children(run, link, &mut found);
                    for (&parent, &child) in found.parents.iter().zip(&found.positions).take(found.count) {
                        if let Some(index) = slots.find(positions, child) {
                            add(&mut sums[usize::from(parent)], link.jump, &payloads[index])?;
                        }
                    }
                }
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
            let slots = Slots::of(positions, 4 * positions.len(), far.budget)?;
            group.iter().try_fold(T::default(), |sum, (position, payload)| {
                let images = self.turns(turns).map(|(_, turn)| turn.position(Position(position.0 ^ full)));
                match images.min().and_then(|complement| slots.find(positions, complement)) {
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

    fn links<P>(&self, number: usize, group: &Group<P>) -> impl Iterator<Item = Link> + use<'_, P> {
        let (in_some, in_all) =
            group.positions.iter().fold((0, u64::MAX), |(some, all), pegs| (some | pegs.0, all & pegs.0));
        let may_be_legal = move |jump: &&Jump| jump.pegs() & !in_some == 0 && jump.to().bit() & in_all == 0;
        let (key, own_turns) = (group.key, self.least_key(group.key).1);
        self.board.jumps().iter().filter(may_be_legal).map(move |&jump| {
            let (child_key, turns) = match jump.flips() & self.key_holes {
                0 => (key, own_turns),
                flips => self.least_key(key ^ flips),
            };
            Link { child_key, parent_group: number as u32, jump, turns }
        })
    }

    fn make_group<'b, C: Carrier>(
        &self,
        parents: &Frontier<'b, C::Payload>,
        links: &[Link],
        carrier: &C,
    ) -> Result<Group<'b, C::Payload>> {
        let source = |link: &Link| &parents.groups[link.parent_group as usize];
        let searched: usize = links.iter().map(|link| source(link).positions.len()).sum();
        // About one position searched in sixteen gives a new child.
        let mut merger = Merger::new(searched / 16 + 4, parents.budget)?;
        let (mut found, mut jumps) = (Children::new(), 0);
        for link in links {
            let group = source(link);
            for (run, payloads) in group.positions.chunks(RUN).zip(group.payloads.chunks(RUN)) {
                self.find_children(run, *link, &mut found);
                let arrival = |child: usize| {
                    let payload = payloads[usize::from(found.parents[child])];
                    let symmetry = &self.symmetries[usize::from(found.turns[child])];
                    (found.positions[child], carrier.carry(payload, link.jump, symmetry))
                };
                merger.add((0..found.count.min(RUN)).map(arrival), carrier)?;
                jumps += found.count;
            }
        }
        carrier.made_group(jumps)?;
        merger.finish(links[0].child_key, carrier)
    }

    fn find_children(&self, run: &[Position], link: Link, found: &mut Children) {
        let (flips, pegs) = (link.jump.flips(), link.jump.pegs());
        let mut count = 0;
        for (place, parent) in run.iter().enumerate() {
            found.parents[count % RUN] = place as u8;
            count += usize::from(parent.0 & flips == pegs);
        }
        found.count = count;
        let children = found.parents[..count].iter().map(|&place| run[usize::from(place)].flipped(link.jump));
        let first = link.turns.trailing_zeros() as u8;
        found.turns[..count].fill(first);
        let images = found.positions.iter_mut().zip(children.clone());
        if first == 0 {
            images.for_each(|(image, child)| *image = child);
        } else {
            let symmetry = &self.symmetries[usize::from(first)];
            images.for_each(|(image, child)| *image = symmetry.position(child));
        }
        for (number, symmetry) in self.turns(link.turns).skip(1) {
            for ((least, turn), child) in
                found.positions.iter_mut().zip(&mut found.turns).zip(children.clone())
            {
                let image = symmetry.position(child);
                (*least, *turn) =
                    std::hint::select_unpredictable(image < *least, (image, number), (*least, *turn));
            }
        }
    }
}

impl Children {
    fn new() -> Self {
        Self { count: 0, parents: [0; RUN], positions: [Position::default(); RUN], turns: [0; RUN] }
    }
}
