//! Counting. A [`Problem`] goes in, plain figures come out, and nothing here knows of reports.
//!
//! Each kind of answer has a file: `surveys`, `outcomes`, `scores` and `positions`. They ask `choose` whether
//! `dfs` or `sweep` does the work. `meet` counts wins alone.

mod choose;
pub(crate) mod dense_wins;
mod dfs;
mod distinct;
mod figures;
pub(crate) mod frontier;
pub(crate) mod meet;
mod outcomes;
mod passes;
mod positions;
mod probe;
mod problem;
pub(crate) mod random_game;
mod scores;
mod surveys;
mod sweep;
mod winning;
pub(crate) mod work;

pub use self::choose::Engine;
pub(crate) use self::distinct::distinct_wins;
pub use self::figures::Ending;
pub(crate) use self::figures::{Outcomes, Score, Tally};
pub use self::positions::PositionFigures;
pub(crate) use self::problem::{Origin, Problem};
pub(crate) use self::scores::Scores;
pub(crate) use self::surveys::{Findings, Wanted};
pub use self::winning::{Shortest, Survival};
