//! The kinds of file that a report can have.

/// A kind of file that a [`Report`](super::Report) can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// A CSV file for each table, and a `datapackage.json` that describes them.
    Csv,
    /// `report.xlsx`: a summary with charts, then a sheet for each table.
    Workbook,
    /// `report.html`: one page that works offline.
    Page,
    /// `heatmap.svg`: the board, shaded by how hard each start is.
    HeatMap,
}

impl FileKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Csv, Self::Workbook, Self::Page, Self::HeatMap];
}
