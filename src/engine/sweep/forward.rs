//! The pass from an origin down: the games and the chance that reach each position.

use std::marker::PhantomData;

use super::choices::Choices;
use super::layers::{Kernel, Layers};
use super::layout::Layout;
use super::pull::Pull;
use super::reached::{Flags, Reached};
use super::steps::{Direction, Steps};
use super::value::{Counts, Narrow, Wide, Width};
use crate::board::Position;
use crate::engine::figures::{Ending, Layer, Survey};
use crate::error::{Error, Result};
use crate::resources::memory::Held;

pub const EFFORT: u64 = 3;

/// The games that reach a position, and the chance of each jump from it.
pub type Flow<W> = Counts<W, 1, 1>;

/// A survey with no winnable positions yet, and what the pass that counts those needs.
pub struct Descent<'a> {
    pub survey: Survey,
    /// By pegs, then by chunk.
    pub reached: Vec<Vec<Reached>>,
    held: Vec<Held<'a>>,
}

/// The layout's symmetries must keep the origin.
pub fn descend<'a>(layers: &mut Layers<'a>, layout: &Layout, origin: Position) -> Result<Descent<'a>> {
    let (steps, choices) = (Steps::new(layout, Direction::Forward), &Choices::new(layout));
    let top = origin.peg_count();
    let mut descent = Descent {
        survey: vec![Layer::default(); top + 1],
        reached: (0..=top).map(|_| Vec::new()).collect(),
        held: Vec::new(),
    };
    layers.begin::<Flow<Narrow>>(layout, (1..=top).rev())?;
    let mut is_narrow = true;
    for pegs in (1..=top).rev() {
        let origin = (pegs == top).then(|| layout.find(origin));
        let chunks = if is_narrow {
            layers.advance(
                layout,
                &steps,
                pegs,
                &Forward::<Narrow> { choices, origin, width: PhantomData },
            )?
        } else {
            layers.advance(layout, &steps, pegs, &Forward::<Wide> { choices, origin, width: PhantomData })?
        };
        let greatest = chunks.iter().map(|found| found.greatest).max().unwrap_or(0);
        descent.held.push(layers.budget.hold(chunks.iter().map(|found| found.reached.bytes()).sum())?);
        for Found { layer, reached, overflow, .. } in chunks {
            overflow.map_or(Ok(()), Err)?;
            descent.survey[pegs].absorb(layer, layers.budget)?;
            descent.reached[pegs].push(reached);
        }
        if is_narrow && !layers.stays_narrow(layout, greatest) {
            layers.widen::<1, 1>(layout, pegs)?;
            is_narrow = false;
        }
    }
    Ok(descent)
}

struct Forward<'a, W> {
    choices: &'a Choices,
    /// Its row and place, in its own layer.
    origin: Option<(usize, usize)>,
    width: PhantomData<W>,
}

#[derive(Default)]
struct Found {
    layer: Layer,
    reached: Reached,
    /// The greatest magnitude of a count.
    greatest: u64,
    overflow: Option<Error>,
}

impl<W: Width> Kernel for Forward<'_, W> {
    type Value = Flow<W>;
    type Found = Found;
    const EFFORT: u64 = EFFORT;

    #[inline(always)]
    fn chunk(&self, pull: Pull<Flow<W>>) -> Found {
        let (layout, bucket, lows, rows) = (pull.layout, pull.bucket, pull.lows(), pull.rows());
        let rows = self.origin.map_or(rows.clone(), |(row, _)| rows.start.max(row)..rows.end.min(row + 1));
        let (mut jumps, mut flags) = (vec![0; lows.len()], Flags::new(lows.len()));
        let mut found = Found::default();
        pull.run(
            rows,
            self.origin.is_some(),
            #[inline(always)]
            |row, sums, cells| {
                if let Some((_, place)) = self.origin {
                    sums[place] = Flow { counts: [W::ONE], chances: [1.0] };
                }
                let (mut reached, mut greatest) = (0, 0);
                for (sum, flag) in sums.iter().zip(flags.each()) {
                    let magnitude = { sum.counts }[0].magnitude();
                    greatest = greatest.max(magnitude);
                    *flag = u8::from(magnitude != 0);
                    reached += u64::from(magnitude != 0);
                }
                if reached == 0 {
                    return false;
                }
                let high = layout.highs[row];
                self.choices.count(high, bucket, &mut jumps);
                for ((cell, sum), &jumps) in cells.iter_mut().zip(&*sums).zip(&jumps) {
                    *cell = Flow {
                        counts: sum.counts,
                        chances: [sum.chances[0] / f64::from(jumps.max(1) as i32)],
                    };
                }
                if self.choices.may_end(high) {
                    for place in
                        (0..lows.len()).filter(|&place| jumps[place] == 0 && flags.each()[place] != 0)
                    {
                        found.note_ending(layout.positions(row, lows[place]), sums[place]);
                    }
                }
                let images = usize::from(layout.images[row]);
                let is_symmetric = images < layout.symmetries.len();
                found.layer.positions += reached * images as u64;
                found.layer.folded_positions +=
                    if is_symmetric { orbits(layout, high, lows, flags.each()) } else { reached };
                found.greatest = found.greatest.max(greatest);
                found.reached.rows.push(row as u32);
                found.reached.bits.extend(flags.packed());
                true
            },
        );
        found.reached.bits.shrink_to_fit();
        found
    }
}

impl Found {
    fn note_ending<W: Width>(&mut self, positions: impl Iterator<Item = Position>, flow: Flow<W>) {
        let (games, chance) = ({ flow.counts }[0], flow.chances[0]);
        match games.exact() {
            Ok(games) => {
                self.layer.endings.extend(positions.map(|position| Ending { position, games, chance }))
            }
            Err(overflow) => self.overflow = Some(overflow),
        }
    }
}

/// The orbits among the flagged entries of a row that some symmetry maps onto itself.
fn orbits(layout: &Layout, high: u32, lows: &[u16], flags: &[u8]) -> u64 {
    let keeping = layout.symmetries.fixing(layout.inner(high, 0));
    let is_least = |low: u16| keeping.fold(layout.inner(0, low)) == layout.inner(0, low);
    lows.iter().zip(flags).filter(|&(&low, &flag)| flag != 0 && is_least(low)).count() as u64
}
