//! Why a goal cannot be met, and the proofs of it that need no search.

use crate::board::{Board, Goal, Holes, Position, Target};
use crate::engine::meet::pagoda_forbids;
use crate::error::Result;

/// The proof that there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// Every jump removes a peg, and there is none to spare.
    TooFewPegs,
    /// The goal differs from the position in a parity that no jump changes.
    PositionClass,
    /// The board is in pieces that no jump joins, and the goal would empty one or put a peg in an empty one.
    SeparatePieces,
    /// Every position that can be reached was tried, or ruled out.
    Exhausted,
    /// The holes can be given weights, a pagoda function, such that no jump raises the sum over the pegs,
    /// and the goal weighs more than the position.
    Pagoda,
}

impl Obstacle {
    /// The proof as a clause, about a goal as [`Goal::describe`] words it.
    pub fn explain(self, goal: &str) -> String {
        match self {
            Self::TooFewPegs => format!("every jump removes a peg, and there is none to spare for {goal}"),
            Self::PositionClass => {
                format!("the position class, a parity that no jump changes, forbids {goal}")
            }
            Self::SeparatePieces => {
                format!("the board is in pieces that no jump joins, which forbids {goal}")
            }
            Self::Pagoda => format!("a pagoda function, a weight that no jump raises, forbids {goal}"),
            Self::Exhausted => format!("the search was exhaustive, and no game reaches {goal}"),
        }
    }
}

impl Goal {
    /// Why no game from this position meets the goal, if that is plain without a search.
    ///
    /// ```
    /// use pegcount::{Board, Goal, search::Obstacle};
    ///
    /// let board = Board::triangle(5)?;
    /// let start = board.start(board.hole(1)?);
    /// assert_eq!(Goal::finish(board.hole(2)?).obstacle(&board, start)?, Some(Obstacle::PositionClass));
    /// assert_eq!(Goal::FINISH_AT_START.obstacle(&board, start)?, None);
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn obstacle(self, board: &Board, position: Position) -> Result<Option<Obstacle>> {
        board.check_position(position)?;
        Ok(quick_obstacle(board, position, self.target(board, position)?))
    }
}

/// A proof that takes a millisecond or so.
pub(super) fn quick_obstacle(board: &Board, start: Position, target: Target) -> Option<Obstacle> {
    let is_too_light = || target.stop().is_some_and(|end| pagoda_forbids(board, start, &[end]));
    plain_obstacle(board, start, target).or_else(|| is_too_light().then_some(Obstacle::Pagoda))
}

fn plain_obstacle(board: &Board, start: Position, target: Target) -> Option<Obstacle> {
    if !target.is_met(start) && start.peg_count() <= target.most_pegs() {
        return Some(Obstacle::TooFewPegs);
    }
    if !target.parity_allows(board, start) {
        return Some(Obstacle::PositionClass);
    }
    // No jump takes a peg into a piece of the board, nor the last peg out of one.
    let occupied = |position: Position| {
        let mut pieces = pieces(board);
        pieces.retain(|&piece| !(piece & position.pegs()).is_empty());
        pieces
    };
    let fits_pieces = match target {
        Target::AtMost(pegs) => occupied(start).len() <= pegs,
        Target::Exactly(end) => occupied(start) == occupied(end),
    };
    (!fits_pieces).then_some(Obstacle::SeparatePieces)
}

/// The sets of holes that jumps join.
fn pieces(board: &Board) -> Vec<Holes> {
    let mut pieces: Vec<Holes> = board.holes().iter().map(Holes::from).collect();
    for jump in board.jumps() {
        let touched = Holes::from_iter([jump.from(), jump.over(), jump.to()]);
        let joined = pieces.extract_if(.., |piece| !(*piece & touched).is_empty()).flatten().collect();
        pieces.push(joined);
    }
    pieces
}
