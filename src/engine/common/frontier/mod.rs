//! A frontier: the positions that some number of jumps reach, each with a small *payload*, such as its number of
//! ways.
//!
//! A step makes every child of every position, and merges the equal ones. In one large hash table, each child would
//! cost a cache miss. So a frontier is split into *groups* by *key*: the pegs in a few central holes, the *key
//! holes*. A jump changes all the keys of a group in the same way, so it takes the whole group to one other group.
//! Each new group is therefore made on its own, in a table small enough for the cache.
//!
//! For example, take six holes in a line, with key holes 3 and 4, and count the ways from `xx..xx`. After one jump
//! there are two groups, and the second jump takes both to the group with the key `xx`:
//!
//! | key | position | ways | jump | child's key | child |
//! | --- | --- | --- | --- | --- | --- |
//! | `x.` | `..x.xx` | 1 | `6>4` | `xx` | `..xx..` |
//! | `.x` | `xx.x..` | 1 | `1>3` | `xx` | `..xx..` |
//!
//! Each line is a *transfer*: one jump, played in every position of one group where it is legal. The group `xx` is
//! made from these two transfers alone, and merges their children into `..xx..`, with 2 ways.
//!
//! A frontier keeps one *representative* of each orbit, and its payload covers the whole orbit. The representative
//! is the image with the least key, so one symmetry usually folds all the children of a transfer.
//!
//! A position costs 8 bytes and its payload. One thread makes each group, in a fixed order, so neither the
//! order of the positions nor a sum of floats depends on the number of threads.

mod carrier;
mod join;
mod planes;
mod stepper;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod transfers;

pub(crate) use self::carrier::{Arrival, BATCH, Carrier};
pub(crate) use self::stepper::Stepper;
use crate::board::Position;
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;
use crate::resources::memory::Held;

/// Positions with the same number of pegs, one for each orbit. A [`Stepper`] makes it.
pub(crate) struct Frontier<'a, P> {
    /// Sorted by key.
    groups: Vec<Group<'a, P>>,
    context: &'a Context<'a>,
}

/// The positions of a frontier that have the same pegs in the key holes.
struct Group<'a, P> {
    key: u64,
    positions: Box<[Position]>,
    payloads: Box<[P]>,
    _held: Held<'a>,
}

impl<'a, P: Copy> Group<'a, P> {
    fn new(key: u64, positions: Vec<Position>, payloads: Vec<P>, context: &'a Context<'a>) -> Result<Self> {
        let held =
            context.hold((size_of::<Self>() + size_of_val(&*positions) + size_of_val(&*payloads)) as u64)?;
        Ok(Self { key, positions: exactly(positions), payloads: exactly(payloads), _held: held })
    }

    fn iter(&self) -> impl Iterator<Item = (Position, P)> {
        self.positions.iter().copied().zip(self.payloads.iter().copied())
    }
}

/// The items in memory of their own size. Shrinking a vector in place would leave a gap in the heap that is too small
/// for the next group, and that the budget knows nothing of.
fn exactly<T: Copy>(items: Vec<T>) -> Box<[T]> {
    if items.len() == items.capacity() { items.into() } else { items.as_slice().into() }
}

impl<'a, P: Copy + Send + Sync> Frontier<'a, P> {
    fn new(mut groups: Vec<Group<'a, P>>, context: &'a Context<'a>) -> Self {
        groups.retain(|group| !group.positions.is_empty());
        Self { groups, context }
    }

    pub fn len(&self) -> usize {
        self.groups.iter().map(|group| group.positions.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Position, P)> {
        self.groups.iter().flat_map(Group::iter)
    }

    /// One position in every `stride`.
    pub fn sample(&self, stride: usize) -> Vec<Position> {
        self.groups.iter().flat_map(|group| &group.positions).step_by(stride).copied().collect()
    }

    /// The positions and their payloads in the order of [`iter`](Self::iter), a group at a time.
    pub fn groups_mut(&mut self) -> impl Iterator<Item = (&[Position], &mut [P])> {
        self.groups.iter_mut().map(|group| (&*group.positions, &mut *group.payloads))
    }

    /// Gives each position the payload that `change` returns, or drops it on `None`. To save memory, each old group
    /// is freed as soon as it has been converted.
    pub fn filter_map<Q: Copy + Send + Sync>(
        self,
        change: impl Fn(Position, P) -> Option<Q> + Sync,
    ) -> Result<Frontier<'a, Q>> {
        let context = self.context;
        let changed = |group: Group<P>| {
            let kept = group.iter().filter_map(|(position, old)| Some((position, change(position, old)?)));
            let (positions, payloads): (Vec<Position>, Vec<Q>) = kept.unzip();
            let key = group.key;
            drop(group);
            Group::new(key, positions, payloads, context)
        };
        Ok(Frontier::new(parallel::try_map(self.groups, changed)?, context))
    }

    fn group_number(&self, key: u64) -> Option<usize> {
        self.groups.binary_search_by_key(&key, |group| group.key).ok()
    }
}
