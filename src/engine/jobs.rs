//! Each kind of count, run on the engine that suits it.

use std::path::Path;

use super::choose::{Engine, Job};
use super::figures::{Layer, Outcomes, Scores, Survey};
use super::passes::{Family, Passes};
use super::sweep::Settings;
use super::{dfs, sweep};
use crate::board::{Board, Hole, Holes, Position};
use crate::error::{ErrorKind, Result};
use crate::resources::Resources;
use crate::resources::memory::enough;

const POSITION_JOB: &str = "counting from this position";
/// Up to so many holes a sweep takes seconds, however few positions can be reached.
const HOLES_ALWAYS_SWEPT: usize = 28;

fn surveys(job: &Job, engine: Engine, resources: Resources) -> Result<Vec<Survey>> {
    match job.forward_shapes(engine)? {
        Some(shapes) => sweep::surveys(&shapes, Settings::default(), &job.budget, resources.progress),
        None => dfs::surveys(job.board, &job.origins, &job.budget, resources.progress),
    }
}

fn from_starts<'a>(board: &'a Board, starts: Holes, name: &str, resources: Resources) -> Job<'a> {
    Job::new(
        board,
        starts.iter().map(|hole| board.start(hole)).collect(),
        format!("{name} {}", board.name()),
        resources,
    )
}

/// A survey from each of these starts, for a full report.
pub(crate) fn start_surveys(
    board: &Board,
    starts: Holes,
    engine: Engine,
    resources: Resources,
) -> Result<Vec<Survey>> {
    let job = from_starts(board, starts, "a full report on", resources);
    surveys(&job, engine, resources).map_err(|error| {
        let totals_need = || Family::least_need(&Family::covering(board, starts));
        match (error.kind() == ErrorKind::Memory).then(totals_need) {
            Some(need) if need <= job.budget.renewed().left() => error.advise(format!(
                "or count games, wins and chances alone with --totals, which fits in {}",
                enough(need)
            )),
            _ => error,
        }
    })
}

/// The totals of some starts, which a sweep counts in passes.
pub(crate) struct TotalsCount<'a> {
    job: Job<'a>,
    starts: Holes,
    families: Vec<Family<'a>>,
    resources: Resources<'a>,
}

impl<'a> TotalsCount<'a> {
    pub fn new(board: &'a Board, starts: Holes, resources: Resources<'a>) -> Self {
        let job = from_starts(board, starts, "counting the totals of", resources);
        Self { job, starts, families: Family::covering(board, starts), resources }
    }

    /// Whether the board is large, yet reaches so few positions that only `dfs` suits it.
    pub fn is_sparse(&self) -> bool {
        self.job.board.hole_count() > HOLES_ALWAYS_SWEPT && self.is_for_sweep(Engine::Auto) == Ok(false)
    }

    /// A work folder asks for a sweep, since only that has passes to save.
    pub fn scores(&self, engine: Engine, work: Option<&Path>) -> Result<Scores> {
        let Job { board, origins, budget, .. } = &self.job;
        let is_swept = if work.is_some() { self.has_passes(engine) } else { self.is_for_sweep(engine)? };
        if is_swept {
            return self.passes(work)?.scores(&self.families, self.starts);
        }
        let each = dfs::outcomes_from(board, origins, None, budget, self.resources.progress)?;
        Ok(Scores::exact(each.iter().map(|outcomes| outcomes.score)))
    }

    pub fn scores_by_residues(&self) -> Result<Scores> {
        self.passes(None)?.lean().scores(&self.families, self.starts)
    }

    pub fn run_part(&self, engine: Engine, work: &Path, part: usize, parts: usize) -> Result<usize> {
        if self.has_passes(engine) {
            self.passes(Some(work))?.run_part(&self.families, part, parts)
        } else {
            Ok(0)
        }
    }

    fn has_passes(&self, engine: Engine) -> bool {
        engine == Engine::Sweep || !self.is_sparse()
    }

    fn is_for_sweep(&self, engine: Engine) -> Result<bool> {
        let shapes = self.families.iter().map(|family| &family.shape);
        self.job.is_for_sweep(engine, shapes, Family::least_need(&self.families))
    }

    fn passes(&self, work: Option<&Path>) -> Result<Passes<'_>> {
        Passes::new(&self.job, work, self.resources.progress)
    }
}

/// How the games from each origin end.
pub(crate) fn outcomes_from(
    board: &Board,
    origins: &[Position],
    finish: Option<Hole>,
    resources: Resources,
) -> Result<Vec<Outcomes>> {
    let symmetries = board.symmetries().fixing(finish.into_iter().collect());
    let mut distinct: Vec<Position> = origins.iter().map(|&origin| symmetries.fold(origin)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let job = Job::new(board, distinct, POSITION_JOB.to_owned(), resources);
    let Some(shapes) = job.forward_shapes(Engine::Auto)? else {
        return dfs::outcomes_from(board, origins, finish, &job.budget, resources.progress);
    };
    let surveys = sweep::surveys(&shapes, Settings::default(), &job.budget, resources.progress)?;
    let outcomes = |&origin: &Position| {
        let least = symmetries.fold(origin);
        let survey = &surveys[job.origins.partition_point(|&other| other < least)];
        Ok(Outcomes::of_survey(survey, finish)?.unfolded(&symmetries, least, origin))
    };
    origins.iter().map(outcomes).collect()
}

/// The chance that random play from a position ends with each number of pegs, from none up.
pub(crate) fn ending_chances(board: &Board, position: Position, resources: Resources) -> Result<Vec<f64>> {
    board.check_position(position)?;
    let job = Job::new(board, vec![position], POSITION_JOB.to_owned(), resources);
    Ok(surveys(&job, Engine::Auto, resources)?.iter().flatten().map(Layer::chance).collect())
}
