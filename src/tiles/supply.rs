//! Pruning by the supply of edges.
//!
//! A join takes one edge and its mate. So if the tiles have three more suns on their left sides than
//! on their right, three suns must lie on the grid's left border. A branch is dead once the edges
//! that lack a mate outnumber the places still free on the border.

use std::ops::{Add, Sub};

use super::grid::{BOTTOM, LEFT, RIGHT, Side, TOP};
use super::names::Edge;
use super::puzzle::Puzzle;

/// A lane is one byte of a [`Surplus`]. Pictures may share one, which can only make a surplus look smaller.
const LANES: usize = 8;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;
/// A lane holds a number from -128 to 127, so only a border with less room than this is used to prune.
const LANE_LIMIT: u16 = 128;

/// For each picture, by how many its edges outnumber the edges that they match: one sum for horizontal joins,
/// and one for vertical.
/// Each is a number in base 256, with a signed digit for each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Surplus([u64; 2]);

/// The places left on the border for each half of a [`Surplus`].
#[derive(Clone, Copy, Default)]
pub(super) struct Room([u16; 2]);

/// Whether a side counts in the horizontal or the vertical part of a surplus. Where tiles turn, any edge can be in any join.
fn axis(puzzle: &Puzzle, side: Side) -> usize {
    usize::from(!puzzle.rules.rotate && matches!(side, TOP | BOTTOM))
}

impl Surplus {
    /// What one edge adds: the opposite of what its mate adds on the facing side.
    pub fn of_edge(puzzle: &Puzzle, edge: Edge, side: Side) -> Self {
        let (counted, sign) = match side {
            _ if puzzle.grid.length_towards(side) == 1 && !puzzle.rules.rotate => (edge, 0),
            _ if puzzle.rules.rotate => (edge, edge.sign()),
            TOP | LEFT => (edge, 1),
            _ => (edge.mate(), -1),
        };
        let other_half = !puzzle.rules.rotate && counted.sign() < 0;
        let lane = (counted.picture() + usize::from(other_half) * LANES / 2) % LANES;
        let mut surplus = Self::default();
        surplus.0[axis(puzzle, side)] = (i64::from(sign) << (8 * lane)).cast_unsigned();
        surplus
    }

    /// The surplus of all the tiles together.
    pub fn of_tiles(puzzle: &Puzzle) -> Self {
        // In a single line, a search does not see which edges a turning tile puts on the long borders.
        if puzzle.rules.rotate && puzzle.rows().min(puzzle.columns()) == 1 {
            return Self::default();
        }
        let edges = puzzle.tiles.iter().flat_map(|tile| tile.edges.into_iter().enumerate());
        edges.map(|(side, edge)| Self::of_edge(puzzle, edge, side)).fold(Self::default(), Add::add)
    }

    #[inline]
    pub fn fits(self, room: Room) -> bool {
        let fits = |axis: usize| (room.0[axis] >= LANE_LIMIT) | (magnitude(self.0[axis]) <= room.0[axis]);
        fits(0) & fits(1)
    }
}

/// The sum of the lanes' absolute values, computed in one word. It is exact when it is below [`LANE_LIMIT`].
#[inline]
fn magnitude(digits: u64) -> u16 {
    let raised = digits.wrapping_add(LOW_BITS << 7);
    let negative = !raised >> 7 & LOW_BITS;
    let sizes = (raised ^ LOW_BITS << 7 ^ (negative * 0xff)) + negative;
    (sizes.wrapping_mul(LOW_BITS) >> 56) as u16
}

impl Add for Surplus {
    type Output = Self;

    fn add(self, Self([across, down]): Self) -> Self {
        Self([self.0[0].wrapping_add(across), self.0[1].wrapping_add(down)])
    }
}

impl Sub for Surplus {
    type Output = Self;

    #[inline]
    fn sub(self, Self([across, down]): Self) -> Self {
        Self([self.0[0].wrapping_sub(across), self.0[1].wrapping_sub(down)])
    }
}

impl Room {
    /// The places on the border that belong to these cells.
    pub fn beside(puzzle: &Puzzle, cells: impl IntoIterator<Item = usize>) -> Self {
        let mut room = Self::default();
        for side in cells.into_iter().flat_map(|cell| border_sides(puzzle, cell)) {
            room.0[axis(puzzle, side)] += 1;
        }
        room
    }
}

pub(super) fn border_sides(puzzle: &Puzzle, cell: usize) -> impl Iterator<Item = Side> {
    [TOP, RIGHT, BOTTOM, LEFT].into_iter().filter(move |&side| puzzle.grid.neighbour(cell, side).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn surplus(digits: &[i64]) -> Surplus {
        let number =
            digits.iter().rev().fold(0_i64, |number, &digit| number.wrapping_mul(256).wrapping_add(digit));
        Surplus([number.cast_unsigned(), 0])
    }

    #[test]
    fn a_surplus_needs_room_for_each_edge_of_either_sign() {
        for (digits, need) in
            [(&[3, -2, 0, -1, 1, 0, -4, 5][..], 16), (&[-127], 127), (&[0, 60, -60], 120), (&[-1; 8], 8)]
        {
            assert!(surplus(digits).fits(Room([need, 0])), "{digits:?}");
            assert!(!surplus(digits).fits(Room([need - 1, 0])), "{digits:?}");
        }
    }

    #[test]
    fn a_surplus_too_large_for_its_lane_loses_no_solution() {
        assert!(surplus(&[128]).fits(Room([128, 0])) && surplus(&[-129, 1]).fits(Room([130, 0])));
    }
}
