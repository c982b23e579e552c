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
//! assert_eq!(reader.game(start, "4>1 6>5").unwrap_err().column(), Some(5));
//! # Ok::<(), pegcount::Error>(())
//! ```

mod jumps;
mod lists;
mod marks;
mod padding;
mod position;
mod rows;
mod words;

use self::position::SinglePeg;
use crate::board::{Board, Game, Hole, Holes, Labelling, Labels, Position};
use crate::error::{Error, Result};
use crate::message::{Setting, message};

/// No game takes more to write, and a longer text is slow to read again in every labelling.
const MOST_BYTES_TO_RETRY: usize = 10_000;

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

    /// Reads a drawing, which may be padded out to a rectangle, or a bit mask with bit 0 for hole 1.
    /// The position must have a peg.
    pub fn position(&self, text: &str) -> Result<Position> {
        position::read(self.board, text, self.peg, SinglePeg::Usual)
    }

    /// As [`position`](Self::position), but a single peg in marks other than `x` and `.` needs
    /// [`peg`](Self::peg), since it could be a start with the marks meant the other way round.
    ///
    /// ```
    /// use pegcount::{Board, Labelling, notation::Reader};
    ///
    /// let board = Board::triangle(3)?;
    /// let labels = board.labels(Labelling::One)?;
    /// let reader = Reader::new(&board, &labels);
    /// assert_eq!(reader.position("1/00/000")?, reader.position_to_play("x/../...")?);
    /// assert!(reader.position_to_play("1/00/000").is_err());
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn position_to_play(&self, text: &str) -> Result<Position> {
        position::read(self.board, text, self.peg, SinglePeg::Doubtful)
    }

    /// The position that the board's own file shows, if it draws its holes with more than one kind of mark.
    ///
    /// ```
    /// use pegcount::{Board, Labelling, notation::Reader};
    ///
    /// let board = Board::from_drawing("line", "lattice: square\nholes: ●○\n● ● ○ ●")?;
    /// let drawn = Reader::new(&board, &board.labels(Labelling::One)?).drawn_position()?;
    /// assert_eq!(drawn, Some(board.start(board.hole(3)?)));
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn drawn_position(&self) -> Result<Option<Position>> {
        position::drawn_on(self.board, self.peg).transpose()
    }

    /// Reads one label.
    pub fn hole(&self, text: &str) -> Result<Hole> {
        self.labels.hole(text).map_err(|error| self.suggest(error, text, |labels| labels.hole(text).is_ok()))
    }

    /// Reads a list of labels, such as `1,7,8` or `1 5`.
    pub fn holes(&self, text: &str) -> Result<Holes> {
        let fits = |labels: &Labels| lists::holes(labels, text).is_ok();
        lists::holes(self.labels, text).map_err(|error| self.suggest(error, text, fits))
    }

    /// Reads a list of jumps, and plays them from a position that has a peg.
    pub fn game(&self, start: Position, text: &str) -> Result<Game> {
        self.board.check_position(start)?;
        let play = |labels: &Labels| jumps::read(self.board, labels, start, text);
        play(self.labels).map_err(|error| {
            // One wrong jump between known holes is a slip, even if it is legal with the numbers shifted.
            let has_known_holes = || lists::stops(self.labels, text).is_ok();
            self.suggest(error, text, |labels| {
                play(labels).is_ok_and(|game| match game.jumps().len() {
                    1 => labels.reads_pairs() || !has_known_holes(),
                    jumps => jumps > 1,
                })
            })
        })
    }

    /// Names the first other labelling in which the text can be read.
    fn suggest(&self, error: Error, text: &str, fits: impl Fn(&Labels) -> bool) -> Error {
        if text.len() > MOST_BYTES_TO_RETRY {
            return error;
        }
        let mut others = Labelling::ALL.iter().filter(|&&other| other != self.labels.labelling());
        match others.find(|&&other| self.board.labels(other).is_ok_and(|labels| fits(&labels))) {
            Some(other) => error.advise(message!["it can be read with ", Setting::Labels, " ", other.name()]),
            None => error,
        }
    }
}
