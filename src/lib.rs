//! Counts every game of peg solitaire, exactly.
//!
//! ```
//! use pegcount::{Board, Census};
//!
//! let board = Board::triangle(5)?;
//! let census = Census::of(&board).run()?;
//! for class in census.hardest_first() {
//!     println!("{}: {} wins in {} games", class.holes(), class.wins(), class.games());
//! }
//! let hardest = census.hardest_first()[0];
//! assert_eq!(hardest.holes().to_string(), "5 8 9");
//! assert_eq!(hardest.wins().to_u128(), Some(1550));
//! # Ok::<(), pegcount::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | ask any of these questions in one way, with a forecast | [`Query`] and [`Job`] |
//! | count everything about each start | [`Census`] |
//! | count only games, wins and chances, on larger boards | [`Totals`] |
//! | count from any position | [`Outlook`] |
//! | count the chances of a player with a rule of thumb | [`Chances`] |
//! | count the first jumps of any board | [`Query::depths`] |
//! | list the positions that can be won, or make puzzles | [`winnable`] |
//! | find games, coach a player or play at random | [`search`] |
//! | read positions and jumps as people write them | [`notation`] |
//! | write CSV files, a workbook or a page | [`report`] |
//! | draw a game | [`picture`] |
//! | check the counts | [`verify`] |
//! | count an edge-matching puzzle | [`tiles`] |
//!
//! The library prints nothing. A job takes its memory budget, a listener to its progress and a flag that cancels it as [`Resources`].
//! With `default-features = false` you leave out what only the program needs.

mod board;
mod census;
#[cfg(feature = "cli")]
pub mod cli;
mod count;
mod engine;
mod error;
mod io;
mod message;
pub mod notation;
mod parallel;
pub mod picture;
pub mod report;
mod resources;
pub mod search;
pub mod setup;
pub mod tiles;
pub mod verify;
pub mod winnable;

pub use crate::board::{Board, Game, Goal, Hole, Holes, HolesIter, Jump, Labelling, Labels, Position};
pub use crate::census::{
    BestGames, Census, CensusJob, Chances, Depth, Detail, Ending, Engine, FirstJump, Forecast, Job,
    JobOutput, MoveCount, Outlook, OutlookJob, Pair, PegCount, Player, PositionFigures, Query, Results,
    Resumable, Shortest, Start, Survival, SymmetryClass, Totals, TotalsJob, Wins, WinsJob,
};
pub use crate::count::Count;
pub use crate::error::{Error, ErrorKind, Result};
pub use crate::io::table::{Cell, Table};
pub use crate::message::{Message, Setting};
pub use crate::resources::{Progress, Resources};
