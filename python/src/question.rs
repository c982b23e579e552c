//! Reads a question from the values of keywords, and runs the library's job for each kind of answer.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pegcount::report::{Measure, Scope, TableKind};
use pegcount::search::{Solver, Verdict};
use pegcount::setup::{ChosenBy, GoalOptions, OptionReader, PositionOptions, ReportOptions};
use pegcount::winnable::PegRange;
use pegcount::{Engine, Goal, Job, Jump, Labels, Outlook, Position, Query, Setting, picture};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::board::Board;
use crate::cell::integer;
use crate::errors::{blame, exception, warn};
use crate::puzzles::Puzzles;
use crate::report::{Report, warn_of_precision};
use crate::runner::Runner;
use crate::table::Table;

/// The keywords that say where the games begin and what wins, as the package's `Question` has checked them.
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

#[pyclass(frozen, module = "pegcount._native")]
pub struct Question {
    board: pegcount::Board,
    labels: Labels,
    peg: Option<char>,
    runner: Runner,
    starts: Option<Vec<String>>,
    position: PositionOptions<String>,
    goal: GoalOptions<String>,
}

/// The fields of the package's `Outlook`.
#[derive(IntoPyObject)]
struct Figures {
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
struct Found {
    position: String,
    jumps: Option<Vec<(String, String)>>,
    chains: Option<String>,
    svg: Option<String>,
    reason: Option<String>,
}

#[pymethods]
impl Question {
    #[new]
    fn new(board: &Board, keywords: Keywords) -> PyResult<Self> {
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
        let labels = labels.parse().and_then(|labelling| board.0.labels(labelling));
        Ok(Self {
            board: board.0.clone(),
            labels: labels.map_err(blame(Setting::Labels))?,
            peg,
            runner: resources,
            starts,
            position: PositionOptions { start, position, pegs, empty, moves },
            goal: GoalOptions { finish, leave, to },
        })
    }

    fn report(
        &self,
        py: Python,
        scope: Option<&str>,
        tables: Vec<String>,
        dead_ends: Option<usize>,
        engine: &str,
        work: Option<PathBuf>,
    ) -> PyResult<Report> {
        let scope = match scope {
            Some("totals") => Scope::Totals,
            Some("wins") => Scope::Wins,
            _ => Scope::Census,
        };
        let engine = named(
            "engine",
            engine,
            &[("auto", Engine::Auto), ("dfs", Engine::Dfs), ("sweep", Engine::Sweep), ("meet", Engine::Meet)],
        )?;
        let tables: pegcount::Result<Vec<_>> = tables.iter().map(|word| TableKind::parse(word)).collect();
        let tables = tables.map_err(blame(Setting::Tables))?.concat();
        let options = ReportOptions { tables, dead_ends, ..ReportOptions::new(scope) };
        options.check().map_err(exception)?;
        let query = self.query_of_starts().map_err(exception)?;
        let results = self.runner.run(py, |resources| {
            let job = work.iter().fold(query.report(scope), Job::work).engine(engine);
            job.details(options.details(&self.board)).resources(resources).run()
        })?;
        let report = Report { results: Arc::new(results), options };
        report.totals().map_or(Ok(()), |totals| warn_of_precision(py, totals))?;
        Ok(report)
    }

    fn hardest(
        &self,
        py: Python,
        by: &str,
        perfect_from: Option<usize>,
        work: Option<PathBuf>,
    ) -> PyResult<Table> {
        let by = named(
            "by",
            by,
            &[("chance", Measure::Chance), ("share", Measure::Share), ("wins", Measure::Wins)],
        )?;
        let measure = perfect_from.map_or(by, Measure::PerfectFrom);
        let query = self.query_of_starts().map_err(exception)?;
        let ranking = self.runner.run(py, |resources| {
            work.iter().fold(query.ranking(), Job::work).by(measure).resources(resources).run()
        })?;
        warn_of_precision(py, ranking.totals())?;
        Table::new(ranking)
    }

    /// The figures of the position, and those after each legal jump.
    #[expect(clippy::type_complexity, reason = "it is the shape of the Python value")]
    fn count(&self, py: Python) -> PyResult<(Figures, Vec<((String, String), Figures)>)> {
        let (position, goal) = self.position_and_goal(py)?;
        let query = Query::new(&self.board).position(position).goal(goal);
        let outlook = self.runner.run(py, |resources| query.outlook().resources(resources).run())?;
        let after = |(jump, outlook): &(Jump, Outlook)| {
            Some((self.ends(*jump), self.figures(position.after(*jump)?, outlook)))
        };
        Ok((self.figures(position, &outlook), outlook.jumps().iter().filter_map(after).collect()))
    }

    fn solve(&self, py: Python, kind: Option<&str>, seconds: f64) -> PyResult<Found> {
        let (board, labels, (position, goal)) = (&self.board, &self.labels, self.position_and_goal(py)?);
        let timeout = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let finding = self.runner.run(py, |resources| {
            let solver = Solver::new(board, position).goal(goal).timeout(timeout).resources(resources);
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
            jumps: game.map(|game| game.jumps().iter().map(|&jump| self.ends(jump)).collect()),
            chains: game.map(|game| game.chains(labels)),
            svg: game.map(|game| picture::svg(board, labels, game)).transpose().map_err(exception)?,
            reason,
        })
    }

    fn winnable(&self, py: Python, peg_count: Option<&str>, symmetric: bool) -> PyResult<Table> {
        let (pegs, query) = (peg_range(peg_count)?, self.query_of_one_start().map_err(exception)?);
        Table::new(self.runner.run(py, |resources| {
            let job = query.winnable().symmetric(symmetric).resources(resources);
            pegs.into_iter().fold(job, |job, pegs| job.peg_count(pegs)).run()
        })?)
    }

    fn puzzles(
        &self,
        py: Python,
        peg_count: Option<&str>,
        symmetric: bool,
        count: usize,
        unique: bool,
        seed: u64,
    ) -> PyResult<Puzzles> {
        let (pegs, query) = (peg_range(peg_count)?, self.query_of_one_start().map_err(exception)?);
        let puzzles = self.runner.run(py, |resources| {
            let job = query.puzzles().symmetric(symmetric).count(count).unique(unique).seed(seed);
            pegs.into_iter().fold(job, |job, pegs| job.peg_count(pegs)).resources(resources).run()
        })?;
        let found = puzzles.list().len();
        if found < count {
            warn(py, &format!("found only {found} of the {count} puzzles; there are no more of this kind"))?;
        }
        Ok(Puzzles(Arc::new(puzzles)))
    }
}

impl Question {
    fn reader(&self) -> OptionReader<'_> {
        OptionReader::new(&self.board, &self.labels, self.peg)
    }

    fn query_of_starts(&self) -> pegcount::Result<Query> {
        let starts = self.starts.as_ref().map(|starts| self.reader().starts(starts)).transpose()?;
        let query = Query::new(&self.board).goal(self.reader().goal(&self.goal, None)?);
        Ok(starts.into_iter().fold(query, Query::starts))
    }

    fn query_of_one_start(&self) -> pegcount::Result<Query> {
        self.reader().query_from(self.position.start.as_ref(), &self.goal)
    }

    fn position_and_goal(&self, py: Python) -> PyResult<(Position, Goal)> {
        let opening = self.reader().opening(&self.position).map_err(exception)?;
        let goal = self.reader().goal_of(&self.goal, &opening.game).map_err(exception)?;
        if let Some(note) = self.board.gap_note().filter(|_| opening.chosen_by == ChosenBy::Default) {
            warn(py, &note)?;
        }
        Ok((opening.game.end(), goal.for_later_positions))
    }

    fn ends(&self, jump: Jump) -> (String, String) {
        (self.labels.name(jump.from()).to_owned(), self.labels.name(jump.to()).to_owned())
    }

    fn figures(&self, position: Position, outlook: &Outlook) -> Figures {
        Figures {
            position: self.board.notation(position),
            games: integer(outlook.games()),
            wins: integer(outlook.wins()),
            win_share: outlook.win_share(),
            random_win_probability: outlook.chance(),
            finishes: outlook.finishes().iter().map(|hole| self.labels.name(hole).to_owned()).collect(),
            fewest_pegs_left: outlook.fewest_pegs_left(),
            most_pegs_left: outlook.most_pegs_left(),
        }
    }
}

fn peg_range(text: Option<&str>) -> PyResult<Option<PegRange>> {
    text.map(str::parse).transpose().map_err(blame(Setting::PegCount))
}

/// The choice of this name, in any letter case.
fn named<T: Copy>(keyword: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let known = Vec::from_iter(choices.iter().map(|(known, _)| *known)).join(", ");
        PyValueError::new_err(format!("`{keyword}` cannot be {name:?}; use one of {known}"))
    })
}
