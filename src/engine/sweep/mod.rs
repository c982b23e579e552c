//! The engine `sweep`: dense arrays, a layer of pegs at a time, for boards where most positions are reachable.
//!
//! It stores no keys, and holds two layers of one position class at once. `docs/architecture.md` explains it.

mod backward;
mod buffer;
mod choices;
mod forward;
mod layers;
mod layout;
mod pull;
mod reached;
mod shape;
mod simd;
mod split;
mod steps;
#[cfg(test)]
mod tests;
mod value;
mod winnable;

use rayon::prelude::*;

pub(super) use self::backward::{Ascent, Counted};
pub(super) use self::layers::Layers;
pub(super) use self::shape::Shape;
use self::simd::Level;
use super::figures::Survey;
use crate::error::Result;
use crate::resources::Progress;
use crate::resources::memory::Budget;

/// Doubles hold every integer below this.
const NARROW_LIMIT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// What tests vary, to reach every path on a small board.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    level: Level,
    narrow_limit: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { level: Level::widest(), narrow_limit: NARROW_LIMIT }
    }
}

/// A survey from the origin of each shape.
pub(super) fn surveys(
    shapes: &[Shape],
    settings: Settings,
    budget: &Budget,
    progress: &dyn Progress,
) -> Result<Vec<Survey>> {
    /// Below so many bytes in all, layers are too small to share out, and the origins run side by side.
    const SMALL: u64 = 32 << 20;
    let effort = |shape: &Shape| forward::EFFORT + if shape.may_be_won() { winnable::EFFORT } else { 0 };
    progress.begin("sweeping", Some(shapes.iter().map(|shape| shape.entries() as u64 * effort(shape)).sum()));
    let survey = |layers: &mut Layers, shape: &Shape| {
        let (layout, _tables) = shape.lay_out(budget)?;
        let descent = forward::descend(layers, &layout, shape.origin())?;
        winnable::complete(layers, &layout, descent)
    };
    let layers = || Layers::new(settings, budget, progress);
    let together =
        shapes.iter().map(|shape| shape.need(size_of::<forward::Flow<value::Narrow>>())).sum::<u64>();
    if together <= SMALL.min(budget.left() / 2) {
        shapes.par_iter().map(|shape| survey(&mut layers()?, shape)).collect()
    } else {
        let mut layers = layers()?;
        shapes.iter().map(|shape| survey(&mut layers, shape)).collect()
    }
}
