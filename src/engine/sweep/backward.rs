//! The passes from the final positions up. Each serves every start of a position class at once.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::Plan;
use super::index::{Choices, Direction, Entry, Index, Links, Packing};
use super::kernel::{Counts, Narrow, Pull, Value, Wide, Width};
use super::store::{Kernel, Store};
use crate::board::{Position, Target};
use crate::engine::figures::Score;
use crate::error::Result;
use crate::resources::memory::{Budget, Held};

/// Chances are kept so many times too large, which keeps the least of them within single precision.
const CHANCE_SCALE: f64 = (1_u128 << 100) as f64;

/// Which games a pass counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Games,
    Wins,
    /// The games plus the wins. Its residue checks both counts at once.
    Both,
}

impl Counted {
    /// What a final position adds: if it is a loss, and if it is a win.
    fn weights(self) -> (Option<u8>, u8) {
        match self {
            Self::Games => (Some(1), 1),
            Self::Wins => (None, 1),
            Self::Both => (Some(1), 2),
        }
    }
}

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

/// How a position's cell follows from the sum over its jumps.
trait Rule: Copy + Sync {
    type Value: Value;
    /// Whether the sum is divided by the number of jumps.
    const AVERAGES: bool;

    /// The sum of a final position that is no win, if it is not zero.
    fn loss(&self) -> Option<<Self::Value as Value>::Sum>;
    fn win(&self) -> <Self::Value as Value>::Sum;
    #[inline(always)]
    fn add(&self, sum: <Self::Value as Value>::Sum, cell: Self::Value) -> <Self::Value as Value>::Sum {
        Value::add(sum, cell)
    }

    /// The cell, and a magnitude that is zero only if the cell is.
    fn cell(&self, sum: <Self::Value as Value>::Sum, jumps: f64) -> (Self::Value, u64);
}

/// The games and, where there can be any, the wins and their chance.
#[derive(Clone, Copy)]
struct Full<W, const N: usize, const C: usize>(PhantomData<W>);

impl<W: Width, const N: usize, const C: usize> Rule for Full<W, N, C> {
    type Value = Counts<W, N, C>;
    const AVERAGES: bool = C > 0;

    fn loss(&self) -> Option<Self::Value> {
        let mut counts = [W::ZERO; N];
        counts[0] = W::ONE;
        Some(Counts { counts, chances: [0.0; C] })
    }

    fn win(&self) -> Self::Value {
        Counts { counts: [W::ONE; N], chances: [1.0; C] }
    }

    #[inline(always)]
    fn cell(&self, mut sum: Self::Value, jumps: f64) -> (Self::Value, u64) {
        for chance in 0..C {
            sum.chances[chance] /= jumps;
        }
        (sum, { sum.counts }[0].magnitude())
    }
}

#[derive(Clone, Copy)]
struct Residue {
    counted: Counted,
    prime: u32,
}

impl Rule for Residue {
    type Value = u32;
    const AVERAGES: bool = false;

    fn loss(&self) -> Option<u32> {
        self.counted.weights().0.map(u32::from)
    }

    fn win(&self) -> u32 {
        self.counted.weights().1.into()
    }

    /// Two residues sum to less than 2^32. If that is below the prime, subtracting it wraps to a greater number.
    #[inline(always)]
    fn add(&self, sum: u32, cell: u32) -> u32 {
        let sum = Value::add(sum, cell);
        sum.min(sum.wrapping_sub(self.prime))
    }

    #[inline(always)]
    fn cell(&self, sum: u32, _: f64) -> (u32, u64) {
        (sum, sum.into())
    }
}

#[derive(Clone, Copy)]
struct Rough(Counted);

impl Rule for Rough {
    type Value = f32;
    const AVERAGES: bool = false;

    fn loss(&self) -> Option<f64> {
        self.0.weights().0.map(f64::from)
    }

    fn win(&self) -> f64 {
        self.0.weights().1.into()
    }

    #[inline(always)]
    fn cell(&self, sum: f64, _: f64) -> (f32, u64) {
        (sum as f32, sum.to_bits())
    }
}

/// A precision for chances.
pub trait Float: Value<Sum = f64> + Into<f64> {
    fn nearest(value: f64) -> Self;
}

impl Float for f32 {
    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value as Self
    }
}

impl Float for f64 {
    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value
    }
}

#[derive(Clone, Copy)]
struct Chance<F>(PhantomData<F>);

impl<F: Float> Rule for Chance<F> {
    type Value = F;
    const AVERAGES: bool = true;

    fn loss(&self) -> Option<f64> {
        None
    }

    fn win(&self) -> f64 {
        CHANCE_SCALE
    }

    #[inline(always)]
    fn cell(&self, sum: f64, jumps: f64) -> (F, u64) {
        (F::nearest(sum / jumps), sum.to_bits())
    }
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
