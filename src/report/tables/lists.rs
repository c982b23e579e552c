//! The winnable positions and the puzzles, as tables.

use std::fmt::Write;

use super::columns as column;
use super::sheet::{self, Fields};
use crate::board::{Board, Goal, Jump, Position};
use crate::io::table::{Cell, Table};
use crate::winnable::{PegPuzzle, Puzzles, Winnable, WinnableLayer, WinnablePosition};

impl WinnableLayer {
    /// The names of the columns of every layer's [`table`](Self::table).
    pub fn column_names() -> Vec<&'static str> {
        sheet::columns(None, winnable_fields()).iter().map(|column| column.name).collect()
    }

    /// Its rows as a table. A stream writes the first by [`Table::write_csv`], and the rest by
    /// [`Table::write_csv_rows`].
    pub fn table(&self) -> Table<'_> {
        winnable_table(self.board(), self.goal(), std::slice::from_ref(self))
    }
}

impl Winnable {
    /// The rows of all its [`layers`](Self::layers), as one table.
    pub fn table(&self) -> Table<'_> {
        winnable_table(self.board(), self.goal(), self.layers())
    }
}

impl Puzzles {
    /// A row for each puzzle, with its solution.
    pub fn table(&self) -> Table<'_> {
        let fields: Fields<(usize, &PegPuzzle)> = &[
            (column::NUMBER, |_, &(number, _)| number.into()),
            (column::POSITION, |board, (_, puzzle)| board.notation(puzzle.figures.position).into()),
            (column::MASK, |_, (_, puzzle)| mask(puzzle.figures.position)),
            (column::PEGS, |_, (_, puzzle)| puzzle.figures.position.peg_count().into()),
            (column::GRADE, |_, (_, puzzle)| puzzle.grade.into()),
            (column::WINS, |_, (_, puzzle)| puzzle.figures.wins.into()),
            (column::WIN_CHANCE, |_, (_, puzzle)| puzzle.figures.chance.into()),
            (column::LEGAL_JUMPS, |_, (_, puzzle)| puzzle.figures.legal_jumps.into()),
            (column::WINNING_JUMPS, |_, (_, puzzle)| puzzle.figures.hints.len().into()),
            (column::UNIQUE, |_, (_, puzzle)| puzzle.is_unique.into()),
            (column::SOLUTION, |_, (_, puzzle)| jump_list(puzzle.solution.jumps())),
        ];
        sheet::table(None, self.board(), self.goal(), 1, |_| (1..).zip(self.list()).collect(), fields)
    }
}

fn winnable_fields<'a>() -> Fields<'a, WinnablePosition> {
    &[
        (column::POSITION, |board, row| board.notation(row.position).into()),
        (column::MASK, |_, row| mask(row.position)),
        (column::PEGS, |_, row| row.position.peg_count().into()),
        (column::IMAGES, |_, row| row.images.into()),
        (column::WINS, |_, row| row.wins.into()),
        (column::WIN_CHANCE, |_, row| row.chance.into()),
        (column::LEGAL_JUMPS, |_, row| row.legal_jumps.into()),
        (column::WINNING_JUMPS, |_, row| row.hints.len().into()),
        (column::HINTS, |_, row| jump_list(&row.hints)),
    ]
}

fn winnable_table<'a>(board: &'a Board, goal: Goal, layers: &'a [WinnableLayer]) -> Table<'a> {
    let blocks_of = |layer: &'a WinnableLayer| (0..layer.block_count()).map(move |block| (layer, block));
    let blocks: Vec<_> = layers.iter().flat_map(blocks_of).collect();
    let count = blocks.len();
    let rows = move |number: usize| {
        let (layer, block) = blocks[number];
        layer.rows_of_block(block).collect()
    };
    sheet::table(None, board, goal, count, rows, winnable_fields())
}

fn mask(position: Position) -> Cell {
    let mut text = String::with_capacity(18);
    write!(text, "{:#x}", position.0).expect("writing to memory cannot fail");
    text.into()
}

/// The jumps with spaces between. It avoids `write!`, since a table can have millions.
fn jump_list(jumps: &[Jump]) -> Cell {
    let mut text = String::with_capacity(6 * jumps.len());
    for jump in jumps {
        for (hole, separator) in [(jump.from(), '>'), (jump.to(), ' ')] {
            let [tens, units] =
                [hole.number() / 10, hole.number() % 10].map(|it| char::from(b'0' + it as u8));
            text.extend((tens != '0').then_some(tens));
            text.extend([units, separator]);
        }
    }
    text.pop();
    text.into()
}
