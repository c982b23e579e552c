//! Games, wins and chances alone, from starts: the origins that have one empty hole.

use std::path::Path;

use super::figures::{Depth, Score, Survey};
use super::passes::{Passes, StartGroup};
use super::problem::{Origin, Problem};
use super::surveys::survey_need;
use super::sweep::Plan;
use super::winning::Winnable;
use super::{Engine, dfs};
use crate::error::Result;

/// Up to so many holes a sweep takes seconds, however few positions can be reached.
const HOLES_ALWAYS_SWEPT: usize = 28;
/// A forward sweep skips the rows that cannot be reached, so it is the quicker with up to so many times the entries.
const FORWARD_ADVANTAGE: f64 = 1.5;

/// A score for each origin.
pub(crate) struct Scores {
    pub each: Vec<Score>,
    /// The greatest relative error of the chances, where it is more than that of double precision.
    pub chance_error: f64,
}

impl Scores {
    pub fn exact(each: impl IntoIterator<Item = Score>) -> Self {
        Self { each: each.into_iter().collect(), chance_error: 0.0 }
    }
}

impl<'a> Problem<'a> {
    /// A work folder asks for backward passes, since only those can be saved.
    pub fn scores(&self, work: Option<&Path>) -> Result<Scores> {
        let groups = self.start_groups();
        let by_passes = || self.passes(work).scores(&groups, &self.origins);
        let by_search =
            |problem: &Self| Ok(Scores::exact(dfs::outcomes(problem)?.iter().map(|outcomes| outcomes.score)));
        if work.is_some() {
            return if self.has_passes() { by_passes() } else { by_search(self) };
        }
        let by_sweep = || self.forward_scores(&groups).map_or_else(by_passes, Ok);
        self.by_either(&plans(&groups), StartGroup::least_need(&groups), by_sweep, by_search)
    }

    /// Counts by backward passes, whatever else would be quicker. With `by_residues`, none is at full width.
    pub fn backward_scores(&self, by_residues: bool) -> Result<Scores> {
        let passes = if by_residues { self.passes(None).by_residues() } else { self.passes(None) };
        passes.scores(&self.start_groups(), &self.origins)
    }

    /// Runs every `parts`th pass from the one numbered `part`, from 0, and returns how many those are.
    pub fn run_part(&self, work: &Path, part: usize, parts: usize) -> Result<usize> {
        if self.has_passes() {
            self.passes(Some(work)).run_part(&self.start_groups(), part, parts)
        } else {
            Ok(0)
        }
    }

    /// The least memory in which the scores can be counted, if they can be swept at all.
    pub fn least_scores_need(&self) -> Option<u64> {
        let groups = self.start_groups();
        groups.iter().all(|group| group.plan.check_holes().is_ok()).then(|| StartGroup::least_need(&groups))
    }

    /// About how many entries a pass for each group of starts would visit.
    pub fn backward_entries(&self) -> f64 {
        entries(&self.start_groups())
    }

    /// Whether the board is large, yet reaches so few positions that only `dfs` suits it.
    pub fn is_sparse(&self) -> bool {
        let is_searched = || {
            let (groups, auto) = (
                self.start_groups(),
                Self { engine: Engine::Auto, ..self.with_origins(self.origins.clone()) },
            );
            auto.is_for_sweep(&plans(&groups), StartGroup::least_need(&groups)) == Ok(false)
        };
        self.board.hole_count() > HOLES_ALWAYS_SWEPT && is_searched()
    }

    /// The scores by a forward sweep from each origin, if that is quicker than the passes and fits in memory.
    fn forward_scores(&self, groups: &[StartGroup]) -> Option<Scores> {
        // Each origin takes a plan of its own, which is not worth making for many.
        if self.origins.len() > 2 * groups.len() {
            return None;
        }
        let forward = self.with_origins(self.origins.clone());
        let plans = forward.forward_plans();
        let is_quicker = plans.iter().map(Plan::entries).sum::<f64>() <= FORWARD_ADVANTAGE * entries(groups);
        if !is_quicker || survey_need(&plans, Depth::Endings, 0) > self.budget.left() {
            return None;
        }
        let score = |origin: Origin, survey: Survey, _: Winnable| Score::of_survey(&survey, origin.target);
        // The need was an estimate. If it was low, the passes still fit, and they report any other error again.
        forward.swept_surveys(&plans, Depth::Endings, &score).ok().map(Scores::exact)
    }

    fn has_passes(&self) -> bool {
        self.engine == Engine::Sweep || !self.is_sparse()
    }

    fn start_groups(&self) -> Vec<StartGroup<'a>> {
        StartGroup::covering(self.board, &self.origins)
    }

    fn passes<'b>(&'b self, work: Option<&'b Path>) -> Passes<'b> {
        Passes::new(&self.name, work, &self.budget, self.progress)
    }
}

fn plans<'g>(groups: &'g [StartGroup]) -> Vec<&'g Plan<'g>> {
    groups.iter().map(|group| &group.plan).collect()
}

fn entries(groups: &[StartGroup]) -> f64 {
    groups.iter().map(|group| group.plan.entries()).sum()
}
