//! A survey on frontiers: down from the origin with the games that reach each position, then back up from the
//! wins. Only the two newest frontiers have counts. The others keep 8 bytes a position, for the way back.

use rayon::prelude::*;

use crate::board::{Board, Position, Symmetries};
use crate::count::Count;
use crate::engine::figures::{Depth, Ending, Survey, Tally};
use crate::engine::frontier::{Carrier, Frontier, Stepper};
use crate::engine::probe;
use crate::engine::problem::{Origin, Problem};
use crate::engine::winning::Winnable;
use crate::error::Result;
use crate::resources::Progress;

/// A larger guess at the widest frontier would not change how it is grouped by much.
const WIDEST_GUESS: f64 = 1e8;

/// The games that reach any image of a position, and their chance.
#[derive(Clone, Copy, Default)]
struct Inflow {
    games: Count,
    chance: f64,
}

struct AddInflow<'a>(&'a dyn Progress);

impl Carrier for AddInflow<'_> {
    type Payload = Inflow;

    #[inline]
    fn merge(&self, known: Inflow, arriving: Inflow) -> Option<Inflow> {
        Some(Inflow {
            games: Count(known.games.0.checked_add(arriving.games.0)?),
            chance: known.chance + arriving.chance,
        })
    }

    fn made_group(&self, jumps: usize) -> Result<()> {
        self.0.advance(jumps as u64);
        Ok(())
    }
}

struct Surveyor<'a> {
    board: &'a Board,
    origin: Origin,
    symmetries: Symmetries,
}

pub(super) fn survey<'a>(
    problem: &'a Problem,
    origin: Origin,
    depth: Depth,
) -> Result<(Survey, Winnable<'a>)> {
    let Problem { board, budget, progress, .. } = problem;
    let context = &crate::resources::Context::of(budget);
    let surveyor = Surveyor { board, origin, symmetries: origin.symmetries(board) };
    let widest =
        probe::least_positions(board, origin.position, WIDEST_GUESS) as usize / surveyor.symmetries.len();
    let stepper = Stepper::new(board, &surveyor.symmetries, widest);
    let (top, stop) = (origin.position.peg_count(), origin.target.stop());

    let mut survey = vec![Tally::default(); top + 1];
    let mut reached = Vec::new();
    let mut frontier = stepper.start(origin.position, Inflow { games: Count::ONE, chance: 1.0 }, context)?;
    for pegs in (1..=top).rev() {
        let parts: Vec<Tally> = frontier
            .par_groups_mut()
            .map(|(positions, inflow)| surveyor.tally(positions, inflow))
            .collect::<Result<_>>()?;
        parts.into_iter().try_for_each(|part| survey[pegs].absorb(part, budget))?;
        if stop.is_some_and(|stop| stop.peg_count() == pegs) {
            frontier = frontier.filter_map(|position, inflow| (Some(position) != stop).then_some(inflow))?;
        }
        let children = stepper.step(&frontier, &AddInflow(*progress))?;
        let parents = std::mem::replace(&mut frontier, children);
        if depth > Depth::Endings {
            reached.push(parents.filter_map(|_, _| Some(()))?);
        }
    }

    let mut winnable = Winnable::new(board, origin, budget);
    let mut below = frontier.filter_map(|_, _| Some(()))?;
    for (pegs, layer) in (1..).zip(reached.into_iter().rev()) {
        let tally = &mut survey[pegs];
        below = match stop.filter(|&stop| tally.endings.iter().any(|ending| ending.position == stop)) {
            Some(stop) => stepper.start(stop, (), context)?,
            None => surveyor.winnable(&stepper, layer, &below)?,
        };
        let images =
            |(positions, _): (&[Position], _)| positions.iter().map(|&it| surveyor.images(it)).sum::<u64>();
        tally.winnable_positions = below.par_groups().map(images).sum();
        tally.folded_winnable_positions = below.len() as u64;
        if depth == Depth::WinnablePositions {
            winnable.set_layer(pegs, below.len() as u64, below.iter().map(|(position, ())| position))?;
        }
    }
    Ok((survey, winnable))
}

impl Surveyor<'_> {
    fn images(&self, position: Position) -> u64 {
        self.symmetries.orbit_size(position) as u64
    }

    /// Counts a part of a layer, and turns each position's chance into that of each jump from it.
    fn tally(&self, positions: &[Position], inflow: &mut [Inflow]) -> Result<Tally> {
        let mut tally = Tally { folded_positions: positions.len() as u64, ..Tally::default() };
        for (&position, inflow) in positions.iter().zip(inflow) {
            let (images, jumps) = (self.images(position), self.board.legality().count(position.0));
            tally.positions += images;
            tally.sequences = tally.sequences.plus(inflow.games)?;
            if jumps == 0 || self.origin.target.stop() == Some(position) {
                let (games, chance) =
                    (Count(inflow.games.0 / u128::from(images)), inflow.chance / images as f64);
                let ending = |position| Ending { position, games, chance };
                tally.endings.extend(self.symmetries.orbit(position).into_iter().map(ending));
            } else {
                inflow.chance /= jumps as f64;
            }
        }
        Ok(tally)
    }

    /// The positions of a layer that meet the target, or have a jump to a winnable position `below`.
    fn winnable<'b>(
        &self,
        stepper: &Stepper,
        layer: Frontier<'b, ()>,
        below: &Frontier<()>,
    ) -> Result<Frontier<'b, ()>> {
        let mut layer = layer.filter_map(|position, ()| Some(self.origin.target.is_met(position)))?;
        stepper.pull(&mut layer, below, |is_winnable, _, ()| {
            *is_winnable = true;
            Ok(())
        })?;
        layer.filter_map(|_, is_winnable| is_winnable.then_some(()))
    }
}
