//! Reading a file of many positions, a few lines at a time.

use std::collections::BTreeSet;
use std::path::Path;

use super::Reader;
use crate::board::Position;
use crate::error::{Error, Result};
use crate::io::drawing::{is_rule, is_text};
use crate::io::input::{TextLines, open};
use crate::io::spreadsheet::{FileRow, rows};

const HEADING: &str = "position";
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// More than any drawing has, so a longer run of lines is a list.
const MOST_LINES_HELD: usize = 1000;
/// How many of the rules above a drawing are tried as its first rows.
const MOST_DASHED_ROWS: usize = 16;

pub(super) fn read(reader: Reader, path: &Path, visit: &mut dyn FnMut(Position) -> Result<()>) -> Result<()> {
    let (name, source) = open(path)?;
    let mut lines = TextLines::named(&name, source);
    let mut file = Collection {
        reader,
        visit,
        held: Vec::new(),
        first_line: 1,
        form: Form::Unknown,
        first_found: None,
        bare_number: None,
        has_drawing: false,
    };
    while let Some(line) = lines.line()? {
        file.add(line).map_err(|error| error.within(&name))?;
    }
    file.flush().map_err(|error| error.within(&name))?;
    let empty = || Error::input(format!("{name} has no position")).advise("write one on each line");
    file.first_found.map(drop).ok_or_else(empty)
}

struct Collection<'a> {
    reader: Reader<'a>,
    visit: &'a mut dyn FnMut(Position) -> Result<()>,
    /// The lines that are not read yet, and the number of the first.
    held: Vec<String>,
    first_line: usize,
    form: Form,
    /// The line of the first position.
    first_found: Option<usize>,
    /// The line of a number that was read as a bit mask, and whether a drawing of several lines was read.
    bare_number: Option<usize>,
    has_drawing: bool,
}

/// What the held lines are.
enum Form {
    /// A drawing, or the start of a list.
    Unknown,
    /// A position on each line.
    List,
    Table {
        header: FileRow,
        separator: u8,
        column: usize,
    },
}

impl Collection<'_> {
    fn add(&mut self, line: String) -> Result<()> {
        let has_open_quote =
            || self.held.iter().map(|line| line.matches('"').count()).sum::<usize>() % 2 == 1;
        if let Form::Table { .. } = self.form {
            // A quoted cell may run over several lines.
            if self.held.len() >= MOST_LINES_HELD
                && (!has_open_quote() || self.held.len() >= 2 * MOST_LINES_HELD)
            {
                self.flush()?;
            }
            self.held.push(if is_wrapping(&line) { String::new() } else { line });
            return Ok(());
        }
        let line = in_json(&line).unwrap_or(line);
        let ends_cell = line.ends_with('"') && line.matches('"').count() == 1 && has_open_quote();
        let table = table_under(&line, self.first_line + self.held.len());
        let is_blank = line.trim_matches(|c| " >[]".contains(c) || SEPARATORS.contains(&c)).is_empty();
        // Dashes are a row of empty holes, or a title's underline, unless what is above them is whole.
        let is_divider = is_rule(&line) && (self.is_list() || self.whole_drawing().is_some());
        if table.is_some() || is_blank || is_divider || is_wrapping(&line) {
            self.flush()?;
            self.first_line += 1;
            if let (Some(_), Some(line)) = (&table, self.first_found) {
                let fault = format!("this position is above the heading \"{HEADING}\"");
                return Err(Error::at_line(line, fault).advise("move it below"));
            }
            self.form = table.unwrap_or(Form::Unknown);
            return Ok(());
        }
        self.held.push(line.strip_prefix("> ").map(|quoted| format!("  {quoted}")).unwrap_or(line));
        if ends_cell || self.held.len() >= MOST_LINES_HELD {
            self.flush()?;
            self.form = if ends_cell { Form::Unknown } else { Form::List };
        }
        Ok(())
    }

    /// Reads the held lines.
    fn flush(&mut self) -> Result<()> {
        let positions = self.positions();
        self.check_numbers(&positions)?;
        for (line, read) in positions {
            let place = |error: Error| {
                let (below, column) = (error.line().unwrap_or(1) - 1, error.column());
                error.placed(Some(line + below), column)
            };
            read.and_then(&mut self.visit).map_err(place)?;
            self.first_found.get_or_insert(line);
        }
        self.first_line += self.held.drain(..).len();
        Ok(())
    }

    /// Refuses a number on a line of its own among drawings: it could be the number of a level.
    fn check_numbers(&mut self, positions: &[(usize, Result<Position>)]) -> Result<()> {
        match (&self.form, positions) {
            (Form::Table { .. }, _) => return Ok(()),
            (_, [(line, read)]) if line - self.first_line + 1 < self.held.len() => {
                self.has_drawing |= read.is_ok()
            }
            _ => {
                let mut lines = positions.iter().map(|&(line, _)| line);
                self.bare_number = self
                    .bare_number
                    .or(lines.find(|line| is_level_number(&self.held[line - self.first_line])));
            }
        }
        self.bare_number.filter(|_| self.has_drawing).map_or(Ok(()), |line| {
            let error =
                Error::at_line(line, "this could be the number of a level, or a position as a bit mask");
            Err(error.advise("write \"Level\" before it").advise("write the mask with 0x"))
        })
    }

    /// Each position in the held lines, with the line where it begins. An error counts its lines from there.
    fn positions(&self) -> Vec<(usize, Result<Position>)> {
        if let Form::Table { header, separator, column } = &self.form {
            let cell = |row: FileRow| {
                let checked = row.check(header.fields.len()).map_err(|error| error.placed(None, None));
                let empty = || {
                    Error::input("this row has no position").advise("give it one").advise("remove the row")
                };
                let text =
                    checked.and(row.fields.get(*column).filter(|cell| !cell.is_empty()).ok_or_else(empty));
                (row.line, text.and_then(|text| self.reader.position(text)))
            };
            let text = self.held.join("\n");
            let rows = rows(&text, self.first_line, *separator);
            return rows.filter(|row| row.fields != header.fields && !row.is_rule()).map(cell).collect();
        }
        let headings = self.headings();
        let lines = &self.held[headings..];
        if lines.len() > 1 && !self.is_list() {
            if let Some((skipped, position)) = self.whole_drawing() {
                return vec![(self.first_line + skipped, Ok(position))];
            }
            let is_mask = |line: &String| line.trim().parse::<u64>().is_ok();
            let are_masks =
                lines.iter().any(|line| is_mask(line) && line.contains(|c| ('3'..='9').contains(&c)));
            if !(are_masks && is_mask(&lines[0]) && is_mask(&lines[1]) || lines[0].contains('/')) {
                return vec![(self.first_line + headings, self.drawing(headings))];
            }
        }
        let numbered = (self.first_line + headings..).zip(lines);
        let filled = numbered.filter(|(_, line)| !line.trim().eq_ignore_ascii_case(HEADING));
        filled.map(|(number, line)| (number, self.reader.position(line))).collect()
    }

    /// Whether some held line is a whole position. A short number does not count: it may be a row of 0s and 1s.
    fn is_list(&self) -> bool {
        let may_be_row =
            |line: &str| line.parse::<u64>().is_ok() && line.len() < self.reader.board.hole_count();
        matches!(self.form, Form::List)
            || self.held.iter().any(|line| {
                !may_be_row(line.trim()) && !is_figure(line) && self.reader.position(line).is_ok()
            })
    }

    /// How many of the held lines are titles and rules above the positions.
    fn headings(&self) -> usize {
        let is_heading = |line: &&String| {
            is_rule(line) || is_figure(line) || is_title(line) && self.reader.position(line).is_err()
        };
        if let Form::List = self.form { 0 } else { self.held.iter().take_while(is_heading).count() }
    }

    /// The held lines as one drawing, and the number of headings above it. A row of dashes may be either.
    fn whole_drawing(&self) -> Option<(usize, Position)> {
        let headings = self.headings();
        let is_numbered = matches!(&self.held[headings..], [number, _, _, ..] if is_level_number(number));
        (0..=headings)
            .rev()
            .take(MOST_DASHED_ROWS)
            .chain(is_numbered.then_some(headings + 1))
            .find_map(|skipped| Some((skipped, self.drawing(skipped).ok()?)))
    }

    fn drawing(&self, skipped: usize) -> Result<Position> {
        self.reader.position(&self.held[skipped..].join("\n"))
    }
}

/// The table that a line is the header of, if it has the heading `position` among others.
fn table_under(line: &str, number: usize) -> Option<Form> {
    let separators =
        SEPARATORS.into_iter().filter(|&it| line.contains(it) && line.to_lowercase().contains(HEADING));
    separators.map(|separator| separator as u8).find_map(|separator| {
        let header = rows(line, number, separator).next()?;
        let column = header.fields.iter().position(|field| field.eq_ignore_ascii_case(HEADING))?;
        Some(Form::Table { header, separator, column })
    })
}

/// The position in a row of a JSON table, which pegcount prints on one line.
fn in_json(line: &str) -> Option<String> {
    let object = Some(line.trim().trim_end_matches(',')).filter(|text| text.starts_with("{\""))?;
    serde_json::from_str::<serde_json::Value>(object).ok()?[HEADING].as_str().map(String::from)
}

/// A Markdown code fence, or the `sep=;` that Excel reads above a table.
fn is_wrapping(line: &str) -> bool {
    line.trim_start().starts_with("```") || line.starts_with("~~~") || line.starts_with("sep=")
}

/// Whether a line is like `Pegs: 14`, whose number is no bit mask. In `Level 1: 32766` it is one.
fn is_figure(line: &str) -> bool {
    line.split_once(':').is_some_and(|(name, value)| {
        !name.contains(char::is_numeric)
            && matches!(value.trim().len(), 1..=4)
            && value.trim().parse::<u16>().is_ok()
    })
}

fn is_level_number(line: &str) -> bool {
    line.trim().parse::<u16>().is_ok_and(|number| number < 1000)
}

/// Tells a title from a mistyped position, which may follow a name. A title may have the slashes of a date.
fn is_title(line: &str) -> bool {
    let is_mask = line.trim_start().to_lowercase().starts_with("0x");
    let (name, marks) = line.split_once(':').map_or(("", ""), |(name, rest)| (name, rest.trim()));
    let has_numbers = !marks.is_empty() && marks.chars().all(|c| c.is_ascii_digit() || " ,;".contains(c));
    let has_marks = marks.len() > 4 && BTreeSet::from_iter(marks.chars()).len() <= 3
        || has_numbers && name.ends_with(char::is_numeric) && !name.contains('-');
    is_text(line, "")
        && !is_mask
        && !has_marks
        && line.split('/').skip(1).all(|after| after.starts_with(char::is_numeric))
        && line.matches('/').count() < 3
}
