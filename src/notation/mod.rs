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

mod collection;
mod jumps;
mod lists;
mod marks;
mod padding;
mod position;
mod rows;
mod saved;
mod words;

use std::path::Path;

use self::marks::Purpose;
use crate::board::{Board, Game, Goal, Hole, Holes, Labelling, Labels, Position};
use crate::error::{Error, Result};
use crate::io::input::{plain_lines, too_large};
use crate::io::pasted::unwrapped;
use crate::message::{Setting, message};

/// Far more than any position or game takes to write.
const MOST_BYTES: usize = 100_000;

/// Reads text about one board. Each error points at the place that could not be read.
#[derive(Clone, Copy, Debug)]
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

    /// Says which mark of a drawing is a peg. By default it is inferred from the drawing.
    #[must_use]
    pub fn peg(self, mark: char) -> Self {
        Self { peg: Some(mark), ..self }
    }

    /// Reads a drawing, which may be padded out to a rectangle, or a bit mask with bit 0 for hole 1.
    /// The position must have a peg.
    pub fn position(&self, text: &str) -> Result<Position> {
        position::read(self.board, text, self.peg, Purpose::Play)
    }

    /// As [`position`](Self::position), but a single peg must be an `x`, or be named by [`peg`](Self::peg).
    /// Otherwise it could be a start with the marks meant the other way round.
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
        let position = self.position(text)?;
        let is_clear = position.peg_count() > 1 || self.peg.is_some() || text.contains(['x', 'X']);
        is_clear.then_some(position).ok_or(marks::ask_for_peg(Error::input(
            "it is not clear whether this position has only one peg or only one empty hole",
        )))
    }

    /// Reads a file of many positions, or standard input for `-`, and hands each to `visit` as it comes. The file
    /// has one on each line, or drawings with a blank line or dashes between them, or a table with a column `position`.
    /// An error, even one from `visit`, names the file and the position's line.
    pub fn read_positions(
        &self,
        path: impl AsRef<Path>,
        mut visit: impl FnMut(Position) -> Result<()>,
    ) -> Result<()> {
        collection::read(*self, path.as_ref(), &mut visit)
    }

    /// Reads a position to reach from `start`, or from any full board with one empty hole. A drawing in marks
    /// other than `x` and `.` is refused if it can be reached only with its pegs and empty holes exchanged.
    pub fn target(&self, text: &str, start: Option<Position>) -> Result<Position> {
        position::read(self.board, text, self.peg, Purpose::Reach(start))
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
        self.labels.hole(text).map_err(|error| self.suggest(error, |labels| labels.hole(text).is_ok()))
    }

    /// Reads a list of labels, such as `1,7,8` or `1 5`.
    pub fn holes(&self, text: &str) -> Result<Holes> {
        let fits = |labels: &Labels| lists::holes(labels, text).is_ok();
        lists::holes(self.labels, text).map_err(|error| self.suggest(error, fits))
    }

    /// Reads one start or several, as [`holes`](Self::holes) does, except that labels between commas may repeat.
    pub fn starts(&self, text: &str) -> Result<Holes> {
        // `(2, 1)` is a row and a column, and never two starts.
        if text.matches('(').count() == 1 {
            return self.hole(text).map(Holes::from);
        }
        let plain: Result<Holes> = text.split(',').map(|label| self.labels.hole(label)).collect();
        plain.or_else(|_| self.holes(text))
    }

    /// Reads where the last peg must stand: a label, or `start` for the hole that was empty at first.
    pub fn finish(&self, text: &str) -> Result<Goal> {
        if text.trim().eq_ignore_ascii_case("start") {
            return Ok(Goal::FINISH_AT_START);
        }
        self.hole(text).map(Goal::finish)
    }

    /// Reads a list of jumps, or a game as pegcount prints it in CSV or JSON, and plays it from a position that has a peg.
    pub fn game(&self, start: Position, text: &str) -> Result<Game> {
        self.board.check_position(start)?;
        let saved = saved::start_and_jumps(&lines_of(text)?)?;
        if let Some((first, _)) = &saved
            && self.position(first) != Ok(start)
        {
            return Err(Error::input("this game begins at another position")
                .advise(message!["use ", Setting::Position, " ", first])
                .advise(message!["check ", Setting::Board]));
        }
        let in_columns = saved::jumps_in_columns(&lines_of(text)?)
            .filter(|jumps| !jumps.trim().is_empty() && !self.labels.reads_pairs());
        let text =
            saved.as_ref().map(|(_, jumps)| jumps).or(in_columns.as_ref()).map_or(text, String::as_str);
        let play = |labels: &Labels| jumps::read(self.board, labels, start, text);
        play(self.labels).map_err(|error| {
            // One wrong jump between known holes is a typing mistake, even if it is legal with the numbers shifted.
            let has_known_holes = || lists::stops(self.labels, text).is_ok();
            self.suggest(error, |labels| {
                play(labels).is_ok_and(|game| match game.jumps().len() {
                    1 => labels.reads_pairs() || !has_known_holes(),
                    jumps => jumps > 1,
                })
            })
        })
    }

    /// The first position of a game that pegcount printed.
    pub(crate) fn saved_start(&self, text: &str) -> Result<Position> {
        self.position(&saved::start_and_jumps(&lines_of(text)?)?.unwrap_or_default().0)
    }

    /// Names every other labelling in which the text can be read.
    fn suggest(&self, error: Error, fits: impl Fn(&Labels) -> bool) -> Error {
        let others = Labelling::ALL.iter().filter(|&&other| other != self.labels.labelling());
        let fitting = others.filter(|&&other| self.board.labels(other).is_ok_and(|labels| fits(&labels)));
        match fitting.map(|other| other.name()).collect::<Vec<_>>().join(" or ") {
            names if names.is_empty() => error,
            names => error.advise(message!["read it with ", Setting::Labels, " ", names]),
        }
    }
}

/// The lines of a position or a list, without any Markdown around them.
fn lines_of(text: &str) -> Result<Vec<String>> {
    if text.len() > MOST_BYTES {
        return Err(too_large("it is over 100 kB, too long for a position or a game"));
    }
    Ok(unwrapped(plain_lines(text)))
}
