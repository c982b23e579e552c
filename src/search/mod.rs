//! Single games: a solution, all of them, the shortest, the longest sweep, the worst, a coach's advice and
//! random play.
//!
//! ```
//! use pegcount::{Board, Query, search::Verdict};
//!
//! let board = Board::triangle(5)?;
//! let query = Query::new(&board).starts([board.hole(5)?]);
//! let solver = query.solver()?;
//! let shortest = solver.shortest()?;
//! assert_eq!(shortest.verdict(), &Verdict::Solved);
//! assert_eq!(shortest.game().moves().count(), 11);
//! assert_eq!(solver.all()?.count(), 1550);
//! assert!(solver.all_shortest()?.all(|game| game.is_ok_and(|game| game.moves().count() == 11)));
//! # Ok::<(), pegcount::Error>(())
//! ```

mod all;
mod backtrack;
mod beam;
mod chart;
mod coach;
mod each;
mod end;
mod finding;
mod first;
mod limits;
mod longest_sweep;
mod memo;
mod obstacle;
mod sample;
mod shortest;
mod shortest_wins;
mod simulate;
mod solver;
mod target;
mod tidiness;
mod trace;
mod win_set;
mod worst;

pub use self::all::Solutions;
pub use self::coach::{Advice, Coach, Prospect};
pub use self::each::SolveEach;
pub use self::finding::{Finding, Verdict};
#[cfg(feature = "cli")]
pub(crate) use self::limits::out_of_time;
pub use self::obstacle::Obstacle;
pub use self::sample::Sample;
pub use self::simulate::Simulation;
pub use self::solver::Solver;
pub use self::trace::{Step, Trace};
