//! The full census of a board.

use std::sync::Arc;

use super::chosen::ChosenStarts;
use super::start::{ClassFigures, Start};
use super::totals::{SymmetryClass, Totals};
use super::wins::Wins;
use crate::board::{Board, Goal, Hole};
use crate::engine::{Engine, PositionFigures, Problem, Scores, Wanted};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{Setting, message};
use crate::resources::Resources;
use crate::resources::memory::enough;

/// Figures that a [`Census`] counts only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// [`Start::first_jumps`].
    FirstJumps,
    /// [`Start::survival`].
    Survival,
    /// [`Start::shortest`].
    Shortest,
    /// [`Census::positions`].
    Positions,
}

/// Every game from each start of a board: how many there are, which positions they pass, and where they end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    totals: Totals,
    starts: Vec<Start>,
    positions: Option<Arc<Vec<PositionFigures>>>,
}

/// A [`Census`] that is yet to be counted.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct CensusJob<'a> {
    board: &'a Board,
    goal: Goal,
    starts: Option<Vec<Hole>>,
    details: Vec<Detail>,
    engine: Engine,
    resources: Resources<'a>,
}

impl Census {
    /// Prepares to count every start of a board.
    pub fn of(board: &Board) -> CensusJob<'_> {
        CensusJob {
            board,
            goal: Goal::ONE_PEG,
            starts: None,
            details: Vec::new(),
            engine: Engine::Auto,
            resources: Resources::default(),
        }
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        self.totals.board()
    }

    /// What counted as a win.
    pub fn goal(&self) -> Goal {
        self.totals.goal()
    }

    /// Every position that a counted start can reach: most pegs first, then in the order of their text.
    /// It is there if [`Detail::Positions`] was asked for.
    pub fn positions(&self) -> Option<&[PositionFigures]> {
        self.positions.as_deref().map(Vec::as_slice)
    }

    /// The starts that were counted, in order.
    pub fn starts(&self) -> &[Start] {
        &self.starts
    }

    /// The start with this hole empty, if it was counted.
    pub fn start(&self, hole: Hole) -> Option<&Start> {
        self.starts.iter().find(|start| start.hole == hole)
    }

    /// The games, wins and chance of each symmetry class.
    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// The symmetry classes, as [`Totals::hardest_first`] orders them.
    pub fn hardest_first(&self) -> Vec<SymmetryClass> {
        self.totals.hardest_first()
    }
}

impl<'a> CensusJob<'a> {
    /// Counts only these starts.
    pub fn starts(self, holes: impl IntoIterator<Item = Hole>) -> Self {
        Self { starts: Some(holes.into_iter().collect()), ..self }
    }

    /// Sets what counts as a win. The default is one peg, anywhere.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Counts these details too.
    pub fn details(self, details: impl IntoIterator<Item = Detail>) -> Self {
        Self { details: details.into_iter().collect(), ..self }
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the memory budget and the listener to progress.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Counts one start of each symmetry class, and takes the others as its images.
    pub fn run(self) -> Result<Census> {
        let chosen = ChosenStarts::new(self.board, self.goal, self.starts.as_deref())?;
        let problem = |starts| {
            let name = format!("a full report on {}", self.board.name());
            Ok::<_, Error>(Problem::new(
                self.board,
                chosen.origins(starts)?,
                name,
                self.engine,
                self.resources,
            ))
        };
        let is_asked = |detail| self.details.contains(&detail);
        let listing = is_asked(Detail::Positions).then(|| problem(chosen.holes)).transpose()?;
        listing.iter().try_for_each(Problem::check_positions)?;

        let wanted = Wanted {
            first_jumps: is_asked(Detail::FirstJumps),
            survival: is_asked(Detail::Survival),
            shortest: is_asked(Detail::Shortest),
        };
        let has_details = wanted.first_jumps || wanted.survival || wanted.shortest;
        let problem = problem(chosen.classes)?;
        let wins = Wins::of(self.board).starts(chosen.holes).finish(self.goal).resources(self.resources);
        let findings = problem
            .findings(wanted)
            .map_err(|error| wins.offered_in(offer_smaller_jobs(error, &problem, has_details)))?;
        let scores = Scores::exact(findings.iter().map(|found| found.score));
        let classes = problem.origins.iter().zip(findings);
        let classes: Vec<Arc<ClassFigures>> = classes
            .map(|(&origin, found)| ClassFigures::new(self.board, origin, found).map(Arc::new))
            .collect::<Result<_>>()?;
        let start = |hole: Hole| {
            chosen.classes.iter().zip(&classes).find_map(|(symmetry_class, figures)| {
                let symmetry =
                    chosen.symmetries.iter().find(|symmetry| symmetry.hole(symmetry_class) == hole)?;
                Some(Start { hole, symmetry_class, symmetry: symmetry.clone(), figures: figures.clone() })
            })
        };
        let starts: Vec<Start> = chosen.holes.iter().filter_map(start).collect();

        let list = |listing: Problem| {
            starts.iter().try_for_each(|start| listing.check_position_count(start.positions().0 as u64))?;
            listing.positions().map(Arc::new)
        };
        Ok(Census {
            positions: listing.map(list).transpose()?,
            totals: Totals::new(&chosen, scores)?,
            starts,
        })
    }
}

/// Adds to a refusal for want of memory the smaller jobs that would fit.
fn offer_smaller_jobs(error: Error, problem: &Problem, has_details: bool) -> Error {
    if error.kind() != ErrorKind::Memory {
        return error;
    }
    let error = if has_details {
        error.advise(message!["or count less with ", Setting::Tables, " core"])
    } else {
        error
    };
    // The need is that of a sweep.
    let need = (problem.engine != Engine::Dfs).then(|| problem.least_scores_need()).flatten();
    match need.filter(|&need| need <= problem.budget.renewed().left()) {
        Some(need) => error.advise(message![
            "or count games, wins and chances alone with ",
            Setting::Totals,
            format!(", which fits in {}", enough(need))
        ]),
        None => error,
    }
}
