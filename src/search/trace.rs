//! Plain backtracking, a step at a time.

use std::fmt;
use std::sync::Arc;

use super::backtrack::Backtracker;
use crate::board::{Game, Jump, Position};
use crate::error::Result;
use crate::resources::Context;

/// One step of backtracking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// The first jump not yet tried is played.
    Jump(Jump),
    /// Nothing is left to try, so the last jump is taken back.
    Retreat(Jump),
}

/// The steps of plain backtracking, up to the first solution or until every game has been tried.
///
/// If the search is cancelled, the iterator just ends. Use [`try_next`](Self::try_next) to get an error instead.
///
/// ```
/// use pegcount::{Board, search::Solver};
///
/// let board = Board::triangle(5)?;
/// let mut trace = Solver::new(&board, board.start(board.hole(1)?)).trace()?;
/// while trace.next().is_some() {
///     println!("{}", board.notation(trace.position()));
/// }
/// assert_eq!(trace.solution().map(|game| game.jumps().len()), Some(13));
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Trace<'a> {
    pub(super) walk: Backtracker<'a>,
    pub(super) context: Arc<Context<'a>>,
}

impl Trace<'_> {
    /// The position after the steps so far.
    pub fn position(&self) -> Position {
        self.walk.position
    }

    /// The solution, once the steps have reached one.
    pub fn solution(&self) -> Option<Game> {
        self.walk.solution()
    }

    /// The next step, if there is one. It fails only if the search was cancelled.
    pub fn try_next(&mut self) -> Result<Option<Step>> {
        self.context.advance(1)?;
        if self.walk.is_won() {
            return Ok(None);
        }
        Ok(self.walk.advance(|_, _| true).map(Step::Jump).or_else(|| self.walk.retreat().map(Step::Retreat)))
    }
}

impl Iterator for Trace<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.try_next().ok().flatten()
    }
}

impl fmt::Debug for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("played", &self.walk.played).finish_non_exhaustive()
    }
}
