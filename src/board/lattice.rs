//! The grids that holes stand on.

/// Where a hole is drawn. On every lattice, neighbours in a row are two columns apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    pub row: i32,
    pub column: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lattice {
    Triangular,
    Square,
    SquareDiagonal,
}

impl Lattice {
    pub const ALL: [Self; 3] = [Self::Triangular, Self::Square, Self::SquareDiagonal];

    pub fn name(self) -> &'static str {
        match self {
            Self::Triangular => "triangular",
            Self::Square => "square",
            Self::SquareDiagonal => "square-diagonal",
        }
    }

    /// The rows and columns from a hole to each neighbour.
    pub fn steps(self) -> impl Iterator<Item = (i32, i32)> {
        let one_way: &[(i32, i32)] = match self {
            Self::Triangular => &[(0, 2), (1, 1), (1, -1)],
            Self::Square => &[(0, 2), (1, 0)],
            Self::SquareDiagonal => &[(0, 2), (1, 0), (1, 2), (1, -2)],
        };
        one_way.iter().flat_map(|&(rows, columns)| [(rows, columns), (-rows, -columns)])
    }

    /// Where a point stands in a picture, to the right and down, given the distance between neighbours.
    pub fn place(self, point: Point, pitch: i32) -> (i32, i32) {
        let height = if self == Self::Triangular { 0.75_f64.sqrt() } else { 1.0 };
        (point.column * pitch / 2, point.row * (f64::from(pitch) * height).round() as i32)
    }

    /// Whether two points can both be on the lattice.
    pub fn aligns(self, a: Point, b: Point) -> bool {
        let stagger = if self == Self::Triangular { a.row - b.row } else { 0 };
        (a.column - b.column + stagger) % 2 == 0
    }

    /// A shape under each rotation and reflection of the lattice, itself first, moved to the origin.
    pub fn images(self, shape: &[Point]) -> Vec<Vec<Point>> {
        let turn = |Point { row, column }: Point| match self {
            Self::Triangular => Point { row: (row + column) / 2, column: (column - 3 * row) / 2 },
            Self::Square | Self::SquareDiagonal => Point { row: column / 2, column: -2 * row },
        };
        let turns = if self == Self::Triangular { 6 } else { 4 };
        let mirrored = shape.iter().map(|point| Point { column: -point.column, ..*point }).collect();
        let rotations = |shape: Vec<Point>| {
            let turned = |shape: &Vec<Point>| Some(at_origin(shape.iter().copied().map(turn).collect()));
            std::iter::successors(Some(at_origin(shape)), turned).take(turns)
        };
        rotations(shape.to_vec()).chain(rotations(mirrored)).collect()
    }
}

/// Moves a shape so that its first point in reading order is the origin.
fn at_origin(shape: Vec<Point>) -> Vec<Point> {
    let Some(first) = shape.iter().copied().min() else { return shape };
    shape
        .iter()
        .map(|point| Point { row: point.row - first.row, column: point.column - first.column })
        .collect()
}
