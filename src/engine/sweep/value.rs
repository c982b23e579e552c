//! What an entry can hold, and how entries add.

use bytemuck::{Pod, Zeroable};

use super::steps::RUN;
use crate::count::{Count, overflow};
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

impl<const N: usize, const C: usize> Counts<Narrow, N, C> {
    pub fn widened(self) -> Counts<Wide, N, C> {
        Counts { counts: self.counts.map(|count| (count as u64).into()), chances: self.chances }
    }
}

/// A count below 2^53, where a double is an exact integer. One instruction then adds it and its chance.
pub type Narrow = f64;
/// A count that sticks at its greatest value, which [`Width::exact`] reports as an overflow.
pub type Wide = u128;

/// The type of a layer's counts.
pub trait Width: Pod + Send + Sync {
    const IS_NARROW: bool;
    const ZERO: Self;
    const ONE: Self;

    fn plus(self, other: Self) -> Self;
    /// Zero only for zero, and for narrow counts in their order.
    fn magnitude(self) -> u64;
    fn exact(self) -> Result<Count>;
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
