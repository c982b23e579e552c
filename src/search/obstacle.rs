//! Why a goal cannot be met, and the proofs of it that need no search.

use crate::board::{Board, Goal, Holes, Position, Target};
use crate::engine::meet::pagoda_forbids;
use crate::error::Result;

/// The proof that there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// No jump is legal, and the position does not meet the goal.
    NoJump,
    /// Every jump removes a peg, and the position has no more pegs than the goal.
    TooFewPegs,
    /// The goal is in another position class: it differs from the position in a parity that no jump changes.
    PositionClass,
    /// The board is in pieces that no jump joins, and the goal would empty a piece or put a peg in an empty piece.
    SeparatePieces,
    /// Every position that can be reached was tried, or ruled out.
    Exhausted,
    /// The holes can be given weights, a pagoda function, such that no jump raises the sum over the pegs,
    /// and the goal weighs more than the position.
    Pagoda,
}

impl Obstacle {
    /// The plain fact and then its proof, in whole sentences. `goal` is what [`Goal::describe`] gives.
    ///
    /// ```
    /// use pegcount::search::Obstacle;
    ///
    /// let words = Obstacle::Exhausted.sentence("one peg");
    /// assert_eq!(words, "No order of jumps can end with one peg. A complete search proves it.");
    /// ```
    pub fn sentence(self, goal: &str) -> String {
        format!("No {}.", self.after_no(goal))
    }

    /// The [`sentence`](Self::sentence) with no capital and no last full stop, to follow words such as "From hole 1,".
    pub fn explain(self, goal: &str) -> String {
        format!("no {}", self.after_no(goal))
    }

    fn after_no(self, goal: &str) -> String {
        let proof = match self {
            Self::NoJump => return "peg can jump".to_owned(),
            Self::TooFewPegs => "Every jump removes a peg, and there are too few pegs to begin with",
            Self::PositionClass => "A colouring of the holes proves it (position classes)",
            Self::SeparatePieces => "The board is in separate pieces, and no peg can cross between them",
            Self::Pagoda => "Giving each hole a weight proves it (a pagoda function)",
            Self::Exhausted => "A complete search proves it",
        };
        format!("order of jumps can end with {goal}. {proof}")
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

/// Tries the proofs that need no search. The slowest is one linear program, of about a millisecond.
pub(super) fn quick_obstacle(board: &Board, start: Position, target: Target) -> Option<Obstacle> {
    let is_too_light = || target.stop().is_some_and(|end| pagoda_forbids(board, start, &[end]));
    plain_obstacle(board, start, target).or_else(|| is_too_light().then_some(Obstacle::Pagoda))
}

fn plain_obstacle(board: &Board, start: Position, target: Target) -> Option<Obstacle> {
    if target.is_met(start) {
        return None;
    }
    if board.legal_jumps(start).next().is_none() {
        return Some(Obstacle::NoJump);
    }
    if start.peg_count() <= target.most_pegs() {
        return Some(Obstacle::TooFewPegs);
    }
    if !target.parity_allows(board, start) {
        return Some(Obstacle::PositionClass);
    }
    // A piece of the board that has a peg always keeps one, and an empty piece stays empty.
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

/// The connected components of the board, where the three holes of each jump are connected.
fn pieces(board: &Board) -> Vec<Holes> {
    let mut pieces: Vec<Holes> = board.holes().iter().map(Holes::from).collect();
    for jump in board.jumps() {
        let touched = Holes::from_iter([jump.from(), jump.over(), jump.to()]);
        let joined = pieces.extract_if(.., |piece| !(*piece & touched).is_empty()).flatten().collect();
        pieces.push(joined);
    }
    pieces
}
