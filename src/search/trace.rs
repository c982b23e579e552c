//! Plain backtracking, a step at a time.

use std::fmt;

use crate::board::{Board, Game, Jump, Position, Target};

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
    board: &'a Board,
    start: Position,
    target: Target,
    position: Position,
    played: Vec<Jump>,
    /// The jump just taken back. Those up to it have been tried here.
    tried: Option<Jump>,
}

impl<'a> Trace<'a> {
    pub(super) fn new(board: &'a Board, start: Position, target: Target) -> Self {
        Self { board, start, target, position: start, played: Vec::new(), tried: None }
    }

    /// The position after the steps so far.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The solution, once the steps have reached one.
    pub fn solution(&self) -> Option<Game> {
        self.is_won().then(|| Game::new(self.start, self.played.clone()))
    }

    fn is_won(&self) -> bool {
        self.target.is_won(self.board, self.position)
    }

    /// The number of jumps played and not taken back.
    pub(super) fn depth(&self) -> usize {
        self.played.len()
    }

    /// Plays the next untried jump that leads to a position worth a visit.
    pub(super) fn advance(&mut self, is_worthwhile: impl Fn(Position) -> bool) -> Option<Jump> {
        if self.position.peg_count() <= self.target.fewest_pegs() {
            return None;
        }
        let mut untried = self.board.legal_jumps(self.position).filter(|&jump| Some(jump) > self.tried);
        let jump = untried.find(|&jump| is_worthwhile(self.position.flipped(jump)))?;
        self.played.push(jump);
        (self.position, self.tried) = (self.position.flipped(jump), None);
        Some(jump)
    }

    pub(super) fn retreat(&mut self) -> Option<Jump> {
        let jump = self.played.pop()?;
        (self.position, self.tried) = (self.position.flipped(jump), Some(jump));
        Some(jump)
    }
}

impl Iterator for Trace<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.is_won() {
            return None;
        }
        self.advance(|_| true).map(Step::Jump).or_else(|| self.retreat().map(Step::Retreat))
    }
}

impl fmt::Debug for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace")
            .field("start", &self.start)
            .field("played", &self.played)
            .finish_non_exhaustive()
    }
}
