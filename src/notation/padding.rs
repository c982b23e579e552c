//! Finding a board inside a grid, which is how most programs store one.
//!
//! The board is laid on the grid in every way that an array could hold it, and at every offset. An overlay
//! fits if the cells left over look like padding: none of their marks occurs in a hole, or else they all have
//! one mark and the holes have at most one other. The caller refuses a grid whose fits disagree.

use std::collections::BTreeMap;

use crate::board::{Board, Lattice, Point};
use crate::error::Error;
use crate::io::drawing::{Mark, MarkKind};
use crate::message::{Setting, message};

/// The search takes time in proportion to the cells, and no one pads a board further.
const MOST_CELLS: usize = 4096;

/// A grid's cells, divided into the board's holes and the padding.
pub(super) struct Fit<'a> {
    /// A mark for each hole.
    pub holes: Vec<Mark<'a>>,
    pub padding: Vec<Mark<'a>>,
    /// Whether a row or a column too many would explain the padding just as well.
    pub may_be_typo: bool,
}

/// The row and the column of each hole in an array.
struct ArrayShape {
    places: Vec<(usize, usize)>,
    height: usize,
    width: usize,
}

/// A shape at an offset in a grid.
struct Overlay<'s> {
    shape: &'s ArrayShape,
    /// The index of each hole's cell, among all cells in reading order.
    cells: Vec<usize>,
    is_centred: bool,
}

/// The first two fits that differ in what the holes hold, or as many as there are.
pub(super) fn fits<'a>(board: &Board, rows: &[Vec<Mark<'a>>]) -> Vec<Fit<'a>> {
    let marks = rows.concat();
    let totals = tally(marks.iter());
    let mut fits: Vec<Fit> = Vec::new();
    for overlay in overlays(&shapes(board), rows) {
        let holes = || overlay.cells.iter().map(|&cell| marks[cell]);
        let inside = tally(overlay.cells.iter().map(|&cell| &marks[cell]));
        let is_padding = match inside.iter().find(|&(kind, count)| totals[kind] > *count) {
            Some((kind, count)) => inside.len() <= 2 && totals[kind] - count == marks.len() - holes().len(),
            None => true,
        };
        if is_padding
            && !fits.iter().any(|fit| fit.holes.iter().zip(holes()).all(|(a, b)| a.kind() == b.kind()))
        {
            let ArrayShape { places, height, width } = overlay.shape;
            let may_be_typo = places.len() == height * width && totals.len() < 3 && !overlay.is_centred;
            fits.push(Fit { holes: holes().collect(), padding: overlay.padding(&marks), may_be_typo });
        }
        if fits.len() == 2 {
            break;
        }
    }
    fits
}

/// Why a grid has no fit, if the board would lie in its middle: the first cell that is unlike the padding.
pub(super) fn fault(board: &Board, rows: &[Vec<Mark>]) -> Option<Error> {
    let (marks, shapes) = (rows.concat(), shapes(board));
    let centred = overlays(&shapes, rows).filter(|overlay| overlay.is_centred);
    let oddities = centred.filter_map(|overlay| {
        let padding = overlay.padding(&marks);
        let (usual, count) = tally(padding.iter()).into_iter().max_by_key(|&(_, count)| count)?;
        let sample = *padding.iter().find(|mark| mark.kind() == usual)?;
        let odd = padding.iter().find(|mark| mark.kind() != usual).copied();
        Some((padding.len() - count, overlay, sample, odd))
    });
    let (_, overlay, sample, odd) = oddities.min_by_key(|&(odd_cells, ..)| odd_cells)?;
    let (name, padding) = (board.name(), sample.quoted());
    let error = match odd {
        Some(odd) => odd.fault(format!("{} is outside {name}, where the padding is {padding}", odd.quoted())),
        None => {
            let mut holes = overlay.cells.iter().map(|&cell| &marks[cell]);
            let stray = holes.find(|mark| mark.kind() == sample.kind())?;
            stray.fault(format!("{padding} is the padding, but here it is on a hole of {name}"))
        }
    };
    Some(error.advise("check this cell").advise(message!["check ", Setting::Board]))
}

fn tally<'m, 'a: 'm>(marks: impl Iterator<Item = &'m Mark<'a>>) -> BTreeMap<MarkKind<'a>, usize> {
    let mut counts = BTreeMap::new();
    marks.for_each(|mark| *counts.entry(mark.kind()).or_default() += 1);
    counts
}

/// The ways that an array holds the board.
fn shapes(board: &Board) -> Vec<ArrayShape> {
    // Each row is shifted against the last by `push` half holes, and a cell is `cell` half holes wide.
    let skews: &[(i32, i32)] = match board.lattice() {
        Lattice::Triangular => &[(1, 2), (-1, 2), (0, 1)],
        Lattice::Square | Lattice::SquareDiagonal => &[(0, 2)],
    };
    let shape = |&(push, cell): &(i32, i32)| {
        let pushed = |point: &Point| point.column + push * point.row;
        let left = board.points().iter().map(pushed).min().unwrap_or(0);
        let place = |point: &Point| (point.row as usize, ((pushed(point) - left) / cell) as usize);
        let places: Vec<(usize, usize)> = board.points().iter().map(place).collect();
        let (height, width) = places
            .iter()
            .fold((0, 0), |(height, width), &(row, column)| (height.max(row), width.max(column)));
        ArrayShape { places, height: height + 1, width: width + 1 }
    };
    skews.iter().map(shape).collect()
}

/// Every way to lay a shape on the rows that leaves some cell over.
fn overlays<'s>(shapes: &'s [ArrayShape], rows: &[Vec<Mark>]) -> impl Iterator<Item = Overlay<'s>> + use<'s> {
    let lengths: Vec<usize> = rows.iter().map(Vec::len).collect();
    let count: usize = lengths.iter().sum();
    let shapes = shapes.iter().filter(move |shape| (shape.places.len() + 1..=MOST_CELLS).contains(&count));
    shapes.flat_map(move |shape| {
        let widths: Vec<usize> = match lengths[..] {
            // An array on one line could have rows of any length.
            [_] => (1..=count).filter(|&width| count.is_multiple_of(width)).collect(),
            [width, ..] if lengths.iter().all(|&length| length == width) => vec![width],
            _ => Vec::new(),
        };
        let ragged = widths.is_empty().then(|| shape.on_ragged_rows(&lengths)).flatten();
        widths.into_iter().flat_map(move |width| shape.on_rectangle(count / width, width)).chain(ragged)
    })
}

impl ArrayShape {
    fn on_rectangle(&self, height: usize, width: usize) -> impl Iterator<Item = Overlay<'_>> {
        let (tops, lefts) =
            ((height + 1).saturating_sub(self.height), (width + 1).saturating_sub(self.width));
        (0..tops).flat_map(move |top| (0..lefts).map(move |left| (top, left))).map(move |(top, left)| {
            Overlay {
                shape: self,
                cells: self.places.iter().map(|(row, column)| (top + row) * width + left + column).collect(),
                is_centred: 2 * top + 1 == tops && 2 * left + 1 == lefts,
            }
        })
    }

    /// On rows that are padded on the left alone, so that each ends with its last hole.
    fn on_ragged_rows(&self, lengths: &[usize]) -> Option<Overlay<'_>> {
        let ends = self.places.chunk_by(|a, b| a.0 == b.0).map(|row| row[row.len() - 1].1 + 1);
        let cell = |&(row, column): &(usize, usize)| lengths[..row].iter().sum::<usize>() + column;
        (lengths.len() == self.height && ends.eq(lengths.iter().copied())).then(|| Overlay {
            shape: self,
            cells: self.places.iter().map(cell).collect(),
            is_centred: true,
        })
    }
}

impl Overlay<'_> {
    fn padding<'a>(&self, marks: &[Mark<'a>]) -> Vec<Mark<'a>> {
        let outside = (0..marks.len()).filter(|cell| self.cells.binary_search(cell).is_err());
        outside.map(|cell| marks[cell]).collect()
    }
}
