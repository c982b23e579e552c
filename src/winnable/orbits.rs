//! The canonical forms of a position and of its children, which take most of the time of a list.
//!
//! A symmetry commutes with a jump: image(position ^ flips) = image(position) ^ image(flips). So a position's images
//! are looked up once, and each child's follow by one XOR for each symmetry. Images are held as [`Key`]s, so the
//! canonical form is their minimum.

use std::array::from_fn;

use crate::board::{Board, Position, Symmetries};

/// A position with its bits reversed, so that keys sort as the positions' text does.
pub(super) type Key = u64;

/// The keys of a position's images under four symmetries.
type Quad = [Key; 4];

/// The keys of all a position's images. A board has at most 12 symmetries, and a smaller group is repeated until it
/// fills whole quads.
pub(super) struct Images([Quad; 3]);

/// Tables for one board and one group of its symmetries.
pub(super) struct Orbits {
    /// The number of quads that are in use.
    quads: usize,
    /// The images of the pegs in one byte of a position: by the byte's place, then by its value.
    by_byte: Vec<Quad>,
    /// The images of the holes that each jump changes.
    by_jump: Vec<Quad>,
    unused_bits: usize,
}

impl Orbits {
    pub fn new(board: &Board, symmetries: &Symmetries) -> Self {
        let quads = if symmetries.len().is_multiple_of(3) { 3 } else { symmetries.len().div_ceil(4) };
        let (group, unused_bits) = (symmetries.iter().as_slice(), 64 - board.hole_count());
        let images = |pegs: u64| {
            let image = move |number: usize| group[number % group.len()].position(Position(pegs));
            (0..quads).map(move |quad| from_fn(|lane| image(4 * quad + lane).text_order() >> unused_bits))
        };
        let bytes = (0..board.hole_count()).step_by(8).flat_map(|bit| (0..256).map(move |byte| byte << bit));
        let by_jump = board.jumps().iter().map(|jump| jump.flips()).flat_map(images).collect();
        Self { quads, by_byte: bytes.flat_map(images).collect(), by_jump, unused_bits }
    }

    #[inline]
    pub fn position(&self, key: Key) -> Position {
        Position::from_text_order(key << self.unused_bits)
    }

    #[inline]
    pub fn images(&self, position: Position) -> Images {
        Images(match self.quads {
            1 => self.first_quads::<1>(position),
            2 => self.first_quads::<2>(position),
            _ => self.first_quads::<3>(position),
        })
    }

    /// With `N` a constant, the images stay in vector registers.
    #[inline(always)]
    fn first_quads<const N: usize>(&self, position: Position) -> [Quad; 3] {
        let (mut images, tables) =
            ([Quad::default(); 3], self.by_byte.as_chunks::<N>().0.as_chunks::<256>().0);
        for (place, table) in tables.iter().enumerate() {
            let parts = table[(position.0 >> (8 * place)) as usize % 256].as_flattened();
            images.as_flattened_mut().iter_mut().zip(parts).for_each(|(image, part)| *image |= part);
        }
        images
    }

    /// The key of a position's canonical form.
    #[inline]
    pub fn key(&self, position: Position) -> Key {
        self.images(position).0[..self.quads].iter().fold(Key::MAX, |least, &quad| least.min(least_of(quad)))
    }

    /// The key of the canonical form after a jump, which is given by its number in [`Board::jumps`].
    #[inline]
    pub fn key_after(&self, Images(images): &Images, jump: usize) -> Key {
        let flips = &self.by_jump[jump * self.quads..][..self.quads];
        let children =
            images.iter().zip(flips).map(|(image, flips)| from_fn(|lane| image[lane] ^ flips[lane]));
        children.fold(Key::MAX, |least, quad| least.min(least_of(quad)))
    }

    /// The number of a position's distinct images.
    #[inline]
    pub fn size(&self, position: Position) -> usize {
        let Images(images) = self.images(position);
        let fixed = |quad: &Quad| quad.iter().map(|&image| usize::from(image == images[0][0])).sum::<usize>();
        // The unused quads are 0, which is no position's key.
        match images.iter().map(fixed).sum() {
            1 => 4 * self.quads,
            unchanged => 4 * self.quads / unchanged,
        }
    }
}

#[inline]
fn least_of([a, b, c, d]: Quad) -> Key {
    a.min(b).min(c.min(d))
}
