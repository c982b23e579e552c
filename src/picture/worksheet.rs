//! Puzzles as sheets to print. One fragment serves both the page and the browser app.

use std::path::Path;

use askama::Template;

use crate::board::{Hole, Jump, Labelling, Labels, Lattice, Position, Target};
use crate::error::{Error, Result};
use crate::io::saving::{Kind, save_file};
use crate::io::words::{plural, xml_safe};
use crate::message::{Setting, message};
use crate::winnable::{PegPuzzle, Puzzles};

/// About a hundred sheets, and a page of a few MB.
const MOST_PUZZLES: usize = 500;

/// In a picture, the distance between neighbouring holes. The styles assume it.
const PITCH: i32 = 100;

const STYLES: [&str; 2] =
    [include_str!("../../templates/worksheet/worksheet.css"), include_str!("../../templates/paper.css")];

#[derive(Template)]
#[template(path = "worksheet/page.html")]
struct Page<'a> {
    worksheet: Worksheet<'a>,
}

#[derive(Template)]
#[template(path = "worksheet/worksheet.html")]
struct Worksheet<'a> {
    title: String,
    directions: &'static str,
    added_jumps: String,
    removed_jumps: String,
    goal: String,
    /// The position to reach, if the goal is one.
    stop: Option<Position>,
    puzzles: &'a [PegPuzzle],
    labels: Labels,
    centres: Vec<(Hole, i32, i32)>,
    width: i32,
    height: i32,
}

impl Worksheet<'_> {
    /// The position to reach, if it takes a picture to show it.
    fn pattern(&self) -> Option<Position> {
        self.stop.filter(|position| position.peg_count() > 1)
    }

    /// Tells one set's sheets and answers from another's: a checksum of its positions.
    fn code(&self) -> String {
        let bytes = self.puzzles.iter().flat_map(|puzzle| puzzle.figures.position.bits().to_le_bytes());
        format!("{:04}", crc32fast::hash(&Vec::from_iter(bytes)) % 10_000)
    }

    fn caption(&self, puzzle: &PegPuzzle) -> String {
        format!("{}, grade {}", plural(puzzle.figures.position.peg_count() as u64, "peg"), puzzle.grade)
    }

    /// The length of the longest answer that there can be.
    fn most_jumps(&self, puzzle: &PegPuzzle) -> usize {
        puzzle.figures.position.peg_count() - self.stop.map_or(1, Position::peg_count)
    }
}

impl Puzzles {
    /// One self-contained HTML page to print: the rules and the goal, the puzzles in black and white with room for
    /// their jumps, and the answers on a sheet of their own. More than 500 puzzles are refused.
    pub fn worksheet(&self) -> Result<String> {
        Ok(Page { worksheet: self.laid_out()? }.to_string())
    }

    /// Writes that page to a file. A file there that is no worksheet is moved aside, and the note says so.
    pub fn write_worksheet(&self, path: impl AsRef<Path>) -> Result<Option<String>> {
        let mut note = None;
        save_file(path.as_ref(), Kind::Worksheet, self.worksheet()?, |it| note = Some(it.to_owned()))?;
        Ok(note)
    }

    /// The worksheet as one HTML element, for the browser app, which has its styles.
    pub fn worksheet_fragment(&self) -> Result<String> {
        Ok(self.laid_out()?.to_string())
    }

    fn laid_out(&self) -> Result<Worksheet<'_>> {
        let (board, goal, puzzles) = (self.board(), self.goal(), self.list());
        if puzzles.len() > MOST_PUZZLES {
            let fault = format!("a worksheet holds at most {MOST_PUZZLES} puzzles, not {}", puzzles.len());
            return Err(Error::input(fault).advise(message!["ask for fewer with ", Setting::PuzzleCount]));
        }
        let labels = board.labels(Labelling::One)?;
        let centre = |hole: Hole| {
            let (x, y) = board.lattice().place(board.points()[hole.index()], PITCH);
            (hole, x + PITCH / 2, y + PITCH / 2)
        };
        let centres = Vec::from_iter(board.holes().iter().map(centre));
        let (right, bottom) =
            centres.iter().fold((0, 0), |(right, bottom), &(_, x, y)| (x.max(right), y.max(bottom)));
        Ok(Worksheet {
            title: format!("Peg solitaire puzzles: {}", xml_safe(board.name())),
            directions: match board.lattice() {
                Lattice::Triangular => "Jump along a row or along a slanting line of holes.",
                Lattice::Square => "Jump along a row or a column, never diagonally.",
                Lattice::SquareDiagonal => "Jump along a row, along a column or diagonally.",
            },
            added_jumps: spelled_out(&board.added_jumps()),
            removed_jumps: spelled_out(&board.removed_jumps()),
            goal: goal.describe(board, &labels),
            stop: goal.shared_target().and_then(Target::stop),
            puzzles,
            labels,
            centres,
            width: right + PITCH / 2,
            height: bottom + PITCH / 2,
        })
    }
}

/// "1 over 2 to 4, 4 over 2 to 1"
fn spelled_out(jumps: &[Jump]) -> String {
    let words = |jump: &Jump| format!("{} over {} to {}", jump.from(), jump.over(), jump.to());
    jumps.iter().map(words).collect::<Vec<_>>().join(", ")
}
