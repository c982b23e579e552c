//! The counts behind a [`Ranking`], and behind what is said about it.

use std::path::PathBuf;

use super::{Measure, Ranking, hardness};
use crate::board::{Board, Goal, Labels};
use crate::census::{CensusJob, Detail, Forecast, Job, Query, SymmetryClass};
use crate::error::{Error, ErrorKind, Result};
use crate::resources::Resources;

/// A [`Ranking`] that is yet to be counted.
#[derive(Clone, Debug)]
#[must_use]
pub struct RankingJob<'a> {
    query: Query,
    measure: Measure,
    work: Option<PathBuf>,
    resources: Resources<'a>,
}

impl Query {
    /// Prepares to rank its starts.
    pub fn ranking<'a>(&self) -> RankingJob<'a> {
        RankingJob {
            query: self.clone(),
            measure: Measure::Chance,
            work: None,
            resources: Resources::default(),
        }
    }
}

impl Ranking {
    /// Prepares to rank the starts of a board.
    pub fn of(board: &Board) -> RankingJob<'_> {
        Query::new(board).ranking()
    }
}

impl<'a> RankingJob<'a> {
    /// Sets what counts as a win.
    pub fn goal(self, goal: Goal) -> Self {
        Self { query: self.query.goal(goal), ..self }
    }

    /// Chooses the measure.
    pub fn by(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    /// Saves each finished task in this folder, as [`Job::work`] does.
    pub fn work(self, folder: impl Into<PathBuf>) -> Self {
        Self { work: Some(folder.into()), ..self }
    }

    /// Sets the memory budget, the listener to progress and the flag that cancels the job.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Says how [`run`](Self::run) would count, as [`Job::forecast`] does.
    pub fn forecast(&self) -> Result<Forecast> {
        match self.measure {
            Measure::PerfectFrom(_) => self.survival().forecast(),
            _ => self.prepared(self.query.totals()).forecast(),
        }
    }

    /// Counts every start, and ranks them.
    pub fn run(&self) -> Result<Ranking> {
        let Measure::PerfectFrom(pegs) = self.measure else {
            return Ok(Ranking::new(self.prepared(self.query.totals()).run()?, self.measure, |_| None));
        };
        if pegs == 0 {
            return Err(Error::input("no game comes down to 0 pegs; let perfect play begin at 1 or more"));
        }
        let census = self.survival().run()?;
        let player_chance = |class: &SymmetryClass| {
            let survival = class.holes().iter().find_map(|hole| census.start(hole))?.survival()?;
            Some(survival.iter().find(|row| row.pegs <= pegs)?.still_winnable)
        };
        Ok(Ranking::new(census.totals().clone(), self.measure, player_chance))
    }

    /// The fewest pegs that a game from any start leaves. Ask only when no start meets the goal.
    ///
    /// It counts the totals once for each number of pegs that it tries.
    pub fn fewest_pegs_left(&self) -> Result<usize> {
        let ruled_out = match self.query.goal.shared_target() {
            Some(target) if target.stop().is_none() => target.most_pegs(),
            _ => 0,
        };
        let at_first = self.query.board.hole_count() - 1;
        for pegs in ruled_out.saturating_add(1)..at_first {
            let totals = self.prepared(self.query.totals()).goal(Goal::leave(pegs)?).run()?;
            if totals.classes().iter().any(SymmetryClass::is_winnable) {
                return Ok(pegs);
            }
        }
        Ok(at_first)
    }

    /// A sentence or two on why the hardest start of a ranking is hard. It counts the survival of that start and of
    /// the easiest, and says nothing if those do not fit in memory.
    pub fn why_hard(&self, ranking: &Ranking, labels: &Labels) -> Result<Option<String>> {
        let ranked = ranking.ranked_starts();
        let Some(compared) = hardness::Compared::among(&ranked, true) else { return Ok(None) };
        let least_pegs = if let Measure::PerfectFrom(pegs) = self.measure { pegs } else { 1 };
        match self.survival().starts(compared.starts()).run() {
            // The ranking was the question, and it stands without its explanation.
            Err(error) if error.kind() == ErrorKind::Memory => Ok(None),
            census => Ok(compared.explain(&census?, least_pegs, labels)),
        }
    }

    fn survival(&self) -> CensusJob<'a> {
        self.prepared(self.query.census()).details([Detail::Survival])
    }

    fn prepared<T: 'static>(&self, job: Job<'a, T>) -> Job<'a, T> {
        self.work.iter().fold(job.resources(self.resources), Job::work)
    }
}
