//! One value of a table, and its text.

use std::fmt::{self, Display};

use super::digits::push_share;
use crate::count::Count;

/// One value of a [`Table`](crate::Table). It prints as it stands in a CSV file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// No value.
    Empty,
    /// Text. Every format escapes it, so that it is never read as a formula or as markup.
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
            Self::Share(share) => {
                let mut text = Vec::with_capacity(24);
                push_share(&mut text, *share);
                f.write_str(&String::from_utf8_lossy(&text))
            }
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}

impl Cell {
    /// Makes the cell the text that `write` adds to an empty string. The memory of an earlier text is used again.
    #[inline]
    pub(crate) fn set_text(&mut self, write: impl FnOnce(&mut String)) {
        if !matches!(self, Self::Text(_)) {
            *self = Self::Text(String::new());
        }
        if let Self::Text(text) = self {
            text.clear();
            write(text);
        }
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
