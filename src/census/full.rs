//! The full census of a board.

use std::sync::Arc;

use super::job::{Detail, Job, Request};
use super::query::{ChosenStarts, Query};
use super::start::{ClassFigures, Start};
use super::totals::{self, SymmetryClass, Totals};
use crate::board::{Board, Goal, Hole, Holes};
use crate::engine::planner::{Extras, Plan, Planner, Scores, Surveyed};
use crate::engine::{Engine, PositionFigures, Wanted};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::resources::Context;
use crate::resources::memory::enough;

/// Every game from each start of a board: how many there are, which positions they pass, and where they end.
#[derive(Clone, Debug)]
pub struct Census {
    totals: Totals,
    starts: Vec<Start>,
    positions: Option<Arc<Vec<PositionFigures>>>,
}

/// A [`Census`] that is yet to be counted.
pub type CensusJob<'a> = Job<'a, Census>;

impl Query {
    /// Prepares to count everything about each start.
    pub fn census<'a>(&self) -> CensusJob<'a> {
        Job::new(self, plan)
    }
}

impl Census {
    /// Prepares to count every start of a board.
    pub fn of(board: &Board) -> CensusJob<'_> {
        Query::new(board).census()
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

    /// One start of each symmetry class was counted, and the others are its images.
    fn new(chosen: &ChosenStarts, details: &[Detail], surveyed: Surveyed, context: &Context) -> Result<Self> {
        let Surveyed { surveys, first_jumps, positions } = surveyed;
        let (mut classes, mut first_jumps) = (Vec::new(), first_jumps.into_iter());
        for (origin, survey) in chosen.origins(chosen.classes)?.into_iter().zip(surveys) {
            context.check_cancelled()?;
            classes.push(Arc::new(ClassFigures::new(
                chosen.board,
                origin,
                survey,
                first_jumps.next(),
                details,
            )?));
        }
        let start = |hole: Hole| {
            chosen.classes.iter().zip(&classes).find_map(|(symmetry_class, figures)| {
                let symmetry =
                    chosen.symmetries.iter().find(|symmetry| symmetry.hole(symmetry_class) == hole)?;
                Some(Start { hole, symmetry_class, symmetry: symmetry.clone(), figures: figures.clone() })
            })
        };
        Ok(Self {
            totals: Totals::new(chosen, Scores::exact(classes.iter().map(|figures| figures.score)), context)?,
            starts: chosen.holes.iter().filter_map(start).collect(),
            positions: details.contains(&Detail::Positions).then(|| Arc::new(positions)),
        })
    }
}

pub(super) fn plan<'p>(request: &'p Request, planner: Planner<'p>) -> Result<Plan<'p, Census>> {
    let (chosen, details) = (request.query.chosen_starts()?, &request.details[..]);
    let plan = surveys(&chosen, details, planner)?.named(format!("a full report on {}", chosen.board.name()));
    let advised = chosen.clone();
    let plan = plan.advising(move |error| offer_smaller_jobs(error, request, &advised, planner));
    Ok(plan.map(move |surveyed| Census::new(&chosen, details, surveyed, planner.context)))
}

fn surveys<'p>(
    chosen: &ChosenStarts,
    details: &[Detail],
    planner: Planner<'p>,
) -> Result<Plan<'p, Surveyed>> {
    let [first_jumps, survival, shortest, moves, positions] =
        [Detail::FirstJumps, Detail::Survival, Detail::Shortest, Detail::Moves, Detail::Positions]
            .map(|detail| details.contains(&detail));
    let listed = chosen.origins(if positions { chosen.holes } else { Holes::default() })?;
    let wanted = Wanted { winnable: true, survival, shortest, moves };
    planner.surveys(chosen.origins(chosen.classes)?, wanted, Extras { first_jumps, listed })
}

/// Adds to a refusal for memory the smaller jobs that would fit.
fn offer_smaller_jobs(mut error: Error, request: &Request, chosen: &ChosenStarts, planner: Planner) -> Error {
    let fits = |details: &[Detail], planner| surveys(chosen, details, planner).is_ok_and(|plan| plan.fits());
    if planner.engine != Engine::Auto && fits(&request.details, Planner { engine: Engine::Auto, ..planner }) {
        error = error.advise(message!["or leave out ", Setting::Engine]);
    }
    if !request.details.is_empty() && fits(&[], planner) {
        error = error.advise(message!["or count less with ", Setting::Tables, " core"]);
    }
    if let Ok(totals) = totals::plan(request, planner)
        && totals.fits()
    {
        let need = format!(", which fits in {}", enough(totals.least_need()));
        error = error.advise(message!["or count games, wins and chances alone with ", Setting::Totals, need]);
    }
    super::wins::offer(error, request, planner)
}
