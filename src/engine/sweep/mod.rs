//! The engine `sweep`: dense arrays, a layer of pegs at a time, for boards where most positions are reachable.
//!
//! It stores no positions: each has a fixed *entry* in its layer's array, and the value there is its *cell*. Only
//! two layers of one position class are in memory at once. `index` maps positions to entries, `store` holds the
//! layers, and `kernel` sums one layer from the other. `winnable`, `forward`, `backward` and `preferring` are the passes.
//! `docs/architecture.md` works through one step.

mod backward;
mod finishes;
mod forward;
mod index;
mod kernel;
mod listing;
pub(super) mod passes;
mod preferring;
mod rules;
mod shape;
mod store;
mod survival;
#[cfg(test)]
mod tests;
mod winnable;

pub(super) use self::backward::BackwardSweep;
pub(super) use self::finishes::survey_with_finishes;
pub(super) use self::listing::MarkedLayers;
pub(super) use self::preferring::preferring_chances;
pub(super) use self::rules::Summand;
pub(super) use self::shape::{Carrying, Shape};
pub(super) use self::store::Store;
use super::common::figures::{Survey, Wanted};
use super::common::winnable::{WinnableLayers, counts_moves};
use crate::error::Result;

/// Surveys the shape's origin, by one or two forward passes and one backward pass that finds the winnable entries.
/// If survival or moves are wanted, the backward pass runs first, since they need to know which entries are
/// winnable.
pub(super) fn survey(shape: &Shape, wanted: Wanted, carrying: Carrying, store: &mut Store) -> Result<Survey> {
    let (&Shape { board, origin, .. }, context) = (shape, store.context);
    shape.make_way(store)?;
    let (index, _tables) = shape.index(context)?;
    let (goes_up, has_moves) = (wanted.winnable && shape.may_be_won(), counts_moves(board, origin, wanted));
    let marks = (goes_up && (wanted.survival || has_moves)).then(|| winnable::mark(store, shape, &index));
    let marks = marks.transpose()?;
    let mut reached = (goes_up && marks.is_none()).then(store::Marks::default);
    let descent = forward::Descent {
        winnable: marks.as_ref(),
        has_survival: wanted.survival,
        reached: reached.as_mut(),
    };
    let mut survey = descent.run(store, shape, &index, carrying)?;
    if let Some(reached) = &reached {
        winnable::count(store, shape, &index, reached, &mut survey)?;
    }
    if let Some(marks) = marks.as_ref().filter(|_| has_moves) {
        store.release()?;
        let layers = WinnableLayers::grow(board, origin, &|position| marks.has(&index, position), context)?;
        layers.count_moves(&mut survey, wanted, context)?;
    }
    Ok(survey)
}
