//! What a table knows about a column.

/// The type of a [`Column`]. Each of its cells is the [`Cell`](crate::Cell) of the same name, or empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColumnKind {
    /// Text.
    Text,
    /// A small whole number: a hole, a rank or a number of pegs.
    Number,
    /// An exact count, which may pass 2^64.
    Count,
    /// A probability or a share, from 0 to 1.
    Share,
    /// True or false.
    Flag,
}

/// A column of a table: see [`Table::schema`](crate::Table::schema).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its name in the header.
    pub name: &'static str,
    /// The type of its values.
    pub kind: ColumnKind,
    /// What it holds, in a sentence or two.
    pub meaning: &'static str,
}
