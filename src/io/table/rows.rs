//! A table that is written a row at a time, as its rows are found.

use std::io::{self, Write};

use super::csv::{CsvWriter, header};
use super::{Cell, Dialect, Json, markdown};

/// How a [`RowWriter`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Bare cells with spaces between them, and no header.
    Lines,
    /// As [`Table::write_csv`](super::Table::write_csv).
    Csv,
    /// As [`Table::to_json`](super::Table::to_json).
    Json,
    /// As [`Table::write_markdown`](super::Table::write_markdown), aligned by the first row.
    Markdown,
}

/// Writes rows under named columns. It writes nothing before the first row, or the finish.
pub struct RowWriter<W: Write> {
    sink: Sink<W>,
    columns: Vec<&'static str>,
    has_rows: bool,
}

enum Sink<W: Write> {
    Lines(W),
    Csv(Box<CsvWriter<W>>),
    Json(W),
    Markdown(W),
}

impl<W: Write> RowWriter<W> {
    /// Give it a buffered `out`.
    pub fn new(out: W, syntax: Syntax, columns: &[&'static str]) -> Self {
        let sink = match syntax {
            Syntax::Lines => Sink::Lines(out),
            Syntax::Csv => Sink::Csv(Box::new(CsvWriter::new(out, Dialect::default()))),
            Syntax::Json => Sink::Json(out),
            Syntax::Markdown => Sink::Markdown(out),
        };
        Self { sink, columns: columns.to_vec(), has_rows: false }
    }

    /// Writes a row, which has a cell for every column.
    pub fn write(&mut self, row: &[Cell]) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_rows, true);
        if is_first {
            self.begin(Some(row))?;
        }
        match &mut self.sink {
            Sink::Lines(out) => (1..).zip(row).try_for_each(|(column, cell)| {
                write!(out, "{cell}{}", if column < row.len() { "  " } else { "\n" })
            }),
            Sink::Csv(out) => out.write(row),
            Sink::Json(out) => {
                write!(out, "{}\n  {}", if is_first { "" } else { "," }, Json::row(&self.columns, row))
            }
            Sink::Markdown(out) => markdown::write_row(out, row),
        }
    }

    /// Passes on the rows so far.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Sink::Csv(out) => out.flush(),
            Sink::Lines(out) | Sink::Json(out) | Sink::Markdown(out) => out.flush(),
        }
    }

    /// Ends the table.
    pub fn finish(mut self) -> io::Result<()> {
        if !self.has_rows {
            self.begin(None)?;
        }
        if let Sink::Json(out) = &mut self.sink {
            writeln!(out, "{}]", if self.has_rows { "\n" } else { "" })?;
        }
        self.flush()
    }

    fn begin(&mut self, first_row: Option<&[Cell]>) -> io::Result<()> {
        match &mut self.sink {
            Sink::Lines(_) => Ok(()),
            Sink::Csv(out) => out.write(&header(&self.columns)),
            Sink::Json(out) => write!(out, "["),
            Sink::Markdown(out) => markdown::write_header(out, &self.columns, first_row),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Table;

    #[test]
    fn a_streamed_table_is_the_same_as_a_whole_one() {
        for rows in [vec![], vec![vec!["=a,b".into(), 0.5.into()], vec![Cell::Empty, 1.into()]]] {
            let table = Table::new(&["name", "share"], rows);
            let (mut csv, mut markdown) = (Vec::new(), Vec::new());
            table.write_csv(&mut csv).unwrap();
            table.write_markdown(&mut markdown).unwrap();
            let json = format!("{}\n", table.to_json()).into_bytes();
            for (syntax, whole) in [(Syntax::Csv, csv), (Syntax::Json, json), (Syntax::Markdown, markdown)] {
                let mut streamed = Vec::new();
                let mut writer = RowWriter::new(&mut streamed, syntax, table.columns());
                table.rows().for_each(|row| writer.write(&row).unwrap());
                writer.finish().unwrap();
                assert_eq!(String::from_utf8(streamed), String::from_utf8(whole));
            }
        }
    }
}
