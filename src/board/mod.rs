//! Boards: holes on a lattice, with the jumps and symmetries that follow from them.

mod builtin;
mod comments;
mod drawing;
mod file;
mod game;
mod goal;
mod goal_names;
mod labels;
mod lattice;
mod parity;
mod patterns;
mod placing;
mod position;
mod symmetry;
mod target;

use std::fmt;
use std::sync::Arc;

use self::drawing::Drawing;
pub use self::game::Game;
pub use self::goal::Goal;
pub use self::labels::{Labelling, Labels};
pub(crate) use self::lattice::{Lattice, Point};
pub(crate) use self::parity::{Basis, Parities, PositionClass};
pub(crate) use self::patterns::{Pattern, Patterns};
pub use self::position::{Hole, Holes, HolesIter, Jump, Position};
pub(crate) use self::symmetry::{Permutation, Symmetries};
pub(crate) use self::target::Target;
use crate::error::{Error, Result};
use crate::io::drawing::Mark;

/// A position is one `u64`.
pub(crate) const MOST_HOLES: usize = 64;

/// A board of up to 64 holes, and its rules. A clone is cheap, as it shares the data.
///
/// ```
/// let board = pegcount::Board::triangle(5)?;
/// let start = board.start(board.hole(1)?);
/// assert_eq!(board.notation(start), "./xx/xxx/xxxx/xxxxx");
/// assert_eq!(board.legal_jumps(start).count(), 2);
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    name: Arc<str>,
    text: Arc<str>,
    lattice: Lattice,
    /// In reading order, with the top row and the leftmost column at 0.
    points: Arc<[Point]>,
    /// Each hole's mark in the board file, with its line and column.
    drawn_marks: Arc<[(String, usize, usize)]>,
    note: Option<Arc<str>>,
    /// Whether the board file draws nothing but holes, all with one mark.
    is_plain: bool,
    jumps: Arc<[Jump]>,
    legality: Arc<Patterns>,
    symmetries: Arc<Symmetries>,
    parities: Arc<Parities>,
}

impl Board {
    fn new(name: &str, text: &str, lattice: Lattice, drawing: Drawing, mut jumps: Vec<Jump>) -> Self {
        let Drawing { points, marks, is_plain } = drawing;
        jumps.sort_unstable();
        Self {
            name: name.into(),
            text: text.into(),
            lattice,
            legality: Patterns::new(&jumps.iter().map(|jump| jump.legality()).collect::<Vec<_>>()).into(),
            symmetries: symmetries(lattice, &points, &jumps).into(),
            parities: Parities::new(points.len(), &jumps).into(),
            points: points.into(),
            drawn_marks: marks.into(),
            note: None,
            is_plain,
            jumps: jumps.into(),
        }
    }

    /// The built-in name, or the stem of the board's file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The lattice, as a board file names it.
    pub fn lattice_name(&self) -> &'static str {
        self.lattice.name()
    }

    /// The number of holes.
    pub fn hole_count(&self) -> usize {
        self.points.len()
    }

    /// Every hole.
    pub fn holes(&self) -> Holes {
        self.full().pegs()
    }

    /// The hole of this number, counted from 1.
    pub fn hole(&self, number: usize) -> Result<Hole> {
        let (name, last) = (&self.name, self.hole_count());
        if (1..=last).contains(&number) {
            Ok(Hole::from_index(number - 1))
        } else {
            Err(Error::input(format!("{name} has no hole {number}"))
                .advise(format!("use a hole from 1 to {last}")))
        }
    }

    /// Every jump that the rules allow, in order.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The jumps that can be played in a position, in order.
    #[inline]
    pub fn legal_jumps(&self, position: Position) -> impl Iterator<Item = Jump> + Clone + use<'_> {
        self.legality.matches(position.bits()).map(|number| self.jumps[number])
    }

    /// The jumps that can have led to a position.
    pub(crate) fn arrivals(&self, position: Position) -> impl Iterator<Item = Jump> {
        self.jumps.iter().copied().filter(move |jump| position.0 & jump.flips() == jump.to().bit())
    }

    /// The number of rotations and reflections that keep the holes and the jumps, the identity included.
    pub fn symmetry_count(&self) -> usize {
        self.symmetries.len()
    }

    /// The full board with one hole empty.
    pub fn start(&self, empty: Hole) -> Position {
        (self.holes() - empty.into()).into()
    }

    /// A position as rows joined by `/`, with `x` for a peg and `.` for an empty hole.
    pub fn notation(&self, position: Position) -> String {
        let mut text = String::with_capacity(2 * self.hole_count());
        for (hole, point) in self.holes().iter().zip(self.points()) {
            if hole.index() > 0 && point.row != self.points[hole.index() - 1].row {
                text.push('/');
            }
            text.push(if position.has_peg(hole) { 'x' } else { '.' });
        }
        text
    }

    /// Draws the board as lines of equal width, with a mark of your choice in each hole.
    pub fn draw(&self, mark: impl Fn(Hole) -> String) -> Vec<String> {
        let marks: Vec<String> = self.holes().iter().map(mark).collect();
        let widest = marks.iter().map(|mark| mark.chars().count()).max().unwrap_or(1);
        // A triangular lattice needs an even pitch, to set each row half way between its neighbours.
        let pitch =
            if self.lattice == Lattice::Triangular { (widest + 1).next_multiple_of(2) } else { widest + 1 };
        let end = |point: &Point| point.column as usize * pitch / 2 + widest;
        let mut lines = vec![String::new(); self.points.last().map_or(0, |last| last.row as usize + 1)];
        for (point, mark) in self.points.iter().zip(marks) {
            let line = &mut lines[point.row as usize];
            let room = end(point) - line.chars().count();
            line.push_str(&format!("{mark:>room$}"));
        }
        let width = self.points.iter().map(end).max().unwrap_or(0);
        lines.iter().map(|line| format!("{line:width$}")).collect()
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub(crate) fn points(&self) -> &[Point] {
        &self.points
    }

    pub(crate) fn drawn_marks(&self) -> Vec<Mark<'_>> {
        let marks = self.drawn_marks.iter();
        marks.map(|&(ref text, line, column)| Mark { text, line, column, ..Mark::default() }).collect()
    }

    /// For each jump, the positions where it is legal.
    pub(crate) fn legality(&self) -> &Patterns {
        &self.legality
    }

    pub(crate) fn symmetries(&self) -> &Symmetries {
        &self.symmetries
    }

    pub(crate) fn parities(&self) -> &Parities {
        &self.parities
    }

    pub(crate) fn full(&self) -> Position {
        Position::from_bits(u64::MAX >> (MOST_HOLES - self.hole_count()))
    }

    /// The holes where the position class allows a last peg.
    pub(crate) fn possible_finishes(&self, position: Position) -> Holes {
        let class = self.parities.class(position);
        self.holes().iter().filter(|&hole| self.parities.class(Holes::from(hole).into()) == class).collect()
    }

    /// Refuses a hole that came from a larger board.
    pub(crate) fn check_hole(&self, hole: Hole) -> Result<()> {
        self.hole(hole.number()).map(drop)
    }

    /// Refuses a position that came from a larger board, or that has no peg.
    pub(crate) fn check_position(&self, position: Position) -> Result<()> {
        match position.pegs().iter().last() {
            Some(last) => self.check_hole(last),
            None => Err(Error::input("the position has no peg").advise("give it at least one")),
        }
    }
}

/// The jumps in a straight line over a neighbour.
fn lattice_jumps(lattice: Lattice, points: &[Point]) -> Vec<Jump> {
    let jump = |index: usize, (rows, columns): (i32, i32)| {
        let Point { row, column } = points[index];
        let hole_after = |steps: i32| {
            let point = Point { row: row + steps * rows, column: column + steps * columns };
            points.binary_search(&point).ok().map(Hole::from_index)
        };
        Some(Jump::new(Hole::from_index(index), hole_after(1)?, hole_after(2)?))
    };
    (0..points.len()).flat_map(|index| lattice.steps().filter_map(move |step| jump(index, step))).collect()
}

/// The lattice's rotations and reflections that keep both the holes and the jumps.
fn symmetries(lattice: Lattice, points: &[Point], jumps: &[Jump]) -> Symmetries {
    let images = lattice.images(points);
    let hole_at = |point: &Point| images[0].binary_search(point).ok().map(Hole::from_index);
    let mut renamings: Vec<Vec<Hole>> =
        images.iter().filter_map(|image| image.iter().map(hole_at).collect()).collect();
    // Sorting puts the identity first. On a single row, two symmetries move the holes alike.
    renamings.sort_unstable();
    renamings.dedup();
    Symmetries::new(renamings.iter().map(|images| Permutation::new(images)).collect())
        .subgroup(|symmetry| jumps.iter().all(|&jump| jumps.binary_search(&symmetry.jump(jump)).is_ok()))
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "# {}\n{}", self.name, self.to_drawing())
    }
}
