//! Where each hole is, and where the symmetries take it: what another program needs to draw a board.

use crate::board::{Board, Hole, Labels, Lattice};
use crate::io::table::{Cell, Column, ColumnKind, Table};

const COLUMNS: [Column; 4] = [
    Column { name: "hole", kind: ColumnKind::Text, meaning: "The hole's label." },
    Column {
        name: "x",
        kind: ColumnKind::Share,
        meaning: "Its distance to the right of the leftmost hole. Neighbours along a row are 1 apart.",
    },
    Column {
        name: "y",
        kind: ColumnKind::Share,
        meaning: "Its distance below the top row, in the same unit.",
    },
    Column {
        name: "images",
        kind: ColumnKind::Text,
        meaning: "The hole that it goes to under each symmetry of the board, with spaces between and the identity first.",
    },
];

impl Board {
    /// A row for each hole: `hole`, `x`, `y` and `images`. The symmetries come in the same order in every row.
    pub fn hole_table(&self, labels: &Labels) -> Table<'static> {
        let row_height = if self.lattice() == Lattice::Triangular { 0.75_f64.sqrt() } else { 1.0 };
        let row = |hole: Hole| {
            let point = self.points()[hole.index()];
            let (x, y) = (f64::from(point.column) / 2.0, f64::from(point.row) * row_height);
            let images: Vec<&str> = self.symmetries().iter().map(|it| labels.name(it.hole(hole))).collect();
            vec![labels.name(hole).into(), x.into(), y.into(), images.join(" ").into()]
        };
        let rows: Vec<Vec<Cell>> = self.holes().iter().map(row).collect();
        Table::with_schema(COLUMNS.to_vec(), 1, move |_| rows.clone())
    }
}
