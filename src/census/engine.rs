//! Choosing an engine for a job.

use std::path::Path;

use rayon::prelude::*;

use super::passes::{Family, Passes};
use super::survey::{Layer, Prospect, Scores, Survey};
use super::sweep::{Settings, Shape};
use super::{dfs, probe, sweep};
use crate::board::{Board, Hole, Holes, Position};
use crate::error::{ErrorKind, Result};
use crate::memory::{Budget, size};
use crate::resources::Resources;

/// A way to count. Every engine gives the same counts, and the same chances to ten digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The faster one that fits in memory.
    #[default]
    Auto,
    /// A depth-first search with a hash table. Its cost follows the positions that can be reached.
    Dfs,
    /// A sweep through dense arrays. Its cost follows the size of the board.
    Sweep,
}

/// What a job would cost the engine `dfs`.
struct Search {
    /// A low estimate of the positions in its table.
    positions: f64,
}

impl Search {
    /// The entries that a sweep visits in the time of one estimated position.
    const ENTRIES_PER_POSITION: f64 = 150.0;
    /// The same for setting up a sweep, beside a step for each `high` value.
    const ENTRIES_PER_SETUP: f64 = 2e5;

    /// The origins share a table, so the largest stands for all.
    fn new(board: &Board, origins: &[Position]) -> Self {
        let folded = |&origin: &Position| {
            probe::positions(board, origin) / board.symmetries().fixing(origin).len() as f64
        };
        Self { positions: origins.par_iter().map(folded).reduce(|| 0.0, f64::max) }
    }

    /// Whether it is over before a sweep could be set up.
    fn is_instant(&self) -> bool {
        self.positions * Self::ENTRIES_PER_POSITION < Self::ENTRIES_PER_SETUP
    }

    fn need(&self) -> u64 {
        (self.positions * dfs::BYTES_PER_POSITION) as u64
    }

    /// Refuses a search that is sure not to fit. One that may fit stops at the budget.
    fn admit(&self, job: &str, budget: &Budget) -> Result<()> {
        budget.admit(job, self.need())
    }

    /// Chooses between itself and a sweep of these shapes that needs so many bytes, or refuses the job.
    fn or_sweep<'a>(
        &self,
        shapes: impl Iterator<Item = &'a Shape<'a>>,
        sweep_need: u64,
        job: &str,
        budget: &Budget,
    ) -> Result<Engine> {
        let sweep_time: f64 =
            shapes.map(|shape| shape.entries() + shape.highs() + Self::ENTRIES_PER_SETUP).sum();
        let is_slower = self.positions * Self::ENTRIES_PER_POSITION > sweep_time;
        if std::env::var("PROBE").is_ok() {
            eprintln!("positions {:e} sweep {sweep_time:e} need {sweep_need:e}", self.positions);
        } //TUNE
        let need = self.need();
        match (need <= budget.left(), sweep_need <= budget.left()) {
            (true, true) if is_slower => Ok(Engine::Sweep),
            (false, true) => Ok(Engine::Sweep),
            // Where the sweep would be the faster, the table would be the larger too, whatever the low estimate says.
            (_, false) if is_slower && sweep_need > SMALL_NEED => Err(budget.refusal(job, sweep_need)),
            (true, _) => Ok(Engine::Dfs),
            (false, false) => Err(budget.refusal(job, need.min(sweep_need))),
        }
    }
}

/// Below so many bytes a search that fails does so at once, and is worth a try.
const SMALL_NEED: u64 = 1 << 20;

/// A survey from each of these starts, for a full report.
pub(super) fn start_surveys(
    board: &Board,
    starts: Holes,
    engine: Engine,
    resources: Resources,
) -> Result<Vec<Survey>> {
    let origins: Vec<Position> = starts.map(|hole| board.start(hole)).collect();
    let budget = resources.budget();
    surveys(board, &origins, engine, &format!("a full report on {}", board.name()), &budget, resources)
        .map_err(|error| {
            let totals_need = || Family::covering(board, starts).iter().map(Family::least_need).max();
            match (error.kind() == ErrorKind::Memory).then(totals_need).flatten() {
                Some(need) if need <= budget.renewed().left() => error.advise(format!(
                    "or count games, wins and chances alone with --totals, which fits in {}",
                    size(need)
                )),
                _ => error,
            }
        })
}

fn surveys(
    board: &Board,
    origins: &[Position],
    engine: Engine,
    job: &str,
    budget: &Budget,
    resources: Resources,
) -> Result<Vec<Survey>> {
    match forward_shapes(board, origins, engine, job, budget)? {
        Some(shapes) => sweep::surveys(&shapes, Settings::default(), budget, resources.progress),
        None => dfs::surveys(board, origins, budget, resources.progress),
    }
}

/// The shapes to sweep forward, or none if the job is one for `dfs`.
fn forward_shapes<'a>(
    board: &'a Board,
    origins: &[Position],
    engine: Engine,
    job: &str,
    budget: &Budget,
) -> Result<Option<Vec<Shape<'a>>>> {
    let search = (engine != Engine::Sweep).then(|| Search::new(board, origins));
    if let Some(search) = search.as_ref().filter(|search| engine == Engine::Dfs || search.is_instant()) {
        return search.admit(job, budget).map(|()| None);
    }
    let shapes: Vec<Shape> = origins.par_iter().map(|&origin| Shape::from_origin(board, origin)).collect();
    let need = shapes.par_iter().map(Shape::survey_need).max().unwrap_or(0);
    let engine = match search {
        Some(search) => search.or_sweep(shapes.iter(), need, job, budget)?,
        None => budget.admit(job, need).map(|()| Engine::Sweep)?,
    };
    Ok((engine == Engine::Sweep).then_some(shapes))
}

/// A score for each of these starts. Only a sweep has passes to save in a work folder.
pub(super) fn scores(
    board: &Board,
    starts: Holes,
    engine: Engine,
    work: Option<&Path>,
    resources: Resources,
) -> Result<Scores> {
    let origins: Vec<Position> = starts.map(|hole| board.start(hole)).collect();
    let (budget, job) = (resources.budget(), format!("counting the totals of {}", board.name()));
    let families = Family::covering(board, starts);
    let engine = match engine {
        Engine::Auto if work.is_none() => {
            let need = families.iter().map(Family::least_need).max().unwrap_or(0);
            Search::new(board, &origins).or_sweep(
                families.iter().map(|family| &family.shape),
                need,
                &job,
                &budget,
            )?
        }
        Engine::Dfs => Search::new(board, &origins).admit(&job, &budget).map(|()| Engine::Dfs)?,
        _ => Engine::Sweep,
    };
    if engine == Engine::Sweep {
        return Passes::new(board, work, &budget, resources.progress)?.scores(&families, starts);
    }
    let prospects = dfs::prospects(board, &origins, None, &budget, resources.progress)?;
    Ok(Scores { by_class: prospects.iter().map(|prospect| prospect.score).collect(), chance_error: 0.0 })
}

/// How the games from each origin end.
pub(super) fn prospects(
    board: &Board,
    origins: &[Position],
    finish: Option<Hole>,
    resources: Resources,
) -> Result<Vec<Prospect>> {
    let budget = resources.budget();
    let symmetries = board.symmetries().fixing(finish.into_iter().collect());
    let mut distinct: Vec<Position> = origins.iter().map(|&origin| symmetries.fold(origin)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let Some(shapes) = forward_shapes(board, &distinct, Engine::Auto, POSITION_JOB, &budget)? else {
        return dfs::prospects(board, origins, finish, &budget, resources.progress);
    };
    let surveys = sweep::surveys(&shapes, Settings::default(), &budget, resources.progress)?;
    let prospect = |&origin: &Position| {
        let least = symmetries.fold(origin);
        let prospect =
            Prospect::of_survey(&surveys[distinct.partition_point(|&other| other < least)], finish)?;
        Ok(prospect.unfolded(&symmetries, least, origin))
    };
    origins.iter().map(prospect).collect()
}

const POSITION_JOB: &str = "counting from this position";

/// The chance that random play from a position ends with each number of pegs, from none up.
pub(crate) fn ending_chances(board: &Board, position: Position, resources: Resources) -> Result<Vec<f64>> {
    board.check_position(position)?;
    let surveys = surveys(board, &[position], Engine::Auto, POSITION_JOB, &resources.budget(), resources)?;
    Ok(surveys.iter().flatten().map(Layer::chance).collect())
}
