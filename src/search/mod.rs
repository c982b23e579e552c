//! Single games: a solution, all of them, the shortest, the worst, a coach's advice and random play.
//!
//! ```
//! use pegcount::{Board, search::{Solver, Verdict}};
//!
//! let board = Board::triangle(5)?;
//! let solver = Solver::new(&board, board.start(board.hole(5)?));
//! let shortest = solver.shortest()?;
//! assert_eq!(shortest.verdict(), &Verdict::Solved);
//! assert_eq!(shortest.game().moves().count(), 11);
//! assert_eq!(solver.all()?.count(), 1550);
//! # Ok::<(), pegcount::Error>(())
//! ```

mod all;
mod beam;
mod chart;
mod coach;
mod end;
mod first;
mod limits;
mod obstacle;
mod sample;
mod shortest;
mod simulate;
mod solver;
mod target;
mod tidiness;
mod trace;
mod worst;

pub use self::all::Solutions;
pub use self::coach::{Advice, Coach, Prospect};
pub use self::obstacle::Obstacle;
pub use self::sample::Sample;
pub use self::simulate::Simulation;
pub use self::solver::{Finding, Solver, Verdict};
pub use self::trace::{Step, Trace};
