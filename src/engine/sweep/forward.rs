//! The pass from an origin down: the games and the chance that reach each position.

use std::marker::PhantomData;

use super::Plan;
use super::index::{Choices, Direction, Entry, Index, Links, Packing};
use super::kernel::{Narrow, Pull, Value, Ways, Wide, Width};
use super::store::{Flags, Kernel, Reached, Store};
use crate::board::Position;
use crate::engine::figures::{Ending, Survey, Tally};
use crate::error::{Error, Result};
use crate::resources::memory::Held;

pub const EFFORT: u64 = 3;

/// A survey with no winnable positions yet, and what the pass that counts those needs.
pub struct Descent<'a> {
    pub survey: Survey,
    /// By pegs, then by chunk.
    pub reached: Vec<Vec<Reached>>,
    held: Vec<Held<'a>>,
}

impl Descent<'_> {
    /// Whether the origin reaches a position. The descent must have kept its reached entries.
    pub fn has_reached(&self, plan: &Plan, index: &Index, position: Position) -> bool {
        let is_set = |Entry { pegs, row, place }: Entry| {
            let chunk = index.chunks.partition_point(|chunk| chunk.rows.end <= row);
            Some(self.reached.get(pegs)?[chunk].has(row, place))
        };
        index.entry(plan.board, position).and_then(is_set) == Some(true)
    }

    pub fn into_survey(self) -> Survey {
        self.survey
    }
}

/// The plan's symmetries must keep the origin. The reached entries are kept only if the survey `goes_back` up.
pub fn descend<'a>(
    store: &mut Store<'a>,
    plan: &Plan,
    index: &Index,
    goes_back: bool,
) -> Result<Descent<'a>> {
    let (links, choices) = (Links::new(index, Direction::Forward, Packing::Runs), &Choices::new(index));
    let top = plan.origin.position.peg_count();
    let origin = index.entry(plan.board, plan.origin.position);
    let stop = plan.origin.target.stop().and_then(|position| index.entry(plan.board, position));
    let mut descent = Descent {
        survey: vec![Tally::default(); top + 1],
        reached: (0..=top).map(|_| Vec::new()).collect(),
        held: Vec::new(),
    };
    store.begin::<Ways<Narrow>>(index, (1..=top).rev())?;
    let mut is_narrow = true;
    for pegs in (1..=top).rev() {
        let [origin, stop] = [origin, stop].map(|entry| entry.filter(|entry| entry.pegs == pegs));
        let layer = Layer { choices, origin, stop, goes_back };
        let chunks = if is_narrow {
            store.advance(index, &links, pegs, &Forward::<Narrow>(layer, PhantomData))?
        } else {
            store.advance(index, &links, pegs, &Forward::<Wide>(layer, PhantomData))?
        };
        let greatest = chunks.iter().map(|found| found.greatest).max().unwrap_or(0);
        descent.held.push(store.budget.hold(chunks.iter().map(|found| found.reached.bytes()).sum())?);
        for Found { mut tally, sequences, reached, overflow, .. } in chunks {
            overflow.map_or(Ok(()), Err)?;
            tally.sequences = sequences.exact()?;
            descent.survey[pegs].absorb(tally, store.budget)?;
            descent.reached[pegs].push(reached);
        }
        if is_narrow && !store.stays_narrow(index, greatest) {
            store.widen::<1, 1>(index, pegs)?;
            is_narrow = false;
        }
    }
    Ok(descent)
}

/// What the rows of one layer need to know.
struct Layer<'a> {
    choices: &'a Choices,
    origin: Option<Entry>,
    /// A position that ends the game, even if a jump is legal.
    stop: Option<Entry>,
    goes_back: bool,
}

struct Forward<'a, W>(Layer<'a>, PhantomData<W>);

#[derive(Default)]
struct Found {
    tally: Tally,
    sequences: Wide,
    reached: Reached,
    /// The greatest magnitude of a count.
    greatest: u64,
    overflow: Option<Error>,
}

impl<W: Width> Kernel for Forward<'_, W> {
    type Value = Ways<W>;
    type Found = Found;
    const EFFORT: u64 = EFFORT;

    #[inline(always)]
    fn chunk(&self, pull: Pull<Ways<W>>) -> Found {
        let Layer { choices, origin, stop, goes_back } = self.0;
        let (index, bucket, lows, rows) = (pull.index, pull.bucket, pull.lows(), pull.rows());
        let rows =
            origin.map_or(rows.clone(), |origin| rows.start.max(origin.row)..rows.end.min(origin.row + 1));
        let (mut jumps, mut flags) = (vec![0; lows.len()], Flags::new(lows.len()));
        let mut found = Found::default();
        pull.run(
            rows,
            origin.is_some(),
            Value::add,
            #[inline(always)]
            |row, sums, cells| {
                if let Some(origin) = origin {
                    sums[origin.place] = Ways { counts: [W::ONE], chances: [1.0] };
                }
                let mut greatest = 0;
                for (sum, flag) in sums.iter().zip(flags.each()) {
                    let magnitude = { sum.counts }[0].magnitude();
                    greatest = greatest.max(magnitude);
                    *flag = u8::from(magnitude != 0);
                }
                if greatest == 0 {
                    return false;
                }
                let high = index.highs[row];
                choices.count(high, bucket, &mut jumps);
                for ((cell, sum), &jumps) in cells.iter_mut().zip(&*sums).zip(&jumps) {
                    *cell = Ways {
                        counts: sum.counts,
                        chances: [sum.chances[0] / f64::from(jumps.max(1) as i32)],
                    };
                }
                let stop = stop.filter(|stop| stop.row == row);
                if let Some(stop) = stop {
                    (cells[stop.place], jumps[stop.place]) = (bytemuck::Zeroable::zeroed(), 0);
                }
                if choices.may_end(high) || stop.is_some() {
                    for place in
                        (0..lows.len()).filter(|&place| jumps[place] == 0 && flags.each()[place] != 0)
                    {
                        found.note_ending(index.positions(row, lows[place]), sums[place]);
                    }
                }
                let images = index.images[row];
                let sequences = W::total(sums.iter().map(|sum| { sum.counts }[0]));
                found.sequences = found.sequences.saturating_add(sequences.saturating_mul(images.into()));
                let (positions, folded_positions) = flags.positions(index, row, lows);
                found.tally.positions += positions;
                found.tally.folded_positions += folded_positions;
                found.greatest = found.greatest.max(greatest);
                if goes_back {
                    found.reached.rows.push(row as u32);
                    found.reached.bits.extend(flags.packed());
                }
                true
            },
        );
        found.reached.bits.shrink_to_fit();
        found
    }
}

impl Found {
    fn note_ending<W: Width>(&mut self, positions: impl Iterator<Item = Position>, ways: Ways<W>) {
        let (games, chance) = ({ ways.counts }[0], ways.chances[0]);
        match games.exact() {
            Ok(games) => {
                self.tally.endings.extend(positions.map(|position| Ending { position, games, chance }))
            }
            Err(overflow) => self.overflow = Some(overflow),
        }
    }
}
