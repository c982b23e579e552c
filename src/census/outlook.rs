//! The games from any one position.

use crate::board::{Board, Goal, Hole, Holes, Jump, Position, Target};
use crate::count::Count;
use crate::engine::{Engine, Origin, Outcomes, Problem, Score, Tally};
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
    goal: Goal,
    resources: Resources<'a>,
}

impl Outlook {
    /// Prepares to count the games from a position. The cost follows the position, not the board.
    pub fn of(board: &Board, position: Position) -> OutlookJob<'_> {
        OutlookJob { board, position, goal: Goal::ONE_PEG, resources: Resources::default() }
    }

    /// The number of games.
    pub fn games(&self) -> Count {
        self.score().games
    }

    /// The games that meet the goal.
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
        self.goal(Goal::finish(hole))
    }

    /// Sets what counts as a win. The default is one peg, anywhere.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets the memory budget and the listener to progress.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Counts the games.
    pub fn run(self) -> Result<Outlook> {
        let Self { board, position, goal, resources } = self;
        board.check_position(position)?;
        let origin = Origin { position, target: goal.target(board, position)? };
        if origin.children(board).is_empty() {
            return Ok(Outlook { outcomes: Outcomes::at_end(position, origin.target), jumps: Vec::new() });
        }
        let each = problem(board, origin, resources).outcomes_of_children()?;
        let outcomes = Outcomes::before(each.iter().copied().map(Ok))?;
        let outlooks = each.into_iter().map(|outcomes| Outlook { outcomes, jumps: Vec::new() });
        let mut jumps: Vec<(Jump, Outlook)> = board.legal_jumps(position).zip(outlooks).collect();
        // In single precision, chances that differ only by rounding are equal.
        let merit = |outlook: &Outlook| ((outlook.chance() as f32).to_bits(), outlook.wins());
        jumps.sort_by_key(|(_, outlook)| (std::cmp::Reverse(merit(outlook)), outlook.fewest_pegs_left()));
        Ok(Outlook { outcomes, jumps })
    }
}

/// The chance that random play from a position ends with each number of pegs, from none up.
pub(crate) fn ending_chances(
    board: &Board,
    position: Position,
    target: Target,
    resources: Resources,
) -> Result<Vec<f64>> {
    board.check_position(position)?;
    let surveys = problem(board, Origin { position, target }, resources).endings()?;
    Ok(surveys.iter().flatten().map(Tally::chance).collect())
}

fn problem<'a>(board: &'a Board, origin: Origin, resources: Resources<'a>) -> Problem<'a> {
    Problem::new(board, vec![origin], "counting from this position".to_owned(), Engine::Auto, resources)
}
