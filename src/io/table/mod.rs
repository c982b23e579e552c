//! Typed tables: each result is defined once, as a table, and every format is written from that.

mod cell;
mod column;
mod csv;
mod digits;
mod json;
mod markdown;
#[cfg(feature = "cli")]
mod rows;

use std::fmt;

pub use self::cell::Cell;
pub use self::column::{Column, ColumnKind};
pub(crate) use self::csv::Dialect;
pub(crate) use self::digits::{SHARE_DIGITS, rounded};
#[cfg(feature = "cli")]
pub(crate) use self::json::JsonLayout;
#[cfg(feature = "cli")]
pub(crate) use self::rows::{RowWriter, Syntax};

/// Rows of [`Cell`]s under named columns.
pub struct Table<'a> {
    columns: Vec<&'static str>,
    schema: Option<Vec<Column>>,
    dialect: Dialect,
    blocks: usize,
    source: RowSource<'a>,
}

/// Takes each row in turn.
pub(crate) type RowVisitor<'a> = &'a mut dyn FnMut(&[Cell]);

/// Makes the rows of a numbered block on demand, so that a long table is never held whole.
enum RowSource<'a> {
    Owned(Box<dyn Fn(usize) -> Vec<Vec<Cell>> + Send + Sync + 'a>),
    /// Fills the same cells for each row, so that writing millions of rows allocates nothing.
    Lent(Box<dyn Fn(usize, RowVisitor) + Send + Sync + 'a>),
}

impl<'a> Table<'a> {
    /// A table of these rows, each with a cell for every column.
    pub(crate) fn new(columns: &[&'static str], rows: Vec<Vec<Cell>>) -> Self {
        Self::in_blocks(columns.to_vec(), 1, move |_| rows.clone())
    }

    /// The rows of tables with the same columns, one table after another, in the first one's dialect.
    #[cfg(feature = "cli")]
    pub(crate) fn joined(tables: impl IntoIterator<Item = Self>) -> Table<'static> {
        let tables: Vec<Self> = tables.into_iter().collect();
        let (columns, dialect) =
            tables.first().map(|first| (first.columns(), first.dialect)).unwrap_or_default();
        assert!(tables.iter().all(|table| table.columns == columns), "joined tables have the same columns");
        Table::new(columns, tables.iter().flat_map(Table::rows).collect()).in_dialect(dialect)
    }

    pub(crate) fn in_blocks(
        columns: Vec<&'static str>,
        blocks: usize,
        block: impl Fn(usize) -> Vec<Vec<Cell>> + Send + Sync + 'a,
    ) -> Self {
        Self {
            columns,
            schema: None,
            dialect: Dialect::default(),
            blocks,
            source: RowSource::Owned(Box::new(block)),
        }
    }

    /// A table in blocks that knows the type and the meaning of each column.
    pub(crate) fn with_schema(
        schema: Vec<Column>,
        blocks: usize,
        block: impl Fn(usize) -> Vec<Vec<Cell>> + Send + Sync + 'a,
    ) -> Self {
        let names = schema.iter().map(|column| column.name).collect();
        Self { schema: Some(schema), ..Self::in_blocks(names, blocks, block) }
    }

    /// As [`with_schema`](Self::with_schema), but `block` shows each of its rows to a visitor and need not keep it.
    pub(crate) fn lending(
        schema: Vec<Column>,
        blocks: usize,
        block: impl Fn(usize, RowVisitor) + Send + Sync + 'a,
    ) -> Self {
        Self { source: RowSource::Lent(Box::new(block)), ..Self::with_schema(schema, blocks, |_| Vec::new()) }
    }

    /// Sets the separators that the table has as CSV.
    pub(crate) fn in_dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// The names of the columns.
    pub fn columns(&self) -> &[&'static str] {
        &self.columns
    }

    /// The name, type and meaning of each column, which never depend on the rows. The tables of a report, of a
    /// ranking, of winnable positions and of puzzles have them. An overview for people has none.
    pub fn schema(&self) -> Option<&[Column]> {
        self.schema.as_deref()
    }

    /// The rows, in order.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.blocks).flat_map(|number| self.block(number))
    }

    /// The number of blocks that the rows come in. Threads can make different blocks at the same time.
    pub fn block_count(&self) -> usize {
        self.blocks
    }

    /// The rows of one block, counted from 0. There are none past the last.
    pub fn block(&self, number: usize) -> Vec<Vec<Cell>> {
        let mut rows = Vec::new();
        match &self.source {
            RowSource::Owned(block) if number < self.blocks => rows = block(number),
            _ => self.visit_block(number, &mut |row| rows.push(row.to_vec())),
        }
        rows
    }

    fn visit_block(&self, number: usize, visit: RowVisitor) {
        match &self.source {
            _ if number >= self.blocks => {}
            RowSource::Owned(block) => block(number).iter().for_each(|row| visit(row)),
            RowSource::Lent(block) => block(number, visit),
        }
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("columns", &self.columns).finish_non_exhaustive()
    }
}
