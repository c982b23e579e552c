//! Depth-first search, a batch of nodes at a time. Its memory is one batch for each cell.

use std::ops::ControlFlow::{self, Continue};

use super::batch::Batch;
use super::plan::Plan;

/// Hears what a search finds, and may stop it.
pub(super) trait Visitor {
    /// A path has reached the goal. `path` builds its pieces, step by step.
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
    plan: &'a Plan<WORDS>,
    /// One for each depth reached so far.
    batches: Vec<Batch<WORDS>>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(plan: &'a Plan<WORDS>) -> Self {
        Self { plan, batches: vec![Batch::new()] }
    }

    /// Visits the paths of `goal` steps that begin with a shorter one, always in the same order.
    pub fn run(&mut self, stem: &[u16], goal: usize, visitor: &mut impl Visitor) -> ControlFlow<()> {
        self.batches[0].plant(self.plan);
        for (depth, &piece) in stem.iter().enumerate() {
            self.batches[depth].insist_on(piece.into());
            self.grow(depth);
        }
        self.explore(stem.len(), goal, visitor)
    }

    /// Follows so many batches to the bottom, each thinned wherever its children would not fit in the next.
    pub fn estimate(&mut self, samples: usize) -> Estimate {
        let (mut estimate, mut phase) = (Estimate { nodes: 0.0, layouts: 0.0 }, 0);
        let last = self.plan.steps.len() - 1;
        for _ in 0..samples {
            self.batches[0].plant(self.plan);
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

    fn explore(&mut self, depth: usize, goal: usize, visitor: &mut impl Visitor) -> ControlFlow<()> {
        if depth + 1 == goal {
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
            self.explore(depth + 1, goal, visitor)?;
        }
        Continue(())
    }

    /// Replaces the batch below `depth` with the next children of the batch at `depth`.
    fn grow(&mut self, depth: usize) {
        if self.batches.len() == depth + 1 {
            self.batches.push(Batch::new());
        }
        let (ancestors, rest) = self.batches.split_at_mut(depth + 1);
        rest[0].refill(self.plan, ancestors);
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
