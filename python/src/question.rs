//! Reads a question from the values of keywords.

use std::path::PathBuf;

use pegcount::setup::{ChosenBy, GoalOptions, OptionReader, PositionOptions};
use pegcount::{Board, Goal, Labels, Position, Query, Setting};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{exception, warn};
use crate::runner::Runner;

/// The attributes of the package's `Question`, which has checked their types.
#[derive(FromPyObject)]
struct Keywords {
    labels: String,
    peg: Option<char>,
    resources: Runner,
    starts: Option<Vec<String>>,
    start: Option<String>,
    position: Option<String>,
    pegs: Option<Vec<String>>,
    empty: Option<Vec<String>>,
    moves: Option<String>,
    finish: Option<String>,
    leave: Option<usize>,
    to: Option<String>,
}

/// The value of `each`.
#[derive(FromPyObject)]
pub enum Positions {
    Listed(Vec<String>),
    File(PathBuf),
}

#[pyclass(frozen, module = "pegcount._native")]
pub struct Question {
    pub board: Board,
    pub labels: Labels,
    pub runner: Runner,
    peg: Option<char>,
    starts: Option<Vec<String>>,
    position: PositionOptions<String>,
    goal: GoalOptions<String>,
}

#[pymethods]
impl Question {
    #[new]
    fn new(board: &crate::board::Board, keywords: Keywords) -> PyResult<Self> {
        let Keywords {
            labels,
            peg,
            resources,
            starts,
            start,
            position,
            pegs,
            empty,
            moves,
            finish,
            leave,
            to,
        } = keywords;
        Ok(Self {
            board: board.0.clone(),
            labels: board.labels(&labels)?,
            runner: resources,
            peg,
            starts,
            position: PositionOptions { start, position, pegs, empty, moves },
            goal: GoalOptions { finish, leave, to },
        })
    }
}

impl Question {
    /// The query of a report or a ranking.
    pub fn about_starts(&self) -> PyResult<Query> {
        let starts = self.starts.as_ref().map(|starts| self.reader().starts(starts));
        let starts = starts.transpose().map_err(exception)?;
        Ok(starts.into_iter().fold(Query::new(&self.board).goal(self.goal()?), Query::starts))
    }

    /// The query of a list of winnable positions or of puzzles.
    pub fn about_winnable(&self) -> PyResult<Query> {
        self.reader().query_from(self.position.start.as_ref(), &self.goal).map_err(exception)
    }

    /// The one position in question, and the goal from there.
    pub fn about_position(&self, py: Python) -> PyResult<(Position, Goal)> {
        let opening = self.reader().opening(&self.position).map_err(exception)?;
        let goal = self.reader().goal_of(&self.goal, &opening.game).map_err(exception)?;
        if let Some(note) = self.board.gap_note().filter(|_| opening.chosen_by == ChosenBy::Default) {
            warn(py, &note)?;
        }
        Ok((opening.game.end(), goal.for_later_positions))
    }

    /// Many positions, all read before any is counted, and their query.
    pub fn about_each(&self, each: Positions) -> PyResult<(Query, Vec<Position>)> {
        let (goal, reader, mut positions) = (self.goal()?, self.reader().notation(), Vec::new());
        let mut add = |position| goal.starting_from(&self.board, position).map(|_| positions.push(position));
        match each {
            Positions::File(path) => reader.read_positions(path, add),
            Positions::Listed(texts) => texts.iter().enumerate().try_for_each(|(index, text)| {
                reader
                    .position(text)
                    .and_then(&mut add)
                    .map_err(|error| error.within(format!("`each[{index}]`")))
            }),
        }
        .map_err(exception)?;
        Ok((Query::new(&self.board).goal(goal), positions))
    }

    fn goal(&self) -> PyResult<Goal> {
        self.reader().goal(&self.goal, None).map_err(exception)
    }

    fn reader(&self) -> OptionReader<'_> {
        OptionReader::new(&self.board, &self.labels, self.peg)
    }
}

/// The choice of this name, in any letter case.
pub fn named<T: Copy>(setting: Setting, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let known = Vec::from_iter(choices.iter().map(|(known, _)| *known)).join(", ");
        PyValueError::new_err(format!("`{}` cannot be {name:?}; use one of {known}", setting.keyword()))
    })
}
