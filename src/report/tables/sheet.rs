//! A table together with the types and meanings of its columns.

use super::columns::{self as column, Column};
use crate::board::{Board, Goal};
use crate::io::table::{Cell, Table};
use crate::report::TableKind;

pub(crate) struct Sheet<'a> {
    pub kind: TableKind,
    pub columns: Vec<Column>,
    pub table: Table<'a>,
}

/// Columns, each with the function that reads its value from the subject of a row.
pub(crate) type Fields<'a, T> = &'a [(Column, fn(&Board, &T) -> Cell)];

/// What the tables of one report share: the columns `board` and `goal`.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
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
        fields: Fields<'a, T>,
    ) -> Sheet<'a> {
        let Self { kind, board, goal } = self;
        let table = table(Some(kind), board, goal, blocks, subjects, fields);
        Sheet { kind, columns: columns(Some(kind), fields), table }
    }
}

/// The table of a [`Sheet`], or with no `kind`, a table that is no part of a report.
pub(crate) fn table<'a, T: 'a>(
    kind: Option<TableKind>,
    board: &'a Board,
    goal: Goal,
    blocks: usize,
    subjects: impl Fn(usize) -> Vec<T> + Send + Sync + 'a,
    fields: Fields<'a, T>,
) -> Table<'a> {
    let goal = Cell::from(goal.name(board));
    let row = move |subject: &T| {
        framed(kind, board.name().into(), fields.iter().map(|(_, value)| value(board, subject)), goal.clone())
    };
    Table::with_schema(columns(kind, fields), blocks, move |block| subjects(block).iter().map(&row).collect())
}

pub(crate) fn columns<T>(kind: Option<TableKind>, fields: Fields<T>) -> Vec<Column> {
    framed(kind, column::BOARD, fields.iter().map(|&(column, _)| column), column::GOAL)
}

/// A whole row, or a whole header: the board, the table's own fields, and the goal.
fn framed<T>(kind: Option<TableKind>, board: T, own: impl Iterator<Item = T>, goal: T) -> Vec<T> {
    let mut row: Vec<T> = [board].into_iter().chain(own).chain([goal]).collect();
    // The column that format 2 added to this table follows the goal, so that every older column keeps its place.
    if kind == Some(TableKind::DeadEnds) {
        let last = row.len() - 1;
        row.swap(last - 1, last);
    }
    row
}
