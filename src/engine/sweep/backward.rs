//! Backward passes: from one peg up, each position sums its children. One pass serves every start of a position
//! class.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::Shape;
use super::index::{Direction, Entry, Index, JumpCounter, Links, Packing};
use super::kernel::{Counts, Narrow, Pull, Value, Wide, Width};
use super::rules::{CHANCE_SCALE, Chance, Float, Full, Residue, Rough, Rule, Summand};
use super::store::{Kernel, Store};
use crate::board::{Position, Target};
use crate::engine::common::costs::{FULL_BACKWARD_NANOS, NARROW_BACKWARD_NANOS};
use crate::engine::common::figures::Score;
use crate::error::Result;
use crate::resources::Context;
use crate::resources::memory::Held;

/// The index and other tables that all backward passes to some origins in one position class share.
pub struct BackwardSweep<'a> {
    index: Index,
    /// The links of the last pass. The next pass reuses them if its cells have the same packing.
    links: RefCell<Option<(Packing, Links)>>,
    jump_counter: JumpCounter,
    origins: Vec<Position>,
    target: Target,
    /// The target's entry, if the target is one exact position.
    stop: Option<Entry>,
    may_be_won: bool,
    _tables: Held<'a>,
}

impl<'a> BackwardSweep<'a> {
    /// The origins must be in the shape's class, with the same number of pegs.
    pub fn new(shape: &Shape, origins: Vec<Position>, context: &'a Context) -> Result<Self> {
        let (index, tables) = shape.index(context)?;
        let (links, jump_counter) = (RefCell::new(None), JumpCounter::new(&index));
        let target = shape.origin.target;
        let stop = target.stop().and_then(|position| index.entry(shape.board, position));
        Ok(Self {
            index,
            links,
            jump_counter,
            origins,
            target,
            stop,
            may_be_won: shape.may_be_won(),
            _tables: tables,
        })
    }

    /// The numbers of pegs that a pass goes through.
    fn layers(&self) -> RangeInclusive<usize> {
        1..=self.origins.first().map_or(0, |origin| origin.peg_count())
    }

    /// Games, wins and chances in one pass.
    pub fn scores(&self, store: &mut Store) -> Result<Vec<Score>> {
        if self.may_be_won { self.full_pass::<2, 1>(store) } else { self.full_pass::<1, 0>(store) }
    }

    fn full_pass<const N: usize, const C: usize>(&self, store: &mut Store) -> Result<Vec<Score>> {
        let index = &self.index;
        store.begin::<Counts<Narrow, N, C>>(index, self.layers())?;
        for pegs in self.layers() {
            let greatest = self.advance(store, pegs, &Full::<Narrow, N, C>(PhantomData))?;
            if store.widen_if_needed::<Narrow, N, C>(index, pegs, greatest)? {
                for pegs in pegs + 1..=*self.layers().end() {
                    self.advance(store, pegs, &Full::<Wide, N, C>(PhantomData))?;
                }
                return self.cells(store).map(score::<Wide, N, C>).collect();
            }
        }
        self.cells(store).map(score::<Narrow, N, C>).collect()
    }

    /// Counts modulo a prime below 2^31.
    pub fn residues(&self, store: &mut Store, summand: Summand, prime: u32) -> Result<Vec<u32>> {
        self.pass(store, &Residue { summand, prime })
    }

    /// Counts in single precision.
    pub fn rough_counts(&self, store: &mut Store, summand: Summand) -> Result<Vec<f64>> {
        Ok(self.pass(store, &Rough(summand))?.into_iter().map(f64::from).collect())
    }

    pub fn chances<F: Float>(&self, store: &mut Store) -> Result<Vec<f64>> {
        let cells = self.pass(store, &Chance::<F>(PhantomData))?;
        Ok(cells.into_iter().map(|cell| cell.into() / CHANCE_SCALE).collect())
    }

    fn pass<R: Rule>(&self, store: &mut Store, rule: &R) -> Result<Vec<R::Value>> {
        store.begin::<R::Value>(&self.index, self.layers())?;
        for pegs in self.layers() {
            self.advance(store, pegs, rule)?;
        }
        Ok(self.cells(store).collect())
    }

    /// Sums the layer with `pegs` pegs. For exact counts, it returns the greatest [`Width::magnitude`] in the layer,
    /// which tells when to widen them. For other cells the result means nothing.
    fn advance<R: Rule>(&self, store: &mut Store, pegs: usize, rule: &R) -> Result<u64> {
        let (mut links, packing) = (self.links.borrow_mut(), <R::Value as Value>::PACKING);
        links.take_if(|(known, _)| *known != packing);
        let (_, links) =
            links.get_or_insert_with(|| (packing, Links::new(&self.index, Direction::Backward, packing)));
        let is_won = self.target.is_met_by_all(pegs);
        let kernel = Backward {
            jump_counter: &self.jump_counter,
            is_won,
            stop: self.stop.filter(|stop| stop.pegs == pegs),
            rule,
        };
        Ok(store.advance(&self.index, links, pegs, &kernel)?.into_iter().max().unwrap_or(0))
    }

    fn cells<C: Value>(&self, store: &Store) -> impl Iterator<Item = C> {
        self.origins.iter().map(|&origin| store.cell(&self.index, origin))
    }
}

fn score<W: Width, const N: usize, const C: usize>(tally: Counts<W, N, C>) -> Result<Score> {
    let Counts { counts, chances } = tally;
    let wins = counts.get(1).copied().unwrap_or(W::ZERO);
    Ok(Score {
        games: counts[0].exact()?,
        wins: wins.exact()?,
        chance: chances.first().copied().unwrap_or(0.0),
    })
}

struct Backward<'a, R> {
    jump_counter: &'a JumpCounter,
    /// Whether every final position of the layer is a win.
    is_won: bool,
    /// The target position, if it is in this layer. A game that reaches it is won, and ends.
    stop: Option<Entry>,
    rule: &'a R,
}

impl<R: Rule> Kernel for Backward<'_, R> {
    type Value = R::Value;
    type Found = u64;
    const NANOS: u64 =
        if matches!(R::Value::PACKING, Packing::Runs) { FULL_BACKWARD_NANOS } else { NARROW_BACKWARD_NANOS };

    #[inline(always)]
    fn chunk(&self, pull: Pull<R::Value>) -> u64 {
        let (index, bucket, rows) = (pull.index, pull.bucket, pull.rows());
        let ending = if self.is_won { Some(self.rule.win()) } else { self.rule.loss() };
        let rule = *self.rule;
        let mut jumps = vec![0; pull.lows().len()];
        let mut greatest = 0;
        pull.run(
            rows,
            ending.is_some() || self.stop.is_some(),
            #[inline(always)]
            |sum, cell| rule.add(sum, cell),
            #[inline(always)]
            |row, sums, cells| {
                let high = index.highs[row];
                let ending = ending.filter(|_| self.jump_counter.may_end(high));
                if R::AVERAGES || ending.is_some() {
                    self.jump_counter.count(high, bucket, &mut jumps);
                }
                if let Some(ending) = ending {
                    sums.iter_mut()
                        .zip(&jumps)
                        .filter(|&(_, &jumps)| jumps == 0)
                        .for_each(|(sum, _)| *sum = ending);
                }
                if let Some(stop) = self.stop.filter(|stop| stop.row == row) {
                    (sums[stop.place], jumps[stop.place]) = (self.rule.win(), 0);
                }
                let mut row_greatest = 0;
                for ((cell, &sum), &jumps) in cells.iter_mut().zip(&*sums).zip(&jumps) {
                    let magnitude;
                    (*cell, magnitude) = self.rule.cell(sum, f64::from(jumps.max(1) as i32));
                    row_greatest = if R::Value::PACKING == Packing::Runs {
                        row_greatest.max(magnitude)
                    } else {
                        row_greatest | magnitude
                    };
                }
                greatest = greatest.max(row_greatest);
                row_greatest > 0
            },
        );
        greatest
    }
}
