//! A table together with the types and meanings of its columns.

use super::TableKind;
use super::columns::{self as column, Column};
use crate::board::{Board, Goal};
use crate::io::table::{Cell, Table};

pub(super) struct Sheet<'a> {
    pub kind: TableKind,
    pub columns: Vec<Column>,
    pub table: Table<'a>,
}

/// A column, and how to read its value off the subject of a row.
pub(super) type Field<T> = (Column, fn(&Board, &T) -> Cell);

/// What the tables of one report share: the board in their first column, and the goal in their last.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub kind: TableKind,
    pub board: &'a Board,
    pub goal: Goal,
}

impl<'a> Frame<'a> {
    /// A sheet with a row for each subject. They are made a block at a time, so a long table is never held whole.
    pub fn sheet<T: 'a>(
        self,
        blocks: usize,
        subjects: impl Fn(usize) -> Vec<T> + Send + Sync + 'a,
        fields: &[Field<T>],
    ) -> Sheet<'a> {
        let Self { kind, board, goal } = self;
        let (own_columns, values): (Vec<Column>, Vec<_>) = fields.iter().copied().unzip();
        let columns = [&[column::BOARD], &own_columns[..], &[column::GOAL]].concat();
        let goal = Cell::from(goal.name(board));
        let row = move |subject: &T| {
            let own = values.iter().map(|value| value(board, subject));
            [board.name().into()].into_iter().chain(own).chain([goal.clone()]).collect()
        };
        let names = columns.iter().map(|column| column.name).collect();
        let table = Table::in_blocks(names, blocks, move |block| subjects(block).iter().map(&row).collect());
        Sheet { kind, columns, table }
    }
}
