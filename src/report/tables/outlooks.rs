//! The figures of any positions, as rows.

use super::columns::{
    BOARD, Column, ColumnKind, FEWEST_PEGS_LEFT, GAMES, GOAL, MOST_PEGS_LEFT, POSITION, WIN_CHANCE,
    WIN_SHARE, WINS,
};
use crate::board::{Labels, Position};
use crate::census::{Outlook, Query};
use crate::io::table::{Cell, Table};

const ROWS_PER_BLOCK: usize = 256;

impl Outlook {
    /// The columns of [`figures`](Self::figures).
    pub(crate) const FIGURES: [Column; 7] = [
        Column { meaning: "Sequences of jumps from the position until the game ends.", ..GAMES },
        WINS,
        WIN_SHARE,
        WIN_CHANCE,
        Column {
            name: "finishes",
            kind: ColumnKind::Text,
            meaning: "The holes where a last peg can stand, whether or not that wins, with spaces between.",
        },
        FEWEST_PEGS_LEFT,
        MOST_PEGS_LEFT,
    ];

    pub(crate) fn figures(&self, labels: &Labels) -> [Cell; Self::FIGURES.len()] {
        [
            self.games().into(),
            self.wins().into(),
            self.win_share().into(),
            self.chance().into(),
            labels.list(self.finishes()).into(),
            self.fewest_pegs_left().into(),
            self.most_pegs_left().into(),
        ]
    }
}

impl Query {
    /// A row for each position, with the outlook that [`outlooks`](Self::outlooks) counted for it.
    pub fn outlook_table(
        &self,
        labels: &Labels,
        positions: Vec<Position>,
        outlooks: Vec<Outlook>,
    ) -> Table<'static> {
        let (board, labels) = (self.board.clone(), labels.clone());
        let question: [Cell; 2] = [board.name().into(), self.goal.name(&board).into()];
        let schema = [&[POSITION][..], &Outlook::FIGURES, &[BOARD, GOAL]].concat();
        Table::with_schema(schema, positions.len().div_ceil(ROWS_PER_BLOCK), move |block| {
            let row = |(&position, outlook): (&Position, &Outlook)| {
                let position = [board.notation(position).into()];
                position.into_iter().chain(outlook.figures(&labels)).chain(question.clone()).collect()
            };
            positions
                .iter()
                .zip(&outlooks)
                .skip(block * ROWS_PER_BLOCK)
                .take(ROWS_PER_BLOCK)
                .map(row)
                .collect()
        })
    }
}
