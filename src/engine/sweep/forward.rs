//! The forward pass: from an origin down, it counts the ways to each position and the chance of reaching it.

use std::marker::PhantomData;

use super::index::{Direction, Entry, Index, JumpCounter, Links, Packing};
use super::kernel::{Counts, Narrow, Pull, Value, Wide, Width};
use super::store::{ChunkMarks, Flags, Kernel, Marks, Store};
use super::survival::{Split, losing_by_each_jump};
use super::{Carrying, Shape};
use crate::board::Position;
use crate::count::Count;
use crate::engine::common::costs::{FORWARD_NANOS, NARROW_FORWARD_NANOS};
use crate::engine::common::figures::{Ending, LayerTally, Survey, careful_sum};
use crate::error::{Error, Result};

/// The optional work of a forward pass. The reachable and the final positions are always counted.
pub struct Descent<'m, 'a> {
    /// The winnable entries, if they are known. The pass then counts the winnable positions, and survival if
    /// `has_survival`.
    pub winnable: Option<&'m Marks<'a>>,
    pub has_survival: bool,
    /// If given, the pass marks the entries that it reaches here.
    pub reached: Option<&'m mut Marks<'a>>,
}

impl<'a> Descent<'_, 'a> {
    /// Each of the shape's symmetries must map the origin to itself.
    pub fn run(
        mut self,
        store: &mut Store<'a>,
        shape: &Shape,
        index: &Index,
        carrying: Carrying,
    ) -> Result<Survey> {
        let tables = &(Links::new(index, Direction::Forward, Packing::Runs), JumpCounter::new(index));
        if carrying == Carrying::Together {
            return self.pass::<Narrow, 1, 1>(store, shape, index, tables);
        }
        let mut survey = self.pass::<u64, 1, 0>(store, shape, index, tables)?;
        self.reached = None;
        let chances = self.pass::<Narrow, 0, 1>(store, shape, index, tables)?;
        // A position is reached exactly if its chance is not zero, so both passes list the same endings.
        for (tally, with_chances) in survey.layers.iter_mut().zip(chances.layers) {
            (tally.winnable_chance, tally.losing_chance) =
                (with_chances.winnable_chance, with_chances.losing_chance);
            tally
                .endings
                .iter_mut()
                .zip(&with_chances.endings)
                .for_each(|(ending, it)| ending.chance = it.chance);
            store.context.budget.give_back(size_of_val(&*with_chances.endings) as u64);
        }
        Ok(survey)
    }

    /// One pass. `N` is 1 if the cells hold a count, and `C` is 1 if they hold a chance; otherwise they are 0.
    fn pass<W: Width, const N: usize, const C: usize>(
        &mut self,
        store: &mut Store<'a>,
        shape: &Shape,
        index: &Index,
        (links, jump_counter): &(Links, JumpCounter),
    ) -> Result<Survey> {
        let (board, target, top) = (shape.board, shape.origin.target, shape.origin.position.peg_count());
        let entries =
            [Some(shape.origin.position), target.stop()].map(|position| index.entry(board, position?));
        let survival_marks = self.winnable.filter(|_| self.has_survival && C > 0);
        let (mut survey, mut above, mut is_wide) =
            (Survey::new(shape.origin.position), Split::default(), false);
        store.begin::<Counts<W, N, C>>(index, (1..=top).rev())?;
        for pegs in (1..=top).rev() {
            let [origin, stop] = entries.map(|entry| entry.filter(|entry| entry.pegs == pegs));
            let layer = Layer {
                jump_counter,
                origin,
                stop,
                winnable: self.winnable.map(|marks| marks.layer(pegs)),
                has_survival: survival_marks.is_some(),
                marks_reached: self.reached.is_some(),
            };
            let chunks = if const { N > 0 } && is_wide {
                store.advance(index, links, pegs, &Forward::<Wide, N, C>(layer, PhantomData))?
            } else {
                store.advance(index, links, pegs, &Forward::<W, N, C>(layer, PhantomData))?
            };
            let greatest = chunks.iter().map(|found| found.greatest).max().unwrap_or(0);
            let split = self.absorb(chunks, &mut survey.layers[pegs], pegs, store)?;

            // A jump into this layer can lose only if the layer has at least the target's pegs, and is not won as a
            // whole.
            let may_lose = pegs < top && pegs >= target.most_pegs() && !target.is_met_by_all(pegs);
            if let Some(marks) = survival_marks.filter(|_| may_lose) {
                survey.layers[pegs].losing_chance = match split
                    .losing(above, survey.layers[pegs + 1].chance())
                {
                    Some(chance) => chance,
                    None if is_wide => losing_by_each_jump::<Wide, N, C>(board, index, store, marks, pegs)?,
                    None => losing_by_each_jump::<W, N, C>(board, index, store, marks, pegs)?,
                };
            }
            above = split;
            is_wide = is_wide || N > 0 && store.widen_if_needed::<W, N, C>(index, pegs, greatest)?;
        }
        Ok(survey)
    }

    fn absorb(
        &mut self,
        chunks: Vec<Found>,
        layer: &mut LayerTally,
        pegs: usize,
        store: &Store<'a>,
    ) -> Result<Split> {
        let sum = |part: fn(Split) -> f64| careful_sum(chunks.iter().map(|found| part(found.split)));
        let split = Split { winnable: sum(|it| it.winnable), lost: sum(|it| it.lost) };
        layer.winnable_chance = split.winnable;
        layer.endings.reserve_exact(chunks.iter().map(|found| found.tally.endings.len()).sum());
        let mut marks = Vec::new();
        for Found { mut tally, sequences, reached, overflow, .. } in chunks {
            overflow.map_or(Ok(()), Err)?;
            tally.sequences = sequences.exact()?;
            layer.absorb(tally, &store.context.budget)?;
            marks.push(reached);
        }
        if let Some(reached) = &mut self.reached {
            reached.set_layer(pegs, marks, store.context)?;
        }
        Ok(split)
    }
}

/// What the kernel needs to know about the layer being summed.
struct Layer<'a> {
    jump_counter: &'a JumpCounter,
    origin: Option<Entry>,
    /// The target position, if it is in this layer. It ends the game even if a jump is legal.
    stop: Option<Entry>,
    winnable: Option<&'a [ChunkMarks]>,
    has_survival: bool,
    marks_reached: bool,
}

/// The forward kernel. A cell holds the ways to a position, and the chance of reaching it divided by its legal
/// jumps.
struct Forward<'a, W, const N: usize, const C: usize>(Layer<'a>, PhantomData<W>);

#[derive(Default)]
struct Found {
    tally: LayerTally,
    sequences: Wide,
    split: Split,
    reached: ChunkMarks,
    /// The greatest [`Width::magnitude`] of a count, which tells when to widen the counts.
    greatest: u64,
    overflow: Option<Error>,
}

impl<W: Width, const N: usize, const C: usize> Kernel for Forward<'_, W, N, C> {
    type Value = Counts<W, N, C>;
    type Found = Found;
    const NANOS: u64 = if N == C { FORWARD_NANOS } else { NARROW_FORWARD_NANOS };

    #[inline(always)]
    fn chunk(&self, pull: Pull<Self::Value>) -> Found {
        let Layer { jump_counter, origin, stop, winnable, has_survival, marks_reached } = self.0;
        let (index, bucket, lows, all_rows) = (pull.index, pull.bucket, pull.lows(), pull.rows());
        let rows =
            origin.map_or(all_rows.clone(), |it| all_rows.start.max(it.row)..all_rows.end.min(it.row + 1));
        let winnable = winnable.map(|chunks| &chunks[pull.chunk]);
        let (mut jumps, mut flags) = (vec![0; lows.len()], Flags::new(lows.len()));
        let mut found = Found::default();
        pull.run(
            rows,
            origin.is_some(),
            Value::add,
            #[inline(always)]
            |row, sums, cells| {
                if let Some(origin) = origin {
                    sums[origin.place] = Counts { counts: [W::ONE; N], chances: [1.0; C] };
                }
                let mut greatest = 0;
                for (sum, flag) in sums.iter().zip(flags.each()) {
                    let magnitude = sum.count().map_or(sum.chance().to_bits(), W::magnitude);
                    greatest = greatest.max(magnitude);
                    *flag = u8::from(magnitude != 0);
                }
                if greatest == 0 {
                    return false;
                }
                let (high, stop) = (index.highs[row], stop.filter(|stop| stop.row == row));
                let may_end = jump_counter.may_end(high) || stop.is_some();
                if C > 0 || may_end {
                    jump_counter.count(high, bucket, &mut jumps);
                }
                for ((cell, sum), &jumps) in cells.iter_mut().zip(&*sums).zip(&jumps) {
                    let each_jump = sum.chance() / f64::from(jumps.max(1) as i32);
                    *cell = Counts { counts: sum.counts, chances: [each_jump; C] };
                }
                if let Some(stop) = stop {
                    (cells[stop.place], jumps[stop.place]) = (bytemuck::Zeroable::zeroed(), 0);
                }
                if may_end {
                    for place in
                        (0..lows.len()).filter(|&place| jumps[place] == 0 && flags.each()[place] != 0)
                    {
                        found.note_ending(index.positions(row, lows[place]), sums[place]);
                    }
                }
                let images = index.images[row];
                let sequences = W::total(sums.iter().map(|sum| sum.count().unwrap_or(W::ZERO)));
                found.sequences = found.sequences.saturating_add(sequences.saturating_mul(images.into()));
                let (positions, folded_positions) = flags.positions(index, row, lows);
                found.tally.positions += positions;
                found.tally.folded_positions += folded_positions;
                found.greatest = found.greatest.max(greatest);
                if marks_reached {
                    found.reached.set_row(&all_rows, row, &flags);
                }
                if let Some(winnable) = winnable {
                    flags.keep(winnable.row(row));
                    let (positions, folded_positions) = flags.positions(index, row, lows);
                    found.tally.winnable_positions += positions;
                    found.tally.folded_winnable_positions += folded_positions;
                }
                if C > 0 && has_survival {
                    found.split.add_row(sums, flags.each(), images);
                }
                true
            },
        );
        found
    }
}

impl Found {
    fn note_ending<W: Width, const N: usize, const C: usize>(
        &mut self,
        positions: impl Iterator<Item = Position>,
        sum: Counts<W, N, C>,
    ) {
        match sum.count().map_or(Ok(Count::ZERO), W::exact) {
            Ok(games) => self.tally.endings.extend(positions.map(|position| Ending {
                position,
                games,
                chance: sum.chance(),
            })),
            Err(overflow) => self.overflow = Some(overflow),
        }
    }
}
