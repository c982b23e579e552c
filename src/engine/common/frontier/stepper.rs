//! How a board's positions are folded and sorted into the groups of a frontier.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Frontier, Group};
use crate::board::{Board, Holes, Permutation, Position, Symmetries};
use crate::error::Result;
use crate::resources::Context;

/// The key holes are chosen for groups of about this many positions.
const GROUP_SIZE: usize = 2048;

/// Makes frontiers on a board, folded by some of its symmetries. Each stepper has its own key holes, so a frontier
/// must be used only with the stepper that made it.
pub(crate) struct Stepper<'a> {
    pub board: &'a Board,
    pub symmetries: Vec<Permutation>,
    pub(super) key_holes: u64,
}

impl<'a> Stepper<'a> {
    /// `widest` is a rough guess at the most positions in one frontier, and sets the number of key holes. It affects
    /// the speed, the order of the positions and the choice of representatives, but no count.
    pub fn new(board: &'a Board, symmetries: &Symmetries, widest: usize) -> Self {
        let wanted = match widest / GROUP_SIZE {
            0 => 0,
            groups => (groups * symmetries.len()).ilog2() as usize + 1,
        };
        // Prefer the holes that most jumps touch. Their pegs vary most, which keeps the groups even, and the key
        // alone then shows many jumps to be illegal.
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

    /// The representative of a position's orbit: the image with the least key and, among those, the least value.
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

    /// The frontier of these positions, which must all be in different orbits.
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

    /// The payload of a position's orbit. This scans a whole group, so keep it out of hot loops.
    pub fn find<P: Copy + Send + Sync>(&self, frontier: &Frontier<P>, position: Position) -> Option<P> {
        let position = self.fold(position);
        let group = &frontier.groups[frontier.group_number(position.0 & self.key_holes)?];
        group.positions.iter().position(|&other| other == position).map(|index| group.payloads[index])
    }

    /// The number of positions in the orbits of one group's representatives.
    pub fn unfolded_len(&self, group: &[Position]) -> u64 {
        // Only a symmetry that fixes the group's key can fix one of its positions. Usually that is just the identity.
        let (_, turns) = self.least_key(group.first().map_or(0, |position| position.0 & self.key_holes));
        let orbit_size = |&position: &Position| {
            let fixing = self.turns(turns).skip(1).filter(|(_, turn)| turn.position(position) == position);
            self.symmetries.len() as u32 / (1 + fixing.count() as u32)
        };
        group.iter().map(orbit_size).map(u64::from).sum()
    }

    /// Returns `(least, turns)`: the least image of a key, and a mask with bit `n` set if symmetry `n` gives that
    /// image.
    pub(super) fn least_key(&self, key: u64) -> (u64, u16) {
        let mut least = (key, 1);
        for (number, symmetry) in self.symmetries.iter().enumerate().skip(1) {
            let image = symmetry.position(Position(key)).0;
            let earlier = if image < least.0 { 0 } else { least.1 };
            least = (image.min(least.0), earlier | u16::from(image <= least.0) << number);
        }
        least
    }

    /// The symmetries in a mask from [`least_key`](Self::least_key), each with its number.
    pub(super) fn turns(&self, turns: u16) -> impl Iterator<Item = (u8, &Permutation)> {
        Holes(turns.into()).iter().map(|bit| (bit.index() as u8, &self.symmetries[bit.index()]))
    }
}
