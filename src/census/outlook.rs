//! The games from any one position.

use crate::board::{Board, Hole, Holes, Jump, Position};
use crate::count::Count;
use crate::engine::figures::{Outcomes, Score};
use crate::engine::jobs;
use crate::error::Result;
use crate::resources::Resources;

/// The games from one position, and from each jump that is legal there.
///
/// ```
/// use pegcount::{Board, Outlook};
///
/// let board = Board::triangle(5)?;
/// let corner = board.hole(1)?;
/// let outlook = Outlook::of(&board, board.start(corner)).finish(corner).run()?;
/// assert_eq!(outlook.wins().to_string(), "6816");
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outlook {
    outcomes: Outcomes,
    jumps: Vec<(Jump, Outlook)>,
}

/// An [`Outlook`] that is yet to be counted.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct OutlookJob<'a> {
    board: &'a Board,
    position: Position,
    finish: Option<Hole>,
    resources: Resources<'a>,
}

impl Outlook {
    /// Prepares to count the games from a position. The cost follows the position, not the board.
    pub fn of(board: &Board, position: Position) -> OutlookJob<'_> {
        OutlookJob { board, position, finish: None, resources: Resources::default() }
    }

    /// The number of games.
    pub fn games(&self) -> Count {
        self.score().games
    }

    /// The games that end with one peg, in the finish hole if one was set.
    pub fn wins(&self) -> Count {
        self.score().wins
    }

    /// Wins divided by games.
    pub fn win_share(&self) -> f64 {
        self.score().win_share()
    }

    /// The chance of a win when every legal jump is equally likely at each turn.
    pub fn chance(&self) -> f64 {
        self.score().chance
    }

    /// The holes where a last peg can stand, whether or not that wins.
    pub fn finishes(&self) -> Holes {
        self.outcomes.finishes
    }

    /// The fewest pegs that a game leaves.
    pub fn fewest_pegs_left(&self) -> usize {
        self.outcomes.fewest_pegs_left.into()
    }

    /// The most pegs that a game leaves.
    pub fn most_pegs_left(&self) -> usize {
        self.outcomes.most_pegs_left.into()
    }

    /// Each legal jump with the outlook after it, which lists no jumps of its own.
    ///
    /// The best come first: by chance, then by wins, then by the fewest pegs that can be left.
    pub fn jumps(&self) -> &[(Jump, Outlook)] {
        &self.jumps
    }

    fn score(&self) -> Score {
        self.outcomes.score
    }
}

impl<'a> OutlookJob<'a> {
    /// Lets only a last peg in this hole win.
    pub fn finish(self, hole: Hole) -> Self {
        Self { finish: Some(hole), ..self }
    }

    /// Sets the memory budget and the listener to progress.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Counts the games.
    pub fn run(self) -> Result<Outlook> {
        let Self { board, position, finish, resources } = self;
        board.check_position(position)?;
        finish.map_or(Ok(()), |hole| board.check_hole(hole))?;
        let next: Vec<Position> = board.legal_jumps(position).map(|jump| position.flipped(jump)).collect();
        if next.is_empty() {
            return Ok(Outlook { outcomes: Outcomes::at_end(position, finish), jumps: Vec::new() });
        }
        let each = jobs::outcomes_from(board, &next, finish, resources)?;
        let outcomes = Outcomes::before(each.iter().copied().map(Ok))?;
        let outlooks = each.into_iter().map(|outcomes| Outlook { outcomes, jumps: Vec::new() });
        let mut jumps: Vec<(Jump, Outlook)> = board.legal_jumps(position).zip(outlooks).collect();
        // In single precision, chances that differ only by rounding are equal.
        let merit = |outlook: &Outlook| ((outlook.chance() as f32).to_bits(), outlook.wins());
        jumps.sort_by_key(|(_, outlook)| (std::cmp::Reverse(merit(outlook)), outlook.fewest_pegs_left()));
        Ok(Outlook { outcomes, jumps })
    }
}
