//! Tables as GitHub Flavored Markdown.

use std::io::{self, Write};

use super::{Cell, Table};

impl Table<'_> {
    /// Writes the table as Markdown, with numbers aligned right. No text is read as markup.
    pub fn write_markdown(&self, mut out: impl Write) -> io::Result<()> {
        write_header(&mut out, &self.columns, self.rows())?;
        self.rows().try_for_each(|row| write_row(&mut out, &row))?;
        out.flush()
    }
}

/// A column is aligned right unless one of these rows has words in it.
pub(super) fn write_header(
    out: &mut impl Write,
    columns: &[&str],
    rows: impl IntoIterator<Item = impl AsRef<[Cell]>>,
) -> io::Result<()> {
    let mut rules = vec!["---:"; columns.len()];
    for row in rows {
        for (rule, cell) in rules.iter_mut().zip(row.as_ref()) {
            if matches!(cell, Cell::Text(_) | Cell::Flag(_)) {
                *rule = "---";
            }
        }
    }
    writeln!(out, "| {} |\n| {} |", columns.join(" | "), rules.join(" | "))
}

pub(super) fn write_row(out: &mut impl Write, row: &[Cell]) -> io::Result<()> {
    row.iter().try_for_each(|cell| write!(out, "| {} ", escaped(&cell.to_string())))?;
    writeln!(out, "|")
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\\' | '|' | '`' | '*' | '_' | '~' | '[' | ']' | '<' | '&' | '$' => escaped.extend(['\\', c]),
            _ if c.is_control() => escaped.extend(c.escape_default()),
            _ => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stand_right() {
        let rows = vec![vec![Cell::Empty, 0.5.into()], vec!["a|*b*\n<i>".into(), Cell::Empty]];
        let mut bytes = Vec::new();
        Table::new(&["name", "win_share"], rows).write_markdown(&mut bytes).unwrap();
        let expected = "| name | win_share |\n| --- | ---: |\n|  | 0.5 |\n| a\\|\\*b\\*\\n\\<i> |  |\n";
        assert_eq!(String::from_utf8(bytes).unwrap(), expected);
    }
}
