//! The full census of a board.

use std::sync::Arc;

use super::job::{Job, JobOutput, Resumable};
use super::query::{ChosenStarts, Query};
use super::start::{ClassFigures, Start};
use super::totals::{SymmetryClass, Totals};
use crate::board::{Board, Goal, Hole, Holes};
use crate::engine::planner::{Extras, Plan, Planner, Scores, Surveyed};
use crate::engine::{Engine, Player, PositionFigures, Wanted};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::resources::memory::enough;

/// Every game from each start of a board: how many there are, which positions they pass, and where they end.
#[derive(Clone, Debug)]
pub struct Census {
    totals: Totals,
    starts: Vec<Start>,
    positions: Option<Arc<Vec<PositionFigures>>>,
}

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
    /// [`Start::moves`].
    Moves,
    /// [`Start::players`].
    Players,
}

/// A [`Census`] that is yet to be counted.
pub type CensusJob<'a> = Job<'a, Census>;

impl JobOutput for Census {
    type Settings = Vec<Detail>;
}

impl Resumable for Census {}

impl CensusJob<'_> {
    /// Counts these details too.
    pub fn details(mut self, details: impl IntoIterator<Item = Detail>) -> Self {
        self.settings = details.into_iter().collect();
        self
    }
}

impl Query {
    /// Prepares to count everything about each start.
    pub fn census<'a>(&self) -> CensusJob<'a> {
        Job::<Census>::new(self, Vec::new(), |query, details, planner| Census::plan(query, details, planner))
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

    pub(crate) fn plan<'p>(
        query: &'p Query,
        details: &'p [Detail],
        planner: Planner<'p>,
    ) -> Result<Plan<'p, Self>> {
        let chosen = query.chosen_starts()?;
        let plan =
            surveys(&chosen, details, planner)?.named(format!("a full report on {}", chosen.board.name()));
        let plan = plan.advising(move |error| offer_smaller_jobs(error, query, details, planner));
        let cost = planner.distinct_wins_cost(&chosen.origins(chosen.classes)?);
        Ok(plan.then(cost, move |surveyed| Self::new(&chosen, details, surveyed, planner)))
    }

    /// One start of each symmetry class was counted, and the others are its images.
    fn new(chosen: &ChosenStarts, details: &[Detail], surveyed: Surveyed, planner: Planner) -> Result<Self> {
        let Surveyed { surveys, first_jumps, positions, players } = surveyed;
        let (mut classes, mut first_jumps) = (Vec::new(), first_jumps.into_iter());
        for (number, (origin, survey)) in chosen.origins(chosen.classes)?.into_iter().zip(surveys).enumerate()
        {
            planner.context.check_cancelled()?;
            classes.push(Arc::new(ClassFigures::new(
                chosen.board,
                origin,
                survey,
                first_jumps.next(),
                players.iter().map(|(player, chances)| (*player, chances[number])),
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
            totals: Totals::new(chosen, Scores::exact(classes.iter().map(|figures| figures.score)), planner)?,
            starts: chosen.holes.iter().filter_map(start).collect(),
            positions: details.contains(&Detail::Positions).then(|| Arc::new(positions)),
        })
    }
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
    let origins = chosen.origins(chosen.classes)?;
    let plan = planner.surveys(origins.clone(), wanted, Extras { first_jumps, listed })?;
    // The surveys have the chances of random play already.
    let players =
        Player::ALL.iter().filter(|&&it| details.contains(&Detail::Players) && it != Player::Random);
    Ok(players.fold(plan, |plan, &player| {
        plan.and(planner.chances(player, &origins)).map(move |(mut surveyed, chances)| {
            surveyed.players.push((player, chances));
            Ok(surveyed)
        })
    }))
}

/// Adds to a refusal for memory the smaller jobs that would fit.
fn offer_smaller_jobs(mut error: Error, query: &Query, details: &[Detail], planner: Planner) -> Error {
    let fits = |details: &[Detail], planner| {
        query
            .chosen_starts()
            .and_then(|chosen| surveys(&chosen, details, planner))
            .is_ok_and(|plan| plan.fits())
    };
    if planner.engine != Engine::Auto && fits(details, Planner { engine: Engine::Auto, ..planner }) {
        error = error.advise(message!["leave out ", Setting::Engine]);
    }
    if !details.is_empty() && fits(&[], planner) {
        error = error.advise(message!["count less with ", Setting::Tables, " core"]);
    }
    if let Ok(totals) = Totals::plan(query, planner)
        && totals.fits()
    {
        let need = format!(", which fits in {}", enough(totals.least_need()));
        error = error.advise(message!["count games, wins and chances alone with ", Setting::Totals, need]);
    }
    super::wins::offer(error, query, planner)
}
