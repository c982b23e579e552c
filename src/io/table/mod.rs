//! Typed tables: every result is defined once as one, and each format is a function of it.

mod cell;
mod column;
mod csv;
mod json;
mod markdown;
mod rows;

use std::fmt;

pub use self::cell::Cell;
pub(crate) use self::cell::{SHARE_DIGITS, rounded};
pub use self::column::{Column, ColumnKind};
pub(crate) use self::csv::Dialect;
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
    /// Makes a block of rows on demand, so that a long table is never held whole.
    block: Box<dyn Fn(usize) -> Vec<Vec<Cell>> + Send + Sync + 'a>,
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
        Self { columns, schema: None, dialect: Dialect::default(), blocks, block: Box::new(block) }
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
        (0..self.blocks).flat_map(&self.block)
    }

    /// The number of blocks that the rows come in. Threads can make different blocks at the same time.
    pub fn block_count(&self) -> usize {
        self.blocks
    }

    /// The rows of one block, counted from 0. There are none past the last.
    pub fn block(&self, number: usize) -> Vec<Vec<Cell>> {
        if number < self.blocks { (self.block)(number) } else { Vec::new() }
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("columns", &self.columns).finish_non_exhaustive()
    }
}
