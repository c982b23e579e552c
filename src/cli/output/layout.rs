//! Tables for people: aligned columns, or a record at a time where those would not fit the terminal.

use console::{Alignment, measure_text_width, pad_str};

use super::printable;
use crate::Cell;
use crate::io::words::percent;

const GAP: &str = "  ";

/// Turns the rows of a table into lines, one row at a time.
pub struct Layout {
    headings: Vec<String>,
    /// The width and the alignment of each column.
    columns: Vec<(usize, Alignment)>,
    /// The terminal's width, if the columns do not fit in it.
    record_width: Option<usize>,
    has_rows: bool,
}

impl Layout {
    /// Columns that are wide enough for the `sample` rows. A later row with a wider cell is only out of line.
    pub fn new(
        names: &[&str],
        sample: impl IntoIterator<Item = Vec<Cell>>,
        terminal_width: Option<usize>,
    ) -> Self {
        let headings: Vec<String> = names.iter().map(|name| name.replace('_', " ")).collect();
        let mut columns: Vec<_> =
            headings.iter().map(|it| (measure_text_width(it), Alignment::Right)).collect();
        for row in sample {
            for ((width, alignment), cell) in columns.iter_mut().zip(row) {
                *width = measure_text_width(&shown(&cell)).max(*width);
                if matches!(cell, Cell::Text(_) | Cell::Flag(_)) {
                    *alignment = Alignment::Left;
                }
            }
        }
        let total =
            columns.iter().map(|(width, _)| width + GAP.len()).sum::<usize>().saturating_sub(GAP.len());
        Self {
            headings,
            columns,
            record_width: terminal_width.filter(|&width| total > width),
            has_rows: false,
        }
    }

    /// The lines of the next row, after the headings if it is the first.
    pub fn row(&mut self, row: &[Cell]) -> Vec<String> {
        let cells: Vec<String> = row.iter().map(shown).collect();
        let before =
            if self.has_rows { self.record_width.map(|_| String::new()) } else { self.pending_headings() };
        self.has_rows = true;
        let mut lines = Vec::from_iter(before);
        let Some(width) = self.record_width else {
            lines.push(self.aligned(&cells));
            return lines;
        };
        let options = textwrap::Options::new(width).break_words(false).subsequent_indent(GAP);
        for (heading, value) in self.headings.iter().zip(cells).filter(|(_, value)| !value.is_empty()) {
            lines.extend(
                textwrap::wrap(&format!("{heading}: {value}"), &options).into_iter().map(String::from),
            );
        }
        lines
    }

    /// The line of headings, unless it came with the first row already.
    pub fn pending_headings(&self) -> Option<String> {
        let is_due = !self.has_rows && self.record_width.is_none();
        is_due.then(|| console::style(self.aligned(&self.headings)).bold().to_string())
    }

    fn aligned(&self, cells: &[String]) -> String {
        let padded =
            cells.iter().zip(&self.columns).map(|(cell, &(width, side))| pad_str(cell, width, side, None));
        padded.collect::<Vec<_>>().join(GAP).trim_end().to_owned()
    }
}

fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Count(count) => format!("{count:#}"),
        Cell::Share(share) => percent(*share),
        Cell::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        _ => printable(&cell.to_string()),
    }
}
