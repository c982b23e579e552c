//! Vector instructions, chosen at run time. This is the crate's only unsafe code.
//!
//! The loops are plain Rust, compiled once for each level. They add in the same order at every level and
//! fuse nothing, so all levels agree to the bit.

#![allow(unsafe_code)]

/// A set of instructions that this processor has: only [`Level::available`] makes one.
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
    /// From the portable level up to the widest.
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

    /// Runs a closure with these instructions. They reach only what is inlined into it.
    #[inline]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Instructions::Portable => work(),
            // SAFETY: `available` found every feature that the function enables.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Asks for the cache line of an address, ahead of its use.
#[inline(always)]
pub fn prefetch(_address: *const u8) {
    // SAFETY: every x86-64 processor has this instruction, and it never faults, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
