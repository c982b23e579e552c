//! The positions after each number of jumps, as a table.

use super::columns::{self as column, Column};
use crate::board::Board;
use crate::census::Depth;
use crate::io::table::{Cell, Table};

impl Depth {
    /// Some rows that were counted on a board, as a table. With no rows, it gives just the columns.
    pub fn table(board: &Board, rows: &[Self]) -> Table<'static> {
        let folded =
            "Positions, counted once per orbit under the symmetries that keep the first position in place.";
        let columns = vec![
            column::BOARD,
            column::JUMPS,
            column::PEGS,
            Column { meaning: "Distinct positions that this many jumps can reach.", ..column::POSITIONS },
            Column { meaning: folded, ..column::FOLDED_POSITIONS },
            Column { meaning: "The ways to play this many jumps.", ..column::SEQUENCES },
        ];
        let cells = |&Self { jumps, pegs, positions, folded_positions, sequences }: &Self| {
            let name = board.name().into();
            vec![name, jumps.into(), pegs.into(), positions.into(), folded_positions.into(), sequences.into()]
        };
        let rows: Vec<Vec<Cell>> = rows.iter().map(cells).collect();
        Table::with_schema(columns, 1, move |_| rows.clone())
    }
}
