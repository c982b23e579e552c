//! The finishes that one first jump can reach, which a sweep folded by the origin's symmetries does not tell apart.

use super::Plan;
use super::forward::{self, Descent};
use super::index::Index;
use super::store::{Settings, Store};
use crate::board::{Holes, Position};
use crate::engine::figures::Survey;
use crate::error::Result;
use crate::resources::Progress;
use crate::resources::hash::{Map, make_room};
use crate::resources::memory::Budget;

/// The endings of the plan's origin, and the holes where a last peg can stand after the jump to `child`.
pub fn survey_with_finishes(
    plan: &Plan,
    child: Position,
    budget: &Budget,
    progress: &dyn Progress,
) -> Result<(Survey, Holes)> {
    progress.begin("sweeping", Some(plan.entries() as u64 * forward::EFFORT));
    let (index, _tables) = plan.index(budget)?;
    let descent =
        forward::descend(&mut Store::new(Settings::default(), budget, progress)?, plan, &index, true)?;
    let mut finishes = Holes::default();
    for ending in &descent.survey[1].endings {
        if leads_to(plan, &index, &descent, child, ending.position, budget)? {
            finishes = finishes | ending.position.pegs();
        }
    }
    Ok((descent.into_survey(), finishes))
}

/// Takes jumps back from `end`, through reached positions only. Each of those has a way on to some first jump, so
/// the search meets no dead end, and as a rule soon meets `child`.
fn leads_to(
    plan: &Plan,
    index: &Index,
    descent: &Descent,
    child: Position,
    end: Position,
    budget: &Budget,
) -> Result<bool> {
    let is_passed = |position: Position| {
        Some(position) != plan.origin.target.stop() && descent.has_reached(plan, index, position)
    };
    let (mut seen, mut waiting) = (Map::default(), vec![end]);
    while let Some(position) = waiting.pop_if(|position| *position != child) {
        for jump in plan.board.jumps().iter().filter(|jump| position.0 & jump.flips() == jump.to().bit()) {
            let parent = position.flipped(*jump);
            make_room(&mut seen, budget)?;
            if is_passed(parent) && seen.insert(parent, ()).is_none() {
                waiting.push(parent);
            }
        }
    }
    budget.give_back(seen.allocation_size() as u64);
    Ok(!waiting.is_empty())
}
