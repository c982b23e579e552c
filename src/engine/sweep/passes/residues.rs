//! Exact counts from their residues, by the Chinese remainder theorem.

use crate::count::{Count, overflow};
use crate::error::{Error, ErrorKind, Result};

/// The greatest primes below 2^31. The product of five exceeds 2^128, and the sixth is a spare, to check the result.
const PRIMES: [u32; 6] =
    [2_147_483_647, 2_147_483_629, 2_147_483_587, 2_147_483_579, 2_147_483_563, 2_147_483_549];

/// The greatest relative error of a single-precision pass.
///
/// No term is negative, so nothing cancels. Each layer then adds at most one rounding to single precision, which is
/// 2^-24, and the far smaller error of a sum of doubles.
pub fn single_error(holes: usize) -> f64 {
    holes as f64 * 1.001 * f64::from(f32::EPSILON) / 2.0
}

/// The range in which a single-precision pass proves a count to lie.
#[derive(Clone, Copy)]
pub struct Window {
    least: f64,
    most: f64,
}

impl Window {
    /// The range that must hold the exact count, given `rough`, its value in single precision. The rounding error grows
    /// with the number of `holes`.
    pub fn around(rough: f64, holes: usize) -> Self {
        let error = single_error(holes);
        Self { least: (rough / (1.0 + error)).floor(), most: (rough / (1.0 - error)).ceil() }
    }

    /// Extends the window down to 0. That turns a window for the games into one for the wins.
    pub fn and_below(self) -> Self {
        Self { least: 0.0, ..self }
    }
}

/// The fewest primes whose product exceeds the width of every window. Only one count in a window then fits the
/// residues.
pub fn primes_for(windows: &[Window]) -> Result<&'static [u32]> {
    if windows.iter().any(|window| !window.most.is_finite()) {
        return Err(overflow());
    }
    let width = windows.iter().map(|window| window.most - window.least).fold(0.0, f64::max);
    let (mut needed, mut product) = (1, f64::from(PRIMES[0]));
    while product <= width * (1.0 + f64::from(f32::EPSILON)) && needed + 1 < PRIMES.len() {
        product *= f64::from(PRIMES[needed]);
        needed += 1;
    }
    Ok(&PRIMES[..needed])
}

/// The primes that are in none of these lists. Any one of them can be the spare.
pub fn spares(used: &[&[u32]]) -> &'static [u32] {
    &PRIMES[used.iter().map(|primes| primes.len()).max().unwrap_or(0)..]
}

/// Checks a sum of counts against its residue modulo a prime that took no part in finding them.
pub fn check_spare(counts: impl Iterator<Item = Count>, spare: u32, residue: u128) -> Result<()> {
    let spare = u128::from(spare);
    let sum: u128 = counts.map(|count| count.0 % spare).sum();
    if sum % spare == residue % spare { Ok(()) } else { Err(disagreement("the spare prime")) }
}

/// The only count in a window that has these residues.
pub fn count_within(window: Window, primes: &[u32], residues: &[u128]) -> Result<Count> {
    let least = window.least as u128;
    let less_least = |(&prime, residue): (&u32, &u128)| {
        let prime = u128::from(prime);
        (residue % prime + prime - least % prime) % prime
    };
    let count =
        join(primes, &primes.iter().zip(residues).map(less_least).collect::<Vec<_>>())?.plus(Count(least))?;
    if count.0 <= window.most as u128 { Ok(count) } else { Err(disagreement("the floating-point pass")) }
}

/// The least count with these residues.
fn join(primes: &[u32], residues: &[u128]) -> Result<Count> {
    let (mut count, mut product) = (0_u128, 1_u128);
    for (prime, &residue) in primes.iter().map(|&prime| u128::from(prime)).zip(residues) {
        let digit = (residue % prime + prime - count % prime) * inverse(product % prime, prime) % prime;
        count = digit.checked_mul(product).and_then(|more| count.checked_add(more)).ok_or_else(overflow)?;
        // The product overflows only at the fifth prime, which is the last, so the saturated value is never used.
        product = product.saturating_mul(prime);
    }
    Ok(Count(count))
}

fn disagreement(check: &str) -> Error {
    let fault = format!(
        "the count failed its own check, so it is not shown: {check} disagrees with the other passes"
    );
    Error::new(ErrorKind::Mismatch, fault)
        .advise("test this machine's memory, and count again with no saved passes")
}

/// The inverse of `value` modulo `prime`: `value^(prime - 2)`, by Fermat's little theorem.
fn inverse(value: u128, prime: u128) -> u128 {
    let step =
        |power: u128, bit: u32| power * power * if (prime - 2) >> bit & 1 == 1 { value } else { 1 } % prime;
    (0..u32::BITS).rev().fold(1, step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moduli_are_prime() {
        assert!(PRIMES.iter().all(|&prime| (2..=prime.isqrt()).all(|factor| prime % factor != 0)));
    }

    #[test]
    fn residues_give_back_any_count_and_the_spare_catches_a_wrong_one() {
        for count in [0, 1, 2_147_483_646, 2_147_483_647, 577_116_156_815_309_849_672, u128::MAX] {
            let around = Window::around(count as f64 * (1.0 - single_error(36) / 2.0), 36);
            for window in [around, around.and_below()] {
                let primes = primes_for(&[window]).unwrap();
                let mut residues: Vec<u128> = primes.iter().map(|&prime| count % u128::from(prime)).collect();
                assert_eq!(count_within(window, primes, &residues), Ok(Count(count)));
                residues[0] ^= 1;
                let spare = spares(&[primes])[0];
                let check = |found: Count| check_spare([found].into_iter(), spare, count % u128::from(spare));
                assert_eq!(check(Count(count)), Ok(()));
                assert!(count_within(window, primes, &residues).and_then(check).is_err());
            }
        }
    }

    #[test]
    fn a_count_outside_its_window_is_a_mismatch() {
        let error = count_within(Window::around(1000.0, 36), &PRIMES[..2], &[2000, 2000]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Mismatch);
    }

    #[test]
    fn a_count_of_2_to_the_128_is_an_overflow() {
        let residues = PRIMES.map(|prime| (u128::MAX % u128::from(prime) + 1) % u128::from(prime));
        assert_eq!(join(&PRIMES[..5], &residues), Err(overflow()));
    }
}
