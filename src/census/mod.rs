//! Counting games: the results, and the engines that fill them.

mod dfs;
mod engine;
mod full;
mod outlook;
mod passes;
mod probe;
mod start;
mod survey;
mod sweep;
mod totals;

pub use self::engine::Engine;
pub(crate) use self::engine::ending_chances;
pub use self::full::{Census, CensusJob};
pub use self::outlook::{Outlook, OutlookJob};
pub use self::start::{PegCount, Start};
pub use self::survey::Ending;
pub(crate) use self::totals::totals_by_residues;
pub use self::totals::{SymmetryClass, Totals, TotalsJob};
