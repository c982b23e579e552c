//! Cutting a drawing into rows of marks, and comparing them with the board's rows.

use std::collections::BTreeSet;

use super::marks::Mark;
use crate::board::Board;
use crate::error::{Error, Result, quoted};
use crate::io::input::UNREADABLE;
use crate::io::words::plural;
use crate::message::{Setting, message};

/// What a program or a spreadsheet leaves between marks.
const SPACING: &str = " \t,|[](){}\"'";

/// How much text makes one mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    Characters,
    /// All that stands between two spacings, such as `-1` or `None`.
    Words,
}

/// Blanks out a title above a drawing, or the `board =` before it.
pub(super) fn drop_heading(lines: &mut [String]) {
    let mut filled = lines.iter_mut().filter(|line| !line.trim().is_empty());
    let Some(first) = filled.next() else { return };
    let is_title = has_no_repeat(first) && filled.next().is_some();
    let names_array = |(name, array): (&str, &str)| {
        let name = name.trim();
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            && array.strip_prefix("= ").is_some_and(|array| array.starts_with(['[', '{']))
    };
    let end = match first.find(['=', ':']) {
        Some(sign) if names_array(first.split_at(sign)) => sign + 1,
        Some(sign) if is_prose(&first[..sign]) && !(is_title && is_prose(&first[sign..])) => sign + 1,
        _ if is_title && is_prose(first) => first.len(),
        _ => 0,
    };
    first.replace_range(..end, &" ".repeat(first[..end].chars().count()));
}

/// The error for words below the first row of a drawing, such as `Score: 31`.
pub(super) fn stray_text(lines: &[String]) -> Option<Error> {
    let mut later = (1..).zip(lines).filter(|(_, text)| !text.trim().is_empty()).skip(1);
    let (line, text) = later.find(|(_, text)| is_prose(text) && has_no_repeat(text))?;
    Some(Error::at_line(
        line,
        format!("{} is text, and no row of the drawing; remove it", quoted(text.trim())),
    ))
}

/// A drawing has at most three letters: for a peg, an empty hole and padding.
fn is_prose(text: &str) -> bool {
    let letters: BTreeSet<char> = text.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    letters.len() + text.matches(UNREADABLE).count() > 3
}

/// A row of words such as `None` repeats some of them, and a title seldom does.
fn has_no_repeat(text: &str) -> bool {
    let mut words = BTreeSet::new();
    text.split(|c| SPACING.contains(c))
        .all(|word| word.is_empty() || word.contains(UNREADABLE) || words.insert(word))
}

/// The marks of each row that has any.
pub(super) fn cut(lines: &[String], peg: Option<char>, cut: Cut) -> Vec<Vec<Mark<'_>>> {
    let row_ends = if has_semicolon_cells(lines, cut) { "/" } else { "/;" };
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(lines) {
        let mut row: Vec<Mark> = Vec::new();
        let mut word_start = None;
        for (column, (start, symbol)) in (1..).zip(text.char_indices()) {
            let is_peg = Some(symbol) == peg && !symbol.is_whitespace();
            let end = start + symbol.len_utf8();
            if !is_peg && (SPACING.contains(symbol) || "/;".contains(symbol)) {
                word_start = None;
                rows.extend((row_ends.contains(symbol) && !row.is_empty()).then(|| std::mem::take(&mut row)));
            } else if let (Some(word_start), Some(word)) = (word_start, row.last_mut()) {
                word.text = &text[word_start..end];
            } else {
                word_start = (cut == Cut::Words).then_some(start);
                row.push(Mark { text: &text[start..end], line, column });
            }
        }
        rows.extend((!row.is_empty()).then_some(row));
    }
    rows.iter_mut().flatten().for_each(|mark| mark.text = as_digit(mark.text).unwrap_or(mark.text));
    rows
}

/// The digit that a word such as `1.0` or `True` stands for.
fn as_digit(word: &str) -> Option<&'static str> {
    const DIGITS: &str = "0123456789";
    // Several digits alone are a row of marks, and no number.
    let value = match word {
        "True" | "true" | "TRUE" => 1.0,
        "False" | "false" | "FALSE" => 0.0,
        _ => word.parse::<f64>().ok().filter(|_| word.contains(['.', 'e', 'E']))?,
    };
    (0..10).find(|&digit| value == digit as f64).map(|digit| &DIGITS[digit..=digit])
}

/// Whether the lines are the rows, with a semicolon between any two marks, as some spreadsheets save them.
fn has_semicolon_cells(lines: &[String], cut: Cut) -> bool {
    let is_cell =
        |text: &str| text.trim_matches(|c| c == '-' || SPACING.contains(c)).chars().nth(1).is_none();
    lines.iter().filter(|line| !line.trim().is_empty()).count() > 1
        && (cut == Cut::Words || lines.iter().flat_map(|line| line.split(';')).all(is_cell))
}

/// Checks the rows against the board's, so that a typing mistake is never read as some other position.
pub(super) fn check_shape(board: &Board, rows: &[Vec<Mark>]) -> Result<()> {
    let wanted: Vec<usize> = board.points().chunk_by(|a, b| a.row == b.row).map(<[_]>::len).collect();
    let [only] = rows else { return check_rows(board, &wanted, rows) };
    let runs: Vec<&[Mark]> = only.chunk_by(|a, b| a.column + 1 == b.column).collect();
    if runs.len() == wanted.len() && runs.len() > 1 {
        return check_rows(board, &wanted, &runs);
    }
    let (drawn, name, holes) = (only.len(), board.name(), board.hole_count());
    if drawn == holes {
        return Ok(());
    }
    let fault = format!("the drawing has {} and {name} has {holes}", plural(drawn as u64, "hole"));
    Err(misshapen(&only[holes.min(drawn - 1)], fault))
}

fn check_rows<'a>(board: &Board, wanted: &[usize], rows: &[impl AsRef<[Mark<'a>]>]) -> Result<()> {
    let name = board.name();
    for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
        let (number, drawn) = (index + 1, plural(row.len() as u64, "hole"));
        let fault = match wanted.get(index) {
            Some(&holes) if holes == row.len() && (number < rows.len() || number == wanted.len()) => continue,
            Some(&holes) if holes == row.len() => {
                format!("row {} is missing after this one, as {name} has {} rows", number + 1, wanted.len())
            }
            Some(holes) => format!("row {number} has {drawn} and that row of {name} has {holes}"),
            None => format!("row {number} is one more than {name} has"),
        };
        return Err(misshapen(&row[0], fault));
    }
    Ok(())
}

fn misshapen(place: &Mark, fault: String) -> Error {
    place.fault(fault).advise(message!["draw every hole once, and check ", Setting::Board])
}
