//! The step from one frontier to the next, and the ways to find positions in a frontier.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::planes::Planes;
use super::table::Finder;
use super::transfers::{Batch, Transfer, Transfers};
use super::{Frontier, Group};
use crate::board::{Board, Hole, Holes, Jump, Permutation, Position, Symmetries};
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

/// The key holes are chosen for groups of about this many positions.
const GROUP_SIZE: usize = 2048;

/// What happens to payloads in a step.
pub(crate) trait Carrier: Sync {
    type Payload: Copy + Default + Send + Sync;

    /// What a parent hands to its child by a jump. The symmetry then maps the child into the image that is kept.
    #[inline]
    fn carry(&self, payload: Self::Payload, _jump: Jump, _symmetry: &Permutation) -> Self::Payload {
        payload
    }

    /// Joins what two parents hand to one child, or gives `None` if a count overflows.
    ///
    /// To avoid a branch, it is called for a child's first parent too, with the default as `known`. That result is
    /// ignored, but must not be `None`.
    fn merge(&self, known: Self::Payload, arriving: Self::Payload) -> Option<Self::Payload>;

    /// A child's final payload, or `None` to drop it. It is asked once for each child, after the merging.
    #[inline]
    fn keep(&self, _child: Position, payload: Self::Payload) -> Option<Self::Payload> {
        Some(payload)
    }

    /// Hears that a group is being made from this number of jumps. An error ends the step.
    fn made_group(&self, _jumps: usize) -> Result<()> {
        Ok(())
    }
}

/// A jump from a position of one frontier to a position of the next.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    /// The indexes of the parent and the child, each in its group.
    pub parent: u32,
    pub child: u32,
    /// The jumping peg's hole in the parent, and in the stored image of the child.
    pub from: Hole,
    pub to: Hole,
}

/// Makes frontiers on a board, folded by some of its symmetries. A frontier serves only the stepper that made it.
pub(crate) struct Stepper<'a> {
    pub board: &'a Board,
    pub symmetries: Vec<Permutation>,
    pub(super) key_holes: u64,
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
        context: &'b Context<'b>,
    ) -> Result<Frontier<'b, P>> {
        let position = self.fold(position);
        let group = Group::new(position.0 & self.key_holes, vec![position], vec![payload], context)?;
        Ok(Frontier::new(vec![group], context))
    }

    /// The frontier of some positions, no two of which are images of each other.
    pub fn gather<'b>(&self, positions: &[Position], context: &'b Context<'b>) -> Result<Frontier<'b, ()>> {
        let mut by_key: BTreeMap<u64, Vec<Position>> = BTreeMap::new();
        for position in positions.iter().map(|&position| self.fold(position)) {
            context.check_cancelled()?;
            by_key.entry(position.0 & self.key_holes).or_default().push(position);
        }
        let group = |(key, positions): (u64, Vec<Position>)| {
            let payloads = vec![(); positions.len()];
            Group::new(key, positions, payloads, context)
        };
        Ok(Frontier::new(by_key.into_iter().map(group).collect::<Result<_>>()?, context))
    }

    /// The positions one jump on.
    pub fn step<'b, C: Carrier>(
        &self,
        parents: &Frontier<'b, C::Payload>,
        carrier: &C,
    ) -> Result<Frontier<'b, C::Payload>> {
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
            Group::new(into[0].child_key, positions, payloads, parents.context)
        };
        Ok(Frontier::new(parallel::try_map(transfers.by_child_group(), make_group)?, parents.context))
    }

    /// The pass back up: shows each parent's payload that of the child by each legal jump, in the order of the
    /// jumps. Children that are not in the frontier are left out.
    pub fn pull<P: Copy + Send + Sync, Q: Copy + Send + Sync>(
        &self,
        parents: &mut Frontier<P>,
        children: &Frontier<Q>,
        add: impl Fn(&mut P, Jump, &Q) -> Result<()> + Sync,
    ) -> Result<()> {
        let (holes, context) = (self.board.hole_count(), children.context);
        let indexes = parallel::try_map(&children.groups, |group| Finder::new(&group.positions, context))?;
        parallel::try_map(&mut parents.groups, |group| {
            let (planes, mut batch) = (Planes::new(&group.positions, holes, context)?, Batch::new());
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

    /// A pass down between two known frontiers, for figures too large to be payloads. It gives a result for each
    /// group of `children`, every one of which must have a parent.
    ///
    /// `begin` gets the group's positions. `add` then gets the jumps into the group, in batches from one parent group.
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

    /// The payload of the image that stands for a position. It reads a whole group, so it is for rare use.
    pub fn find<P: Copy + Send + Sync>(&self, frontier: &Frontier<P>, position: Position) -> Option<P> {
        let position = self.fold(position);
        let group = &frontier.groups[frontier.group_number(position.0 & self.key_holes)?];
        group.positions.iter().position(|&other| other == position).map(|index| group.payloads[index])
    }

    /// The least image of a key, and a bit for each symmetry that gives it.
    pub(super) fn least_key(&self, key: u64) -> (u64, u16) {
        let mut least = (key, 1);
        for (number, symmetry) in self.symmetries.iter().enumerate().skip(1) {
            let image = symmetry.position(Position(key)).0;
            let earlier = if image < least.0 { 0 } else { least.1 };
            least = (image.min(least.0), earlier | u16::from(image <= least.0) << number);
        }
        least
    }

    pub(super) fn turns(&self, turns: u16) -> impl Iterator<Item = (u8, &Permutation)> {
        Holes(turns.into()).iter().map(|bit| (bit.index() as u8, &self.symmetries[bit.index()]))
    }
}
