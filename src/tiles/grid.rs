//! The grid, and the sides of a cell.

/// A side of a cell or tile, counted clockwise from the top.
pub(super) type Side = usize;

pub(super) const TOP: Side = 0;
pub(super) const RIGHT: Side = 1;
pub(super) const BOTTOM: Side = 2;
pub(super) const LEFT: Side = 3;
pub(super) const SIDE_NAMES: [&str; 4] = ["top", "right", "bottom", "left"];

pub(super) fn opposite(side: Side) -> Side {
    (side + 2) % 4
}

/// What lies on each side of a tile after a number of clockwise quarter turns.
pub(super) fn turned<T>(mut sides: [T; 4], turns: usize) -> [T; 4] {
    sides.rotate_right(turns % 4);
    sides
}

/// A rectangle of cells, numbered from 0 in reading order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub rows: usize,
    pub columns: usize,
}

impl Grid {
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// A cell's row and column.
    pub fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// How many cells lie in a line that runs towards this side.
    pub fn length_towards(self, side: Side) -> usize {
        if matches!(side, TOP | BOTTOM) { self.rows } else { self.columns }
    }

    pub fn neighbour(self, cell: usize, side: Side) -> Option<usize> {
        let (row, column) = self.place(cell);
        match side {
            TOP => (row > 0).then(|| cell - self.columns),
            RIGHT => (column + 1 < self.columns).then(|| cell + 1),
            BOTTOM => (row + 1 < self.rows).then(|| cell + self.columns),
            _ => (column > 0).then(|| cell - 1),
        }
    }

    /// Whether two cells share a row or a column.
    pub fn in_line(self, a: usize, b: usize) -> bool {
        let (a, b) = (self.place(a), self.place(b));
        a.0 == b.0 || a.1 == b.1
    }

    /// Where a cell goes as the grid turns clockwise. Only a square takes an odd number of quarter turns.
    pub fn turn(self, cell: usize, turns: usize) -> usize {
        let (row, column) = self.place(cell);
        let quarter = if turns % 2 == 1 { column * self.columns + self.rows - 1 - row } else { cell };
        if turns % 4 >= 2 { self.cells() - 1 - quarter } else { quarter }
    }

    /// Every cell, line by line: each line runs towards `along`, and the next lies towards `onward`.
    pub fn lines(self, along: Side, onward: Side) -> Vec<usize> {
        let distance = |cell: usize, towards: Side| {
            let (row, column) = self.place(cell);
            [self.rows - row, column, row, self.columns - column][towards]
        };
        let mut cells: Vec<usize> = (0..self.cells()).collect();
        cells.sort_by_key(|&cell| (distance(cell, onward), distance(cell, along)));
        cells
    }
}
