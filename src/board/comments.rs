//! Telling the comments of a board file from the `#` that many programs draw a board with.
//!
//! A `#` starts a comment, but for two cases. The `holes:` line may name it as a hole's mark. And it is padding
//! in a line that has no words and has its marks in the same columns as all the rows that have no `#`.

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::Row;
use crate::error::{Error, Result};

pub(super) fn before_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default()
}

/// The marks that a `holes:` line names. They may include `#`, if no space parts it from the first of them.
pub(super) fn hole_marks(value: &str) -> &str {
    let first_word = value.split_whitespace().next().unwrap_or_default();
    let names_hash =
        first_word.split_once('#').is_some_and(|(_, rest)| rest.matches(char::is_alphabetic).count() < 2);
    let start = if names_hash { first_word.len() } else { 0 };
    value[..start + before_comment(&value[start..]).len()].trim()
}

/// The rows of the drawing, from the lines that are no settings.
pub(super) fn strip<'a>(lines: &[Row<'a>], hole_marks: Option<&str>) -> Result<Vec<Row<'a>>> {
    let lower =
        |text: &str| text.to_lowercase().chars().filter(|c| !c.is_whitespace()).collect::<BTreeSet<_>>();
    let drawn = lower(&lines.iter().map(|row| before_comment(row.text)).collect::<String>());
    let holes = hole_marks.map_or_else(|| if drawn.is_empty() { lower("o") } else { drawn.clone() }, lower);
    let is_among = |marks: &BTreeSet<char>, c: char| c.to_lowercase().all(|c| marks.contains(&c));
    let is_prose = |c: char| c == ':' || c.is_alphanumeric() && !is_among(&drawn, c) && !is_among(&holes, c);
    // Where a line has words, their comment starts at the last run of # before them.
    let wordless = |text: &'a str| match text.find(is_prose).and_then(|word| text[..word].rfind('#')) {
        Some(comment) => text[..comment].trim_end_matches('#'),
        None => text,
    };
    let hides_holes = |text: &str| text[before_comment(text).len()..].contains(|c| is_among(&holes, c));
    let texts: Vec<&str> = lines.iter().map(|row| wordless(row.text)).collect();
    let columns = grid_columns(&texts, hides_holes);
    let is_padded = |text: &str| Some(marked_columns(text)) == columns;
    let is_drawn = |c: char| c.is_whitespace() || c == '#' || is_among(&drawn, c) || is_among(&holes, c);
    let is_padded_row = |text: &str| is_padded(text) && hides_holes(text);
    // A line such as "# o o o" may have the columns of a row by chance.
    let is_usual_comment = |text: &str| text.trim_start().starts_with("# ") && !could_be_padding(text);
    let has_padding = texts.iter().any(|text| is_padded_row(text) && !is_usual_comment(text));
    let mut rows = Vec::new();
    for (&Row { line, text: whole }, text) in lines.iter().zip(texts) {
        // A letter that is in no other row looks like a word, and its row like a comment.
        let text = if is_padded_row(whole) && could_be_padding(whole) { whole } else { text };
        let is_doubtful = || hides_holes(text) && text.chars().all(is_drawn) && could_be_padding(text);
        let text = if holes.contains(&'#') || has_padding && is_padded_row(text) {
            text
        } else if is_padded_row(text) || is_doubtful() {
            return Err(Error::at(
                line,
                before_comment(text).chars().count() + 1,
                "this # could start a comment or pad the row; put a word in the comment, or pad with spaces",
            ));
        } else if has_padding && is_padded(text) && before_comment(text).trim().is_empty() {
            "-"
        } else {
            before_comment(text)
        };
        rows.extend((!text.trim().is_empty()).then_some(Row { line, text }));
    }
    Ok(rows)
}

/// The columns of every row, if the drawing could be a rectangle.
fn grid_columns(texts: &[&str], hides_holes: impl Fn(&str) -> bool) -> Option<Vec<usize>> {
    let is_bare_row = |text: &&&str| !text.contains('#') && !matches!(text.trim(), "" | "-");
    let mut bare: BTreeSet<_> = texts.iter().filter(is_bare_row).map(|text| marked_columns(text)).collect();
    if !bare.is_empty() {
        return bare.pop_first().filter(|_| bare.is_empty());
    }
    // Every row has a #, as inside a wall. Comments seldom agree in their columns, and rows do.
    let mut counts: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
    for text in texts.iter().filter(|text| hides_holes(text) && could_be_padding(text)) {
        *counts.entry(marked_columns(text)).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(columns, _)| columns)
}

/// Whether a line has more `#` than one that was commented out: `#ooo`, `# o o o` or `## o o o`.
fn could_be_padding(text: &str) -> bool {
    let comment = &text[before_comment(text).len()..];
    let rest = comment.trim_start_matches('#');
    rest.contains('#') || comment.starts_with("##") && !rest.starts_with(' ')
}

fn marked_columns(text: &str) -> Vec<usize> {
    text.chars().enumerate().filter(|(_, c)| !c.is_whitespace()).map(|(column, _)| column).collect()
}
