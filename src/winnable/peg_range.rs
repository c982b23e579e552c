//! A range of peg counts, as people type it.

use std::ops::{Bound, RangeBounds};
use std::str::FromStr;

use crate::error::{Error, Result};

/// Numbers of pegs, read from `5..8`, `5`, `5..` or `..8`. Both ends are included.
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
pub struct PegRange {
    fewest: Bound<usize>,
    most: Bound<usize>,
}

impl FromStr for PegRange {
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
            _ => {
                Err(Error::input("that is not a range of peg counts; write one such as 5..8, 5, 5.. or ..8"))
            }
        }
    }
}

impl RangeBounds<usize> for PegRange {
    fn start_bound(&self) -> Bound<&usize> {
        self.fewest.as_ref()
    }

    fn end_bound(&self) -> Bound<&usize> {
        self.most.as_ref()
    }
}
