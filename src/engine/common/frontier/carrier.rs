//! What a step does with the payloads of its positions.

use crate::board::{Hole, Jump, Permutation, Position};
use crate::error::Result;

/// Children are made, folded and handed over in batches of up to this size.
pub(crate) const BATCH: usize = 256;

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
