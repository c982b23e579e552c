//! The ways that people name holes.

use std::str::FromStr;

use super::{Board, Hole, Holes, Jump, Lattice, Point};
use crate::error::{Error, Result, quoted};
use crate::io::input::check_encoding;
use crate::io::table::Table;
use crate::message::{Setting, message};

/// A way to name holes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Labelling {
    /// Numbers from 1.
    #[default]
    One,
    /// Numbers from 0.
    Zero,
    /// Letters from A.
    Letters,
    /// One hexadecimal digit, from 0.
    Hex,
    /// A column letter and a row number: `d4`.
    Grid,
    /// A row digit and a column digit: `44`.
    RowColumn,
    /// A row digit and a column digit, both from 0: `33`.
    RowColumnZero,
}

impl Labelling {
    /// Every labelling.
    pub const ALL: &[Self] =
        &[Self::One, Self::Zero, Self::Letters, Self::Hex, Self::Grid, Self::RowColumn, Self::RowColumnZero];

    /// Its short name, which [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::One => "one",
            Self::Zero => "zero",
            Self::Letters => "letters",
            Self::Hex => "hex",
            Self::Grid => "grid",
            Self::RowColumn => "rowcol",
            Self::RowColumnZero => "rowcol0",
        }
    }

    /// The label of a hole, unless the labelling has run out. All three numbers count from 0.
    fn label(self, index: usize, row: usize, column: usize) -> Option<String> {
        match self {
            Self::One => Some((index + 1).to_string()),
            Self::Zero => Some(index.to_string()),
            Self::Letters => ('A'..='Z').nth(index).map(String::from),
            Self::Hex => (index < 16).then(|| format!("{index:X}")),
            Self::Grid => ('a'..='z').nth(column).map(|letter| format!("{letter}{}", row + 1)),
            Self::RowColumn => (row < 9 && column < 9).then(|| format!("{}{}", row + 1, column + 1)),
            Self::RowColumnZero => (row < 10 && column < 10).then(|| format!("{row}{column}")),
        }
    }
}

impl FromStr for Labelling {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known: Vec<&str> = Self::ALL.iter().map(|known| known.name()).collect();
            Error::input(format!("there is no labelling {}", quoted(name)))
                .advise(format!("use one of {}", known.join(", ")))
        })
    }
}

/// The names of one board's holes.
#[derive(Clone, Debug)]
pub struct Labels {
    board: String,
    labelling: Labelling,
    names: Vec<String>,
    centre: Option<Hole>,
}

impl Board {
    /// Names the holes, or fails if the labelling runs out on this board.
    pub fn labels(&self, labelling: Labelling) -> Result<Labels> {
        // On a triangular lattice a column slants down to the left, like a triangle's left side.
        let slanted =
            |point: &Point| point.column + if self.lattice == Lattice::Triangular { point.row } else { 0 };
        let left = self.points.iter().map(slanted).min().unwrap_or(0);
        let label = |(index, point): (usize, &Point)| {
            labelling.label(index, point.row as usize, (slanted(point) - left) as usize / 2)
        };
        let names = self.points.iter().enumerate().map(label).collect::<Option<_>>().ok_or_else(|| {
            let (labelling, board) = (labelling.name(), &self.name);
            Error::input(format!("the labelling {labelling} runs out on {board}, which is too large for it"))
                .advise(message!["use ", Setting::Labels, " one"])
        })?;
        let is_fixed = |&hole: &Hole| self.symmetries.iter().all(|symmetry| symmetry.hole(hole) == hole);
        let fixed: Holes = self.holes().iter().filter(is_fixed).collect();
        let centre = fixed.first().filter(|_| fixed.len() == 1);
        Ok(Labels { board: self.name().to_owned(), labelling, names, centre })
    }

    /// A row for each jump that the rules allow, in order.
    pub fn jump_table(&self, labels: &Labels) -> Table<'static> {
        let row = |&jump: &Jump| {
            let [from, over, to] = [jump.from(), jump.over(), jump.to()].map(|hole| labels.name(hole).into());
            vec![labels.jump(jump).into(), from, over, to]
        };
        Table::new(&["jump", "from", "over", "to"], self.jumps.iter().map(row).collect())
    }
}

impl Labels {
    /// A hole's label, or `?` for a hole of some larger board.
    pub fn name(&self, hole: Hole) -> &str {
        self.names.get(hole.index()).map_or("?", String::as_str)
    }

    /// The labels of some holes, with spaces between.
    pub fn list(&self, holes: Holes) -> String {
        holes.iter().map(|hole| self.name(hole)).collect::<Vec<_>>().join(" ")
    }

    /// A jump written with labels: `d2>d4`.
    pub fn jump(&self, jump: Jump) -> String {
        format!("{}>{}", self.name(jump.from()), self.name(jump.to()))
    }

    /// The length of every label, if they are equally long.
    pub(crate) fn width(&self) -> Option<usize> {
        Some(self.names[0].len()).filter(|&width| self.names.iter().all(|name| name.len() == width))
    }

    pub(crate) fn labelling(&self) -> Labelling {
        self.labelling
    }

    /// Whether a hole may also be written as its row and its column: `(2, 0)`.
    pub(crate) fn reads_pairs(&self) -> bool {
        matches!(self.labelling, Labelling::RowColumn | Labelling::RowColumnZero)
    }

    /// The hole with this label, in either letter case. A row and a column may stand apart: `(2, 0)`.
    /// `centre` or `center` is the hole that every symmetry keeps in place, if there is just one.
    pub fn hole(&self, label: &str) -> Result<Hole> {
        check_encoding(label, None)?;
        self.find(label).ok_or_else(|| {
            let (board, first, last) = (&self.board, &self.names[0], &self.names[self.names.len() - 1]);
            let missing = if names_centre(label) {
                "single centre hole".to_owned()
            } else {
                format!("hole {}", quoted(label.trim()))
            };
            Error::input(format!("{board} has no {missing}"))
                .advise(format!("use a hole from {first} to {last}"))
        })
    }

    pub(crate) fn find(&self, label: &str) -> Option<Hole> {
        if names_centre(label) {
            return self.centre;
        }
        let label = label.trim();
        let plain = match label.parse::<u8>() {
            Ok(number) if self.reads_pairs() && label.len() > 2 => format!("{number:02}"),
            _ if self.reads_pairs() => label.replace([' ', ',', '(', ')', '[', ']', '{', '}'], ""),
            Ok(number) => number.to_string(),
            Err(_) => label.to_owned(),
        };
        self.names.iter().position(|name| name.eq_ignore_ascii_case(&plain)).map(Hole::from_index)
    }
}

fn names_centre(label: &str) -> bool {
    ["centre", "center"].iter().any(|name| label.trim().eq_ignore_ascii_case(name))
}
