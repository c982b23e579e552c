//! The canonical forms of a position and of its children, which take most of the time of a list.
//!
//! A symmetry commutes with a jump: image(position ^ flips) = image(position) ^ image(flips). So a position's images
//! are looked up once, and each child's follow by one XOR for each symmetry. Images are held as [`Key`]s, so the
//! canonical form is their minimum.

use std::array::from_fn;

use crate::board::{Board, Position, Symmetries};

/// A position with its bits reversed, so that keys sort as the positions' text does.
pub(super) type Key = u64;

/// Tables for one board and one group of its symmetries.
pub(super) struct Orbits {
    /// The number of images in each entry of a table: 4, 8 or 12. A smaller group is repeated to fill it.
    width: usize,
    /// The images of the pegs in one byte of a position: by the byte's place, then by its value.
    by_byte: Vec<Key>,
    /// The images of the holes that each jump changes.
    by_jump: Vec<Key>,
    unused_bits: usize,
}

/// Calls a method with the width as a constant, so that the images stay in registers.
macro_rules! at_width {
    ($orbits:ident.$method:ident($($argument:expr),*)) => {
        match $orbits.width {
            4 => $orbits.$method::<4>($($argument),*),
            8 => $orbits.$method::<8>($($argument),*),
            _ => $orbits.$method::<12>($($argument),*),
        }
    };
}

impl Orbits {
    pub fn new(board: &Board, symmetries: &Symmetries) -> Self {
        // A lattice's group has 8 or 12 symmetries, and the size of a subgroup divides that.
        let width = if symmetries.len().is_multiple_of(3) { 12 } else { symmetries.len().max(4) };
        let unused_bits = 64 - board.hole_count();
        let images = |pegs: u64| {
            let group = symmetries.iter().cycle().take(width);
            group.map(move |symmetry| symmetry.position(Position(pegs)).text_order() >> unused_bits)
        };
        let bytes = (0..board.hole_count()).step_by(8).flat_map(|bit| (0..256).map(move |byte| byte << bit));
        let by_jump = board.jumps().iter().map(|jump| jump.flips()).flat_map(images).collect();
        Self { width, by_byte: bytes.flat_map(images).collect(), by_jump, unused_bits }
    }

    #[inline]
    pub fn position(&self, key: Key) -> Position {
        Position::from_text_order(key << self.unused_bits)
    }

    /// The key of a position's canonical form.
    #[inline]
    pub fn key(&self, position: Position) -> Key {
        at_width!(self.key_at(position))
    }

    /// The number of a position's distinct images.
    #[inline]
    pub fn size(&self, position: Position) -> usize {
        at_width!(self.size_at(position))
    }

    /// Shows `visit` each of some legal jumps, by its number in [`Board::jumps`], with the key of the canonical form
    /// after that jump.
    #[inline]
    pub fn for_each_child(
        &self,
        position: Position,
        jumps: impl Iterator<Item = usize>,
        visit: impl FnMut(usize, Key),
    ) {
        at_width!(self.for_each_child_at(position, jumps, visit))
    }

    #[inline(always)]
    fn key_at<const N: usize>(&self, position: Position) -> Key {
        least(self.images::<N>(position))
    }

    #[inline(always)]
    fn size_at<const N: usize>(&self, position: Position) -> usize {
        let images = self.images::<N>(position);
        match images.iter().filter(|&&image| image == images[0]).count() {
            // The common case needs no division.
            1 => N,
            unchanged => N / unchanged,
        }
    }

    #[inline(always)]
    fn for_each_child_at<const N: usize>(
        &self,
        position: Position,
        jumps: impl Iterator<Item = usize>,
        mut visit: impl FnMut(usize, Key),
    ) {
        let (images, flips) = (self.images::<N>(position), self.by_jump.as_chunks::<N>().0);
        for jump in jumps {
            visit(jump, least::<N>(from_fn(|symmetry| images[symmetry] ^ flips[jump][symmetry])));
        }
    }

    #[inline(always)]
    fn images<const N: usize>(&self, position: Position) -> [Key; N] {
        let tables = self.by_byte.as_chunks::<N>().0.as_chunks::<256>().0;
        tables.iter().enumerate().fold([0; N], |images, (place, table)| {
            let part = &table[(position.0 >> (8 * place)) as usize % 256];
            from_fn(|symmetry| images[symmetry] | part[symmetry])
        })
    }
}

#[inline(always)]
fn least<const N: usize>(keys: [Key; N]) -> Key {
    let of_four = |&[a, b, c, d]: &[Key; 4]| a.min(b).min(c.min(d));
    keys.as_chunks().0.iter().map(of_four).fold(Key::MAX, Key::min)
}
