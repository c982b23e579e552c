//! What each kind of backward pass keeps in a cell, and how a position's cell follows from those of its children.

use std::marker::PhantomData;

use super::kernel::{Counts, Value, Width};

/// Chances are stored multiplied by this, so that the smallest do not underflow in single precision.
pub const CHANCE_SCALE: f64 = (1_u128 << 100) as f64;

/// Which games a pass counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summand {
    Games,
    Wins,
    /// The games plus the wins. Its residue checks both counts at once.
    Both,
}

impl Summand {
    /// What a final position counts for: `(as a loss, as a win)`. `None` is zero.
    fn weights(self) -> (Option<u8>, u8) {
        match self {
            Self::Games => (Some(1), 1),
            Self::Wins => (None, 1),
            Self::Both => (Some(1), 2),
        }
    }
}

/// How a position's cell follows from the sum over its jumps.
pub trait Rule: Copy + Sync {
    type Value: Value;
    /// Whether the sum is divided by the number of jumps.
    const AVERAGES: bool;

    /// The value of a final position that is not a win, or `None` if that is zero.
    fn loss(&self) -> Option<<Self::Value as Value>::Sum>;
    fn win(&self) -> <Self::Value as Value>::Sum;
    #[inline(always)]
    fn add(&self, sum: <Self::Value as Value>::Sum, cell: Self::Value) -> <Self::Value as Value>::Sum {
        Value::add(sum, cell)
    }

    /// Turns the sum over a position's `jumps` children into its cell. It also returns a number that is zero only if
    /// the cell is, so that rows of zeros can be left out.
    fn cell(&self, sum: <Self::Value as Value>::Sum, jumps: f64) -> (Self::Value, u64);
}

/// Exact counts: games alone (`N = 1`, `C = 0`), or games, wins and the chance of a win (`N = 2`, `C = 1`).
#[derive(Clone, Copy)]
pub struct Full<W, const N: usize, const C: usize>(pub PhantomData<W>);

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
pub struct Residue {
    pub summand: Summand,
    pub prime: u32,
}

impl Rule for Residue {
    type Value = u32;
    const AVERAGES: bool = false;

    fn loss(&self) -> Option<u32> {
        self.summand.weights().0.map(u32::from)
    }

    fn win(&self) -> u32 {
        self.summand.weights().1.into()
    }

    /// Adds modulo the prime, with no branch. If the sum is below the prime, the subtraction wraps around to a
    /// greater number, and `min` keeps the sum.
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
pub struct Rough(pub Summand);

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
pub struct Chance<F>(pub PhantomData<F>);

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
