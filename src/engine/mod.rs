//! Counting. An engine takes a problem and returns plain figures, and knows nothing of reports.

mod choose;
mod dfs;
pub(crate) mod figures;
pub(crate) mod frontier;
pub(crate) mod jobs;
pub(crate) mod meet;
mod passes;
mod probe;
mod sweep;

pub use self::choose::Engine;
pub use self::figures::Ending;
