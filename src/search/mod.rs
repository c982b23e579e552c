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
mod coach;
mod first;
mod goal;
mod limits;
mod obstacle;
mod playout;
mod shortest;
mod simulate;
mod solver;
mod trace;
mod worst;

pub use self::all::Solutions;
pub use self::coach::{Advice, Coach, Prospect};
pub use self::obstacle::Obstacle;
pub use self::simulate::{Sample, Simulation};
pub use self::solver::{Finding, Solver, Verdict};
pub use self::trace::{Step, Trace};
