//! Finding the holes in a drawing, and setting them on a lattice.

use std::collections::BTreeSet;

use super::{Lattice, MOST_HOLES, Point};
use crate::error::{Error, Result, quoted};
use crate::io::input::{UNREADABLE, encoding_fault};
use crate::io::words::plural;

/// A hole's row and column are each less than this, which keeps pictures of the board small.
const MOST_EXTENT: i32 = 256;
/// Enough to pad the widest board.
const MOST_MARKS: usize = 2 * (MOST_EXTENT * MOST_EXTENT) as usize;
/// What source code and spreadsheets put around rows and between cells.
const PUNCTUATION: &str = "\"'[](){},;|";

/// A line of the drawing, numbered as in the file.
pub(super) struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl Row<'_> {
    /// Whether it stands for a row with no holes.
    fn is_gap(&self) -> bool {
        self.text.trim() == "-"
    }
}

/// What a tab does.
#[derive(Clone, Copy)]
enum Tab {
    /// It ends a spreadsheet's cell, which is one column whether it has a mark or not.
    NextCell,
    /// It moves on to a multiple of this width, as in an editor.
    Stops(i32),
}

/// Anything in the drawing but a space, with its line and column in the file.
#[derive(Clone, Copy)]
pub(crate) struct DrawnMark {
    pub symbol: char,
    pub line: usize,
    pub column: usize,
    point: Point,
}

impl DrawnMark {
    fn fault(&self, message: String) -> Error {
        Error::at(self.line, self.column, message)
    }
}

/// The points of the holes in reading order, with the top row and the leftmost column at 0, and their marks.
pub(super) fn read(
    rows: &[Row],
    lattice: Lattice,
    hole_marks: Option<&str>,
) -> Result<(Vec<Point>, Vec<DrawnMark>)> {
    // Unreadable bytes are harmless where they can only be padding.
    let may_be_holes = hole_marks.is_none_or(|marks| marks.contains(UNREADABLE));
    let unreadable = |row: &Row| Some((row.line, encoding_fault(row.text)?));
    if let Some((line, fault)) = rows.iter().find_map(unreadable).filter(|_| may_be_holes) {
        return Err(Error::at_line(line, fault));
    }
    if rows.iter().flat_map(|row| row.text.matches(|c: char| !c.is_whitespace())).count() > MOST_MARKS {
        return Err(Error::input(
            "the drawing is far larger than any board; check that it is the right file",
        ));
    }
    Ok((points(rows, lattice, hole_marks)?, holes(&marks(rows, Tab::NextCell), hole_marks)?))
}

/// Where tabs can be read as several boards, the one that is symmetric is meant.
fn points(rows: &[Row], lattice: Lattice, hole_marks: Option<&str>) -> Result<Vec<Point>> {
    let read = |&tab: &Tab| place(&marks(rows, tab), lattice, hole_marks);
    let Some(tabbed) = rows.iter().find(|row| row.text.trim_end().contains('\t')) else {
        return read(&Tab::Stops(1));
    };
    let readings = tab_readings(rows);
    let mut boards: Vec<Vec<Point>> = readings.iter().flat_map(read).collect();
    boards.dedup();
    if boards.len() > 1 {
        boards.retain(|points| is_mirrored(points));
        boards.dedup();
        if boards.len() != 1 {
            let fault = "the width of a tab would change this board; draw it with spaces";
            return Err(Error::at_line(tabbed.line, fault));
        }
    }
    boards.pop().map_or_else(|| read(&readings[0]), Ok)
}

/// Sets the marks that are holes on the lattice.
fn place(marks: &[DrawnMark], lattice: Lattice, hole_marks: Option<&str>) -> Result<Vec<Point>> {
    let mut holes = holes(marks, hole_marks)?;
    // On a triangular lattice, padding may fill the gaps that set the rows half a hole apart.
    let is_staggered = lattice == Lattice::Triangular
        && holes[0].point.row < holes[holes.len() - 1].point.row
        && holes.iter().all(|hole| lattice.aligns(hole.point, holes[0].point));
    let touching = !is_staggered && marks_touch(marks, &holes, lattice)?;
    let top = holes[0].point.row;
    let left = holes.iter().map(|hole| hole.point.column).min().unwrap_or(0);
    for DrawnMark { point, .. } in &mut holes {
        *point = Point { row: point.row - top, column: (point.column - left) * if touching { 2 } else { 1 } };
    }
    if lattice == Lattice::Triangular {
        centre_flush_triangle(&mut holes);
    }
    if let Some(stray) = holes.iter().find(|hole| !lattice.aligns(hole.point, holes[0].point)) {
        let fix = match lattice {
            Lattice::Triangular => "put one space between holes, and shift each row by one against the last",
            Lattice::Square | Lattice::SquareDiagonal => {
                "put one space between holes, and keep them in columns"
            }
        };
        return Err(stray.fault(format!("this hole is off the {} lattice; {fix}", lattice.name())));
    }
    if let Some(far) = holes.iter().find(|hole| hole.point.row.max(hole.point.column / 2) >= MOST_EXTENT) {
        let fault = format!("a board spans at most {MOST_EXTENT} rows and columns; close the gaps");
        return Err(far.fault(fault));
    }
    Ok(holes.iter().map(|hole| hole.point).collect())
}

/// The ways that the drawing's tabs could be meant, the likeliest first.
fn tab_readings(rows: &[Row]) -> &'static [Tab] {
    let drawn = || rows.iter().filter(|row| !row.is_gap()).map(|row| row.text);
    let all_agree = |figure: fn(&str) -> usize| drawn().map(figure).min() == drawn().map(figure).max();
    let is_in_cells = drawn().any(|text| text.trim().contains('\t'))
        && drawn().flat_map(|text| text.split('\t')).all(|cell| cell.trim().chars().count() <= 1)
        && all_agree(|text| text.len() - text.trim_start_matches(' ').len());
    if !is_in_cells {
        &[Tab::Stops(8), Tab::Stops(4), Tab::Stops(2), Tab::Stops(1)]
    } else if all_agree(|text| text.matches('\t').count()) && drawn().any(|text| text.ends_with('\t')) {
        // Only a spreadsheet pads its rows to the same number of cells.
        &[Tab::NextCell]
    } else {
        &[Tab::NextCell, Tab::Stops(1)]
    }
}

fn marks(rows: &[Row], tab: Tab) -> Vec<DrawnMark> {
    let mut marks = Vec::new();
    for (row, &Row { line, text }) in (0..).zip(rows).filter(|(_, row)| !row.is_gap()) {
        let mut column = 0;
        for (character, symbol) in (1..).zip(text.chars()) {
            if !symbol.is_whitespace() {
                marks.push(DrawnMark { symbol, point: Point { row, column }, line, column: character });
            }
            column += match tab {
                Tab::NextCell => i32::from(symbol == '\t'),
                Tab::Stops(width) if symbol == '\t' => width - column % width,
                Tab::Stops(_) => 1,
            };
        }
    }
    marks
}

/// Whether neighbours in a row touch, or stand a space apart. Quotes or a frame around the rows have no say in
/// that, unless only touching puts the holes on the lattice.
fn marks_touch(marks: &[DrawnMark], holes: &[DrawnMark], lattice: Lattice) -> Result<bool> {
    let touch = |[a, b]: &&[DrawnMark; 2]| a.line == b.line && a.point.column + 1 == b.point.column;
    let is_doubtful = |mark: &DrawnMark| PUNCTUATION.contains(mark.symbol) || mark.symbol == UNREADABLE;
    let mut pairs = marks.array_windows().filter(touch);
    if holes.array_windows().any(|pair| touch(&pair)) {
        return Ok(true);
    }
    if lattice != Lattice::Triangular && holes.iter().any(|hole| !lattice.aligns(hole.point, holes[0].point))
    {
        // With diagonal jumps, holes that are set like a chequerboard make a board.
        return Ok(pairs.any(|pair| lattice == Lattice::SquareDiagonal || !pair.iter().any(is_doubtful)));
    }
    let is_between_holes = |mark: &&DrawnMark| {
        holes.array_windows().any(|[a, b]| a.line == b.line && a.point < mark.point && mark.point < b.point)
    };
    let mut between = pairs.flatten().filter(is_between_holes).peekable();
    let Some(&first) = between.peek() else { return Ok(false) };
    if between.any(|mark| !is_doubtful(mark)) {
        return Ok(true);
    }
    let doubt = "could be padding, or a separator between cells; draw the rows with spaces";
    let symbol = first.symbol.to_string();
    Err(first.fault(encoding_fault(&symbol).unwrap_or(format!("\"{symbol}\" {doubt}"))))
}

/// Whether the left of a shape mirrors its right.
fn is_mirrored(points: &[Point]) -> bool {
    let right = points.iter().map(|point| point.column).max().unwrap_or(0);
    points.iter().all(|point| points.contains(&Point { column: right - point.column, ..*point }))
}

/// The marks that are holes: between 1 and 64 of them.
fn holes(marks: &[DrawnMark], hole_marks: Option<&str>) -> Result<Vec<DrawnMark>> {
    let alike = |a: char, b: char| a.to_lowercase().eq(b.to_lowercase());
    let chosen = hole_marks.map(|chosen| chosen.to_lowercase().chars().collect::<BTreeSet<char>>());
    let is_hole = |mark: &DrawnMark| match &chosen {
        Some(chosen) => mark.symbol.to_lowercase().all(|symbol| chosen.contains(&symbol)),
        None => mark.symbol != '#',
    };
    let holes: Vec<DrawnMark> = marks.iter().copied().filter(is_hole).collect();
    if let Some(odd) = holes.iter().find(|hole| hole_marks.is_none() && !alike(hole.symbol, holes[0].symbol))
    {
        let [first, other] = [holes[0].symbol, odd.symbol].map(|symbol| quoted(&symbol.to_string()));
        let fix = format!("say which marks are holes with the line {}", holes_lines(&holes));
        return Err(odd.fault(format!("the drawing has both {first} and {other}; {fix}")));
    }
    if let Some(extra) = holes.get(MOST_HOLES) {
        return Err(extra.fault(format!("the drawing has {} holes; draw at most {MOST_HOLES}", holes.len())));
    }
    if holes.is_empty() {
        return Err(Error::input("the drawing has no hole; draw each as o, and check any \"holes:\" line"));
    }
    Ok(holes)
}

/// The `holes:` lines for all the first few marks and for each alone, with their numbers of holes.
fn holes_lines(marks: &[DrawnMark]) -> String {
    let drawn = marks.iter().map(|mark| mark.symbol).filter(|&symbol| !PUNCTUATION.contains(symbol));
    let drawn = drawn.collect::<String>().to_lowercase();
    let kinds: Vec<char> = drawn.chars().collect::<BTreeSet<_>>().into_iter().rev().take(4).collect();
    let choices = [&kinds[..]].into_iter().chain(kinds.chunks(1).filter(|_| kinds.len() > 1));
    let line = |choice: &[char]| {
        let holes = plural(drawn.matches(choice).count() as u64, "hole");
        format!("\"holes: {}\" ({holes})", String::from_iter(choice))
    };
    choices.map(line).collect::<Vec<_>>().join(" or ")
}

/// Centres the rows if they are a whole triangle, either way up, drawn flush left.
fn centre_flush_triangle(holes: &mut [DrawnMark]) {
    let points: Vec<Point> = holes.iter().map(|hole| hole.point).collect();
    let side = points[points.len() - 1].row + 1;
    if side as usize > points.len() {
        return;
    }
    for upright in [true, false] {
        let length = |row: i32| if upright { row + 1 } else { side - row };
        let flush =
            (0..side).flat_map(|row| (0..length(row)).map(move |place| Point { row, column: 2 * place }));
        if flush.eq(points.iter().copied()) {
            holes.iter_mut().for_each(|hole| hole.point.column += side - length(hole.point.row));
            return;
        }
    }
}
