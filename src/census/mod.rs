//! Counting games: the results, and the engines that fill them.

mod dfs;
mod engine;
mod full;
mod jobs;
mod outlook;
mod passes;
mod probe;
mod start;
mod survey;
mod sweep;
mod totals;

pub use self::engine::Engine;
pub use self::full::{Census, CensusJob};
pub(crate) use self::jobs::ending_chances;
pub use self::outlook::{Outlook, OutlookJob};
pub use self::start::{PegCount, Start};
pub use self::survey::Ending;
pub use self::totals::{SymmetryClass, Totals, TotalsJob};
