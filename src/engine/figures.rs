//! What either engine finds out about one position.

use crate::board::{Hole, Holes, Position, Symmetries};
use crate::count::Count;
use crate::error::Result;
use crate::resources::memory::Budget;

/// A final position, with the games that end there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// The position, which has no legal jump.
    pub position: Position,
    /// The games that end there.
    pub games: Count,
    /// The chance that random play ends there.
    pub chance: f64,
}

/// The reachable positions with one number of pegs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layer {
    pub positions: u64,
    pub folded_positions: u64,
    pub winnable_positions: u64,
    /// Every final position, unfolded.
    pub endings: Vec<Ending>,
}

/// A layer for each number of pegs, from none up to the origin's.
pub(crate) type Survey = Vec<Layer>;

/// The games from a position, the wins among them, and the chance of a win.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Score {
    pub games: Count,
    pub wins: Count,
    pub chance: f64,
}

/// A score for each symmetry class of starts.
pub(crate) struct Scores {
    pub by_symmetry_class: Vec<Score>,
    /// The greatest relative error of the chances, where it is more than that of double precision.
    pub chance_error: f64,
}

impl Scores {
    pub fn exact(by_symmetry_class: impl Iterator<Item = Score>) -> Self {
        Self { by_symmetry_class: by_symmetry_class.collect(), chance_error: 0.0 }
    }
}

impl Score {
    pub fn losses(self) -> Count {
        Count(self.games.0 - self.wins.0)
    }

    pub fn win_share(self) -> f64 {
        self.wins.to_f64() / self.games.to_f64()
    }
}

impl Layer {
    /// Adds a part of the layer, whose endings are held from now on at the budget's expense.
    pub fn absorb(&mut self, part: Self, budget: &Budget) -> Result<()> {
        budget.take(size_of_val(&part.endings[..]) as u64)?;
        self.positions += part.positions;
        self.folded_positions += part.folded_positions;
        self.winnable_positions += part.winnable_positions;
        self.endings.extend(part.endings);
        Ok(())
    }

    /// The games that end in this layer.
    pub fn games(&self) -> Result<Count> {
        Count::sum(self.endings.iter().map(|ending| ending.games))
    }

    /// The chance of ending in this layer.
    pub fn chance(&self) -> f64 {
        // Summing in blocks keeps the rounding error of a million terms below the digits that we print.
        let block = |endings: &[Ending]| endings.iter().fold(0.0, |sum, ending| sum + ending.chance);
        self.endings.chunks(1024).map(block).fold(0.0, |sum, block| sum + block)
    }
}

/// How the games from a position end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outcomes {
    pub score: Score,
    pub finishes: Holes,
    pub fewest_pegs_left: u8,
    pub most_pegs_left: u8,
}

impl Outcomes {
    const NO_GAME: Self = Self {
        score: Score { games: Count::ZERO, wins: Count::ZERO, chance: 0.0 },
        finishes: Holes(0),
        fewest_pegs_left: u8::MAX,
        most_pegs_left: 0,
    };

    /// The one game of a final position. With a `finish`, only a last peg there wins.
    #[inline]
    pub fn at_end(position: Position, finish: Option<Hole>) -> Self {
        Self::of_ending(&Ending { position, games: Count::ONE, chance: 1.0 }, finish)
    }

    /// The games of a position, from those after each of its legal jumps.
    #[inline]
    pub fn before(after_each_jump: impl IntoIterator<Item = Result<Self>>) -> Result<Self> {
        let (mut sum, mut jumps) = (Self::NO_GAME, 0.0);
        for after in after_each_jump {
            sum = sum.plus(after?)?;
            jumps += 1.0;
        }
        sum.score.chance /= jumps;
        Ok(sum)
    }

    pub fn of_survey(survey: &Survey, finish: Option<Hole>) -> Result<Self> {
        let mut endings = survey.iter().flat_map(|layer| &layer.endings);
        endings.try_fold(Self::NO_GAME, |sum, ending| sum.plus(Self::of_ending(ending, finish)))
    }

    /// The outcomes of a position, given that of its least image.
    #[inline]
    pub fn unfolded(mut self, symmetries: &Symmetries, least: Position, position: Position) -> Self {
        if !self.finishes.is_empty()
            && let Some(back) = symmetries.iter().find(|symmetry| symmetry.position(least) == position)
        {
            self.finishes = back.position(Position(self.finishes.0)).pegs();
        }
        self
    }

    #[inline]
    fn of_ending(&Ending { position, games, chance }: &Ending, finish: Option<Hole>) -> Self {
        let pegs = position.peg_count() as u8;
        let is_win = pegs == 1 && finish.is_none_or(|hole| position.has_peg(hole));
        Self {
            score: if is_win {
                Score { games, wins: games, chance }
            } else {
                Score { games, ..Score::default() }
            },
            finishes: if pegs == 1 { position.pegs() } else { Holes(0) },
            fewest_pegs_left: pegs,
            most_pegs_left: pegs,
        }
    }

    #[inline]
    fn plus(self, other: Self) -> Result<Self> {
        let (a, b) = (self.score, other.score);
        Ok(Self {
            score: Score {
                games: a.games.plus(b.games)?,
                wins: a.wins.plus(b.wins)?,
                chance: a.chance + b.chance,
            },
            finishes: Holes(self.finishes.0 | other.finishes.0),
            fewest_pegs_left: self.fewest_pegs_left.min(other.fewest_pegs_left),
            most_pegs_left: self.most_pegs_left.max(other.most_pegs_left),
        })
    }
}
