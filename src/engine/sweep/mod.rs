//! The engine `sweep`: dense arrays, a layer of pegs at a time, for boards where most positions are reachable.
//!
//! It stores no keys, and holds two layers of one position class at once. `index` says where a position
//! stands, `store` holds the layers, and `kernel` sums one from the other. `forward`, `winnable` and
//! `backward` are the passes. `docs/architecture.md` works through one step.

mod backward;
mod finishes;
mod forward;
mod index;
mod kernel;
mod plan;
mod rules;
mod store;
#[cfg(test)]
mod tests;
mod winnable;

use rayon::prelude::*;

pub(super) use self::backward::BackwardSweep;
pub(super) use self::finishes::survey_with_finishes;
use self::kernel::{Narrow, Ways};
pub(super) use self::plan::Plan;
pub(super) use self::rules::Counted;
pub(super) use self::store::{Settings, Store};
use super::figures::{Depth, Survey};
use super::problem::Origin;
use super::winning::Winnable;
use crate::error::Result;
use crate::resources::Progress;
use crate::resources::memory::Budget;

/// Surveys the origin of each plan, and returns what `sum_up` makes of each survey.
pub(super) fn surveys<T: Send>(
    plans: &[Plan],
    depth: Depth,
    settings: Settings,
    budget: &Budget,
    progress: &dyn Progress,
    sum_up: &(dyn Fn(Origin, Survey, Winnable) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    /// Below so many bytes in all, layers are too small to share out, and the origins run side by side.
    const SMALL: u64 = 32 << 20;
    let goes_back = |plan: &Plan| depth > Depth::Endings && plan.may_be_won();
    let effort = |plan: &Plan| forward::EFFORT + if goes_back(plan) { winnable::EFFORT } else { 0 };
    progress.begin("sweeping", Some(plans.iter().map(|plan| plan.entries() as u64 * effort(plan)).sum()));
    let survey = |store: &mut Store, plan: &Plan| {
        let (index, _tables) = plan.index(budget)?;
        let mut descent = forward::descend(store, plan, &index, goes_back(plan))?;
        let mut winnable = Winnable::new(plan.board, plan.origin, budget);
        if goes_back(plan) {
            let kept = (depth == Depth::WinnablePositions).then_some(&mut winnable);
            winnable::ascend(store, plan, &index, &mut descent, kept)?;
        }
        sum_up(plan.origin, descent.into_survey(), winnable)
    };
    let store = || Store::new(settings, budget, progress);
    let together = plans.iter().map(|plan| plan.need(size_of::<Ways<Narrow>>())).sum::<u64>();
    if together <= SMALL.min(budget.left() / 8) {
        plans.par_iter().map(|plan| survey(&mut store()?, plan)).collect()
    } else {
        let mut store = store()?;
        plans.iter().map(|plan| survey(&mut store, plan)).collect()
    }
}
