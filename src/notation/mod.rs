//! Reading positions, lists of holes and games, as people write them.
//!
//! ```
//! use pegcount::{Board, Labelling, notation::Reader};
//!
//! let board = Board::triangle(5)?;
//! let labels = board.labels(Labelling::One)?;
//! let reader = Reader::new(&board, &labels);
//! let start = reader.position("O/XX/XXX/XXXX/XXXXX")?;
//! let game = reader.game(start, "4 to 1, 6 over 5 to 4")?;
//! assert_eq!(game.notation(&labels), "4>1 6>4");
//! # Ok::<(), pegcount::Error>(())
//! ```

mod jumps;
mod marks;
mod position;
mod words;

pub use crate::board::Game;
use crate::board::{Board, Holes, Labels, Position};
use crate::error::Result;

/// Reads text about one board. Each error points at the place that could not be read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reader<'a> {
    board: &'a Board,
    labels: &'a Labels,
    peg: Option<char>,
}

impl<'a> Reader<'a> {
    /// A reader for a board whose holes have these labels.
    pub fn new(board: &'a Board, labels: &'a Labels) -> Self {
        Self { board, labels, peg: None }
    }

    /// Says which mark of a drawing is a peg. By default the marks themselves tell.
    #[must_use]
    pub fn peg(self, mark: char) -> Self {
        Self { peg: Some(mark), ..self }
    }

    /// Reads a drawing, or a bit mask with bit 0 for hole 1. It must have a peg.
    pub fn position(&self, text: &str) -> Result<Position> {
        position::read(self.board, text, self.peg)
    }

    /// Reads a list of labels, such as `1,7,8` or `1 5`.
    pub fn holes(&self, text: &str) -> Result<Holes> {
        words::holes(self.labels, text)
    }

    /// Reads a list of jumps, and plays them from a position that has a peg.
    pub fn game(&self, start: Position, text: &str) -> Result<Game> {
        self.board.check_position(start)?;
        jumps::read(self.board, self.labels, start, text)
    }
}
