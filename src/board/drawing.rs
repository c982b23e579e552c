//! Finding the holes among the marks of a drawing.

use std::collections::BTreeSet;

use super::placing::{self, MOST_EXTENT, agree, is_staggered, points};
use super::{Lattice, MOST_HOLES, Point};
use crate::error::{Error, Result};
use crate::io::drawing::{self, BY_CHARACTERS, Mark};
use crate::io::input::{check_encoding, too_large};
use crate::io::words::plural;

/// Enough to pad the widest board.
const MOST_MARKS: usize = 2 * (MOST_EXTENT * MOST_EXTENT) as usize;

/// The holes of a drawing, in reading order.
pub(super) struct Drawing {
    /// The top row and the leftmost column are 0.
    pub points: Vec<Point>,
    /// Each hole's mark, with its line and column in the file.
    pub marks: Vec<(String, usize, usize)>,
    /// Whether there is no padding, and no mark but the holes' one.
    pub is_plain: bool,
}

/// `named` has the marks that are holes. If it is empty, every mark but `#` is one.
pub(super) fn read(
    mut lines: Vec<String>,
    lattice: Lattice,
    named: &str,
    adds_jumps: bool,
) -> Result<Drawing> {
    let is_gap = |line: &String| line.trim() == "-";
    let keeps_gaps = adds_jumps || lines.iter().any(is_gap);
    let drawn: String = lines.iter().filter(|line| !is_gap(line)).map(String::as_str).collect();
    let symbols = drawn.to_lowercase().replace(char::is_whitespace, "");
    if symbols.chars().count() > MOST_MARKS {
        return Err(too_large("the drawing is far larger than any board"));
    }
    // A drawing in one mark may use any, even a bar or a comma.
    let kinds = String::from_iter(BTreeSet::from_iter(symbols.chars())).replace('#', "");
    let named = if named.is_empty() && kinds.chars().count() == 1 { &kinds } else { named };
    drawing::check_no_text(&lines, named)?;
    if !keeps_gaps {
        drawing::erase_strokes(&mut lines, named);
    }
    // A drawing on one line has its rows between slashes, or in brackets.
    let mut row_ends = "";
    if let [line] = &mut lines.iter_mut().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>()[..]
        && !named.contains('/')
        && !line.contains("//")
    {
        (**line, row_ends) = (line.replace("],", "]/").replace("},", "}/"), "/");
    }
    let [characters, words] = [false, true].map(|by_words| drawing::cut(&lines, named, row_ends, by_words));
    let has_words = match are_cells(&words, &lines, named) {
        // Commas that set each row half a step against the last are padding, and make no table.
        Err(_)
            if lattice != Lattice::Square
                && is_staggered(&points(&holes(&characters, named)?, BY_CHARACTERS)) =>
        {
            false
        }
        are_cells => are_cells? && words.len() < characters.len(),
    };
    let mut marks = if has_words { words } else { characters };
    marks.retain(|mark| !is_gap(&lines[mark.line - 1]));
    let holes = holes(&marks, named)?;
    Ok(Drawing {
        points: placing::on_lattice(&lines, &marks, &holes, lattice, has_words, keeps_gaps)?,
        marks: holes.iter().map(|hole| (hole.text.to_owned(), hole.line, hole.column)).collect(),
        is_plain: agree(marks.iter().map(Mark::kind)),
    })
}

/// Whether the words are the cells of a table. One that is nearly so is refused, as its characters would be misread.
fn are_cells(words: &[Mark], lines: &[String], named: &str) -> Result<bool> {
    // A spreadsheet may write -1 as (1).
    let around = |word: &Mark| lines[word.line - 1].as_bytes().get(word.column.wrapping_sub(2)..=word.column);
    let is_odd = |word: &&Mark| !drawing::is_cell(word.text, named) || around(word) == Some(b"(1)");
    let odd: Vec<&Mark> = words.iter().filter(is_odd).collect();
    let parted = words.array_windows().filter(|[a, b]| a.row == b.row && b.follows_separator).count();
    let is_table =
        2 * parted > words.len() && !drawing::has_tabs(lines) || words.iter().any(|it| it.text == "-1");
    let is_row = |word: &&Mark| word.text.matches(|c| named.contains(c)).count() > 1;
    if let Some(word) =
        odd.first().filter(|_| is_table && 2 * odd.len() < words.len() && !odd.iter().any(is_row))
    {
        let error = word.fault("this cell is neither a hole nor padding");
        return Err(error.advise("put one character or -1 in each cell"));
    }
    Ok(odd.is_empty())
}

/// The marks that are holes: between 1 and 64 of them.
fn holes<'a>(marks: &[Mark<'a>], named: &str) -> Result<Vec<Mark<'a>>> {
    let is_hole = |mark: &Mark| if named.is_empty() { mark.text != "#" } else { mark.is_in(named) };
    let holes: Vec<Mark> = marks.iter().copied().filter(is_hole).collect();
    holes.iter().try_for_each(|hole| check_encoding(hole.text, Some(hole.line)))?;
    if let Some(odd) = holes.iter().find(|hole| named.is_empty() && hole.kind() != holes[0].kind()) {
        let error = odd.fault(format!("the drawing has both {} and {}", holes[0].quoted(), odd.quoted()));
        return Err(error.advise(format!("say which marks are holes with the line {}", holes_lines(&holes))));
    }
    if let Some(extra) = holes.get(MOST_HOLES) {
        let error = extra.fault(format!("the drawing has {} holes", holes.len()));
        return Err(error.advise(format!("draw at most {MOST_HOLES}")));
    }
    let none =
        Error::input("the drawing has no hole").advise("draw each as o, and check any \"holes:\" line");
    if holes.is_empty() { Err(none) } else { Ok(holes) }
}

/// The `holes:` lines for all the first few marks and for each alone, with their numbers of holes.
fn holes_lines(marks: &[Mark]) -> String {
    let drawn: String =
        marks.iter().map(Mark::kind).filter(|(_, rest)| rest.is_empty()).map(|(symbol, _)| symbol).collect();
    let kinds: Vec<char> = drawn.chars().collect::<BTreeSet<_>>().into_iter().rev().take(4).collect();
    let choices = [&kinds[..]].into_iter().chain(kinds.chunks(1).filter(|_| kinds.len() > 1));
    let line = |choice: &[char]| {
        let holes = plural(drawn.matches(choice).count() as u64, "hole");
        format!("\"holes: {}\" ({holes})", String::from_iter(choice))
    };
    choices.map(line).collect::<Vec<_>>().join(" or ")
}
