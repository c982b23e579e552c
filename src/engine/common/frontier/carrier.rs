//! How payloads pass from the positions of one frontier to their children in the next.

use crate::board::{Hole, Jump, Permutation, Position};
use crate::error::Result;

/// The most children that are made and folded at a time.
pub(crate) const BATCH: usize = 256;

/// The rule by which a step works out each child's payload from those of its parents.
pub(crate) trait Carrier: Sync {
    type Payload: Copy + Default + Send + Sync;

    /// The payload that a parent passes to its child by `jump`. `symmetry` maps that child to its representative.
    #[inline]
    fn carry(&self, payload: Self::Payload, _jump: Jump, _symmetry: &Permutation) -> Self::Payload {
        payload
    }

    /// Combines the payloads that two parents pass to the same child. Returns `None` if a count overflows.
    ///
    /// To avoid a branch, this is also called for a child's first parent, with the default payload as `known`. The
    /// result of that call is ignored, but must not be `None`.
    fn merge(&self, known: Self::Payload, arriving: Self::Payload) -> Option<Self::Payload>;

    /// Returns a child's final payload, or `None` to drop the child. It is called once for each child, after
    /// merging.
    #[inline]
    fn keep(&self, _child: Position, payload: Self::Payload) -> Option<Self::Payload> {
        Some(payload)
    }

    /// Called as each new group is begun, with the number of jumps into it, to report progress. An error ends the
    /// step.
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
    /// The hole that the peg leaves in the parent, and the hole where it lands in the child's representative.
    pub from: Hole,
    pub to: Hole,
}
