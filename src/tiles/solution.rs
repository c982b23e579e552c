//! Solutions, and the expansion of a layout into every way to place the tiles of its groups.

use std::fmt;

use super::puzzle::{Puzzle, Tile};
use super::stock::{Layout, Stock};
use crate::io::table::{Cell, Table};

/// One way to fill the grid.
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    number: u64,
    placements: Vec<Placement<'a>>,
}

/// A tile in its cell.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub(super) puzzle: &'a Puzzle,
    cell: usize,
    tile: usize,
    turns: usize,
}

impl<'a> Solution<'a> {
    /// The columns of [`table`](Self::table).
    pub const COLUMNS: &'static [&'static str] = &["solution", "row", "column", "tile", "face", "turns"];

    /// Its place among the puzzle's solutions, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The tiles, in the reading order of their cells.
    pub fn placements(&self) -> &[Placement<'a>] {
        &self.placements
    }

    /// A row for each cell.
    pub fn table(&self) -> Table<'_> {
        let row = |placed: &Placement| {
            let (row, column, tile, turns) = (placed.row(), placed.column(), placed.tile(), placed.turns());
            vec![
                Cell::Number(self.number),
                row.into(),
                column.into(),
                tile.into(),
                placed.face().into(),
                turns.into(),
            ]
        };
        Table::in_blocks(Self::COLUMNS.to_vec(), 1, move |_| self.placements.iter().map(row).collect())
    }
}

impl<'a> Placement<'a> {
    /// The row, from 1 at the top.
    pub fn row(&self) -> usize {
        self.puzzle.grid.place(self.cell).0 + 1
    }

    /// The column, from 1 at the left.
    pub fn column(&self) -> usize {
        self.puzzle.grid.place(self.cell).1 + 1
    }

    /// The tile's place among the tiles of the file, from 1.
    pub fn tile(&self) -> usize {
        self.tile + 1
    }

    /// The tile's face, as the file spells it.
    pub fn face(&self) -> Option<&'a str> {
        self.laid().entry.face.as_deref()
    }

    /// The tile's clockwise quarter turns from how the file has it, 0 to 3.
    pub fn turns(&self) -> usize {
        self.turns
    }

    pub(super) fn laid(&self) -> &'a Tile {
        &self.puzzle.tiles[self.tile]
    }
}

impl fmt::Debug for Placement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {} at ({}, {}), turned {}", self.tile(), self.row(), self.column(), self.turns)
    }
}

/// The solutions that one layout stands for.
pub(super) struct Deals<'a, 's> {
    puzzle: &'a Puzzle,
    stock: &'s Stock,
    layout: Layout,
    /// For each group, the kinds that its cells get next, in reading order. It is `None` at the end.
    kinds: Option<Vec<Vec<usize>>>,
    dealt: u64,
}

impl<'a, 's> Deals<'a, 's> {
    /// `dealt` solutions came before, so the first of these has the number `dealt + 1`.
    pub fn new(puzzle: &'a Puzzle, stock: &'s Stock, layout: Layout, dealt: u64) -> Self {
        let members = stock.groups.iter().map(|group| &group.members);
        let mut kinds: Vec<Vec<usize>> =
            members.map(|members| members.iter().map(|member| member.kind).collect()).collect();
        kinds.iter_mut().for_each(|kinds| kinds.sort_unstable());
        Self { puzzle, stock, layout, kinds: Some(kinds), dealt }
    }
}

impl<'a> Iterator for Deals<'a, '_> {
    type Item = Solution<'a>;

    fn next(&mut self) -> Option<Solution<'a>> {
        let kinds = self.kinds.as_mut()?;
        let (mut filled, mut used) = (vec![0; kinds.len()], vec![false; self.layout.len()]);
        let place = |(cell, &(group, pose)): (usize, &(usize, usize))| {
            let kind = kinds[group][filled[group]];
            let member = self.stock.groups[group]
                .members
                .iter()
                .find(|member| member.kind == kind && !used[member.tile])?;
            filled[group] += 1;
            used[member.tile] = true;
            Some(Placement { puzzle: self.puzzle, cell, tile: member.tile, turns: member.turns[pose] })
        };
        let placements = self.layout.iter().enumerate().map(place).collect::<Option<_>>()?;
        // Like an odometer: a group that wraps to its first permutation advances the next group.
        if !kinds.iter_mut().any(|kinds| next_permutation(kinds)) {
            self.kinds = None;
        }
        self.dealt += 1;
        Some(Solution { number: self.dealt, placements })
    }
}

/// Steps to the next permutation in lexicographic order. From the last it returns to the first, with `false`.
fn next_permutation(items: &mut [usize]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        items.reverse();
        return false;
    };
    items[pivot + 1..].reverse();
    let successor = pivot + 1 + items[pivot + 1..].partition_point(|&item| item <= items[pivot]);
    items.swap(pivot, successor);
    true
}
