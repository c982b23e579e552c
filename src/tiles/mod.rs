//! Edge-matching tile puzzles: square tiles fill a grid so that touching edges match.
//!
//! ```
//! use pegcount::Resources;
//! use pegcount::tiles::{Puzzle, Rules};
//!
//! let puzzle = Puzzle::load("tropical-fish", Rules::default().latin(true))?;
//! let tally = puzzle.count(Resources::default())?;
//! assert_eq!(tally.solutions().to_string(), "1");
//! assert_eq!(tally.first().unwrap().placements()[0].face(), Some("Zebra"));
//! # Ok::<(), pegcount::Error>(())
//! ```

mod batch;
mod engine;
mod file;
mod grid;
mod halves;
mod layers;
mod line;
mod names;
mod order;
mod puzzle;
mod search;
mod set;
mod solution;
mod solve;
mod stock;
mod supply;
mod svg;

pub use self::puzzle::{Halves, Puzzle, Rules};
pub use self::solution::{Placement, Solution};
pub use self::solve::SolutionCount;
