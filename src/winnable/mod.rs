//! The positions behind the counts: every one that can be won, with its hints, and puzzles picked from those.
//!
//! ```
//! use pegcount::{Board, Query};
//!
//! let board = Board::triangle(5)?;
//! let start = board.start(board.hole(1)?);
//! let winnable = Query::new(&board).position(start).winnable().run()?;
//! let found = winnable.get(start).expect("the corner can be won");
//! assert_eq!((found.wins.to_u128(), found.hints.len()), (Some(29_760), 2));
//!
//! let puzzles = Query::new(&board).puzzles().peg_count(12..=12).unique(true).run()?;
//! assert_eq!(puzzles.list().len(), 2);
//! # Ok::<(), pegcount::Error>(())
//! ```

mod difficulty;
mod directory;
mod job;
mod layer;
mod orbits;
mod puzzles;
mod range;
mod rules;
mod unique;

pub use self::job::{Winnable, WinnableJob};
pub use self::layer::{LayerSize, WinnableLayer, WinnablePosition};
pub use self::puzzles::{PegPuzzle, Puzzles, PuzzlesJob};
pub use self::range::{NumberRange, PegRange};
