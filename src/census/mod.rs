//! The public results, and the jobs that count them.

mod full;
mod outlook;
mod start;
mod totals;
mod wins;

pub use self::full::{Census, CensusJob};
pub use self::outlook::{Outlook, OutlookJob};
pub use self::start::{PegCount, Start};
pub use self::totals::{SymmetryClass, Totals, TotalsJob};
pub use self::wins::*;
pub(crate) use crate::engine::jobs::ending_chances;
pub use crate::engine::{Ending, Engine};
