//! A table that is written a row at a time, as its rows are found.

use std::io::{self, Write};

use serde_json::ser::Formatter;

use super::json::{JsonLayout, Record};
use super::{Cell, Dialect, Table, csv, markdown};

/// How a [`RowWriter`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Csv,
    Json,
    Markdown,
}

/// Writes rows under named columns. It writes nothing before the first row, or the finish.
pub struct RowWriter<W: Write> {
    sink: Sink<W>,
    columns: Vec<&'static str>,
    has_begun: bool,
}

enum Sink<W: Write> {
    Csv { out: W, dialect: Dialect, line: Vec<u8> },
    Json { out: W, layout: JsonLayout, is_first: bool },
    Markdown(W),
}

impl<W: Write> RowWriter<W> {
    /// Give it a buffered `out`. Markdown columns are aligned by the first row.
    pub fn new(out: W, syntax: Syntax, columns: &[&'static str]) -> Self {
        Self::in_dialect(out, syntax, columns, Dialect::default())
    }

    fn in_dialect(out: W, syntax: Syntax, columns: &[&'static str], dialect: Dialect) -> Self {
        let sink = match syntax {
            Syntax::Csv => Sink::Csv { out, dialect, line: Vec::new() },
            Syntax::Json => Sink::Json { out, layout: JsonLayout::default(), is_first: true },
            Syntax::Markdown => Sink::Markdown(out),
        };
        Self { sink, columns: columns.to_vec(), has_begun: false }
    }

    /// Writes the header for a table's rows, in its dialect. Markdown columns are aligned by all the rows.
    pub fn for_table(out: W, syntax: Syntax, table: &Table) -> io::Result<Self> {
        let mut writer = Self::in_dialect(out, syntax, &table.columns, table.dialect);
        writer.begin(table.rows())?;
        Ok(writer)
    }

    /// Writes a row, which has a cell for every column.
    pub fn write(&mut self, row: &[Cell]) -> io::Result<()> {
        self.begin([row])?;
        match &mut self.sink {
            Sink::Csv { out, dialect, line } => {
                line.clear();
                csv::push_row(line, row, *dialect);
                out.write_all(line)
            }
            Sink::Json { out, layout, is_first } => {
                layout.begin_array_value(out, std::mem::take(is_first))?;
                layout.write(out, &Record(&self.columns, row))
            }
            Sink::Markdown(out) => markdown::write_row(out, row),
        }
    }

    /// Flushes the rows that have been written.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Sink::Csv { out, .. } | Sink::Json { out, .. } | Sink::Markdown(out) => out.flush(),
        }
    }

    /// Ends the table.
    pub fn finish(mut self) -> io::Result<()> {
        self.begin(None::<&[Cell]>)?;
        if let Sink::Json { out, layout, .. } = &mut self.sink {
            layout.end_array(out)?;
            writeln!(out)?;
        }
        self.flush()
    }

    /// Writes the header, once.
    fn begin(&mut self, sample: impl IntoIterator<Item = impl AsRef<[Cell]>>) -> io::Result<()> {
        match &mut self.sink {
            _ if std::mem::replace(&mut self.has_begun, true) => Ok(()),
            Sink::Csv { out, dialect, .. } => out.write_all(&csv::header(&self.columns, *dialect)),
            Sink::Json { out, layout, .. } => layout.begin_array(out),
            Sink::Markdown(out) => markdown::write_header(out, &self.columns, sample),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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

    #[test]
    fn json_has_counts_as_strings_and_no_bare_control_character() {
        let row =
            vec!["x\u{9b}\n".into(), crate::Count::from(7_u64).into(), (1e-5 / 3.0).into(), Cell::Empty];
        let expected = r#"{"a": "x\u009b\n", "b": "7", "c": 3.33333333333e-06, "d": null}"#;
        assert_eq!(Table::new(&["a", "b", "c", "d"], vec![row]).to_json(), format!("[\n  {expected}\n]"));
    }
}
