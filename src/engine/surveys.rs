//! Everything about the games from each origin, layer by layer.

use rayon::prelude::*;

use super::figures::{Depth, Score, Survey};
use super::problem::{Origin, Problem, forecast};
use super::sweep::{self, BackwardSweep, Plan, Settings, Store};
use super::winning::{self, Shortest, Survival, Winnable};
use super::{Engine, dfs};
use crate::error::Result;

/// A survey's time for each entry, on one core of a recent processor.
const SECONDS_PER_ENTRY: f64 = 16e-9;

/// The figures that cost more than a survey, and are counted only on request.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted {
    pub first_jumps: bool,
    pub survival: bool,
    pub shortest: bool,
}

/// What was found for one origin.
pub(crate) struct Findings {
    pub survey: Survey,
    pub score: Score,
    /// The score after each legal jump, in order.
    pub first_jumps: Option<Vec<Score>>,
    pub survival: Option<Vec<Survival>>,
    pub shortest: Option<Vec<Shortest>>,
}

impl<'a> Problem<'a> {
    /// A survey of each origin, with the other figures that are wanted.
    pub fn findings(&self, wanted: Wanted) -> Result<Vec<Findings>> {
        let depth =
            if wanted.survival || wanted.shortest { Depth::WinnablePositions } else { Depth::WinnableCounts };
        let sum_up = |origin: Origin, survey: Survey, winnable: Winnable| {
            let mut finishes: Vec<_> = survey[1]
                .endings
                .iter()
                .filter_map(|it| Some((it.position.pegs().first()?, it.games)))
                .collect();
            finishes.sort_unstable();
            Ok(Findings {
                score: Score::of_survey(&survey, origin.target)?,
                first_jumps: None,
                survival: wanted.survival.then(|| winnable.survival()),
                shortest: wanted.shortest.then(|| winnable.shortest(finishes.into_iter())).transpose()?,
                survey,
            })
        };
        let plans = self.forward_plans();
        let backward_need = |plan: &Plan| {
            let is_counted = wanted.first_jumps && !plan.origin.has_mirrored_children(self.board);
            if is_counted { plan.scores_need() } else { 0 }
        };
        let need = survey_need(&plans, depth, plans.par_iter().map(backward_need).max().unwrap_or(0));
        let swept = || {
            let findings = self.swept_surveys(&plans, depth, &sum_up)?;
            let mut store = Store::new(Settings::default(), &self.budget, self.progress)?;
            self.with_first_jumps(findings, wanted, |number, children| {
                self.progress.begin("counting each first jump", Some(plans[number].entries() as u64));
                let positions = children.iter().map(|child| child.position).collect();
                BackwardSweep::new(&plans[number], positions, &self.budget)?.scores(&mut store)
            })
        };
        let searched = |problem: &Self| {
            let findings = dfs::surveys(problem, depth, &sum_up)?;
            let counted = self
                .origins
                .iter()
                .filter(|origin| wanted.first_jumps && !origin.has_mirrored_children(self.board));
            // One search for all, since their games pass through the same positions.
            let all = problem.with_origins(counted.flat_map(|origin| origin.children(self.board)).collect());
            let mut scores = dfs::outcomes(&all)?.into_iter().map(|outcomes| outcomes.score);
            self.with_first_jumps(findings, wanted, |_, children| {
                Ok(scores.by_ref().take(children.len()).collect())
            })
        };
        self.by_either(&plans.iter().collect::<Vec<_>>(), need, swept, searched)
    }

    /// Adds the scores after the first jumps. `count` is asked for those that symmetry does not settle.
    fn with_first_jumps(
        &self,
        mut findings: Vec<Findings>,
        wanted: Wanted,
        mut count: impl FnMut(usize, &[Origin]) -> Result<Vec<Score>>,
    ) -> Result<Vec<Findings>> {
        for (number, (origin, found)) in
            self.origins.iter().zip(&mut findings).enumerate().filter(|_| wanted.first_jumps)
        {
            let children = origin.children(self.board);
            found.first_jumps = Some(if origin.has_mirrored_children(self.board) {
                children.iter().map(|_| found.score.shared_by(children.len())).collect()
            } else {
                count(number, &children)?
            });
        }
        Ok(findings)
    }

    /// A survey of each origin that does not look for winnable positions.
    pub fn endings(&self) -> Result<Vec<Survey>> {
        let (plans, depth, sum_up) =
            (self.forward_plans(), Depth::Endings, &|_, survey, _: Winnable| Ok(survey));
        self.by_either(
            &plans.iter().collect::<Vec<_>>(),
            survey_need(&plans, depth, 0),
            || self.swept_surveys(&plans, depth, sum_up),
            |problem| dfs::surveys(problem, depth, sum_up),
        )
    }

    /// A plan for each origin, unless the engine is not to be the sweep.
    pub(super) fn forward_plans(&self) -> Vec<Plan<'a>> {
        let origins = if self.engine == Engine::Dfs { &[] } else { &self.origins[..] };
        origins.par_iter().map(|&origin| Plan::from_origin(self.board, origin)).collect()
    }

    pub(super) fn swept_surveys<T: Send>(
        &self,
        plans: &[Plan],
        depth: Depth,
        sum_up: &(dyn Fn(Origin, Survey, Winnable) -> Result<T> + Sync),
    ) -> Result<Vec<T>> {
        forecast(self.progress, SECONDS_PER_ENTRY * plans.iter().map(Plan::entries).sum::<f64>(), false);
        sweep::surveys(plans, depth, Settings::default(), &self.budget, self.progress, sum_up)
    }
}

/// The bytes to sweep each plan in turn, and then to spend `afterwards` while the surveys are kept.
pub(super) fn survey_need(plans: &[Plan], depth: Depth, afterwards: u64) -> u64 {
    let need = |plan: &Plan| {
        let winnable = (plan.entries() * winnable_share(plan)) as u64;
        let is_listed = depth == Depth::WinnablePositions && plan.may_be_won();
        plan.survey_need().saturating_add(if is_listed {
            winnable.saturating_mul(winning::BYTES_PER_POSITION)
        } else {
            0
        })
    };
    let largest = plans.par_iter().map(need).max().unwrap_or(0).max(afterwards);
    plans.iter().map(Plan::endings_need).fold(largest, u64::saturating_add)
}

/// A generous guess at the share of a sweep's entries that are reachable and winnable.
fn winnable_share(plan: &Plan) -> f64 {
    let is_small = plan.entries() < 4e6;
    // A square lattice has 16 position classes, and few of its positions can be brought down to one peg.
    let is_square = plan.board.hole_count() - plan.board.parities().rank() >= 4;
    match (is_small, is_square && plan.origin.target.most_pegs() == 1) {
        (true, _) => 1.0,
        (false, true) => 0.125,
        (false, false) => 0.7,
    }
}
