//! Depth-first search, a batch of nodes at a time. Its memory is one batch for each cell.

use std::ops::ControlFlow::{self, Continue};

use super::batch::Batch;
use super::order::FillOrder;

/// Hears what a search finds, and may stop it.
pub(super) trait Visitor {
    /// A path has reached its full length. `path` builds its pieces, step by step.
    fn found(&mut self, path: impl FnOnce() -> Vec<u16>) -> ControlFlow<()>;

    /// Another batch is done.
    fn tick(&mut self) -> ControlFlow<()> {
        Continue(())
    }
}

/// The size of a search, judged from a sample.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub nodes: f64,
    pub layouts: f64,
}

pub(super) struct Search<'a, const WORDS: usize> {
    order: &'a FillOrder<WORDS>,
    /// One for each depth reached so far.
    batches: Vec<Batch<WORDS>>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(order: &'a FillOrder<WORDS>) -> Self {
        Self { order, batches: vec![Batch::new()] }
    }

    /// Visits the paths of `length` steps that begin with `stem`, always in the same order.
    pub fn run(&mut self, stem: &[u16], length: usize, visitor: &mut impl Visitor) -> ControlFlow<()> {
        self.batches[0].reset(self.order);
        for (depth, &piece) in stem.iter().enumerate() {
            self.batches[depth].insist_on(piece.into());
            self.grow(depth);
        }
        self.explore(stem.len(), length, visitor)
    }

    /// Samples the search: follows one batch to the bottom, dropping the children that would not fit in the next.
    pub fn estimate(&mut self, samples: usize) -> Estimate {
        let (mut estimate, mut phase) = (Estimate { nodes: 0.0, layouts: 0.0 }, 0);
        let last = self.order.steps.len() - 1;
        for _ in 0..samples {
            self.batches[0].reset(self.order);
            let mut weight = 1.0 / samples as f64;
            for depth in 0..=last {
                let nodes = weight * self.batches[depth].candidates() as f64;
                estimate.nodes += nodes;
                if depth == last || nodes == 0.0 {
                    estimate.layouts += nodes;
                    break;
                }
                weight *= self.batches[depth].thin(&mut phase);
                self.grow(depth);
            }
        }
        estimate
    }

    fn explore(&mut self, depth: usize, length: usize, visitor: &mut impl Visitor) -> ControlFlow<()> {
        if depth + 1 == length {
            for choice in self.batches[depth].choices() {
                for last in choice.candidates.members() {
                    visitor.found(|| self.path(depth, choice.node, last))?;
                }
            }
            return Continue(());
        }
        while !self.batches[depth].choices().is_empty() {
            self.grow(depth);
            visitor.tick()?;
            self.explore(depth + 1, length, visitor)?;
        }
        Continue(())
    }

    /// Replaces the batch below `depth` with the next children of the batch at `depth`.
    fn grow(&mut self, depth: usize) {
        if self.batches.len() == depth + 1 {
            self.batches.push(Batch::new());
        }
        let (ancestors, rest) = self.batches.split_at_mut(depth + 1);
        rest[0].refill(self.order, ancestors);
    }

    fn path(&self, depth: usize, mut node: usize, last: usize) -> Vec<u16> {
        let mut path = vec![last as u16; depth + 1];
        for step in (0..depth).rev() {
            let link = self.batches[step + 1].link(node);
            (node, path[step]) = (link.parent.into(), link.piece);
        }
        path
    }
}
