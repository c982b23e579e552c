//! Vector instructions, chosen at run time. This is the engines' only unsafe code.
//!
//! The loops are plain Rust, compiled once for each *level*: portable, AVX2 and AVX-512. Only one transposition is
//! written by hand. Every level adds in the same order and uses no fused multiply-add, so all give the same bits.

#![allow(unsafe_code)]

use bytemuck::Pod;

/// An instruction set that this processor is known to have, since only [`Level::available`] can make one.
#[derive(Clone, Copy, Debug)]
pub struct Level(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Level {
    /// The levels that this processor has, from the portable one up to the widest.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let wider = {
            use std::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
            let avx512 = has!("avx512bw") && has!("avx512dq") && has!("avx512vl") && has!("avx512vpopcntdq");
            [avx2.then_some(Instructions::Avx2), (avx2 && avx512).then_some(Instructions::Avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [None];
        [Instructions::Portable].into_iter().chain(wider.into_iter().flatten()).map(Self).collect()
    }

    pub fn widest() -> Self {
        Self::available().pop().unwrap_or(Self(Instructions::Portable))
    }

    /// Runs `work` compiled for this level. Only code that is inlined into `work` gets the wider instructions.
    /// `work` is given the level as a constant, so a branch on the level inside it is compiled away.
    #[inline]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            Instructions::Portable => work(Self(Instructions::Portable)),
            // SAFETY: `available` found every feature that the function enables.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { with_avx512(work) },
        }
    }

    /// Transposes a `B` by `B` matrix: column `c` of `rows` is written to `columns[c * stride..]`.
    #[inline(always)]
    pub fn transpose<T: Pod, const B: usize>(self, rows: [&[T; B]; B], columns: &mut [T], stride: usize) {
        let columns = &mut columns[..(B - 1) * stride + B];
        #[cfg(target_arch = "x86_64")]
        if !matches!(self.0, Instructions::Portable) && B == 8 && matches!(size_of::<T>(), 1 | 4) {
            let mut square = [*rows[0]; B];
            for row in 0..B {
                square[row] = *rows[row];
            }
            // SAFETY: every level but the portable one has AVX2.
            let square = unsafe { transposed_by_avx2(square) };
            for column in 0..B {
                columns[column * stride..][..B].copy_from_slice(&square[column]);
            }
            return;
        }
        for column in 0..B {
            let cells = &mut columns[column * stride..][..B];
            for row in 0..B {
                cells[row] = rows[row][column];
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce(Level) -> T) -> T {
    work(Level(Instructions::Avx2))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
fn with_avx512<T>(work: impl FnOnce(Level) -> T) -> T {
    work(Level(Instructions::Avx512))
}

/// Transposes 8 by 8 cells of one byte or four. Each round interleaves the first half of the cells with the second.
///
/// # Safety
///
/// The processor must have AVX2.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn transposed_by_avx2<T: Pod, const B: usize>(square: [[T; B]; B]) -> [[T; B]; B] {
    use std::arch::x86_64::*;
    macro_rules! interleaved {
        ($four:expr, $low:ident, $high:ident) => {{
            let [a, b, c, d] = $four;
            [$low(a, c), $high(a, c), $low(b, d), $high(b, d)]
        }};
    }
    // SAFETY: these need AVX2 at most, and touch no memory.
    unsafe {
        if size_of::<T>() == 1 {
            let mut four: [__m128i; 4] = bytemuck::cast(square);
            for _ in 0..3 {
                four = interleaved!(four, _mm_unpacklo_epi8, _mm_unpackhi_epi8);
            }
            return bytemuck::cast(four);
        }
        // AVX2 interleaves within each half of a vector, so the quarters of the square change places first.
        let [top, bottom]: [[__m256i; 4]; 2] = bytemuck::cast(square);
        let mut halves = [top, bottom];
        for row in 0..4 {
            halves[0][row] = _mm256_permute2x128_si256::<0x20>(top[row], bottom[row]);
            halves[1][row] = _mm256_permute2x128_si256::<0x31>(top[row], bottom[row]);
        }
        for four in &mut halves {
            for _ in 0..2 {
                *four = interleaved!(*four, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32);
            }
        }
        bytemuck::cast(halves)
    }
}

/// Starts loading an address into the cache, so that a later read need not wait.
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    // SAFETY: every x86-64 processor has this instruction, and it never faults, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_address.cast());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_transposes() {
        fn check<T: Pod + From<u8> + PartialEq + std::fmt::Debug>(level: Level) {
            let cell = |row: usize, column: usize| T::from((10 * row + column) as u8);
            let rows: [[T; 8]; 8] =
                std::array::from_fn(|row| std::array::from_fn(|column| cell(row, column)));
            let mut columns = [T::from(99); 8 * 9];
            level.run(|level| level.transpose(rows.each_ref(), &mut columns, 9));
            let expected =
                |place: usize| if place % 9 == 8 { T::from(99) } else { cell(place % 9, place / 9) };
            assert_eq!(columns, std::array::from_fn(expected));
        }
        for level in Level::available() {
            check::<u8>(level);
            check::<u32>(level);
            check::<f64>(level);
        }
    }
}
