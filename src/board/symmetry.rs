//! Rotations and reflections of a board, as permutations of its holes.

use std::iter::successors;
use std::sync::Arc;

use super::{Hole, Holes, Jump, Position};

/// A permutation of the holes. It is applied to a position by one table look-up for each byte.
#[derive(Clone)]
pub(crate) struct Permutation {
    by_byte: Arc<[[u64; 256]]>,
}

impl Permutation {
    /// The permutation that sends the hole of each index to the hole listed there.
    pub fn new(images: &[Hole]) -> Self {
        let table = |images: &[Hole]| {
            let mut table = [0; 256];
            for byte in 1..256_usize {
                let lowest = images.get(byte.trailing_zeros() as usize).map_or(0, |image| image.bit());
                table[byte] = table[byte & (byte - 1)] | lowest;
            }
            table
        };
        Self { by_byte: images.chunks(8).map(table).collect() }
    }

    #[inline]
    pub fn position(&self, position: Position) -> Position {
        let bytes = position.0.to_le_bytes();
        Position(
            self.by_byte.iter().zip(bytes).fold(0, |image, (table, byte)| image | table[usize::from(byte)]),
        )
    }

    pub fn hole(&self, hole: Hole) -> Hole {
        Hole::from_index(self.position(Position(hole.bit())).0.trailing_zeros() as usize)
    }

    /// The number of its cycles within a set of holes that it maps to itself.
    pub fn cycles(&self, holes: Holes) -> usize {
        let cycle = |first: Hole| {
            successors(Some(first), move |&hole| Some(self.hole(hole)).filter(|&next| next != first))
        };
        holes.iter().filter(|&hole| cycle(hole).min() == Some(hole)).count()
    }

    pub fn jump(&self, jump: Jump) -> Jump {
        Jump::new(self.hole(jump.from()), self.hole(jump.over()), self.hole(jump.to()))
    }
}

/// A group of symmetries, the identity first.
#[derive(Clone)]
pub(crate) struct Symmetries(Vec<Permutation>);

impl Symmetries {
    pub fn new(group: Vec<Permutation>) -> Self {
        Self(group)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Permutation> {
        self.0.iter()
    }

    /// For each symmetry, the number of the one that undoes it.
    pub fn inverses(&self) -> Vec<usize> {
        let holes = self.0[0].position(Position(u64::MAX)).pegs();
        let undoes = |a: &Permutation, b: &Permutation| holes.iter().all(|hole| a.hole(b.hole(hole)) == hole);
        self.iter().filter_map(|symmetry| self.iter().position(|other| undoes(other, symmetry))).collect()
    }

    /// The subgroup of the symmetries that pass a test, which must be closed under composition.
    pub fn subgroup(&self, keeps: impl Fn(&Permutation) -> bool) -> Self {
        Self(self.iter().filter(|symmetry| keeps(symmetry)).cloned().collect())
    }

    pub fn fixing(&self, position: Position) -> Self {
        self.subgroup(|symmetry| symmetry.position(position) == position)
    }

    /// The engines' canonical form: of a position's images, the least as an integer.
    #[inline]
    pub fn fold(&self, position: Position) -> Position {
        self.0[1..].iter().fold(position, |least, symmetry| least.min(symmetry.position(position)))
    }

    /// The canonical form that tables show: the image that sorts first as text. It comes with a symmetry that gives it.
    #[inline]
    pub fn canonical(&self, position: Position) -> (Position, &Permutation) {
        // Of two positions, the one that is empty at their first difference sorts first.
        let sorts_before = |a: Position, b: Position| (a.0 ^ b.0) & (a.0 ^ b.0).wrapping_neg() & b.0 != 0;
        let images = self.0[1..].iter().map(|symmetry| (symmetry.position(position), symmetry));
        images.fold((position, &self.0[0]), |first, image| {
            std::hint::select_unpredictable(sorts_before(image.0, first.0), image, first)
        })
    }

    /// The number of distinct images of a position.
    pub fn orbit_size(&self, position: Position) -> usize {
        self.len()
            / (1 + self.0[1..].iter().filter(|symmetry| symmetry.position(position) == position).count())
    }

    /// The distinct images of a position.
    pub fn orbit(&self, position: Position) -> Vec<Position> {
        let mut images: Vec<Position> = self.iter().map(|symmetry| symmetry.position(position)).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    pub fn hole_orbit(&self, hole: Hole) -> Holes {
        self.iter().map(|symmetry| symmetry.hole(hole)).collect()
    }

    /// Where each symmetry takes a start and a finish. An image can come more than once.
    pub fn pair_images(&self, start: Hole, finish: Hole) -> impl Iterator<Item = (Hole, Hole)> {
        self.iter().map(move |symmetry| (symmetry.hole(start), symmetry.hole(finish)))
    }

    /// The lowest hole that a symmetry takes this one to. It is the same for every hole of an orbit.
    pub fn lowest_image(&self, hole: Hole) -> Hole {
        self.hole_orbit(hole).iter().next().unwrap_or(hole)
    }
}
