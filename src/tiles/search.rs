//! Depth-first search, a batch of nodes at a time.
//!
//! A node has one child or so, and whether it has any is a toss-up, so a plain recursion spends its
//! time on mispredicted branches. Here each depth holds a batch, and one pass lays the next candidate
//! of every node in it. A child is always written, and kept by moving the end of the batch past it or
//! not, so no branch depends on the tiles. The memory is one batch for each cell.

use std::ops::ControlFlow::{self, Continue};

use super::plan::Plan;
use super::set::Set;
use super::supply::Surplus;

const BATCH: usize = 512;

/// A way to fill the cells before some step.
#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    /// The pieces on offer.
    hand: Set<WORDS>,
    /// Those that fit at this step and have yet to be tried.
    candidates: Set<WORDS>,
    /// Those that may fit at the step after, whichever is laid at this one.
    outlook: Set<WORDS>,
    /// Its place in its level's `links`.
    id: u16,
}

/// How a node came about.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u16,
    piece: u16,
}

/// The batch at one depth. Nodes leave as their candidates run out, and the rest stays for their children.
struct Level<const WORDS: usize> {
    nodes: Box<[Node<WORDS>; BATCH]>,
    len: usize,
    links: Box<[Link; BATCH]>,
    surpluses: Box<[Surplus; BATCH]>,
}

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
    levels: Vec<Level<WORDS>>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(plan: &'a Plan<WORDS>) -> Self {
        Self { plan, levels: Vec::new() }
    }

    /// Visits the paths of `goal` steps that begin with a shorter one, always in the same order.
    pub fn run(&mut self, stem: &[u16], goal: usize, visitor: &mut impl Visitor) -> ControlFlow<()> {
        self.plant();
        for (depth, &piece) in stem.iter().enumerate() {
            self.levels[depth].nodes[0].candidates = Set::from_iter([piece.into()]);
            self.grow(depth);
        }
        self.explore(stem.len(), goal, visitor)
    }

    /// Follows one batch to the bottom, thinned evenly wherever its children would not fit in the next.
    pub fn estimate(&mut self) -> Estimate {
        self.plant();
        let mut estimate = Estimate { nodes: 0.0, layouts: 0.0 };
        let mut weight = 1.0;
        for depth in 0..self.plan.steps.len() {
            if depth > 0 {
                weight *= self.levels[depth - 1].thin();
                self.grow(depth - 1);
            }
            estimate.layouts = weight * self.levels[depth].children() as f64;
            estimate.nodes += estimate.layouts;
        }
        estimate
    }

    fn explore(&mut self, depth: usize, goal: usize, visitor: &mut impl Visitor) -> ControlFlow<()> {
        if depth + 1 == goal {
            for node in self.levels[depth].live() {
                for last in node.candidates.members() {
                    visitor.found(|| self.path(depth, node.id, last))?;
                }
            }
            return Continue(());
        }
        while self.levels[depth].len > 0 {
            self.grow(depth);
            visitor.tick()?;
            self.explore(depth + 1, goal, visitor)?;
        }
        Continue(())
    }

    /// Makes the empty grid the one node at depth 0.
    fn plant(&mut self) {
        if self.levels.is_empty() {
            self.levels.push(Level::new());
        }
        let (root, hand) = (&mut self.levels[0], self.plan.hand);
        root.nodes[0] = Node { hand, candidates: hand, outlook: Set::ALL, id: 0 };
        root.surpluses[0] = self.plan.surplus;
        root.len = 1;
    }

    /// Replaces the batch below `depth` with the next children of the batch at `depth`.
    fn grow(&mut self, depth: usize) {
        if self.levels.len() == depth + 1 {
            self.levels.push(Level::new());
        }
        let (ancestors, rest) = self.levels.split_at_mut(depth + 1);
        let (parents, children) = (&mut ancestors[depth], &mut rest[0]);
        children.len = 0;
        let ends_line = (depth + 1).is_multiple_of(self.plan.width);
        while parents.len > 0 && children.len + parents.len <= BATCH {
            parents.lay_next(self.plan, ends_line, children);
        }
        children.check_supply(self.plan, depth, parents);
        children.look_ahead(self.plan, ancestors);
    }

    fn path(&self, depth: usize, mut id: u16, last: usize) -> Vec<u16> {
        let mut path = vec![last as u16; depth + 1];
        for step in (0..depth).rev() {
            Link { parent: id, piece: path[step] } = self.levels[step + 1].link(id);
        }
        path
    }
}

// Indices are taken `% BATCH`, which changes none of them and spares the bounds checks.
impl<const WORDS: usize> Level<WORDS> {
    fn new() -> Self {
        let node = Node { hand: Set::EMPTY, candidates: Set::EMPTY, outlook: Set::EMPTY, id: 0 };
        Self {
            nodes: Box::new([node; BATCH]),
            len: 0,
            links: Box::new([Link::default(); BATCH]),
            surpluses: Box::new([Surplus::default(); BATCH]),
        }
    }

    fn live(&self) -> &[Node<WORDS>] {
        &self.nodes[..self.len]
    }

    fn link(&self, id: u16) -> Link {
        self.links[usize::from(id) % BATCH]
    }

    fn children(&self) -> u64 {
        self.live().iter().map(|node| node.candidates.len()).sum()
    }

    /// Keeps the nodes for which `keep` holds, as it leaves them, without a branch.
    fn retain(&mut self, mut keep: impl FnMut(&mut Node<WORDS>) -> bool) {
        let mut kept = 0;
        for index in 0..self.len.min(BATCH) {
            let mut node = self.nodes[index];
            let stays = keep(&mut node);
            self.nodes[kept % BATCH] = node;
            kept += usize::from(stays);
        }
        self.len = kept;
    }

    /// Lays one candidate of each node, and adds the children that have candidates of their own.
    fn lay_next(&mut self, plan: &Plan<WORDS>, ends_line: bool, children: &mut Self) {
        let (nodes, links, mut len) = (&mut *children.nodes, &mut *children.links, children.len);
        let effects = plan.effects.as_slice();
        self.retain(|node| {
            let piece = node.candidates.pop();
            let effect = &effects[piece];
            let hand = node.hand ^ effect.exchange;
            let candidates = hand & node.outlook & if ends_line { Set::ALL } else { effect.beside };
            nodes[len % BATCH] = Node { hand, candidates, outlook: Set::ALL, id: len as u16 };
            links[len % BATCH] = Link { parent: node.id, piece: piece as u16 };
            len += usize::from(!candidates.is_empty());
            !node.candidates.is_empty()
        });
        children.len = len;
    }

    /// Works out the surplus of each new node, and drops those whose border has no room for it.
    fn check_supply(&mut self, plan: &Plan<WORDS>, step: usize, parents: &Self) {
        let inherited = |link: &Link| parents.surpluses[usize::from(link.parent) % BATCH];
        let new = self.links[..self.len].iter().zip(self.surpluses.iter_mut());
        let Some((exposed, room)) = &plan.steps[step].border else {
            return new.for_each(|(link, surplus)| *surplus = inherited(link));
        };
        let mut fits = [false; BATCH];
        for ((link, surplus), fits) in new.zip(&mut fits) {
            *surplus = inherited(link) - exposed[usize::from(link.piece)];
            *fits = surplus.fits(*room);
        }
        self.retain(|node| fits[usize::from(node.id) % BATCH]);
    }

    /// Narrows each new node's outlook by the pieces already laid around the cell after its own.
    fn look_ahead(&mut self, plan: &Plan<WORDS>, ancestors: &[Self]) {
        let (target, width) = (ancestors.len() + 1, plan.width);
        let above = target.checked_sub(width);
        let Some(oldest) = (if plan.latin { Some(0) } else { above }) else { return };
        let mut trail = [Link::default(); BATCH];
        let trail = &mut trail[..self.len];
        trail.iter_mut().zip(self.live()).for_each(|(link, node)| *link = self.link(node.id));
        for step in (oldest..ancestors.len()).rev() {
            let laid = self
                .nodes
                .iter_mut()
                .zip(&*trail)
                .map(|(node, link)| (node, &plan.effects[usize::from(link.piece)]));
            if Some(step) == above {
                laid.for_each(|(node, effect)| node.outlook = node.outlook & effect.below);
            } else if plan.latin && (step / width == target / width || step % width == target % width) {
                laid.for_each(|(node, effect)| node.outlook = node.outlook & effect.in_line);
            }
            if step > oldest {
                trail.iter_mut().for_each(|link| *link = ancestors[step].link(link.parent));
            }
        }
    }

    /// Drops candidates until one batch holds the rest, and says how many each of those stands for.
    fn thin(&mut self) -> f64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let (children, most) = (self.children(), BATCH as u64);
        if children <= most {
            return 1.0;
        }
        // Multiples of the golden ratio spread evenly, and fall in with no pattern of the tiles.
        let (mut phase, threshold, mut kept) = (0_u64, u64::MAX / children * most, 0);
        let mut is_kept = |_: &usize| {
            phase = phase.wrapping_add(GOLDEN_RATIO);
            let keep = phase < threshold && kept < most;
            kept += u64::from(keep);
            keep
        };
        self.retain(|node| {
            node.candidates = node.candidates.members().filter(&mut is_kept).collect();
            !node.candidates.is_empty()
        });
        children as f64 / kept as f64
    }
}
