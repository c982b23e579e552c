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
use crate::resources::{Progress, Resources};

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

/// A job that either engine could do.
struct Job<'a> {
    board: &'a Board,
    origins: &'a [Position],
    /// As a refusal names it.
    name: String,
    budget: Budget,
}

impl<'a> Job<'a> {
    /// The entries that a sweep visits in the time that `dfs` takes for each position that a probe proves.
    const ENTRIES_PER_POSITION: f64 = 500.0;
    /// The same for the time to set up a sweep.
    const ENTRIES_PER_SETUP: f64 = 5e5;
    /// On a large board there are at least so many times the positions that a probe proves.
    const SHORTFALL: f64 = 8.0;

    fn new(board: &'a Board, origins: &'a [Position], name: String, resources: Resources) -> Self {
        Self { board, origins, name, budget: resources.budget() }
    }

    /// Whether to sweep these shapes, in so many bytes, rather than search. Refuses what is sure not to fit.
    fn is_for_sweep<'s>(
        &self,
        engine: Engine,
        shapes: impl Iterator<Item = &'s Shape<'s>>,
        need: u64,
    ) -> Result<bool> {
        let Self { board, origins, name, budget } = self;
        let table_holds = |folded: f64| {
            let images = |origin| board.symmetries().fixing(origin).len() as f64;
            origins.iter().all(|&origin| !probe::reaches_more_than(board, origin, folded * images(origin)))
        };
        let room = budget.left() as f64 / dfs::BYTES_PER_POSITION;
        let sweep_time: f64 =
            shapes.map(|shape| shape.entries() + shape.highs() + Self::ENTRIES_PER_SETUP).sum();
        // Past this many positions a search is the slower, and on a large board it is the larger too.
        let break_even = sweep_time / Self::ENTRIES_PER_POSITION;
        // From a nearly full board most positions can be reached, so the sweep's need is the least that will do.
        let is_dense = origins.iter().all(|origin| 4 * origin.peg_count() >= 3 * board.hole_count());
        match engine {
            Engine::Dfs if table_holds(room) => Ok(false),
            Engine::Dfs => Err(budget.outgrown(name)),
            Engine::Auto if table_holds(break_even.min(room / Self::SHORTFALL)) => Ok(false),
            Engine::Auto if need > budget.left() && !is_dense => {
                self.is_for_sweep(Engine::Dfs, [].into_iter(), need)
            }
            _ => budget.admit(name, need).map(|()| true),
        }
    }

    /// The surveys by the engine `sweep`, or none if the job is one for `dfs`.
    fn swept(&self, engine: Engine, progress: &dyn Progress) -> Result<Option<Vec<Survey>>> {
        let shapes: Vec<Shape> =
            self.origins.par_iter().map(|&origin| Shape::from_origin(self.board, origin)).collect();
        let need = shapes.par_iter().map(Shape::survey_need).max().unwrap_or(0);
        let sweep = || sweep::surveys(&shapes, Settings::default(), &self.budget, progress);
        self.is_for_sweep(engine, shapes.iter(), need)?.then(sweep).transpose()
    }

    fn surveys(&self, engine: Engine, progress: &dyn Progress) -> Result<Vec<Survey>> {
        self.swept(engine, progress)?
            .map_or_else(|| dfs::surveys(self.board, self.origins, &self.budget, progress), Ok)
    }
}

/// A survey from each of these starts, for a full report.
pub(super) fn start_surveys(
    board: &Board,
    starts: Holes,
    engine: Engine,
    resources: Resources,
) -> Result<Vec<Survey>> {
    let origins: Vec<Position> = starts.map(|hole| board.start(hole)).collect();
    let job = Job::new(board, &origins, format!("a full report on {}", board.name()), resources);
    job.surveys(engine, resources.progress).map_err(|error| {
        let totals_need = || Family::covering(board, starts).iter().map(Family::least_need).max();
        match (error.kind() == ErrorKind::Memory).then(totals_need).flatten() {
            Some(need) if need <= job.budget.renewed().left() => error.advise(format!(
                "or count games, wins and chances alone with --totals, which fits in {}",
                size(need)
            )),
            _ => error,
        }
    })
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
    let job = Job::new(board, &origins, format!("counting the totals of {}", board.name()), resources);
    let families = Family::covering(board, starts);
    let need = families.iter().map(Family::least_need).max().unwrap_or(0);
    if work.is_some() || job.is_for_sweep(engine, families.iter().map(|family| &family.shape), need)? {
        return Passes::new(board, work, &job.budget, resources.progress)?.scores(&families, starts);
    }
    let prospects = dfs::prospects(board, &origins, None, &job.budget, resources.progress)?;
    Ok(Scores { by_class: prospects.iter().map(|prospect| prospect.score).collect(), chance_error: 0.0 })
}

/// How the games from each origin end.
pub(super) fn prospects(
    board: &Board,
    origins: &[Position],
    finish: Option<Hole>,
    resources: Resources,
) -> Result<Vec<Prospect>> {
    let symmetries = board.symmetries().fixing(finish.into_iter().collect());
    let mut distinct: Vec<Position> = origins.iter().map(|&origin| symmetries.fold(origin)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let job = Job::new(board, &distinct, POSITION_JOB.to_owned(), resources);
    let Some(surveys) = job.swept(Engine::Auto, resources.progress)? else {
        return dfs::prospects(board, origins, finish, &job.budget, resources.progress);
    };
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
    let surveys = Job::new(board, &[position], POSITION_JOB.to_owned(), resources)
        .surveys(Engine::Auto, resources.progress)?;
    Ok(surveys.iter().flatten().map(Layer::chance).collect())
}
