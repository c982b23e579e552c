//! The kinds of file that a report can have.

use crate::error::{Error, Result};

/// A kind of file that a [`Report`](crate::report::Report) can write.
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

    /// The kinds that a report of [`Wins`](crate::Wins) can have, since it has no chances to show.
    pub const OF_WINS: &[Self] = &[Self::Csv, Self::Workbook];

    /// The kinds that a user's word stands for: `csv`, `xlsx`, `html`, `svg` or `all`, in any letter case.
    pub fn parse(word: &str) -> Result<&'static [Self]> {
        match word.trim().trim_start_matches('.').to_lowercase().as_str() {
            "csv" => Ok(&[Self::Csv]),
            "xlsx" => Ok(&[Self::Workbook]),
            "html" => Ok(&[Self::Page]),
            "svg" => Ok(&[Self::HeatMap]),
            "all" => Ok(Self::ALL),
            _ => Err(Error::input("there is no such kind of file")
                .advise("write any of csv, xlsx, html, svg, all")),
        }
    }
}
