//! A survey by frontiers. It goes down from the origin, counting the ways to each position, and then back up from
//! the wins, finding the winnable positions. Only the two newest frontiers hold counts. The older ones keep just
//! their positions, at 8 bytes each, for the way back up.

use crate::board::{Board, Position, Symmetries};
use crate::count::Count;
use crate::engine::common::figures::{Ending, LayerTally, Survey, Wanted, careful_sum};
use crate::engine::common::frontier::{Carrier, Frontier, Stepper};
use crate::engine::common::origin::Origin;
use crate::engine::common::probe;
use crate::engine::common::winnable::{WinnableLayers, counts_moves};
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

/// The probe for the widest frontier stops at this size, since a larger one would hardly change the key holes.
const WIDEST_GUESS: f64 = 1e8;

/// The sequences of jumps that reach a position's orbit, and the chance that random play does.
#[derive(Clone, Copy, Default)]
struct Inflow {
    games: Count,
    chance: f64,
}

struct AddInflow<'a>(&'a Context<'a>);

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
        self.0.advance(jumps as u64)
    }
}

struct Surveyor<'a> {
    board: &'a Board,
    origin: Origin,
    symmetries: Symmetries,
}

pub fn survey(board: &Board, origin: Origin, wanted: Wanted, context: &Context) -> Result<Survey> {
    let keeps_layers = counts_moves(board, origin, wanted);
    let (mut survey, winnable) = down_and_up(board, origin, wanted, keeps_layers, context)?;
    if keeps_layers {
        winnable.count_moves(&mut survey, wanted, context)?;
    }
    Ok(survey)
}

pub fn winnable_layers<'a>(
    board: &'a Board,
    origin: Origin,
    context: &'a Context<'a>,
) -> Result<WinnableLayers<'a>> {
    Ok(down_and_up(board, origin, Wanted { winnable: true, ..Wanted::default() }, true, context)?.1)
}

fn down_and_up<'a>(
    board: &'a Board,
    origin: Origin,
    wanted: Wanted,
    keeps_layers: bool,
    context: &'a Context<'a>,
) -> Result<(Survey, WinnableLayers<'a>)> {
    let surveyor = Surveyor { board, origin, symmetries: origin.symmetries(board) };
    let widest =
        probe::least_positions(board, origin.position, WIDEST_GUESS) as usize / surveyor.symmetries.len();
    let stepper = Stepper::new(board, &surveyor.symmetries, widest);
    let (mut survey, stop) = (Survey::new(origin.position), origin.target.stop());

    let mut reached = Vec::new();
    let mut frontier = stepper.start(origin.position, Inflow { games: Count::ONE, chance: 1.0 }, context)?;
    for (pegs, tally) in survey.layers.iter_mut().enumerate().skip(1).rev() {
        let parts = parallel::try_map(frontier.groups_mut(), |(positions, inflow)| {
            context.check_cancelled().and_then(|()| surveyor.tally(positions, inflow))
        })?;
        parts.into_iter().try_for_each(|part| tally.absorb(part, &context.budget))?;
        if stop.is_some_and(|stop| stop.peg_count() == pegs) {
            frontier = frontier.filter_map(|position, inflow| (Some(position) != stop).then_some(inflow))?;
        }
        let children = stepper.step(&frontier, &AddInflow(context))?;
        let parents = std::mem::replace(&mut frontier, children);
        if wanted.winnable {
            let kept = if wanted.survival { parents.len() } else { 0 };
            let held = context.hold((kept * size_of::<f64>()) as u64)?;
            let mut chances = Vec::with_capacity(kept);
            chances.extend(parents.iter().take(kept).map(|(_, inflow)| inflow.chance));
            reached.push((parents.filter_map(|_, _| Some(()))?, chances, held));
        }
    }

    let mut layers = Vec::new();
    let mut below = frontier.filter_map(|_, _| Some(()))?;
    for (pegs, (layer, chances, _held)) in (1..).zip(reached.into_iter().rev()) {
        let mut layer = layer.filter_map(|_, ()| Some(0_u16))?;
        stepper.pull(&mut layer, &below, |winning_jumps, _, ()| {
            *winning_jumps += 1;
            Ok(())
        })?;
        let (winnable_chance, losing_chance) = surveyor.survival(&layer, &chances);
        survey.layers[pegs - 1].losing_chance = losing_chance;
        let tally = &mut survey.layers[pegs];
        let mut winnable;
        (winnable, tally.winnable_chance) = match tally.endings.iter().find(|it| Some(it.position) == stop) {
            Some(end) => {
                (stepper.start(end.position, (), context)?, if wanted.survival { end.chance } else { 0.0 })
            }
            None => (
                layer.filter_map(|at, jumps| surveyor.is_winnable(at, jumps).then_some(()))?,
                winnable_chance,
            ),
        };
        let images =
            |(positions, _): (&[Position], _)| positions.iter().map(|&it| surveyor.images(it)).sum::<u64>();
        tally.winnable_positions = parallel::map(winnable.groups_mut(), images).iter().sum();
        tally.folded_winnable_positions = winnable.len() as u64;
        layers.extend(Some(std::mem::replace(&mut below, winnable)).filter(|_| keeps_layers && pegs > 1));
    }
    layers.push(below);
    layers.reverse();
    Ok((survey, WinnableLayers { stepper, layers }))
}

impl Surveyor<'_> {
    fn images(&self, position: Position) -> u64 {
        self.symmetries.orbit_size(position) as u64
    }

    /// Tallies one group of a layer. It also divides each position's chance by its number of legal jumps, ready for
    /// the next step.
    fn tally(&self, positions: &[Position], inflow: &mut [Inflow]) -> Result<LayerTally> {
        let mut tally = LayerTally { folded_positions: positions.len() as u64, ..LayerTally::default() };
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

    fn is_winnable(&self, position: Position, winning_jumps: u16) -> bool {
        winning_jumps > 0 || self.origin.target.is_met(position)
    }

    /// Returns the chance of reaching a winnable position in `layer`, and the chance of then losing by the next
    /// jump. The payloads are each position's number of winning jumps. `chances` has, for each position, the chance
    /// of reaching it divided by its number of legal jumps.
    fn survival(&self, layer: &Frontier<u16>, chances: &[f64]) -> (f64, f64) {
        let sum = |counted: &dyn Fn(usize, usize) -> usize| {
            let winnable =
                layer.iter().zip(chances).filter(|&((at, winning), _)| self.is_winnable(at, winning));
            careful_sum(winnable.map(|((position, winning), chance)| {
                chance * counted(self.board.legality().count(position.0), winning.into()) as f64
            }))
        };
        (sum(&|legal, _| legal.max(1)), sum(&|legal, winning| legal - winning))
    }
}
