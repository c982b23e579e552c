//! Exact counts.

use std::fmt::{self, Display};
use std::num::IntErrorKind;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result, quoted};

/// An exact number of games, positions or solutions.
///
/// It prints in full, and with `{:#}` in groups of three digits.
///
/// ```
/// let games = pegcount::Count::from(568_630_u64);
/// assert_eq!(format!("{games} or {games:#}"), "568630 or 568,630");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(8))] // Tables hold millions, and 128-bit alignment would pad each entry.
pub struct Count(pub(crate) u128);

impl Count {
    /// None at all.
    pub const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1);

    /// The count as an integer, if it fits. Every count of this release does.
    pub fn to_u128(self) -> Option<u128> {
        Some(self.0)
    }

    /// The nearest floating-point number, which is exact up to 2^53.
    pub fn to_f64(self) -> f64 {
        self.0 as f64
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Result<Self> {
        self.0.checked_add(other.0).map(Self).ok_or_else(overflow)
    }

    pub(crate) fn sum(counts: impl IntoIterator<Item = Self>) -> Result<Self> {
        counts.into_iter().try_fold(Self::ZERO, Self::plus)
    }
}

#[cold]
pub(crate) fn overflow() -> Error {
    Error::new(ErrorKind::Overflow, "a count reached 2^128, which is too large to hold exactly")
        .advise("use fewer holes or pegs")
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count)
    }
}

/// Reads a count as it prints: in full, or in groups of three digits.
impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.replace(',', "").parse().map(Self) {
            // A comma anywhere else may be a decimal comma.
            Ok(count) if !text.contains(',') || format!("{count:#}") == text => Ok(count),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(overflow()),
            _ => Err(Error::input(format!("{} is not a count", quoted(text))).advise("write a whole number")),
        }
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.0;
        if !f.alternate() {
            return count.fmt(f);
        }
        let digits = count.to_string();
        let mut grouped = String::new();
        for (place, digit) in digits.chars().enumerate() {
            if place > 0 && (digits.len() - place).is_multiple_of(3) {
                grouped.push(',');
            }
            grouped.push(digit);
        }
        f.pad_integral(true, "", &grouped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_read_as_it_prints() {
        assert_eq!("568630".parse(), Ok(Count(568_630)));
        assert_eq!("568,630".parse(), Ok(Count(568_630)));
        assert_eq!(format!("{}0", u128::MAX).parse::<Count>(), Err(overflow()));
        for text in ["", "1,5", "-1", "1e7"] {
            assert_eq!(text.parse::<Count>().unwrap_err().kind(), ErrorKind::Input, "{text}");
        }
    }

    #[test]
    fn an_overflow_is_an_error() {
        assert_eq!(Count(u128::MAX - 1).plus(Count::ONE), Ok(Count(u128::MAX)));
        assert_eq!(Count(u128::MAX).plus(Count::ONE).unwrap_err().kind(), ErrorKind::Overflow);
    }
}
