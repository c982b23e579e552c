//! The passes from the final positions up. Each serves every start of a position class at once.

use std::marker::PhantomData;

use super::Shape;
use super::choices::Choices;
use super::layers::{Kernel, Layers};
use super::layout::Layout;
use super::pull::Pull;
use super::steps::{Direction, Steps};
use super::value::{Counts, Narrow, Value, Wide, Width};
use crate::board::Position;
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
}

/// The tables for passes up to some starts of one position class.
pub struct Ascent<'a> {
    layout: Layout,
    steps: Steps,
    choices: Choices,
    starts: Vec<Position>,
    may_be_won: bool,
    _tables: Held<'a>,
}

impl<'a> Ascent<'a> {
    pub fn new(shape: &Shape, starts: Vec<Position>, budget: &'a Budget) -> Result<Self> {
        let (layout, tables) = shape.lay_out(budget)?;
        let (steps, choices) = (Steps::new(&layout, Direction::Backward), Choices::new(&layout));
        Ok(Self { layout, steps, choices, starts, may_be_won: shape.may_be_won(), _tables: tables })
    }

    /// Games, wins and chances in one pass.
    pub fn scores(&self, layers: &mut Layers) -> Result<Vec<Score>> {
        if self.may_be_won { self.full_pass::<2, 1>(layers) } else { self.full_pass::<1, 0>(layers) }
    }

    fn full_pass<const N: usize, const C: usize>(&self, layers: &mut Layers) -> Result<Vec<Score>> {
        let layout = &self.layout;
        layers.begin::<Counts<Narrow, N, C>>(layout, 1..layout.holes)?;
        for pegs in 1..layout.holes {
            let greatest = self.advance(layers, pegs, &Full::<Narrow, N, C>(PhantomData))?;
            if !layers.stays_narrow(layout, greatest) {
                layers.widen::<N, C>(layout, pegs)?;
                for pegs in pegs + 1..layout.holes {
                    self.advance(layers, pegs, &Full::<Wide, N, C>(PhantomData))?;
                }
                return self.cells(layers).map(score::<Wide, N, C>).collect();
            }
        }
        self.cells(layers).map(score::<Narrow, N, C>).collect()
    }

    /// Counts modulo a prime a little below 2^31.
    pub fn residues(&self, layers: &mut Layers, counted: Counted, prime: u32) -> Result<Vec<u32>> {
        let cells = self.pass(layers, &Residue { counted, shortfall: (1 << 31) - prime })?;
        Ok(cells.iter().map(|cell| cell % prime).collect())
    }

    /// The numbers of games, in single precision.
    pub fn rough_games(&self, layers: &mut Layers) -> Result<Vec<f64>> {
        Ok(self.pass(layers, &RoughGames)?.into_iter().map(f64::from).collect())
    }

    pub fn chances<F: Float>(&self, layers: &mut Layers) -> Result<Vec<f64>> {
        let cells = self.pass(layers, &Chance::<F>(PhantomData))?;
        Ok(cells.into_iter().map(|cell| cell.into() / CHANCE_SCALE).collect())
    }

    fn pass<R: Rule>(&self, layers: &mut Layers, rule: &R) -> Result<Vec<R::Value>> {
        layers.begin::<R::Value>(&self.layout, 1..self.layout.holes)?;
        for pegs in 1..self.layout.holes {
            self.advance(layers, pegs, rule)?;
        }
        Ok(self.cells(layers).collect())
    }

    /// Returns the greatest magnitude in the layer.
    fn advance(&self, layers: &mut Layers, pegs: usize, rule: &impl Rule) -> Result<u64> {
        let kernel = Backward { choices: &self.choices, is_won: pegs == 1, rule };
        Ok(layers.advance(&self.layout, &self.steps, pegs, &kernel)?.into_iter().max().unwrap_or(0))
    }

    fn cells<C: Value>(&self, layers: &Layers) -> impl Iterator<Item = C> {
        self.starts.iter().map(|&start| layers.cell(&self.layout, start))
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
trait Rule: Sync {
    type Value: Value;
    /// Whether the sum is divided by the number of jumps.
    const AVERAGES: bool;

    /// The sum of a final position with two or more pegs, if it is not zero.
    fn loss(&self) -> Option<<Self::Value as Value>::Sum>;
    fn win(&self) -> <Self::Value as Value>::Sum;
    /// The cell, and a magnitude that is zero only if the cell is.
    fn cell(&self, sum: <Self::Value as Value>::Sum, jumps: f64) -> (Self::Value, u64);
}

/// The games and, where there can be any, the wins and their chance.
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

struct Residue {
    counted: Counted,
    /// The prime is 2^31 less this.
    shortfall: u32,
}

impl Rule for Residue {
    type Value = u32;
    const AVERAGES: bool = false;

    fn loss(&self) -> Option<u64> {
        (self.counted == Counted::Games).then_some(1)
    }

    fn win(&self) -> u64 {
        1
    }

    /// Reduces only so far that the cell fits: a sum of under 2^12 cells is below 2^44, and a shortfall below 2^10.
    #[inline(always)]
    fn cell(&self, sum: u64, _: f64) -> (u32, u64) {
        let cell = (sum >> 31) as u32 * self.shortfall + (sum % (1 << 31)) as u32;
        (cell, sum)
    }
}

struct RoughGames;

impl Rule for RoughGames {
    type Value = f32;
    const AVERAGES: bool = false;

    fn loss(&self) -> Option<f64> {
        Some(1.0)
    }

    fn win(&self) -> f64 {
        1.0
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
    is_won: bool,
    rule: &'a R,
}

impl<R: Rule> Kernel for Backward<'_, R> {
    type Value = R::Value;
    type Found = u64;
    const EFFORT: u64 = 1;

    #[inline(always)]
    fn chunk(&self, pull: Pull<R::Value>) -> u64 {
        let (layout, bucket, rows) = (pull.layout, pull.bucket, pull.rows());
        let ending = if self.is_won { Some(self.rule.win()) } else { self.rule.loss() };
        let mut jumps = vec![0; pull.lows().len()];
        let mut greatest = 0;
        pull.run(
            rows,
            ending.is_some(),
            #[inline(always)]
            |row, sums, cells| {
                let high = layout.highs[row];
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
                let mut row_greatest = 0;
                for ((cell, &sum), &jumps) in cells.iter_mut().zip(&*sums).zip(&jumps) {
                    let magnitude;
                    (*cell, magnitude) = self.rule.cell(sum, f64::from(jumps.max(1) as i32));
                    row_greatest = row_greatest.max(magnitude);
                }
                greatest = greatest.max(row_greatest);
                row_greatest > 0
            },
        );
        greatest
    }
}
