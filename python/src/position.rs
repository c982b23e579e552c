//! `count` and `solve`, from one position or from many.

use std::time::Duration;

use pegcount::search::{Solver, Verdict};
use pegcount::{Depth, Jump, Outlook, Position, Query, picture};
use pyo3::prelude::*;

use crate::cell::integer;
use crate::errors::exception;
use crate::question::{Positions, Question};
use crate::table::Table;

/// The labels of the hole that a jump leaves and of the hole that it reaches.
type Ends = (String, String);

/// The fields of the package's `Outlook`.
#[derive(IntoPyObject)]
pub struct Figures {
    position: String,
    games: u128,
    wins: u128,
    win_share: f64,
    random_win_probability: f64,
    finishes: Vec<String>,
    fewest_pegs_left: usize,
    most_pegs_left: usize,
}

/// The fields of the package's `Solution`.
#[derive(IntoPyObject)]
pub struct Found {
    position: String,
    jumps: Option<Vec<Ends>>,
    chains: Option<String>,
    svg: Option<String>,
    reason: Option<String>,
}

/// The figures of the position, and those after each legal jump.
#[pyfunction]
pub fn count(py: Python, question: &Question) -> PyResult<(Figures, Vec<(Ends, Figures)>)> {
    let (position, goal) = question.about_position(py)?;
    let query = Query::new(&question.board).position(position).goal(goal);
    let outlook = question.runner.run(py, |resources| query.outlook().resources(resources).run())?;
    let after = |(jump, outlook): &(Jump, Outlook)| {
        Some((ends(question, *jump), figures(question, position.after(*jump)?, outlook)))
    };
    Ok((figures(question, position, &outlook), outlook.jumps().iter().filter_map(after).collect()))
}

#[pyfunction]
pub fn count_each(py: Python, question: &Question, each: Positions) -> PyResult<Table> {
    let (query, positions) = question.about_each(each)?;
    let job = query.outlooks(positions.iter().copied());
    let outlooks = question.runner.run(py, |resources| job.resources(resources).run())?;
    Ok(Table::new(query.outlook_table(&question.labels, positions, outlooks)))
}

/// The rows that were counted, and the exception if that was not all of them.
#[pyfunction]
pub fn count_depths(py: Python, question: &Question, depth: usize) -> PyResult<(Table, Option<PyErr>)> {
    let query = Query::new(&question.board).position(question.about_position(py)?.0);
    let (rows, outcome) = question.runner.run(py, |resources| {
        let mut rows = Vec::new();
        let outcome = query.depths(depth).resources(resources).stream(|row| {
            rows.push(*row);
            Ok(())
        });
        Ok((rows, outcome))
    })?;
    Ok((Table::new(Depth::table(&question.board, &rows)), outcome.err().map(exception)))
}

#[pyfunction]
pub fn solve(py: Python, question: &Question, kind: Option<&str>, seconds: f64) -> PyResult<Found> {
    let (Question { board, labels, runner, .. }, (position, goal)) = (question, question.about_position(py)?);
    let finding = runner.run(py, |resources| {
        let solver = Solver::new(board, position).goal(goal).timeout(duration(seconds)).resources(resources);
        match kind {
            Some("shortest") => solver.shortest(),
            Some("longest_sweep") => solver.longest_sweep(),
            Some("worst") => solver.worst(),
            _ => solver.first(),
        }
    })?;
    let (game, reason) = match finding.verdict() {
        Verdict::Undecided(limit) => return Err(exception(limit.clone())),
        Verdict::Impossible(obstacle) => (None, Some(obstacle.sentence(&goal.describe(board, labels)))),
        _ => (Some(finding.game()), None),
    };
    Ok(Found {
        position: board.notation(position),
        jumps: game.map(|game| game.jumps().iter().map(|&jump| ends(question, jump)).collect()),
        chains: game.map(|game| game.chains(labels)),
        svg: game.map(|game| picture::svg(board, labels, game)).transpose().map_err(exception)?,
        reason,
    })
}

#[pyfunction]
pub fn solve_each(
    py: Python,
    question: &Question,
    each: Positions,
    shortest: bool,
    seconds: f64,
) -> PyResult<Table> {
    let (query, positions) = question.about_each(each)?;
    let table = question.runner.run(py, |resources| {
        let job = query.solve_each(&positions).shortest(shortest).timeout(duration(seconds));
        job.resources(resources).table(&question.labels)
    })?;
    Ok(Table::new(table))
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

fn ends(Question { labels, .. }: &Question, jump: Jump) -> Ends {
    (labels.name(jump.from()).to_owned(), labels.name(jump.to()).to_owned())
}

fn figures(Question { board, labels, .. }: &Question, position: Position, outlook: &Outlook) -> Figures {
    Figures {
        position: board.notation(position),
        games: integer(outlook.games()),
        wins: integer(outlook.wins()),
        win_share: outlook.win_share(),
        random_win_probability: outlook.chance(),
        finishes: outlook.finishes().iter().map(|hole| labels.name(hole).to_owned()).collect(),
        fewest_pegs_left: outlook.fewest_pegs_left(),
        most_pegs_left: outlook.most_pegs_left(),
    }
}
