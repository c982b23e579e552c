//! Tables as RFC 4180 CSV.

use std::io::{self, Write};

use super::digits::{push_number, push_share};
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
        out.write_all(&header(&self.columns, self.dialect))?;
        self.write_csv_rows(out)
    }

    /// Writes the rows as CSV with no header, to go on from a table with the same columns.
    pub fn write_csv_rows(&self, mut out: impl Write) -> io::Result<()> {
        // The pool formats one batch of blocks while this thread writes the batch before.
        let batch_size = 4 * rayon::current_num_threads().min(8);
        let [mut formatting, mut writing] = [(); 2].map(|()| vec![Vec::new(); batch_size.min(self.blocks)]);
        for first in (0..self.blocks).step_by(batch_size) {
            let format = |(block, text): (usize, &mut Vec<u8>)| {
                text.clear();
                self.visit_block(block, &mut |row| push_row(text, row, self.dialect));
            };
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| drop(parallel::map((first..).zip(&mut formatting), format)));
                writing.iter().try_for_each(|text| out.write_all(text))
            })?;
            std::mem::swap(&mut formatting, &mut writing);
        }
        writing.iter().try_for_each(|text| out.write_all(text))
    }
}

pub(super) fn header(columns: &[&str], dialect: Dialect) -> Vec<u8> {
    let mut line = Vec::new();
    push_row(&mut line, &Vec::from_iter(columns.iter().map(|&name| name.into())), dialect);
    line
}

/// Adds a row as one record. The crate `csv` writes the same bytes, but needs each cell as text first.
pub(super) fn push_row(text: &mut Vec<u8>, row: &[Cell], dialect: Dialect) {
    let row_start = text.len();
    for cell in row {
        let cell_start = text.len();
        match *cell {
            Cell::Text(ref words) => push_text(text, words, dialect.delimiter()),
            Cell::Number(number) => push_number(text, number),
            Cell::Count(count) if count.0 <= u64::MAX.into() => push_number(text, count.0 as u64),
            Cell::Share(share) => {
                push_share(text, share);
                if dialect == Dialect::DecimalComma {
                    text[cell_start..]
                        .iter_mut()
                        .filter(|byte| **byte == b'.')
                        .for_each(|point| *point = b',');
                }
            }
            _ => text.extend(cell.to_string().bytes()),
        }
        text.push(dialect.delimiter());
    }
    text.truncate(text.len() - row.len().min(1));
    if text.len() == row_start {
        // Readers skip an empty line.
        text.extend_from_slice(b"\"\"");
    }
    text.push(b'\n');
}

fn push_text(text: &mut Vec<u8>, words: &str, delimiter: u8) {
    // Some spreadsheets skip leading white space before they look for a formula.
    let could_run = words.trim_start().starts_with(['=', '+', '-', '@']);
    let needs_quotes = words.bytes().fold(false, |needs, byte| {
        needs | (byte == delimiter) | (byte == b'"') | (byte == b'\n') | (byte == b'\r')
    });
    if needs_quotes {
        let guard = if could_run { "'" } else { "" };
        return text.extend(format!("\"{guard}{}\"", words.replace('"', "\"\"")).bytes());
    }
    if could_run {
        text.push(b'\'');
    }
    text.extend_from_slice(words.as_bytes());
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
    fn text_is_quoted_as_the_csv_crate_quotes_it() {
        let texts = ["", "a b", ",", ";", "\"", "a\nb", "\r", "é#'"];
        let pairs = texts.iter().flat_map(|a| texts.map(|b| vec![*a, b]));
        for row in pairs.chain(texts.map(|text| vec![text])) {
            for dialect in [Dialect::DecimalPoint, Dialect::DecimalComma] {
                let mut writer =
                    csv::WriterBuilder::new().delimiter(dialect.delimiter()).from_writer(Vec::new());
                writer.write_record(&row).unwrap();
                assert_eq!(header(&row, dialect), writer.into_inner().unwrap(), "{row:?}");
            }
        }
    }

    #[test]
    fn blocks_are_written_in_order() {
        let mut bytes = Vec::new();
        Table::in_blocks(vec!["n"], 99, |block| vec![vec![block.into()]]).write_csv_rows(&mut bytes).unwrap();
        assert_eq!(String::from_utf8(bytes).unwrap(), String::from_iter((0..99).map(|n| format!("{n}\n"))));
    }

    #[test]
    fn decimal_commas_change_numbers_only() {
        assert_eq!(written(Dialect::DecimalComma, vec!["./xx".into(), 0.25.into()]), "a;b\n./xx;0,25\n");
    }
}
