//! One order in which to fill the grid, with an index of the pieces that fit at each step.

use std::ops::Add;

use super::grid::{BOTTOM, LEFT, RIGHT, Side, TOP, opposite};
use super::line::Line;
use super::puzzle::Puzzle;
use super::set::Set;
use super::stock::{Layout, Pose, Stock};
use super::supply::{Room, Surplus, border_sides};

/// Line by line from each corner: the side towards which a line runs, and that on which the next lies.
const DIRECTIONS: [(Side, Side); 8] = [
    (RIGHT, BOTTOM),
    (LEFT, BOTTOM),
    (RIGHT, TOP),
    (LEFT, TOP),
    (BOTTOM, RIGHT),
    (BOTTOM, LEFT),
    (TOP, RIGHT),
    (TOP, LEFT),
];

/// A member of a group in one pose. It has a bit in every [`Set`].
#[derive(Clone, Copy)]
struct Piece {
    group: usize,
    member: usize,
    pose_index: usize,
    pose: Pose,
}

/// What laying a piece means for the other pieces.
#[derive(Clone, Copy)]
pub(super) struct Effect<const WORDS: usize> {
    /// The pieces of its tile, which leave the hand, and those of its group's next tile, which enter.
    /// So only one tile of a group is tried in any cell.
    pub exchange: Set<WORDS>,
    /// The pieces that may follow it in its line.
    pub beside: Set<WORDS>,
    /// The pieces that may touch it in the next line.
    pub below: Set<WORDS>,
    /// The pieces that may share a row or a column with it.
    pub in_line: Set<WORDS>,
}

/// The cell that is filled at one step.
pub(super) struct Slot {
    cell: usize,
    /// On the border: what each piece would put there, and the room that is then left.
    pub border: Option<(Vec<Surplus>, Room)>,
}

pub(super) struct FillOrder<const WORDS: usize> {
    pieces: Vec<Piece>,
    pub effects: Vec<Effect<WORDS>>,
    pub steps: Vec<Slot>,
    /// The cells in a line.
    pub width: usize,
    pub latin: bool,
    /// The pieces on offer at first: those of the first member of each group.
    pub hand: Set<WORDS>,
    pub surplus: Surplus,
}

impl<const WORDS: usize> FillOrder<WORDS> {
    /// The orders worth trying. There is always one, and none has several lines of a single cell.
    pub fn all(puzzle: &Puzzle, stock: &Stock) -> impl Iterator<Item = Self> {
        let grid = puzzle.grid;
        let suits = move |&(along, _): &(Side, Side)| {
            let width = grid.length_towards(along);
            width == grid.cells() || (2..=Line::<WORDS>::PLACES).contains(&width)
        };
        DIRECTIONS.into_iter().filter(suits).map(|(along, onward)| Self::new(puzzle, stock, along, onward))
    }

    fn new(puzzle: &Puzzle, stock: &Stock, along: Side, onward: Side) -> Self {
        let pieces = pieces(stock);
        let those =
            |test: &dyn Fn(&Piece) -> bool| (0..pieces.len()).filter(|&index| test(&pieces[index])).collect();
        let effect = |laid: &Piece| {
            let Pose { edges, face } = laid.pose;
            let in_line = those(&|other| face.is_none() || other.pose.face != face);
            let towards =
                |side| in_line & those(&|other| other.pose.edges[opposite(side)] == edges[side].mate());
            let members = laid.member..=laid.member + 1;
            let exchange = those(&|other| other.group == laid.group && members.contains(&other.member));
            Effect { exchange, beside: towards(along), below: towards(onward), in_line }
        };
        let cells = puzzle.grid.lines(along, onward);
        let step = |(index, &cell): (usize, &usize)| {
            let exposed = |piece: &Piece| {
                let surplus = |side| Surplus::of_edge(puzzle, piece.pose.edges[side], side);
                border_sides(puzzle, cell).map(surplus).fold(Surplus::default(), Add::add)
            };
            let border = border_sides(puzzle, cell).next().map(|_| {
                (
                    pieces.iter().map(exposed).collect(),
                    Room::beside(puzzle, cells[index + 1..].iter().copied()),
                )
            });
            Slot { cell, border }
        };
        Self {
            effects: pieces.iter().map(effect).collect(),
            steps: cells.iter().enumerate().map(step).collect(),
            width: puzzle.grid.length_towards(along),
            latin: puzzle.rules.latin,
            hand: those(&|piece| piece.member == 0),
            surplus: Surplus::of_tiles(puzzle),
            pieces,
        }
    }

    pub fn ends_line(&self, step: usize) -> bool {
        (step + 1).is_multiple_of(self.width)
    }

    /// The layout that has these pieces, step by step.
    pub fn layout(&self, path: &[u16]) -> Layout {
        let mut layout = vec![(0, 0); path.len()];
        for (step, &piece) in self.steps.iter().zip(path) {
            let Piece { group, pose_index, .. } = self.pieces[usize::from(piece)];
            layout[step.cell] = (group, pose_index);
        }
        layout
    }
}

pub(super) fn piece_count(stock: &Stock) -> usize {
    pieces(stock).len()
}

fn pieces(stock: &Stock) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (index, group) in stock.groups.iter().enumerate() {
        for member in 0..group.members.len() {
            let piece = |(pose_index, &pose)| Piece { group: index, member, pose_index, pose };
            pieces.extend(group.poses.iter().enumerate().map(piece));
        }
    }
    pieces
}
