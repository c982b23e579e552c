//! What an entry can hold, and how entries add.

use bytemuck::{Pod, Zeroable};

use crate::count::{Count, overflow};
use crate::engine::sweep::index::RUN;
use crate::error::Result;

/// An entry's value. All zeros is the value of a row that is not stored.
pub trait Value: Pod + Send + Sync {
    /// Wide enough for a term from every jump.
    type Sum: Pod;

    fn add(sum: &mut Self::Sum, cell: &Self);

    #[inline(always)]
    fn add_row(sums: &mut [Self::Sum], cells: &[Self]) {
        sums.iter_mut().zip(cells).for_each(|(sum, cell)| Self::add(sum, cell));
    }

    /// Adds [`RUN`] cells. It reads all before it writes any, which lets the compiler use one vector.
    #[inline(always)]
    fn add_run(sums: &mut [Self::Sum], cells: &[Self]) {
        let mut run = [Self::Sum::zeroed(); RUN];
        for place in 0..RUN {
            run[place] = sums[place];
            Self::add(&mut run[place], &cells[place]);
        }
        sums[..RUN].copy_from_slice(&run);
    }
}

/// A flag.
impl Value for u8 {
    type Sum = u8;

    #[inline(always)]
    fn add(sum: &mut u8, cell: &u8) {
        *sum |= cell;
    }
}

/// A residue.
impl Value for u32 {
    type Sum = u64;

    #[inline(always)]
    fn add(sum: &mut u64, cell: &u32) {
        *sum += u64::from(*cell);
    }
}

/// Summed in double precision, so that it is rounded to single only once a layer.
impl Value for f32 {
    type Sum = f64;

    #[inline(always)]
    fn add(sum: &mut f64, cell: &f32) {
        *sum += f64::from(*cell);
    }
}

impl Value for f64 {
    type Sum = f64;

    #[inline(always)]
    fn add(sum: &mut f64, cell: &f64) {
        *sum += cell;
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

    #[inline(always)]
    fn add(sum: &mut Self, cell: &Self) {
        let cell = *cell;
        for count in 0..N {
            sum.counts[count] = sum.counts[count].plus(cell.counts[count]);
        }
        for chance in 0..C {
            sum.chances[chance] += cell.chances[chance];
        }
    }

    #[inline(always)]
    fn add_row(sums: &mut [Self], cells: &[Self]) {
        if W::IS_NARROW {
            // Seen as one flat array, the row fills whole vectors.
            f64::add_row(bytemuck::cast_slice_mut(sums), bytemuck::cast_slice(cells));
        } else {
            sums.iter_mut().zip(cells).for_each(|(sum, cell)| Self::add(sum, cell));
        }
    }
}

/// The games that reach a position, and the chance of each jump from it.
pub type Ways<W> = Counts<W, 1, 1>;

impl<const N: usize, const C: usize> Counts<Narrow, N, C> {
    pub fn widened(self) -> Counts<Wide, N, C> {
        Counts { counts: self.counts.map(|count| (count as u64).into()), chances: self.chances }
    }
}

/// Narrow counts stay below this.
pub const NARROW_LIMIT: f64 = (1_u64 << 52) as f64;

/// A count below [`NARROW_LIMIT`], where a double is an exact integer. One instruction then adds it and its chance.
pub type Narrow = f64;
/// A count that sticks at its greatest value, which [`Width::exact`] reports as an overflow.
pub type Wide = u128;

/// The type of a layer's counts.
pub trait Width: Pod + Send + Sync {
    const IS_NARROW: bool;
    const ZERO: Self;
    const ONE: Self;

    fn plus(self, other: Self) -> Self;
    /// A number that is zero only if the count is. For narrow counts it is the double's bits, which rise with it.
    fn magnitude(self) -> u64;
    fn exact(self) -> Result<Count>;
    /// The sum of the counts in a row.
    fn total(counts: impl Iterator<Item = Self>) -> Wide;
}

impl Width for Narrow {
    const IS_NARROW: bool = true;
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn magnitude(self) -> u64 {
        self.to_bits()
    }

    fn exact(self) -> Result<Count> {
        Ok((self as u64).into())
    }

    #[inline(always)]
    fn total(counts: impl Iterator<Item = Self>) -> Wide {
        // Adding 2^52 leaves the count in the low bits of the double, which is how AVX2 can convert it.
        let integer = |count: f64| (count + NARROW_LIMIT).to_bits() - NARROW_LIMIT.to_bits();
        let add = |(high, low): (u64, u64), count: u64| (high + (count >> 32), low + count % (1 << 32));
        let (high, low) = counts.map(integer).fold((0, 0), add);
        (Wide::from(high) << 32) + Wide::from(low)
    }
}

impl Width for Wide {
    const IS_NARROW: bool = false;
    const ZERO: Self = 0;
    const ONE: Self = 1;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn magnitude(self) -> u64 {
        (self != 0).into()
    }

    fn exact(self) -> Result<Count> {
        if self == Self::MAX { Err(overflow()) } else { Ok(self.into()) }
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
