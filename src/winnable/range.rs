//! A range of peg counts or of grades, as people type it.

use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::message::{Setting, message};

/// A range of numbers of pegs.
pub type PegRange = NumberRange;

/// Whole numbers, such as peg counts or grades, read from `5..8`, `5`, `5..` or `..8`. Both ends are included.
///
/// The job that takes it refuses a range that runs backward, or that does not suit its board.
///
/// ```
/// use pegcount::winnable::PegRange;
/// use pegcount::{Board, Query};
///
/// let sizes = Query::new(&Board::triangle(4)?).winnable().peg_count("5..8".parse::<PegRange>()?).summary()?;
/// assert_eq!(sizes.len(), 4);
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberRange {
    fewest: Bound<usize>,
    most: Bound<usize>,
}

impl NumberRange {
    pub(super) fn new(range: impl RangeBounds<usize>) -> Self {
        Self { fewest: range.start_bound().cloned(), most: range.end_bound().cloned() }
    }

    /// Its numbers from 1 up. An open end stands for `highest`. `setting` names the range in an error.
    pub(super) fn checked(self, setting: Setting, highest: usize) -> Result<RangeInclusive<usize>> {
        let fewest = match self.fewest {
            Bound::Included(number) => number,
            Bound::Excluded(number) => number.saturating_add(1),
            Bound::Unbounded => 1,
        };
        let most = match self.most {
            Bound::Included(number) => number,
            Bound::Excluded(number) => number.saturating_sub(1),
            Bound::Unbounded => highest.max(fewest),
        };
        if most == 0 {
            Err(Error::input(message![setting, " ends at 0, and the lowest is 1"])
                .advise("give numbers from 1 up"))
        } else if fewest > most {
            let fault = message![setting, format!(" runs backward, from {fewest} down to {most}")];
            Err(Error::input(fault).advise(format!("write {most}..{fewest}")))
        } else {
            Ok(fewest.max(1)..=most)
        }
    }
}

impl FromStr for NumberRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let with_dash = || text.split_once(['-', '–']).filter(|(a, b)| !a.is_empty() && !b.is_empty());
        let ends = text.split_once("..=").or_else(|| text.split_once("..")).or_else(with_dash);
        let (fewest, most) = ends.unwrap_or((text, text));
        let bound = |end: &str| match end.trim() {
            "" => Some(Bound::Unbounded),
            number => number.parse().ok().map(Bound::Included),
        };
        match (bound(fewest), bound(most)) {
            (Some(fewest), Some(most)) if (fewest, most) != (Bound::Unbounded, Bound::Unbounded) => {
                Ok(Self { fewest, most })
            }
            _ => Err(Error::input("that is not a range of numbers")
                .advise("write one such as 5..8, 5, 5.. or ..8")),
        }
    }
}

impl RangeBounds<usize> for NumberRange {
    fn start_bound(&self) -> Bound<&usize> {
        self.fewest.as_ref()
    }

    fn end_bound(&self) -> Bound<&usize> {
        self.most.as_ref()
    }
}
