//! Position classes: the parities that no jump changes.

use super::{Jump, Position};

/// No jump changes the class of a position. Classes add by XOR, as positions do.
pub(crate) type PositionClass = u64;

/// A jump flips three holes. Two positions are in one class if a sum of such triples, by XOR, turns one into the other.
#[derive(Clone)]
pub(crate) struct Parities {
    /// The class of a single peg in each hole: its bit, reduced by a basis of the triples.
    of_hole: Vec<PositionClass>,
    rank: usize,
}

impl Parities {
    pub fn new(hole_count: usize, jumps: &[Jump]) -> Self {
        let span: Basis = jumps.iter().map(|jump| jump.flips()).collect();
        Self { of_hole: (0..hole_count).map(|index| span.remainder(1 << index)).collect(), rank: span.rank() }
    }

    pub fn class(&self, position: Position) -> PositionClass {
        position.pegs().iter().fold(0, |class, hole| class ^ self.of_hole[hole.index()])
    }

    /// A class holds `2^rank` positions.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// There are `2^class_bits` classes.
    pub fn class_bits(&self) -> usize {
        self.of_hole.len() - self.rank
    }
}

/// A basis over GF(2), found by elimination, for the span of some bit vectors.
pub(crate) struct Basis(Vec<u64>);

impl Basis {
    pub fn rank(&self) -> usize {
        self.0.len()
    }

    /// What is left of a vector when the leading bit of each basis vector is cleared. It is zero within the span.
    fn remainder(&self, vector: u64) -> u64 {
        self.0.iter().fold(vector, |rest, known| rest.min(rest ^ known))
    }
}

impl FromIterator<u64> for Basis {
    fn from_iter<I: IntoIterator<Item = u64>>(vectors: I) -> Self {
        let mut basis = Self(Vec::new());
        for vector in vectors {
            let rest = basis.remainder(vector);
            basis.0.extend((rest != 0).then_some(rest));
        }
        basis
    }
}
