//! Setting the holes of a drawing on a lattice.

use std::collections::BTreeSet;

use super::{Lattice, Point};
use crate::error::{Error, Result};
use crate::io::drawing::{self, BY_CELLS, BY_CHARACTERS, BY_TAB_STOPS, DASHES, Mark, SEPARATORS};
use crate::io::input::check_encoding;

/// A hole's row and column are each less than this, which keeps pictures of the board small.
pub(super) const MOST_EXTENT: i32 = 256;

/// The points of the holes, which are some of the marks. With `keeps_gaps`, holes far apart are no neighbours.
pub(super) fn on_lattice(
    lines: &[String],
    marks: &[Mark],
    holes: &[Mark],
    lattice: Lattice,
    has_words: bool,
    keeps_gaps: bool,
) -> Result<Vec<Point>> {
    let layouts = layouts(lines, marks, holes, lattice, has_words)?;
    let place = |&layout: &usize| place(marks, holes, lattice, layout, keeps_gaps);
    // Where tabs can be read as several boards, the one that is symmetric is meant.
    let mut boards: BTreeSet<Vec<Point>> = layouts.iter().flat_map(place).collect();
    if boards.len() > 1 {
        boards.retain(|points| is_mirrored(points));
        if boards.len() != 1 {
            let line = lines.iter().take_while(|line| !line.trim_end().contains('\t')).count() + 1;
            let error = Error::at_line(line, "the width of a tab would change this board");
            return Err(error.advise("draw it with spaces"));
        }
    }
    boards.pop_first().map_or_else(|| place(&layouts[0]), Ok)
}

/// The indexes of [`Mark::places`] that could be meant, the likeliest first.
fn layouts(
    lines: &[String],
    marks: &[Mark],
    holes: &[Mark],
    lattice: Lattice,
    has_words: bool,
) -> Result<&'static [usize]> {
    let rows = || marks.chunk_by(|a, b| a.row == b.row);
    let texts = || rows().map(|row| lines[row[0].line - 1].as_str());
    let (is_rectangle, has_tabs) = (agree(rows().map(<[_]>::len)), drawing::has_tabs(lines));
    let shares_line = rows().count() > 1 && agree(marks.iter().map(|mark| mark.line));
    if shares_line && !is_rectangle && lattice != Lattice::Triangular {
        let error = marks[0].fault("the rows on this line differ in length, so their places are not known");
        return Err(error.advise("put each row on a line of its own"));
    }
    let is_indent = |c: char| c == ' ' || c == '\t' && !has_tabs;
    let is_flush = agree(texts().map(|text| text.find(|c| !is_indent(c))));
    let is_parted = marks.len() > rows().count() && marks.iter().all(|mark| mark.follows_separator);
    let is_even =
        agree(texts().map(|text| text.matches(|c| SEPARATORS.contains(c) || c == '\t' && has_tabs).count()));
    let cells = || rows().flat_map(|row| (0..).zip(row).map(|(index, mark)| mark.places[BY_CELLS] - index));
    let has_empty_cell = !agree(cells());
    let is_array = texts().all(|text| text.contains(['[', '{'])) && (is_rectangle || has_empty_cell);
    // Rows that line up need no cells, and may leave a gap as spaces.
    let needs_cells =
        is_flush && common_step(&points(marks, BY_CHARACTERS)) < 2 || has_empty_cell && (is_flush || is_even);
    // Commas may be the padding that sets each row half a step against the last.
    let may_stagger = lattice == Lattice::Triangular
        || lattice == Lattice::SquareDiagonal && (!is_even || agree(texts().map(str::len)));
    let is_padded = may_stagger && is_staggered(&points(holes, BY_CHARACTERS));
    Ok(match is_parted {
        _ if shares_line || has_words && (is_rectangle || is_flush) => &[BY_CELLS],
        // Only a spreadsheet pads its rows to the same number of cells.
        true if has_tabs && is_flush && is_even && texts().any(|text| text.ends_with('\t')) => &[BY_CELLS],
        true if has_tabs && is_flush => &[BY_CELLS, BY_CHARACTERS],
        true if !has_tabs && !is_padded && (is_array || needs_cells) => &[BY_CELLS],
        _ => &BY_TAB_STOPS,
    })
}

/// Sets the holes on the lattice, with the widest spacing that fits them all.
fn place(
    marks: &[Mark],
    holes: &[Mark],
    lattice: Lattice,
    layout: usize,
    keeps_gaps: bool,
) -> Result<Vec<Point>> {
    let mut placed = points(holes, layout);
    // Padding between two holes keeps them apart, but a drawn line does not.
    let is_inside = |mark: &&Mark| {
        holes.array_windows().any(|[a, b]| {
            a.row == mark.row && b.row == mark.row && a.column < mark.column && mark.column < b.column
        })
    };
    let padding: Vec<Mark> =
        marks.iter().filter(is_inside).filter(|mark| keeps_gaps || !mark.is_in(DASHES)).copied().collect();
    let step = common_step(&points(&[holes, &padding].concat(), layout));
    if step < common_step(&placed) {
        padding.iter().try_for_each(|mark| check_encoding(mark.text, Some(mark.line)))?;
    }
    let touch = layout == BY_CELLS
        || points(marks, layout).array_windows().any(|[a, b]| a.row == b.row && a.column + 1 == b.column);
    let spacing = match step {
        _ if lattice == Lattice::Triangular && step == common_step(&placed) && is_staggered(&placed) => {
            2 * step
        }
        // Where no marks touch, holes one column apart are a crooked row, unless diagonals join them.
        1 if touch || lattice == Lattice::SquareDiagonal && is_staggered(&placed) => 1,
        _ => step.max(2),
    };
    let spacing = if keeps_gaps { spacing.min(2) } else { spacing };
    let (top, left) = (placed[0].row, placed.iter().map(|point| point.column).min().unwrap_or(0));
    for point in &mut placed {
        *point = Point { row: point.row - top, column: (point.column - left) * 2 / spacing };
    }
    if lattice == Lattice::Triangular {
        centre_flush_triangle(&mut placed);
    }
    if let Some(stray) = placed.iter().position(|&point| !lattice.aligns(point, placed[0])) {
        let rows = if lattice == Lattice::Triangular {
            "shift each row by half a step"
        } else {
            "keep them in columns"
        };
        let error = holes[stray].fault(format!("this hole is off the {} lattice", lattice.name()));
        return Err(error.advise(format!("put one space between holes, and {rows}")));
    }
    if let Some(far) = placed.iter().position(|point| point.row.max(point.column / 2) >= MOST_EXTENT) {
        let error = holes[far].fault(format!("a board spans at most {MOST_EXTENT} rows and columns"));
        return Err(error.advise("close the gaps"));
    }
    Ok(placed)
}

pub(super) fn points(marks: &[Mark], layout: usize) -> Vec<Point> {
    marks.iter().map(|mark| Point { row: mark.row, column: mark.places[layout] }).collect()
}

/// The greatest common divisor of the distances between the points' columns. It is 0 for a single column.
pub(super) fn common_step(points: &[Point]) -> i32 {
    fn gcd(a: i32, b: i32) -> i32 {
        if b == 0 { a.abs() } else { gcd(b, a % b) }
    }
    points.iter().fold(0, |step, point| gcd(step, point.column - points[0].column))
}

/// Whether there are several rows, each set one common step against the last.
pub(super) fn is_staggered(points: &[Point]) -> bool {
    let step = common_step(points);
    let parity = |point: &Point| ((point.column - points[0].column) / step + point.row) & 1;
    step > 0 && !agree(points.iter().map(|point| point.row)) && agree(points.iter().map(parity))
}

/// Whether the values are all equal.
pub(super) fn agree<T: Ord>(values: impl Iterator<Item = T>) -> bool {
    BTreeSet::from_iter(values).len() < 2
}

/// Whether the left of a shape mirrors its right.
fn is_mirrored(points: &[Point]) -> bool {
    let right = points.iter().map(|point| point.column).max().unwrap_or(0);
    points.iter().all(|point| points.contains(&Point { column: right - point.column, ..*point }))
}

/// Centres the rows if they are a whole triangle, either way up, drawn flush left.
fn centre_flush_triangle(points: &mut [Point]) {
    let side = points[points.len() - 1].row + 1;
    for upright in [true, false] {
        let length = |row: i32| if upright { row + 1 } else { side - row };
        let flush =
            (0..side).flat_map(|row| (0..length(row)).map(move |place| Point { row, column: 2 * place }));
        if flush.eq(points.iter().copied()) {
            return points.iter_mut().for_each(|point| point.column += side - length(point.row));
        }
    }
}
