//! The question, the jobs that count its answers, and those answers.

mod best_games;
mod chances;
mod depths;
mod full;
mod job;
mod outlook;
mod query;
mod results;
mod start;
mod totals;
mod wins;
mod work_folder;

pub use self::best_games::BestGames;
pub use self::chances::Chances;
pub use self::full::{Census, CensusJob, Detail};
pub use self::job::{Job, JobOutput, Resumable};
pub use self::outlook::{Outlook, OutlookJob};
pub use self::query::Query;
pub use self::results::{Results, Scope};
pub use self::start::{FirstJump, PegCount, Start};
pub use self::totals::{SymmetryClass, Totals, TotalsJob};
pub use self::wins::{Pair, Wins, WinsJob};
pub use crate::engine::planner::Forecast;
pub use crate::engine::{Depth, Ending, Engine, MoveCount, Player, PositionFigures, Shortest, Survival};
