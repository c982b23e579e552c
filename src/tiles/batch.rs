//! The nodes of a search at one depth, and the passes that make the next depth from them.
//!
//! A node has one child or so, and whether it has any is a toss-up, so a plain recursion spends its
//! time on mispredicted branches. Here a result is always written, and kept by moving the end of its
//! list past it or not, so no branch depends on the tiles.

use super::line::Line;
use super::plan::{Effect, Plan};
use super::set::Set;
use super::supply::Surplus;

/// The nodes in a batch. Indices are taken modulo this, which changes none and spares the bounds checks.
const SIZE: usize = 512;

/// A way to fill the cells before some step.
#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    /// The pieces on offer.
    hand: Set<WORDS>,
    /// Those that may fit at the step after, whichever is laid at this one.
    outlook: Set<WORDS>,
    line: Line<WORDS>,
    surplus: Surplus,
}

/// The pieces that fit at a node's step and have yet to be tried.
#[derive(Clone, Copy)]
pub(super) struct Choice<const WORDS: usize> {
    pub node: usize,
    pub candidates: Set<WORDS>,
}

/// How a node came about.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub parent: u16,
    pub piece: u16,
}

/// Choices leave as their candidates run out. Nodes and links stay, for their descendants.
pub(super) struct Batch<const WORDS: usize> {
    nodes: Box<[Node<WORDS>; SIZE]>,
    links: Box<[Link; SIZE]>,
    choices: Box<[Choice<WORDS>; SIZE]>,
    open: usize,
}

impl<const WORDS: usize> Batch<WORDS> {
    pub fn new() -> Self {
        let node =
            Node { hand: Set::EMPTY, outlook: Set::EMPTY, line: Line::EMPTY, surplus: Surplus::default() };
        Self {
            nodes: Box::new([node; SIZE]),
            links: Box::new([Link::default(); SIZE]),
            choices: Box::new([Choice { node: 0, candidates: Set::EMPTY }; SIZE]),
            open: 0,
        }
    }

    /// Makes the empty grid the one node.
    pub fn plant(&mut self, plan: &Plan<WORDS>) {
        self.nodes[0] = Node { hand: plan.hand, outlook: Set::ALL, line: Line::EMPTY, surplus: plan.surplus };
        self.choices[0] = Choice { node: 0, candidates: plan.hand };
        self.open = 1;
    }

    /// Leaves the one node with one candidate.
    pub fn insist_on(&mut self, piece: usize) {
        self.choices[0].candidates = Set::from_iter([piece]);
    }

    pub fn choices(&self) -> &[Choice<WORDS>] {
        &self.choices[..self.open]
    }

    pub fn candidates(&self) -> u64 {
        self.choices().iter().map(|choice| choice.candidates.len()).sum()
    }

    pub fn link(&self, node: usize) -> Link {
        self.links[node % SIZE]
    }

    /// Replaces these nodes with the next children of the last of the `ancestors`, a batch for each step.
    pub fn refill(&mut self, plan: &Plan<WORDS>, ancestors: &mut [Self]) {
        let step = ancestors.len() - 1;
        let (parents, mut born) = (&mut ancestors[step], 0);
        while parents.open > 0 && born + parents.open <= SIZE {
            born = parents.try_next(plan, step, &mut self.links, born);
        }
        self.build(plan, step, parents, born);
        if plan.latin {
            self.ban_faces(plan, ancestors, born);
        }
    }

    /// Tries one candidate of each choice, and adds a link for each that another piece can follow.
    #[inline(never)] // Alone, its loop keeps everything in registers.
    fn try_next(
        &mut self,
        plan: &Plan<WORDS>,
        step: usize,
        links: &mut [Link; SIZE],
        mut born: usize,
    ) -> usize {
        let (nodes, choices, mut kept) = (&*self.nodes, &mut *self.choices, 0);
        let (effects, ends_line) = (plan.effects.as_slice(), plan.ends_line(step));
        for index in 0..self.open.min(SIZE) {
            let mut choice = choices[index];
            let piece = choice.candidates.pop();
            choices[kept % SIZE] = choice;
            kept += usize::from(!choice.candidates.is_empty());
            links[born % SIZE] = Link { parent: choice.node as u16, piece: piece as u16 };
            born += usize::from(!nodes[choice.node % SIZE].followers(&effects[piece], ends_line).is_empty());
        }
        self.open = kept;
        born
    }

    /// Makes a node from each new link, and a choice if the border has room for its surplus.
    #[inline(never)]
    fn build(&mut self, plan: &Plan<WORDS>, step: usize, parents: &Self, born: usize) {
        let (effects, ends_line) = (plan.effects.as_slice(), plan.ends_line(step));
        let border = plan.steps[step].border.as_ref().map(|(exposed, room)| (exposed.as_slice(), *room));
        let (place, looks_under) = (step % plan.width, plan.width..plan.steps.len());
        let above = looks_under.contains(&(step + 2)).then_some((step + 2) % plan.width);
        let (parents, choices, mut open) = (&*parents.nodes, &mut *self.choices, 0);
        for (index, (link, node)) in self.links[..born].iter().zip(&mut *self.nodes).enumerate() {
            let (parent, piece) = (&parents[usize::from(link.parent) % SIZE], usize::from(link.piece));
            let effect = &effects[piece];
            choices[open % SIZE] = Choice { node: index, candidates: parent.followers(effect, ends_line) };
            let line = parent.line.with(place, piece);
            let outlook = above.map_or(Set::ALL, |place| effects[line.piece_at(place)].below);
            let surplus = border.map_or(parent.surplus, |(exposed, _)| parent.surplus - exposed[piece]);
            *node = Node { hand: parent.hand ^ effect.exchange, outlook, line, surplus };
            open += usize::from(border.is_none_or(|(_, room)| surplus.fits(room)));
        }
        self.open = open;
    }

    /// Takes out of each outlook the faces that are already in the row or the column of its cell.
    fn ban_faces(&mut self, plan: &Plan<WORDS>, ancestors: &[Self], born: usize) {
        let (target, width) = (ancestors.len() + 1, plan.width);
        let mut trail = *self.links;
        for (step, batch) in ancestors.iter().enumerate().rev() {
            if step / width == target / width || step % width == target % width {
                for (node, link) in self.nodes.iter_mut().zip(&trail[..born]) {
                    node.outlook = node.outlook & plan.effects[usize::from(link.piece)].in_line;
                }
            }
            trail[..born].iter_mut().for_each(|link| *link = batch.link(link.parent.into()));
        }
    }

    /// Drops candidates until one batch holds the rest, and says how many each of those stands for.
    /// The `phase` picks them, and moves on.
    pub fn thin(&mut self, phase: &mut u64) -> f64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let (all, most) = (self.candidates(), SIZE as u64);
        if all <= most {
            return 1.0;
        }
        // Multiples of the golden ratio spread evenly, and fall in with no pattern of the tiles.
        let (threshold, mut kept) = (u64::MAX / all * most, 0);
        let mut is_kept = |_: &usize| {
            *phase = phase.wrapping_add(GOLDEN_RATIO);
            let keep = *phase < threshold && kept < most;
            kept += u64::from(keep);
            keep
        };
        for index in 0..std::mem::take(&mut self.open) {
            let Choice { node, candidates } = self.choices[index];
            let candidates: Set<WORDS> = candidates.members().filter(&mut is_kept).collect();
            self.choices[self.open] = Choice { node, candidates };
            self.open += usize::from(!candidates.is_empty());
        }
        all as f64 / kept as f64
    }
}

impl<const WORDS: usize> Node<WORDS> {
    /// The candidates at the step after, once a piece with this effect is laid.
    fn followers(&self, effect: &Effect<WORDS>, ends_line: bool) -> Set<WORDS> {
        (self.hand ^ effect.exchange) & self.outlook & if ends_line { Set::ALL } else { effect.beside }
    }
}
