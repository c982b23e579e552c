//! The nodes of a search at one depth, and the passes that make the next depth from them.
//!
//! A node has about one child, and whether it has any cannot be predicted, so a plain recursion spends its
//! time on mispredicted branches. Here every result is written at the end of its list, and the list grows by
//! one only if the result is wanted. So no branch depends on the tiles.

use super::line::Line;
use super::order::{Effect, FillOrder};
use super::set::Set;
use super::supply::Surplus;

/// The nodes in a batch. Every index is smaller, so `% SIZE` only serves to remove the bounds checks.
const SIZE: usize = 512;

/// A way to fill the cells before some step.
#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    /// The pieces on offer.
    hand: Set<WORDS>,
    /// The pieces that the earlier cells allow at the next step, whatever is laid at this one.
    ahead: Set<WORDS>,
    line: Line<WORDS>,
    surplus: Surplus,
}

/// The pieces that fit at a node's step and have yet to be tried.
#[derive(Clone, Copy)]
pub(super) struct Choice<const WORDS: usize> {
    pub node: usize,
    pub candidates: Set<WORDS>,
}

/// A node's parent, and the piece that was laid to reach it.
#[derive(Clone, Copy, Default)]
pub(super) struct ParentLink {
    pub parent: u16,
    pub piece: u16,
}

/// A choice is dropped once it has no candidate left. Nodes and links stay, since deeper batches refer to them.
pub(super) struct Batch<const WORDS: usize> {
    nodes: Box<[Node<WORDS>; SIZE]>,
    links: Box<[ParentLink; SIZE]>,
    choices: Box<[Choice<WORDS>; SIZE]>,
    open: usize,
}

impl<const WORDS: usize> Batch<WORDS> {
    pub const BYTES: usize = SIZE * size_of::<(Node<WORDS>, ParentLink, Choice<WORDS>)>();

    pub fn new() -> Self {
        let node =
            Node { hand: Set::EMPTY, ahead: Set::EMPTY, line: Line::EMPTY, surplus: Surplus::default() };
        Self {
            nodes: Box::new([node; SIZE]),
            links: Box::new([ParentLink::default(); SIZE]),
            choices: Box::new([Choice { node: 0, candidates: Set::EMPTY }; SIZE]),
            open: 0,
        }
    }

    /// Makes the empty grid the one node.
    pub fn reset(&mut self, order: &FillOrder<WORDS>) {
        self.nodes[0] = Node { hand: order.hand, ahead: Set::ALL, line: Line::EMPTY, surplus: order.surplus };
        self.choices[0] = Choice { node: 0, candidates: order.hand };
        self.open = 1;
    }

    /// Makes this piece the only candidate of a batch that has one node.
    pub fn insist_on(&mut self, piece: usize) {
        self.choices[0].candidates = Set::from_iter([piece]);
    }

    pub fn choices(&self) -> &[Choice<WORDS>] {
        &self.choices[..self.open]
    }

    pub fn candidates(&self) -> u64 {
        self.choices().iter().map(|choice| choice.candidates.len()).sum()
    }

    pub fn link(&self, node: usize) -> ParentLink {
        self.links[node % SIZE]
    }

    /// Replaces these nodes with the next children of the last of the `ancestors`, a batch for each step.
    pub fn refill(&mut self, order: &FillOrder<WORDS>, ancestors: &mut [Self]) {
        let step = ancestors.len() - 1;
        let (parents, mut born) = (&mut ancestors[step], 0);
        while parents.open > 0 && born + parents.open <= SIZE {
            born = parents.try_next(order, step, &mut self.links, born);
        }
        self.build(order, step, parents, born);
        if order.latin {
            self.ban_faces(order, ancestors, born);
        }
    }

    /// Tries one candidate of each choice, and adds a link for each that another piece can follow.
    #[inline(never)] // When it is not inlined, its loop keeps everything in registers.
    fn try_next(
        &mut self,
        order: &FillOrder<WORDS>,
        step: usize,
        links: &mut [ParentLink; SIZE],
        mut born: usize,
    ) -> usize {
        let (nodes, choices, mut kept) = (&*self.nodes, &mut *self.choices, 0);
        let (effects, ends_line) = (order.effects.as_slice(), order.ends_line(step));
        for index in 0..self.open.min(SIZE) {
            let mut choice = choices[index];
            let piece = choice.candidates.pop();
            choices[kept % SIZE] = choice;
            kept += usize::from(!choice.candidates.is_empty());
            links[born % SIZE] = ParentLink { parent: choice.node as u16, piece: piece as u16 };
            born += usize::from(!nodes[choice.node % SIZE].followers(&effects[piece], ends_line).is_empty());
        }
        self.open = kept;
        born
    }

    /// Makes a node from each new link, and a choice if the border has room for its surplus.
    #[inline(never)]
    fn build(&mut self, order: &FillOrder<WORDS>, step: usize, parents: &Self, born: usize) {
        let (effects, ends_line) = (order.effects.as_slice(), order.ends_line(step));
        let border = order.steps[step].border.as_ref().map(|(exposed, room)| (exposed.as_slice(), *room));
        let (place, looks_under) = (step % order.width, order.width..order.steps.len());
        let above = looks_under.contains(&(step + 2)).then_some((step + 2) % order.width);
        let (parents, choices, mut open) = (&*parents.nodes, &mut *self.choices, 0);
        for (index, (link, node)) in self.links[..born].iter().zip(&mut *self.nodes).enumerate() {
            let (parent, piece) = (&parents[usize::from(link.parent) % SIZE], usize::from(link.piece));
            let effect = &effects[piece];
            choices[open % SIZE] = Choice { node: index, candidates: parent.followers(effect, ends_line) };
            let line = parent.line.with(place, piece);
            let ahead = above.map_or(Set::ALL, |place| effects[line.piece_at(place)].below);
            let surplus = border.map_or(parent.surplus, |(exposed, _)| parent.surplus - exposed[piece]);
            *node = Node { hand: parent.hand ^ effect.exchange, ahead, line, surplus };
            open += usize::from(border.is_none_or(|(_, room)| surplus.fits(room)));
        }
        self.open = open;
    }

    /// Takes out of each node's `ahead` the pieces whose face is already in that cell's row or column.
    fn ban_faces(&mut self, order: &FillOrder<WORDS>, ancestors: &[Self], born: usize) {
        let (target, width) = (ancestors.len() + 1, order.width);
        let mut trail = *self.links;
        for (step, batch) in ancestors.iter().enumerate().rev() {
            if step / width == target / width || step % width == target % width {
                for (node, link) in self.nodes.iter_mut().zip(&trail[..born]) {
                    node.ahead = node.ahead & order.effects[usize::from(link.piece)].in_line;
                }
            }
            trail[..born].iter_mut().for_each(|link| *link = batch.link(link.parent.into()));
        }
    }

    /// Samples the candidates down to as many as one batch holds, and returns the weight of each that is kept.
    /// `phase` is the state of the sequence that picks them.
    pub fn thin(&mut self, phase: &mut u64) -> f64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let (all, most) = (self.candidates(), SIZE as u64);
        if all <= most {
            return 1.0;
        }
        // Multiples of the golden ratio spread evenly, and do not repeat with any pattern in the tiles.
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
        (self.hand ^ effect.exchange) & self.ahead & if ends_line { Set::ALL } else { effect.beside }
    }
}
