//! The first jumps from a position, a frontier at a time. No goal plays a part.

use crate::board::{Board, Position};
use crate::count::Count;
use crate::engine::common::frontier::{Carrier, Stepper};
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

/// The positions that some number of jumps can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Depth {
    /// The jumps that have been played.
    pub jumps: usize,
    /// The number of pegs left after that many jumps.
    pub pegs: usize,
    /// The distinct positions.
    pub positions: Count,
    /// The positions, counted once per orbit under the symmetries that map the first position to itself.
    pub folded_positions: Count,
    /// The ways to play this many jumps.
    pub sequences: Count,
}

/// A payload is the number of ways to reach a position's orbit.
struct AddWays<'a>(&'a Context<'a>);

impl Carrier for AddWays<'_> {
    type Payload = Count;

    #[inline]
    fn merge(&self, known: Count, arriving: Count) -> Option<Count> {
        known.0.checked_add(arriving.0).map(Count)
    }

    fn made_group(&self, jumps: usize) -> Result<()> {
        self.0.advance(jumps as u64)
    }
}

/// Calls `visit` for 0 jumps, and for each number up to `most_jumps` that some game reaches. `widest` is a guess at
/// the most folded positions in one layer.
pub fn depths(
    board: &Board,
    origin: Position,
    most_jumps: usize,
    widest: usize,
    context: &Context,
    visit: &mut dyn FnMut(Depth) -> Result<()>,
) -> Result<()> {
    let stepper = Stepper::new(board, &board.symmetries().fixing(origin), widest);
    let tally = |positions: &[Position], ways: &[Count]| {
        Ok([
            stepper.unfolded_len(positions).into(),
            (positions.len() as u64).into(),
            Count::sum(ways.iter().copied())?,
        ])
    };
    let mut visit_layer = |jumps: usize, groups: Vec<[Count; 3]>| {
        if groups.is_empty() {
            return Ok(());
        }
        let sum = |figure: usize| Count::sum(groups.iter().map(|group| group[figure]));
        let pegs = origin.peg_count() - jumps;
        visit(Depth { jumps, pegs, positions: sum(0)?, folded_positions: sum(1)?, sequences: sum(2)? })
    };
    let mut frontier = stepper.start(origin, Count::ONE, context)?;
    for jumps in 0..most_jumps.max(1) {
        if jumps > 0 {
            frontier = stepper.step(&frontier, &AddWays(context))?;
        }
        visit_layer(
            jumps,
            parallel::try_map(frontier.groups_mut(), |(positions, ways)| tally(positions, ways))?,
        )?;
        if frontier.is_empty() {
            return Ok(());
        }
    }
    // The last layer is usually the largest by far, and is never stored.
    if most_jumps > 0 {
        visit_layer(most_jumps, stepper.map_children(&frontier, &AddWays(context), tally)?)?;
    }
    Ok(())
}
