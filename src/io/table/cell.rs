//! One value of a table, and its text.

use std::fmt::{self, Display};
use std::io::{Cursor, Write};

use crate::count::Count;

/// The significant digits of a share or a chance.
pub(crate) const SHARE_DIGITS: usize = 12;

/// One value of a [`Table`](crate::Table). It prints as it stands in a CSV file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// No value.
    Empty,
    /// Text, which no format lets run as a formula or as markup.
    Text(String),
    /// A small whole number, such as a hole, a rank or a number of pegs.
    Number(u64),
    /// An exact count, which is a string in JSON since it can pass 2^53.
    Count(Count),
    /// A share or a chance, printed to at most 12 significant digits.
    Share(f64),
    /// True or false.
    Flag(bool),
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => number.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Share(share) => write_share(*share, f),
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}

/// The nearest number with `digits` significant digits.
pub(crate) fn rounded(share: f64, digits: usize) -> f64 {
    format!("{share:.*e}", digits.saturating_sub(1)).parse().unwrap_or(share)
}

/// Writes as C's `%.12g` does for numbers up to 1. It allocates nothing, since a table can have millions.
fn write_share(share: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut buffer = Cursor::new([0; 32]);
    write!(buffer, "{share:.*e}", SHARE_DIGITS - 1).map_err(|_| fmt::Error)?;
    let scientific =
        str::from_utf8(&buffer.get_ref()[..buffer.position() as usize]).map_err(|_| fmt::Error)?;
    let Some((digits, exponent)) = scientific.split_once('e') else { return share.fmt(f) };
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    match exponent.parse::<i32>() {
        Ok(0) => f.write_str(digits),
        Ok(exponent @ ..-4) => write!(f, "{digits}e-{:02}", -exponent),
        Ok(exponent @ -4..0) if share > 0.0 => {
            f.write_str(&"0.000"[..(1 - exponent) as usize])?;
            digits.split('.').try_for_each(|part| f.write_str(part))
        }
        _ => rounded(share, SHARE_DIGITS).fmt(f),
    }
}

macro_rules! cell_from {
    ($($source:ty => $make:expr),* $(,)?) => {$(
        impl From<$source> for Cell {
            fn from(value: $source) -> Self {
                $make(value)
            }
        }
    )*};
}

cell_from! {
    String => Self::Text,
    &str => |text: &str| Self::Text(text.to_owned()),
    usize => |number| Self::Number(number as u64),
    Count => Self::Count,
    f64 => Self::Share,
    bool => Self::Flag,
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_have_twelve_significant_digits() {
        for (share, text) in [
            (0.0, "0"),
            (1.0, "1"),
            (0.999_999_999_999_9, "1"),
            (0.5, "0.5"),
            (1.0 / 3.0, "0.333333333333"),
            (0.000_254_498_163_75, "0.00025449816375"),
            (8.494_940_449_6e-5, "8.4949404496e-05"),
            (1e-120, "1e-120"),
        ] {
            assert_eq!(Cell::Share(share).to_string(), text);
        }
    }
}
