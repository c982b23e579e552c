//! The public results, and the jobs that count them.

mod chosen;
mod full;
mod outlook;
mod start;
mod totals;
mod wins;

pub use self::full::{Census, CensusJob, Detail};
pub(crate) use self::outlook::ending_chances;
pub use self::outlook::{Outlook, OutlookJob};
pub use self::start::{FirstJump, PegCount, Start};
pub use self::totals::{SymmetryClass, Totals, TotalsJob};
pub use self::wins::{Pair, Wins, WinsJob};
pub use crate::engine::{Ending, Engine, PositionFigures, Shortest, Survival};
