//! Where a board's holes stand in a picture.

use std::fmt::Write as _;

use crate::board::{Board, Hole, Holes, Point};

/// The space around the outermost holes. Neighbouring holes are 100 apart, as the styles assume.
const MARGIN: i64 = 68;

pub(crate) struct Scene {
    pub width: i64,
    pub height: i64,
    /// A path that joins all neighbours. Stroked thickly, it is a slab in the shape of the board.
    pub slab: String,
    centres: Vec<(i64, i64)>,
}

impl Scene {
    pub fn new(board: &Board) -> Self {
        let centre = |point: &Point| {
            let (x, y) = board.lattice().place(*point, 100);
            (MARGIN + i64::from(x), MARGIN + i64::from(y))
        };
        let points = board.points();
        let mut slab = String::new();
        for point in points {
            let (x, y) = centre(point);
            let steps = board.lattice().steps().chain([(0, 0)]);
            let near =
                steps.map(|(rows, columns)| Point { row: point.row + rows, column: point.column + columns });
            for (to_x, to_y) in
                near.filter(|other| other >= point && points.contains(other)).map(|other| centre(&other))
            {
                let _ = write!(slab, "M{x} {y}L{to_x} {to_y}");
            }
        }
        let centres: Vec<(i64, i64)> = points.iter().map(centre).collect();
        let (right, bottom) =
            centres.iter().fold((0, 0), |(right, bottom), &(x, y)| (x.max(right), y.max(bottom)));
        Self { width: right + MARGIN, height: bottom + MARGIN, slab, centres }
    }

    pub fn centre(&self, hole: Hole) -> (i64, i64) {
        self.centres[hole.index()]
    }

    /// An SVG path with a zero-length line at each hole. Round caps draw these as dots, in fewer bytes than circles.
    pub fn dots(&self, holes: Holes) -> String {
        holes.iter().map(|hole| self.centre(hole)).map(|(x, y)| format!("M{x} {y}h0")).collect()
    }
}
