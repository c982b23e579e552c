//! What an entry can hold, and how entries add.

use bytemuck::{Pod, Zeroable};

use crate::count::{Count, overflow};
use crate::engine::sweep::index::{LANES, Packing};
use crate::error::Result;

/// Any `u16` index plus a vector's lanes is below this, so the compiler drops the bounds checks on a slice of this
/// length.
pub const WINDOW: usize = (1 << u16::BITS) + LANES;

/// The type of a cell. The cells of a row that is not stored are taken to be all zero bits.
pub trait Value: Pod + Send + Sync {
    /// The type in which cells are added. It must hold the sum of one cell for every jump.
    type Sum: Pod;
    const PACKING: Packing = Packing::Vectors;

    fn add(sum: Self::Sum, cell: Self) -> Self::Sum;

    /// Adds `N` cells to `N` sums, in a form that the compiler turns into vector instructions.
    #[inline(always)]
    fn add_each<const N: usize>(
        sums: &mut [Self::Sum; N],
        cells: &[Self],
        add: impl Fn(Self::Sum, Self) -> Self::Sum,
    ) {
        for lane in 0..N {
            sums[lane] = add(sums[lane], cells[lane]);
        }
    }

    /// The cell if `mask` has every bit set, and zero if it has none.
    #[inline(always)]
    fn masked(self, mask: i8) -> Self {
        if mask == 0 { Self::zeroed() } else { self }
    }
}

/// A flag, 0 or 1, such as "winnable". Flags add by OR.
impl Value for u8 {
    type Sum = u8;

    #[inline(always)]
    fn add(sum: u8, cell: u8) -> u8 {
        sum | cell
    }

    /// Flags always come eight at a time and add by OR, so one word holds them.
    #[inline(always)]
    fn add_each<const N: usize>(sums: &mut [u8; N], cells: &[u8], _: impl Fn(u8, u8) -> u8) {
        let word = |flags: &[u8]| bytemuck::pod_read_unaligned::<u64>(&flags[..N]);
        *sums = bytemuck::cast(word(sums) | word(cells));
    }

    #[inline(always)]
    fn masked(self, mask: i8) -> Self {
        self & mask as u8
    }
}

/// A count modulo a prime below 2^31. `Residue::add` reduces it after each addition.
impl Value for u32 {
    type Sum = u32;

    #[inline(always)]
    fn add(sum: u32, cell: u32) -> u32 {
        sum.wrapping_add(cell)
    }

    #[inline(always)]
    fn masked(self, mask: i8) -> Self {
        self & mask as u32
    }
}

/// Summed in double precision, so that it is rounded to single only once a layer.
impl Value for f32 {
    type Sum = f64;

    #[inline(always)]
    fn add(sum: f64, cell: f32) -> f64 {
        sum + f64::from(cell)
    }

    #[inline(always)]
    fn masked(self, mask: i8) -> Self {
        Self::from_bits(self.to_bits() & mask as u32)
    }
}

impl Value for f64 {
    type Sum = f64;

    #[inline(always)]
    fn add(sum: f64, cell: f64) -> f64 {
        sum + cell
    }

    #[inline(always)]
    fn masked(self, mask: i8) -> Self {
        Self::from_bits(self.to_bits() & mask as u64)
    }
}

/// `N` exact counts and `C` chances.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Counts<W, const N: usize, const C: usize> {
    pub counts: [W; N],
    pub chances: [f64; C],
}

impl<W: Width, const N: usize, const C: usize> Value for Counts<W, N, C> {
    type Sum = Self;
    const PACKING: Packing = Packing::Runs;

    #[inline(always)]
    fn add(mut sum: Self, cell: Self) -> Self {
        for count in 0..N {
            sum.counts[count] = sum.counts[count].plus(cell.counts[count]);
        }
        for chance in 0..C {
            sum.chances[chance] += cell.chances[chance];
        }
        sum
    }
}

impl<W: Width, const N: usize, const C: usize> Counts<W, N, C> {
    pub fn widened(self) -> Counts<Wide, N, C> {
        Counts { counts: self.counts.map(W::widened), chances: self.chances }
    }

    /// The first count, if there is one.
    #[inline(always)]
    pub fn count(self) -> Option<W> {
        { self.counts }.first().copied()
    }

    /// The first chance, or zero if there is none.
    #[inline(always)]
    pub fn chance(self) -> f64 {
        { self.chances }.first().copied().unwrap_or(0.0)
    }
}

const TWO_TO_52: f64 = (1_u64 << 52) as f64;

/// A count below 2^52, where a double is an exact integer. One instruction then adds it and its chance.
pub type Narrow = f64;
/// A count that saturates: it stays at `u128::MAX`, which [`Width::exact`] reports as an overflow.
pub type Wide = u128;

/// The type of a layer's counts.
pub trait Width: Pod + Send + Sync {
    const ZERO: Self;
    const ONE: Self;
    /// Sums below this are exact.
    const LIMIT: f64;

    fn plus(self, other: Self) -> Self;
    /// A cheap stand-in for the count: zero only if the count is zero. Except for [`Wide`], a larger count has a
    /// larger magnitude, so the greatest one in a layer tells when to widen.
    fn magnitude(self) -> u64;
    /// The inverse of [`magnitude`](Self::magnitude), as a double.
    fn of_magnitude(magnitude: u64) -> f64 {
        magnitude as f64
    }
    fn widened(self) -> Wide;
    fn exact(self) -> Result<Count> {
        Some(self.widened()).filter(|&count| count < Wide::MAX).map(Count).ok_or_else(overflow)
    }
    /// The sum of the counts in a row.
    fn total(counts: impl Iterator<Item = Self>) -> Wide;
}

impl Width for Narrow {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const LIMIT: f64 = TWO_TO_52;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn magnitude(self) -> u64 {
        self.to_bits()
    }

    fn of_magnitude(magnitude: u64) -> f64 {
        f64::from_bits(magnitude)
    }

    fn widened(self) -> Wide {
        (self as u64).into()
    }

    #[inline(always)]
    fn total(counts: impl Iterator<Item = Self>) -> Wide {
        // AVX2 cannot convert a double to a 64-bit integer. Adding 2^52 does it: the count ends up in the double's
        // low bits.
        let integer = |count: f64| (count + TWO_TO_52).to_bits() - TWO_TO_52.to_bits();
        u64::total(counts.map(integer))
    }
}

/// The count in a pass that carries no chances. It is exact up to 2^63, so it needs widening about three layers
/// later than [`Narrow`] would.
impl Width for u64 {
    const ZERO: Self = 0;
    const ONE: Self = 1;
    const LIMIT: f64 = (1_u64 << 63) as f64;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn magnitude(self) -> u64 {
        self
    }

    fn widened(self) -> Wide {
        self.into()
    }

    #[inline(always)]
    fn total(counts: impl Iterator<Item = Self>) -> Wide {
        let add = |(high, low): (u64, u64), count: u64| (high + (count >> 32), low + count % (1 << 32));
        let (high, low) = counts.fold((0, 0), add);
        (Wide::from(high) << 32) + Wide::from(low)
    }
}

impl Width for Wide {
    const ZERO: Self = 0;
    const ONE: Self = 1;
    const LIMIT: f64 = f64::INFINITY;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn magnitude(self) -> u64 {
        (self != 0).into()
    }

    fn widened(self) -> Wide {
        self
    }

    #[inline(always)]
    fn total(counts: impl Iterator<Item = Self>) -> Wide {
        counts.fold(0, Self::plus)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_count_that_overflows_is_an_error() {
        assert_eq!((Wide::MAX - 2).plus(1).exact(), Ok(Count(u128::MAX - 1)));
        assert_eq!((Wide::MAX - 2).plus(5).plus(0).exact(), Err(overflow()));
    }
}
