//! Tables as RFC 4180 CSV.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::{Cell, Table};
use crate::parallel;

/// The separators that a spreadsheet expects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Commas between fields, and decimal points.
    #[default]
    DecimalPoint,
    /// Semicolons between fields, and decimal commas.
    DecimalComma,
}

impl Dialect {
    pub fn delimiter(self) -> u8 {
        match self {
            Self::DecimalPoint => b',',
            Self::DecimalComma => b';',
        }
    }
}

impl Table<'_> {
    /// Writes the table as CSV, under a header row. Text that could run as a formula gets a `'` in front.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(&lines(&[header(&self.columns)], self.dialect)?)?;
        self.write_csv_rows(out)
    }

    /// Writes the rows as CSV with no header, to go on from a table with the same columns.
    pub fn write_csv_rows(&self, mut out: impl Write) -> io::Result<()> {
        // Blocks are made and formatted in parallel, a few at a time, and written in order.
        let blocks: Vec<usize> = (0..self.blocks).collect();
        for batch in blocks.chunks(4 * rayon::current_num_threads().min(8)) {
            let texts = parallel::try_map(batch, |&block| lines(&(self.block)(block), self.dialect))?;
            texts.iter().try_for_each(|text| out.write_all(text))?;
        }
        Ok(())
    }
}

pub(super) fn header(columns: &[&str]) -> Vec<Cell> {
    columns.iter().map(|&name| name.into()).collect()
}

fn lines(rows: &[Vec<Cell>], dialect: Dialect) -> io::Result<Vec<u8>> {
    let mut writer = CsvWriter::new(Vec::new(), dialect);
    rows.iter().try_for_each(|row| writer.write(row))?;
    writer.out.into_inner().map_err(|failure| failure.into_error())
}

pub(super) struct CsvWriter<W: Write> {
    out: csv::Writer<W>,
    dialect: Dialect,
    /// Kept from cell to cell, to spare an allocation.
    field: String,
}

impl<W: Write> CsvWriter<W> {
    pub fn new(out: W, dialect: Dialect) -> Self {
        let out = csv::WriterBuilder::new().delimiter(dialect.delimiter()).from_writer(out);
        Self { out, dialect, field: String::new() }
    }

    pub fn write(&mut self, row: &[Cell]) -> io::Result<()> {
        let Self { out, dialect, field } = self;
        for cell in row {
            field.clear();
            if matches!(cell, Cell::Text(text) if could_run(text)) {
                field.push('\'');
            }
            write!(field, "{cell}").map_err(io::Error::other)?;
            if *dialect == Dialect::DecimalComma
                && matches!(cell, Cell::Share(_))
                && let Some(point) = field.find('.')
            {
                field.replace_range(point..=point, ",");
            }
            out.write_field(&field)?;
        }
        Ok(out.write_record(None::<&[u8]>)?)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Some spreadsheets skip leading white space before they look for a formula.
fn could_run(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(dialect: Dialect, row: Vec<Cell>) -> String {
        let mut bytes = Vec::new();
        Table::new(&["a", "b"], vec![row]).in_dialect(dialect).write_csv(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn text_stays_text() {
        let row = vec!["=1+1".into(), "a,\"b\"".into()];
        assert_eq!(written(Dialect::DecimalPoint, row), "a,b\n'=1+1,\"a,\"\"b\"\"\"\n");
    }

    #[test]
    fn decimal_commas_change_numbers_only() {
        assert_eq!(written(Dialect::DecimalComma, vec!["./xx".into(), 0.25.into()]), "a;b\n./xx;0,25\n");
    }
}
