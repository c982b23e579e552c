//! What a user's options mean together, so that the command, the app and the Python package agree.
//!
//! ```
//! use pegcount::setup::{GoalOptions, OptionReader, PositionOptions};
//! use pegcount::{Board, Labelling, Query};
//!
//! let board = Board::triangle(5)?;
//! let labels = board.labels(Labelling::One)?;
//! let reader = OptionReader::new(&board, &labels, None);
//! let opening = reader.opening(&PositionOptions { start: Some("1"), moves: Some("4>1"), ..Default::default() })?;
//! let goal = reader.goal_of(&GoalOptions { finish: Some("start"), ..Default::default() }, &opening.game)?;
//! let outlook = Query::new(&board).position(opening.game.end()).goal(goal.for_later_positions).outlook().run()?;
//! assert_eq!(outlook.wins().to_u128(), Some(3408));
//! # Ok::<(), pegcount::Error>(())
//! ```

mod report;

pub use self::report::ReportOptions;
use crate::board::{Board, Game, Goal, Holes, Labels, Position};
use crate::census::Query;
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::notation::Reader;

/// The value of an option. A string is read as it stands; the command's values may also name a file.
pub trait OptionValue {
    /// Gives the text to `parse`. An error says where the text came from.
    fn read<T>(&self, setting: Setting, parse: impl Fn(&str) -> Result<T>) -> Result<T>;
}

impl<S: AsRef<str>> OptionValue for S {
    fn read<T>(&self, setting: Setting, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        parse(self.as_ref()).map_err(|error| error.within(setting))
    }
}

/// The options that give a position: at most one of the first four, and `moves`.
#[derive(Clone, Debug, Default)]
pub struct PositionOptions<V> {
    /// The one empty hole of a full board.
    pub start: Option<V>,
    /// A drawing or a bit mask.
    pub position: Option<V>,
    /// Lists of the holes that have pegs.
    pub pegs: Option<Vec<V>>,
    /// Lists of the holes that are empty.
    pub empty: Option<Vec<V>>,
    /// Jumps to play first. A game that pegcount printed brings its own first position.
    pub moves: Option<V>,
}

/// The options that say what wins: at most one of them. With none, one peg in any hole wins.
#[derive(Clone, Debug, Default)]
pub struct GoalOptions<V> {
    /// The hole of the last peg, or `start`.
    pub finish: Option<V>,
    /// The most pegs that may be left.
    pub leave: Option<usize>,
    /// The position to reach.
    pub to: Option<V>,
}

/// The game so far, which ends at the position in question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opening {
    /// The first position, and any jumps played from it.
    pub game: Game,
    /// Where the first position came from.
    pub chosen_by: ChosenBy,
}

/// Where a first position came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChosenBy {
    /// An option gave it.
    Options,
    /// The board's drawing shows pegs and empty holes.
    Drawing,
    /// Nothing gave one, so the first hole is empty.
    Default,
}

/// The goal of a game that has begun.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameGoal {
    /// As the options give it.
    pub asked: Goal,
    /// The same, except that `finish start` names the hole that was empty before any jump.
    pub for_later_positions: Goal,
}

/// Reads options for one board.
#[derive(Clone, Copy, Debug)]
pub struct OptionReader<'a> {
    board: &'a Board,
    notation: Reader<'a>,
}

impl<'a> OptionReader<'a> {
    /// `peg` is the mark of a peg in a drawing. Without it, the mark is inferred.
    pub fn new(board: &'a Board, labels: &'a Labels, peg: Option<char>) -> Self {
        Self { board, notation: peg.into_iter().fold(Reader::new(board, labels), Reader::peg) }
    }

    /// The reader of single positions, holes and games, which knows the peg's mark.
    pub fn notation(&self) -> Reader<'a> {
        self.notation
    }

    /// The starts that these values name. Each must name at least one.
    pub fn starts(&self, values: &[impl OptionValue]) -> Result<Holes> {
        union(values, Setting::Start, |text| match self.notation.starts(text)? {
            holes if holes.is_empty() => {
                Err(Error::input("no hole is named").advise("name one, or leave it out"))
            }
            holes => Ok(holes),
        })
    }

    /// The position that the options give, or else the one that the board's drawing shows, or else the start at the
    /// first hole; and then the jumps of `moves`.
    pub fn opening(&self, options: &PositionOptions<impl OptionValue>) -> Result<Opening> {
        let (first, chosen_by) = match self.given_position(options)? {
            Some(given) => (given, ChosenBy::Options),
            None => self.default_position()?,
        };
        let game = match &options.moves {
            Some(moves) => moves.read(Setting::Moves, |text| self.notation.game(first, text))?,
            None => self.notation.game(first, "")?,
        };
        Ok(Opening { game, chosen_by })
    }

    /// The goal of the games from `first`, or from any start. A drawing for `to` is checked against that.
    pub fn goal(&self, options: &GoalOptions<impl OptionValue>, first: Option<Position>) -> Result<Goal> {
        let GoalOptions { finish, leave, to } = options;
        at_most_one(&[
            (Setting::Finish, finish.is_some()),
            (Setting::Leave, leave.is_some()),
            (Setting::To, to.is_some()),
        ])?;
        match (finish, leave, to) {
            (Some(hole), ..) => hole.read(Setting::Finish, |text| self.notation.finish(text)),
            (_, Some(pegs), _) => Goal::leave(*pegs).map_err(|error| error.within(Setting::Leave)),
            (.., Some(to)) => to.read(Setting::To, |text| self.notation.target(text, first)).map(Goal::to),
            _ => Ok(Goal::ONE_PEG),
        }
    }

    /// The query of a list of positions: those that one start reaches, or else all.
    pub fn query_from<V: OptionValue>(&self, start: Option<&V>, goal: &GoalOptions<V>) -> Result<Query> {
        let start =
            start.map(|start| start.read(Setting::Start, |text| self.notation.hole(text))).transpose()?;
        let query = Query::new(self.board).goal(self.goal(goal, start.map(|hole| self.board.start(hole)))?);
        Ok(start.into_iter().fold(query, |query, hole| query.starts([hole])))
    }

    /// The goal of a game that has begun.
    pub fn goal_of(&self, options: &GoalOptions<impl OptionValue>, game: &Game) -> Result<GameGoal> {
        let asked = self.goal(options, Some(game.first_position()))?;
        let later = asked.starting_from(self.board, game.first_position());
        Ok(GameGoal { asked, for_later_positions: later.map_err(|error| error.within(Setting::Finish))? })
    }

    fn given_position(&self, options: &PositionOptions<impl OptionValue>) -> Result<Option<Position>> {
        let (Self { board, notation }, PositionOptions { start, position, pegs, empty, moves }) =
            (self, options);
        at_most_one(&[
            (Setting::Start, start.is_some()),
            (Setting::Position, position.is_some()),
            (Setting::Pegs, pegs.is_some()),
            (Setting::Empty, empty.is_some()),
        ])?;
        let (setting, given) = if let Some(start) = start {
            (Setting::Start, board.start(start.read(Setting::Start, |text| notation.hole(text))?))
        } else if let Some(position) = position {
            (Setting::Position, position.read(Setting::Position, |text| notation.position(text))?)
        } else if let Some(pegs) = pegs {
            (Setting::Pegs, union(pegs, Setting::Pegs, |text| notation.holes(text))?.into())
        } else if let Some(empty) = empty {
            (
                Setting::Empty,
                (board.holes() - union(empty, Setting::Empty, |text| notation.holes(text))?).into(),
            )
        } else {
            // Any fault in the moves is reported when they are played.
            return Ok(moves
                .as_ref()
                .and_then(|it| it.read(Setting::Moves, |text| notation.saved_start(text)).ok()));
        };
        board.check_position(given).map_err(|error| error.within(setting))?;
        Ok(Some(given))
    }

    fn default_position(&self) -> Result<(Position, ChosenBy)> {
        let refusal = |error: Error| {
            error.within(self.board.name()).advise(message!["set the position with ", Setting::Start])
        };
        Ok(match self.notation.drawn_position().map_err(refusal)? {
            Some(drawn) => (drawn, ChosenBy::Drawing),
            None => (self.board.start(self.board.hole(1)?), ChosenBy::Default),
        })
    }
}

fn union(
    values: &[impl OptionValue],
    setting: Setting,
    parse: impl Fn(&str) -> Result<Holes>,
) -> Result<Holes> {
    values.iter().try_fold(Holes::default(), |all, value| Ok(all | value.read(setting, &parse)?))
}

/// Refuses two settings that exclude each other. Each comes with whether it was given.
fn at_most_one(settings: &[(Setting, bool)]) -> Result<()> {
    let mut given = settings.iter().filter_map(|&(setting, is_given)| is_given.then_some(setting));
    match given.next().zip(given.next()) {
        Some((one, other)) => {
            Err(Error::input(message![one, " and ", other, " cannot be used together"])
                .advise("leave one out"))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Labelling;

    fn opening(options: &PositionOptions<&str>) -> Result<(String, ChosenBy), String> {
        let board = Board::triangle(3).unwrap();
        let labels = board.labels(Labelling::One).unwrap();
        let read = OptionReader::new(&board, &labels, None).opening(options);
        read.map(|it| (board.notation(it.game.end()), it.chosen_by))
            .map_err(|error| error.worded(|it| it.keyword().to_owned()))
    }

    #[test]
    fn a_printed_game_brings_its_first_position() {
        let moves = Some(r#"{"position": "x/xx/.xx", "game": "1>4"}"#);
        assert_eq!(
            opening(&PositionOptions { moves, ..Default::default() }),
            Ok(("./.x/xxx".into(), ChosenBy::Options))
        );
        assert_eq!(opening(&PositionOptions::default()), Ok(("./xx/xxx".into(), ChosenBy::Default)));
    }

    #[test]
    fn an_error_names_the_options_at_fault() {
        let both = PositionOptions { start: Some("1"), empty: Some(vec!["1"]), ..Default::default() };
        assert_eq!(opening(&both).unwrap_err(), "start and empty cannot be used together; leave one out");
        let no_peg = PositionOptions { empty: Some(vec!["1,2,3", "4 5 6"]), ..Default::default() };
        assert!(opening(&no_peg).unwrap_err().starts_with("empty: the position has no peg"));
    }
}
