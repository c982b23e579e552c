//! The state of a depth-first walk through the games from a position.

use crate::board::{Board, Game, Jump, Position, Target};

#[derive(Clone)]
pub(super) struct Backtracker<'a> {
    board: &'a Board,
    start: Position,
    target: Target,
    pub position: Position,
    /// The jumps that were played and not taken back.
    pub played: Vec<Jump>,
    /// The jump that was just taken back. Every jump up to and including it has been tried in this position.
    tried: Option<Jump>,
}

impl<'a> Backtracker<'a> {
    pub fn new(board: &'a Board, start: Position, target: Target) -> Self {
        Self { board, start, target, position: start, played: Vec::new(), tried: None }
    }

    pub fn solution(&self) -> Option<Game> {
        self.is_won().then(|| Game::new(self.start, self.played.clone()))
    }

    pub fn is_won(&self) -> bool {
        self.target.is_won(self.board, self.position)
    }

    /// Plays the first untried jump for which `is_worthwhile(jump, position after it)` holds.
    pub fn advance(&mut self, is_worthwhile: impl Fn(Jump, Position) -> bool) -> Option<Jump> {
        if self.position.peg_count() <= self.target.fewest_pegs() {
            return None;
        }
        let mut untried = self.board.legal_jumps(self.position).filter(|&jump| Some(jump) > self.tried);
        let jump = untried.find(|&jump| is_worthwhile(jump, self.position.flipped(jump)))?;
        self.played.push(jump);
        (self.position, self.tried) = (self.position.flipped(jump), None);
        Some(jump)
    }

    pub fn retreat(&mut self) -> Option<Jump> {
        let jump = self.played.pop()?;
        (self.position, self.tried) = (self.position.flipped(jump), Some(jump));
        Some(jump)
    }
}
