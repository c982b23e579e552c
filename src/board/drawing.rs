//! Finding the holes in a drawing, and setting them on a lattice.

use super::{Lattice, MOST_HOLES, Point};
use crate::error::{Error, Result, quoted};

/// A hole's row and column are each less than this, which keeps pictures of the board small.
const MOST_EXTENT: i32 = 256;

/// A line of the drawing, numbered as in the file.
pub(super) struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
}

/// Anything in the drawing but a space.
#[derive(Clone, Copy)]
struct Mark {
    symbol: char,
    point: Point,
    line: usize,
    character: usize,
}

impl Mark {
    fn fault(&self, message: String) -> Error {
        Error::at(self.line, self.character, message)
    }
}

/// The points of the holes in reading order, with the top row and the leftmost column at 0.
pub(super) fn points(rows: &[Row], lattice: Lattice, hole_marks: Option<&str>) -> Result<Vec<Point>> {
    let marks = marks(rows, lattice)?;
    let mut holes = holes(&marks, hole_marks)?;
    let is_next =
        |pair: &[Mark]| pair[1].point == Point { column: pair[0].point.column + 1, ..pair[0].point };
    let touching = marks.windows(2).any(is_next);
    let top = holes[0].point.row;
    let left = holes.iter().map(|hole| hole.point.column).min().unwrap_or(0);
    for Mark { point, .. } in &mut holes {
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
        return Err(
            far.fault(format!("a board spans at most {MOST_EXTENT} rows and columns; close the gaps"))
        );
    }
    Ok(holes.iter().map(|hole| hole.point).collect())
}

/// The marks, with tabs read so that the drawing is as it looked.
fn marks(rows: &[Row], lattice: Lattice) -> Result<Vec<Mark>> {
    let with_tab_stops = |width: i32| {
        let mut marks = Vec::new();
        for (row, &Row { line, text }) in (0..).zip(rows).filter(|(_, row)| row.text.trim() != "-") {
            let mut column = 0;
            for (character, symbol) in (1..).zip(text.chars()) {
                if !symbol.is_whitespace() {
                    marks.push(Mark { symbol, point: Point { row, column }, line, character });
                }
                column += if symbol == '\t' { width - column % width } else { 1 };
            }
        }
        marks
    };
    if rows.iter().any(|row| row.text.trim().contains('\t')) {
        // Tabs between marks are a spreadsheet's cells, or each stands for a space.
        let has_lone_marks = |row: &Row| row.text.split('\t').all(|cell| cell.chars().count() <= 1);
        let in_cells = rows.iter().all(has_lone_marks);
        let as_cells = with_tab_stops(2);
        let fits = |marks: &[Mark]| marks.iter().all(|mark| lattice.aligns(mark.point, marks[0].point));
        let is_padded = |row: &Row| row.text.starts_with('\t');
        let as_spaces = with_tab_stops(1);
        if in_cells && !fits(&as_spaces) && lattice == Lattice::Triangular && rows.iter().any(is_padded) {
            let halved =
                |mark: &Mark| Mark { point: Point { column: mark.point.column / 2, ..mark.point }, ..*mark };
            return Ok(as_cells.iter().map(halved).collect());
        }
        let as_cells_looks_right = in_cells && lattice != Lattice::Triangular && !looks_mirrored(&as_spaces);
        return Ok(if as_cells_looks_right { as_cells } else { as_spaces });
    }
    let readings = [8, 4, 2].map(with_tab_stops);
    let shape = |marks: &[Mark]| {
        marks.iter().map(|mark| mark.point.column - marks[0].point.column).collect::<Vec<_>>()
    };
    if readings.iter().all(|reading| shape(reading) == shape(&readings[0])) {
        return Ok(with_tab_stops(8));
    }
    // Rows are indented by different tabs, whose width only a symmetric result can settle.
    readings.into_iter().find(|reading| looks_mirrored(reading)).ok_or_else(|| {
        let line = rows.iter().find(|row| row.text.contains('\t')).map_or(1, |row| row.line);
        Error::at(line, 1, "the width of a tab would change this board; indent with spaces")
    })
}

/// Whether every row is centred on the same column.
fn looks_mirrored(marks: &[Mark]) -> bool {
    let rows = marks.chunk_by(|a, b| a.point.row == b.point.row);
    let centres: Vec<i32> = rows.map(|row| row[0].point.column + row[row.len() - 1].point.column).collect();
    centres.windows(2).all(|pair| pair[0] == pair[1])
}

/// The marks that are holes: between 1 and 64 of them.
fn holes(marks: &[Mark], hole_marks: Option<&str>) -> Result<Vec<Mark>> {
    let alike = |a: char, b: char| a.to_lowercase().eq(b.to_lowercase());
    let holes: Vec<Mark> = if let Some(chosen) = hole_marks {
        let chosen: std::collections::BTreeSet<char> = chosen.to_lowercase().chars().collect();
        marks.iter().filter(|mark| mark.symbol.to_lowercase().all(|c| chosen.contains(&c))).copied().collect()
    } else if let Some(odd) = marks.iter().find(|mark| !alike(mark.symbol, marks[0].symbol)) {
        let (first, other) = (marks[0].symbol.to_string(), odd.symbol.to_string());
        return Err(odd.fault(format!(
            "the drawing has both {} and {}; use one mark, or say which are holes with a line like \"holes: o\"",
            quoted(&first),
            quoted(&other)
        )));
    } else {
        marks.to_vec()
    };
    if let Some(extra) = holes.get(MOST_HOLES) {
        return Err(extra.fault(format!("the drawing has {} holes; draw at most {MOST_HOLES}", holes.len())));
    }
    if holes.is_empty() {
        return Err(Error::input("the drawing has no hole; draw each as o, and check any \"holes:\" line"));
    }
    Ok(holes)
}

/// Centres the rows if they are a whole triangle, either way up, drawn flush left.
fn centre_flush_triangle(holes: &mut [Mark]) {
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
