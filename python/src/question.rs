//! Reads a question from the values of keywords, and runs the library's job for each kind of answer.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pegcount::notation::Reader;
use pegcount::report::{Measure, RankingJob, Scope, TableKind};
use pegcount::search::{Solver, Verdict};
use pegcount::winnable::PegRange;
use pegcount::{Engine, Goal, Holes, Job, Jump, Labels, Outlook, Position, Query, picture};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{blame, exception, warn};
use crate::report::{Report, warn_of_precision};
use crate::runner::Runner;
use crate::table::{Table, integer};

/// The keyword that was given, of several that exclude each other, and its values as text.
type Choice = Option<(String, Vec<String>)>;

#[pyclass(module = "pegcount._native")]
pub struct Question {
    board: pegcount::Board,
    labels: Labels,
    peg: Option<char>,
    runner: Py<Runner>,
    starts: Option<Holes>,
    /// Where the game began, and where it stands after `moves`.
    positions: Option<(Position, Position)>,
    goal: Goal,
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
    fn new(board: &Board, labels: &str, peg: Option<char>, runner: Py<Runner>) -> PyResult<Self> {
        let labels =
            labels.parse().and_then(|labelling| board.0.labels(labelling)).map_err(blame("labels"))?;
        Ok(Self {
            board: board.0.clone(),
            labels,
            peg,
            runner,
            starts: None,
            positions: None,
            goal: Goal::ONE_PEG,
        })
    }

    fn set_starts(&mut self, starts: Vec<String>) -> PyResult<()> {
        self.starts = Some(self.holes(&starts, Reader::starts).map_err(blame("start"))?);
        Ok(())
    }

    fn set_position(&mut self, choice: Choice, moves: &str) -> PyResult<()> {
        let (board, reader) = (&self.board, self.reader());
        let first = match &choice {
            Some((keyword, texts)) => match keyword.as_str() {
                "start" => reader.hole(&texts.join(" ")).map(|hole| board.start(hole)),
                "pegs" => self.holes(texts, Reader::holes).map(Position::from),
                "empty" => self.holes(texts, Reader::holes).map(|empty| (board.holes() - empty).into()),
                _ => reader.position(&texts.join("\n")),
            }
            .and_then(|first| reader.game(first, "").map(|_| first))
            .map_err(blame(keyword))?,
            None => match reader.drawn_position().map_err(blame("board"))? {
                Some(drawn) => drawn,
                None => board.start(board.hole(1).map_err(exception)?),
            },
        };
        self.positions = Some((first, reader.game(first, moves).map_err(blame("moves"))?.end()));
        Ok(())
    }

    /// Call it after the starts or the position are set.
    fn set_goal(&mut self, finish: Option<&str>, leave: Option<usize>, to: Option<&str>) -> PyResult<()> {
        let (reader, first) = (self.reader(), self.positions.map(|(first, _)| first));
        let goal = match (finish, leave, to) {
            (Some(hole), ..) => reader.finish(hole).map_err(blame("finish"))?,
            (_, Some(pegs), _) => Goal::leave(pegs).map_err(blame("leave"))?,
            (.., Some(position)) => reader.target(position, first).map(Goal::to).map_err(blame("to"))?,
            _ => Goal::ONE_PEG,
        };
        self.goal = match self.positions {
            Some((first, now)) if first != now => {
                goal.starting_from(&self.board, first).map_err(blame("finish"))?
            }
            _ => goal,
        };
        Ok(())
    }

    fn report(
        &self,
        py: Python,
        scope: &str,
        tables: Vec<String>,
        dead_end_limit: Option<usize>,
        engine: &str,
        work: Option<PathBuf>,
    ) -> PyResult<Report> {
        let scope = named(
            "scope",
            scope,
            [("census", Scope::Census), ("totals", Scope::Totals), ("wins", Scope::Wins)],
        )?;
        let engine = named(
            "engine",
            engine,
            [("auto", Engine::Auto), ("dfs", Engine::Dfs), ("sweep", Engine::Sweep)],
        )?;
        let tables: pegcount::Result<Vec<_>> = tables.iter().map(|word| TableKind::parse(word)).collect();
        let tables = tables.map_err(blame("tables"))?.concat();
        let counted =
            if tables.is_empty() && scope == Scope::Census { TableKind::usual(&self.board) } else { &tables };
        if dead_end_limit.is_some() && !counted.contains(&TableKind::DeadEnds) {
            return Err(PyValueError::new_err(
                "`dead_ends` changes only the table dead_ends; add that to `tables`",
            ));
        }
        let results = self.runner.get().run(py, |resources| {
            let job = work.iter().fold(self.query().report(scope), Job::work).engine(engine);
            job.details(counted.iter().filter_map(|kind| kind.detail())).resources(resources).run()
        })?;
        let dead_end_limit = dead_end_limit.unwrap_or(pegcount::report::Report::DEAD_END_LIMIT);
        let report = Report { results: Arc::new(results), tables, dead_end_limit };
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
            [("chance", Measure::Chance), ("share", Measure::Share), ("wins", Measure::Wins)],
        )?;
        let measure = perfect_from.map_or(by, Measure::PerfectFrom);
        let ranking = self.runner.get().run(py, |resources| {
            work.iter().fold(self.query().ranking(), RankingJob::work).by(measure).resources(resources).run()
        })?;
        warn_of_precision(py, ranking.totals())?;
        Ok(Table::new(ranking))
    }

    /// The figures of the position, and those after each legal jump.
    #[expect(clippy::type_complexity, reason = "it is the shape of the Python value")]
    fn count(&self, py: Python) -> PyResult<(Figures, Vec<((String, String), Figures)>)> {
        let outlook =
            self.runner.get().run(py, |resources| self.query().outlook().resources(resources).run())?;
        let after = |(jump, outlook): &(Jump, Outlook)| {
            Some((self.ends(*jump), self.figures(self.position().after(*jump)?, outlook)))
        };
        Ok((self.figures(self.position(), &outlook), outlook.jumps().iter().filter_map(after).collect()))
    }

    fn solve(&self, py: Python, kind: Option<&str>, seconds: f64) -> PyResult<Found> {
        let (board, labels) = (&self.board, &self.labels);
        let timeout = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let finding = self.runner.get().run(py, |resources| {
            let solver =
                Solver::new(board, self.position()).goal(self.goal).timeout(timeout).resources(resources);
            match kind {
                Some("shortest") => solver.shortest(),
                Some("longest_sweep") => solver.longest_sweep(),
                Some("worst") => solver.worst(),
                _ => solver.first(),
            }
        })?;
        let (game, reason) = match finding.verdict() {
            Verdict::Undecided(limit) => return Err(exception(limit.clone())),
            Verdict::Impossible(obstacle) => {
                (None, Some(obstacle.explain(&self.goal.describe(board, labels))))
            }
            _ => (Some(finding.game()), None),
        };
        Ok(Found {
            position: board.notation(self.position()),
            jumps: game.map(|game| game.jumps().iter().map(|&jump| self.ends(jump)).collect()),
            chains: game.map(|game| game.chains(labels)),
            svg: game.map(|game| picture::svg(board, labels, game)).transpose().map_err(exception)?,
            reason,
        })
    }

    fn winnable(&self, py: Python, peg_count: Option<&str>, symmetric: bool) -> PyResult<Table> {
        let pegs = peg_range(peg_count)?;
        let winnable = self.runner.get().run(py, |resources| {
            let job = self.query().winnable().symmetric(symmetric).resources(resources);
            pegs.into_iter().fold(job, |job, pegs| job.peg_count(pegs)).run()
        })?;
        Ok(Table::new(winnable))
    }

    /// The puzzles, and their worksheet.
    fn puzzles(
        &self,
        py: Python,
        peg_count: Option<&str>,
        symmetric: bool,
        count: usize,
        unique: bool,
        seed: u64,
    ) -> PyResult<(Table, String)> {
        let pegs = peg_range(peg_count)?;
        let puzzles = self.runner.get().run(py, |resources| {
            let job = self.query().puzzles().symmetric(symmetric).count(count).unique(unique).seed(seed);
            pegs.into_iter().fold(job, |job, pegs| job.peg_count(pegs)).resources(resources).run()
        })?;
        let found = puzzles.list().len();
        if found < count {
            warn(py, &format!("found only {found} of the {count} puzzles; there are no more of this kind"))?;
        }
        let worksheet = puzzles.worksheet();
        Ok((Table::new(puzzles), worksheet))
    }
}

impl Question {
    fn reader(&self) -> Reader<'_> {
        self.peg.into_iter().fold(Reader::new(&self.board, &self.labels), Reader::peg)
    }

    fn holes<'a>(
        &'a self,
        lists: &[String],
        read: impl Fn(&Reader<'a>, &str) -> pegcount::Result<Holes>,
    ) -> pegcount::Result<Holes> {
        lists.iter().try_fold(Holes::default(), |all, list| Ok(all | read(&self.reader(), list)?))
    }

    fn position(&self) -> Position {
        self.positions.expect("the package sets a position before it asks about one").1
    }

    fn query(&self) -> Query {
        let query = Query::new(&self.board).goal(self.goal);
        match (self.positions, self.starts) {
            (Some((_, position)), _) => query.position(position),
            (_, Some(starts)) => query.starts(starts),
            _ => query,
        }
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
    text.map(str::parse).transpose().map_err(blame("peg_count"))
}

/// The choice of this name, in any letter case.
fn named<T: Copy>(keyword: &str, name: &str, choices: [(&str, T); 3]) -> PyResult<T> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let known = choices.map(|(known, _)| known).join(", ");
        PyValueError::new_err(format!("`{keyword}` cannot be {name:?}; use one of {known}"))
    })
}
