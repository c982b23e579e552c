//! Telling the comments of a board file from the `#` that many programs draw a board with.
//!
//! A `#` starts a comment, unless the `holes:` line names it as a hole, or it is padding. It is padding in a
//! line that has no words and *fills the grid*: its marks are in the same columns as those of the rows with no `#`.
//! One comment that looks like a padded row gets a note. Several are more likely a mistyped grid, and are refused.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Error, Result};
use crate::io::input::UNREADABLE;

/// What a spreadsheet saves for a formula that failed. As a comment, it would hide the rest of its row.
const FAILED_CELLS: [&str; 6] = ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!"];

pub(super) fn before_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default()
}

/// Where `#` is a hole's mark, only the last run of them can start a comment, and only before words.
pub(super) fn before_worded_comment(text: &str) -> &str {
    let comment = text.rsplit_once('#').filter(|(_, rest)| rest.matches(char::is_alphabetic).count() > 1);
    comment.map_or(text, |(row, _)| row.trim_end_matches('#'))
}

/// The marks that a `holes:` line names. A `#` is one of them in `holes: o#`, and a comment in `holes: o# pegs`.
pub(super) fn hole_marks(value: &str) -> &str {
    let first_word = value.split_whitespace().next().unwrap_or_default();
    let after_hash = value.split('#').nth(1).unwrap_or_default();
    let is_letter = |c: char| c.is_alphabetic() || c == UNREADABLE;
    let names_hash = first_word.contains('#') && after_hash.matches(is_letter).count() < 2;
    let start = if names_hash { first_word.len() } else { 0 };
    value[..start + before_comment(&value[start..]).len()].trim()
}

/// The lines without their comments, and the first line whose comment could have been meant as holes.
pub(super) fn strip(lines: &[String], hole_marks: Option<&str>) -> Result<(Vec<String>, Option<usize>)> {
    let is_failed = |cell: &str| FAILED_CELLS.contains(&cell.trim());
    if let Some(index) = lines.iter().position(|line| line.split([',', ';', '\t']).any(is_failed)) {
        let error = Error::at_line(index + 1, "a cell holds a spreadsheet's error, such as #N/A");
        return Err(error.advise("replace it with your mark for a hole or for no hole"));
    }
    let marks = DrawingMarks::new(lines, hole_marks);
    let texts: Vec<&str> = lines.iter().map(|line| marks.without_words(line)).collect();
    let columns = grid_columns(&texts, &marks);
    let fills_grid = |text: &str| Some(marked_columns(text)) == columns;
    let is_padded_row = |text: &str| fills_grid(text) && marks.hides_holes(text);
    // `# o o` may fill the grid by chance, so padding is believed only if some row has a # elsewhere.
    let has_padding = texts.iter().any(|text| is_padded_row(text))
        && texts.iter().any(|text| text.contains('#') && !is_commented_out(text) && fills_grid(text));
    let (mut rows, mut doubtful) = (Vec::new(), Vec::new());
    for ((line, whole), text) in (1..).zip(lines).zip(texts) {
        // In `##oXo##` the X looks like a comment's word, though the line fills the grid.
        let has_odd_letter = whole != text && fills_grid(whole) && could_be_padding(whole);
        let text = if has_odd_letter { whole } else { text };
        let kept = if marks.holes.contains(&'#') || has_padding && is_padded_row(text) {
            text
        } else if has_odd_letter || marks.hides_holes(text) && marks.are_all_of(text) {
            doubtful.push((line, text));
            before_comment(text)
        } else if has_padding && fills_grid(text) && before_comment(text).trim().is_empty() {
            "-"
        } else {
            before_comment(text)
        };
        rows.push(kept.to_owned());
    }
    let mut misfits = doubtful.iter().filter(|(_, text)| could_be_padding(text));
    match misfits.next() {
        Some(&(line, text)) if has_padding || misfits.next().is_some() => {
            let column = before_comment(text).chars().count() + 1;
            let error = Error::at(line, column, "this # could start a comment or pad the row");
            Err(error.advise("put a word in the comment").advise("pad with spaces"))
        }
        _ => Ok((rows, doubtful.first().map(|&(line, _)| line))),
    }
}

/// The marks of a drawing, in lower case.
struct DrawingMarks {
    holes: BTreeSet<char>,
    /// The holes' marks, and any other that stands before the first `#` of a line.
    known: BTreeSet<char>,
}

impl DrawingMarks {
    fn new(lines: &[String], hole_marks: Option<&str>) -> Self {
        let drawn: String = lines.iter().map(|row| before_comment(row).trim()).collect();
        let set = |text: &str| text.to_lowercase().chars().filter(|c| !c.is_whitespace()).collect();
        let holes: BTreeSet<char> = set(hole_marks.unwrap_or(if drawn.is_empty() { "o" } else { &drawn }));
        Self { known: &holes | &set(&drawn), holes }
    }

    /// A line without the comment that holds its words, which starts at the last run of `#` before them.
    fn without_words<'a>(&self, text: &'a str) -> &'a str {
        let is_prose =
            |c: char| c == ':' || c == UNREADABLE || c.is_alphanumeric() && !is_among(&self.known, c);
        match text.find(is_prose).and_then(|word| text[..word].rfind('#')) {
            Some(comment) => text[..comment].trim_end_matches('#'),
            None => text,
        }
    }

    /// Whether a hole's mark follows a `#`.
    fn hides_holes(&self, text: &str) -> bool {
        text[before_comment(text).len()..].contains(|c| is_among(&self.holes, c))
    }

    /// Whether a line has nothing but these marks, spaces and `#`.
    fn are_all_of(&self, text: &str) -> bool {
        text.chars().all(|c| c.is_whitespace() || c == '#' || is_among(&self.known, c))
    }
}

fn is_among(marks: &BTreeSet<char>, symbol: char) -> bool {
    symbol.to_lowercase().all(|symbol| marks.contains(&symbol))
}

/// The columns of every row, if the drawing could be a rectangle.
fn grid_columns(texts: &[&str], marks: &DrawingMarks) -> Option<Vec<usize>> {
    let is_bare_row = |text: &&&str| !text.contains('#') && !matches!(text.trim(), "" | "-");
    let mut bare: BTreeSet<_> = texts.iter().filter(is_bare_row).map(|text| marked_columns(text)).collect();
    if !bare.is_empty() {
        return bare.pop_first().filter(|_| bare.is_empty());
    }
    // Every row has a #, as inside a wall. Comments seldom agree in their columns, and rows do.
    let mut counts: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
    for text in texts.iter().filter(|text| marks.hides_holes(text) && could_be_padding(text)) {
        *counts.entry(marked_columns(text)).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(columns, _)| columns)
}

/// Whether a line begins with its only `#`.
fn is_commented_out(text: &str) -> bool {
    text.trim_start().strip_prefix('#').is_some_and(|rest| !rest.contains('#'))
}

/// Whether a line has more `#` than a comment needs, unlike `#ooo`, `# o o o` or `## o o o`.
fn could_be_padding(text: &str) -> bool {
    let comment = &text[before_comment(text).len()..];
    let rest = comment.trim_start_matches('#');
    rest.contains('#') || comment.starts_with("##") && !rest.starts_with(' ')
}

fn marked_columns(text: &str) -> Vec<usize> {
    text.chars().enumerate().filter(|(_, c)| !c.is_whitespace()).map(|(column, _)| column).collect()
}
