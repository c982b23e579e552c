//! The passes from the final positions up. Each serves every start of a position class at once.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::Plan;
use super::index::{Choices, Direction, Entry, Index, Links, Packing};
use super::kernel::{Counts, Narrow, Pull, Value, Wide, Width};
use super::rules::{CHANCE_SCALE, Chance, Counted, Float, Full, Residue, Rough, Rule};
use super::store::{Kernel, Store};
use crate::board::{Position, Target};
use crate::engine::figures::Score;
use crate::error::Result;
use crate::resources::memory::{Budget, Held};

/// The tables for passes up to some origins in one position class.
pub struct BackwardSweep<'a> {
    index: Index,
    /// The links of the last pass, which the next one needs too unless its cells are of another size.
    links: RefCell<Option<(Packing, Links)>>,
    choices: Choices,
    origins: Vec<Position>,
    target: Target,
    /// The entry of a target that is one position.
    stop: Option<Entry>,
    may_be_won: bool,
    _tables: Held<'a>,
}

impl<'a> BackwardSweep<'a> {
    /// The origins must be in the plan's class, with the same number of pegs.
    pub fn new(plan: &Plan, origins: Vec<Position>, budget: &'a Budget) -> Result<Self> {
        let (index, tables) = plan.index(budget)?;
        let (links, choices) = (RefCell::new(None), Choices::new(&index));
        let target = plan.origin.target;
        let stop = target.stop().and_then(|position| index.entry(plan.board, position));
        Ok(Self {
            index,
            links,
            choices,
            origins,
            target,
            stop,
            may_be_won: plan.may_be_won(),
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
            if !store.stays_narrow(index, greatest) {
                store.widen::<N, C>(index, pegs)?;
                for pegs in pegs + 1..=*self.layers().end() {
                    self.advance(store, pegs, &Full::<Wide, N, C>(PhantomData))?;
                }
                return self.cells(store).map(score::<Wide, N, C>).collect();
            }
        }
        self.cells(store).map(score::<Narrow, N, C>).collect()
    }

    /// Counts modulo a prime below 2^31.
    pub fn residues(&self, store: &mut Store, counted: Counted, prime: u32) -> Result<Vec<u32>> {
        self.pass(store, &Residue { counted, prime })
    }

    /// Counts in single precision.
    pub fn rough_counts(&self, store: &mut Store, counted: Counted) -> Result<Vec<f64>> {
        Ok(self.pass(store, &Rough(counted))?.into_iter().map(f64::from).collect())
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

    /// Returns the greatest magnitude in the layer if its cells are exact counts. Other passes have no use for it.
    fn advance<R: Rule>(&self, store: &mut Store, pegs: usize, rule: &R) -> Result<u64> {
        let (mut links, packing) = (self.links.borrow_mut(), <R::Value as Value>::PACKING);
        links.take_if(|(known, _)| *known != packing);
        let (_, links) =
            links.get_or_insert_with(|| (packing, Links::new(&self.index, Direction::Backward, packing)));
        let is_won = self.target.is_met_by_all(pegs);
        let kernel = Backward {
            choices: &self.choices,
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
    choices: &'a Choices,
    /// Whether every final position of the layer is a win.
    is_won: bool,
    /// A position of the layer that wins, and ends the game.
    stop: Option<Entry>,
    rule: &'a R,
}

impl<R: Rule> Kernel for Backward<'_, R> {
    type Value = R::Value;
    type Found = u64;
    const EFFORT: u64 = 1;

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
                let ending = ending.filter(|_| self.choices.may_end(high));
                if R::AVERAGES || ending.is_some() {
                    self.choices.count(high, bucket, &mut jumps);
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
