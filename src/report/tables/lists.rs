//! The winnable positions and the puzzles, as tables.

use super::columns as column;
use super::sheet::{self, Fields};
use crate::board::{Board, Goal, Jump, Position};
use crate::io::table::{Cell, Column, RowVisitor, Table};
use crate::winnable::{PegPuzzle, Puzzles, Winnable, WinnableLayer, WinnablePosition};

/// A table of puzzles makes this many rows at a time.
const PUZZLES_A_BLOCK: usize = 256;

const WINNABLE_COLUMNS: [Column; 11] = [
    column::BOARD,
    column::POSITION,
    column::MASK,
    column::PEGS,
    column::IMAGES,
    column::WINS,
    column::WIN_CHANCE,
    column::LEGAL_JUMPS,
    column::WINNING_JUMPS,
    column::HINTS,
    column::GOAL,
];

impl WinnableLayer {
    /// The names of the columns of every layer's [`table`](Self::table).
    pub fn column_names() -> Vec<&'static str> {
        WINNABLE_COLUMNS.iter().map(|column| column.name).collect()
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
            (column::MASK, |_, (_, puzzle)| text_cell(|text| push_mask(text, puzzle.figures.position))),
            (column::PEGS, |_, (_, puzzle)| puzzle.figures.position.peg_count().into()),
            (column::GRADE, |_, (_, puzzle)| puzzle.grade.into()),
            (column::WINS, |_, (_, puzzle)| puzzle.figures.wins.into()),
            (column::WIN_CHANCE, |_, (_, puzzle)| puzzle.figures.chance.into()),
            (column::LEGAL_JUMPS, |_, (_, puzzle)| puzzle.figures.legal_jumps.into()),
            (column::WINNING_JUMPS, |_, (_, puzzle)| puzzle.figures.hints.len().into()),
            (column::UNIQUE, |_, (_, puzzle)| puzzle.is_unique.into()),
            (column::SOLUTION, |_, (_, puzzle)| text_cell(|text| push_jumps(text, puzzle.solution.jumps()))),
        ];
        sheet::table(None, self.board(), self.goal(), self.block_count(), |block| self.block(block), fields)
    }

    pub(crate) fn block_count(&self) -> usize {
        self.list().len().div_ceil(PUZZLES_A_BLOCK)
    }

    /// The puzzles of one block of a table, each with its number.
    pub(crate) fn block(&self, block: usize) -> Vec<(usize, &PegPuzzle)> {
        let first = PUZZLES_A_BLOCK * block;
        (first + 1..).zip(&self.list()[first..]).take(PUZZLES_A_BLOCK).collect()
    }
}

/// The table can have millions of rows, so each block fills the same cells again and again.
fn winnable_table<'a>(board: &'a Board, goal: Goal, layers: &'a [WinnableLayer]) -> Table<'a> {
    let blocks_of = |layer: &'a WinnableLayer| (0..layer.block_count()).map(move |block| (layer, block));
    let blocks: Vec<_> = layers.iter().flat_map(blocks_of).collect();
    let (count, goal) = (blocks.len(), goal.name(board));
    let rows = move |number: usize, visit: RowVisitor| {
        let ((layer, block), mut notation) = (blocks[number], Notation::new(board));
        let mut cells = WINNABLE_COLUMNS.map(|_| Cell::Empty);
        let [first, .., last] = &mut cells;
        (*first, *last) = (board.name().into(), goal.as_str().into());
        layer.visit_rows(block, |row: &WinnablePosition| {
            let [_, position, mask, pegs, images, wins, chance, legal, winning, hints, _] = &mut cells;
            position.set_text(|text| text.push_str(notation.of(row.position)));
            mask.set_text(|text| push_mask(text, row.position));
            (*pegs, *images) = (layer.pegs().into(), row.images.into());
            (*wins, *chance) = (row.wins.into(), row.chance.into());
            (*legal, *winning) = (row.legal_jumps.into(), row.hints.len().into());
            hints.set_text(|text| push_jumps(text, &row.hints));
            visit(&cells);
        });
    };
    Table::lending(WINNABLE_COLUMNS.to_vec(), count, rows)
}

/// Gives [`Board::notation`] for one position after another. Sorted positions differ in few holes, so it changes only
/// those marks.
struct Notation {
    position: Position,
    text: Vec<u8>,
    /// Where each hole's mark stands in the text.
    places: Vec<usize>,
}

impl Notation {
    fn new(board: &Board) -> Self {
        let text = board.notation(Position::default());
        let places = text.match_indices('.').map(|(place, _)| place).collect();
        Self { position: Position::default(), text: text.into_bytes(), places }
    }

    fn of(&mut self, position: Position) -> &str {
        for hole in position.pegs() ^ std::mem::replace(&mut self.position, position).pegs() {
            self.text[self.places[hole.index()]] ^= b'x' ^ b'.';
        }
        str::from_utf8(&self.text).expect("the marks are ASCII")
    }
}

fn text_cell(write: impl FnOnce(&mut String)) -> Cell {
    let mut cell = Cell::Empty;
    cell.set_text(write);
    cell
}

/// Writes as `{:#x}` does, but without the cost of a formatter.
fn push_mask(text: &mut String, position: Position) {
    text.push_str("0x");
    for place in (0..=(position.0 | 1).ilog2() / 4).rev() {
        text.push(char::from(b"0123456789abcdef"[(position.0 >> (4 * place)) as usize % 16] & 0x7f));
    }
}

/// The jumps with spaces between.
fn push_jumps(text: &mut String, jumps: &[Jump]) {
    for jump in jumps {
        for (hole, separator) in [(jump.from(), '>'), (jump.to(), ' ')] {
            let [tens, units] =
                [hole.number() / 10, hole.number() % 10].map(|it| char::from(b'0' + it as u8));
            // Whether a number has two digits cannot be predicted, so a leading zero is written and then cut.
            let start = text.len();
            text.push(tens);
            text.truncate(start + usize::from(tens != '0'));
            text.push(units);
            text.push(separator);
        }
    }
    text.pop();
}
