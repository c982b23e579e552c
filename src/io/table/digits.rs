//! Numbers as text. A table can have millions, and the standard formatting would take most of its time.

/// The significant digits of a share or a chance.
pub(crate) const SHARE_DIGITS: usize = 12;

/// The nearest number with `digits` significant digits.
pub(crate) fn rounded(share: f64, digits: usize) -> f64 {
    format!("{share:.*e}", digits.saturating_sub(1)).parse().unwrap_or(share)
}

#[inline]
pub(super) fn push_number(text: &mut Vec<u8>, mut number: u64) {
    let first = text.len();
    while number >= 10 {
        text.push(b'0' + (number % 10) as u8);
        number /= 10;
    }
    text.push(b'0' + number as u8);
    text[first..].reverse();
}

/// Writes as C's `%.12g` does for numbers from 0 to 1.
pub(super) fn push_share(text: &mut Vec<u8>, share: f64) {
    if !(share > 0.0 && share < 2.0) {
        return text.extend(rounded(share, SHARE_DIGITS).to_string().bytes());
    }
    let (mut significand, exponent) = scientific_by_integers(share).unwrap_or_else(|| scientific(share));
    let mut digits = [0; SHARE_DIGITS];
    for digit in digits.iter_mut().rev() {
        *digit = b'0' + (significand % 10) as u8;
        significand /= 10;
    }
    let digits = &digits[..=digits.iter().rposition(|&digit| digit != b'0').unwrap_or(0)];
    if (-4..0).contains(&exponent) {
        text.extend_from_slice(&b"0.000"[..(1 - exponent) as usize]);
        return text.extend_from_slice(digits);
    }
    text.push(digits[0]);
    if digits.len() > 1 {
        text.push(b'.');
        text.extend_from_slice(&digits[1..]);
    }
    if exponent < 0 {
        text.extend_from_slice(if exponent > -10 { b"e-0" } else { b"e-" });
        push_number(text, exponent.unsigned_abs().into());
    }
}

/// The significant digits of a positive number, as an integer, and the power of ten of the first digit.
fn scientific(share: f64) -> (u64, i32) {
    let text = format!("{share:.*e}", SHARE_DIGITS - 1).replace('.', "");
    let parts = text.split_once('e').and_then(|(digits, power)| digits.parse().ok().zip(power.parse().ok()));
    parts.expect("a finite number has digits and an exponent")
}

/// The same as [`scientific`], but with no text to parse. It serves from 2^-64 up to 2, where 128 bits hold the product.
fn scientific_by_integers(share: f64) -> Option<(u64, i32)> {
    let (mantissa, binary_exponent) =
        (share.to_bits() % (1 << 52) + (1 << 52), (share.to_bits() >> 52) as i32 - 1023);
    if !(-64..=0).contains(&binary_exponent) {
        return None;
    }
    // share * 10^n = mantissa * 5^n / 2^(52 - binary_exponent - n), and a tie is rounded to the even integer.
    let digits = |exponent: i32| {
        let n = SHARE_DIGITS as i32 - 1 - exponent;
        let (product, shift) = (u128::from(mantissa) * POWERS_OF_FIVE[n as usize], 52 - binary_exponent - n);
        ((product + (1 << (shift - 1)) - 1 + (product >> shift & 1)) >> shift) as u64
    };
    // 1233 / 4096 is log10(2), so this is the exponent or one less.
    let exponent = (binary_exponent * 1233) >> 12;
    Some(match digits(exponent) {
        digits if digits < 10_u64.pow(SHARE_DIGITS as u32) => (digits, exponent),
        _ => (digits(exponent + 1), exponent + 1),
    })
}

const POWERS_OF_FIVE: [u128; 32] = {
    let (mut powers, mut n) = ([1; 32], 1);
    while n < powers.len() {
        powers[n] = 5 * powers[n - 1];
        n += 1;
    }
    powers
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integer_arithmetic_rounds_as_the_standard_library_does() {
        // Small multiples of a power of two include exact ties, such as 2^-18 = 3.814697265625e-6.
        let ties = (0..=64).flat_map(|n| (1..200).map(move |times| f64::from(times) / 2_f64.powi(n)));
        let near_tens =
            (0..20).flat_map(|n| (-9..9).map(move |by| (1.0 + f64::from(by) * 1e-13) / 10_f64.powi(n)));
        let scattered = std::iter::successors(Some(1.0), |share| Some(share * 0.997)).take(14_000);
        for share in ties.chain(near_tens).chain(scattered).filter(|&share| share < 2.0) {
            assert_eq!(scientific_by_integers(share), Some(scientific(share)), "{share:e}");
        }
    }
}
