//! Counting. The [`planner`] chooses among the engines `dfs`, `sweep` and `meet`, which return plain figures.
//!
//! Imports run one way: from `planner` to the engines, and from both to `common`.

mod common;
mod dfs;
pub(crate) mod meet;
pub(crate) mod planner;
mod sweep;

pub use self::common::figures::{Ending, Survival};
pub(crate) use self::common::figures::{LayerTally, Outcomes, Score, Survey, Wanted};
pub use self::common::moves::{MoveCount, Shortest};
pub(crate) use self::common::origin::Origin;
pub use self::common::player::Player;
#[cfg(feature = "cli")]
pub(crate) use self::common::probe::guessed_positions;
pub(crate) use self::common::{frontier, random_game, ties};
pub use self::dfs::{Depth, PositionFigures};
pub use self::planner::Engine;
