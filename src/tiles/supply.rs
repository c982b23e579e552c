//! Pruning by the supply of edges.
//!
//! A join takes one edge and its mate. So if the tiles have three more suns on their left sides than
//! on their right, three suns must lie on the grid's left border. A branch is dead once the edges
//! that lack a mate outnumber the places still free on the border.

use std::array;
use std::ops::{Add, Sub};

use super::grid::{BOTTOM, LEFT, RIGHT, Side, TOP};
use super::names::Edge;
use super::puzzle::Puzzle;

/// Pictures share lanes, and lanes wrap. Both can only hide a surplus, so no solution is lost.
const LANES: usize = 8;

/// By how much edges outnumber their mates, in joins across and in joins down.
#[derive(Clone, Copy, Default)]
pub(super) struct Surplus([[i8; LANES]; 2]);

/// The places left on the border for each half of a [`Surplus`].
#[derive(Clone, Copy, Default)]
pub(super) struct Room([u16; 2]);

/// The half of a surplus in which a side counts. Where tiles turn, any edge can be in any join.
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
        let mut surplus = Self::default();
        surplus.0[axis(puzzle, side)][(counted.picture() + usize::from(other_half) * LANES / 2) % LANES] =
            sign;
        surplus
    }

    /// That of all the tiles.
    pub fn of_tiles(puzzle: &Puzzle) -> Self {
        // In a single line, a search does not see which edges a turning tile puts on the long borders.
        if puzzle.rules.rotate && puzzle.rows().min(puzzle.columns()) == 1 {
            return Self::default();
        }
        let edges = puzzle.tiles.iter().flat_map(|tile| tile.edges.into_iter().enumerate());
        edges.map(|(side, edge)| Self::of_edge(puzzle, edge, side)).fold(Self::default(), Add::add)
    }

    pub fn fits(self, room: Room) -> bool {
        let total = |lanes: [i8; LANES]| lanes.iter().map(|lane| u16::from(lane.unsigned_abs())).sum::<u16>();
        (total(self.0[0]) <= room.0[0]) & (total(self.0[1]) <= room.0[1])
    }

    fn combine(self, other: Self, lane: impl Fn(i8, i8) -> i8) -> Self {
        Self(array::from_fn(|axis| array::from_fn(|index| lane(self.0[axis][index], other.0[axis][index]))))
    }
}

impl Add for Surplus {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i8::wrapping_add)
    }
}

impl Sub for Surplus {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i8::wrapping_sub)
    }
}

impl Room {
    /// The stretch of the border that these cells have.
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
