//! The plain figures that either engine returns.

use super::moves::{MoveCount, Shortest};
use crate::board::{Holes, Position, Symmetries, Target};
use crate::count::Count;
use crate::error::Result;
use crate::resources::memory::Budget;

/// A final position, with the games that end there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// The position. It has no legal jump, unless it is the goal.
    pub position: Position,
    /// The games that end there.
    pub games: Count,
    /// The chance that random play ends there.
    pub chance: f64,
}

/// What is counted in one layer: the reachable positions with one number of pegs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LayerTally {
    pub positions: u64,
    pub folded_positions: u64,
    pub winnable_positions: u64,
    pub folded_winnable_positions: u64,
    /// The sequences of jumps that lead into the layer.
    pub sequences: Count,
    /// The chance that random play reaches a winnable position in this layer. Counted only for [`Wanted::survival`].
    pub winnable_chance: f64,
    /// The chance that the jump into this layer leads from a winnable position to a lost one. Counted only for
    /// [`Wanted::survival`].
    pub losing_chance: f64,
    /// Every position where a game ends. All the images of an orbit are listed.
    pub endings: Vec<Ending>,
}

/// The state of random play after some number of jumps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survival {
    /// The jumps that have been played.
    pub jumps: usize,
    /// The number of pegs left after that many jumps.
    pub pegs: usize,
    /// The chance that the game is won, or can still be won.
    pub still_winnable: f64,
    /// The chance that the latest jump threw the win away.
    pub losing: f64,
}

/// The figures of a survey that are counted only on request. The last three need `winnable` to be set too.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted {
    pub winnable: bool,
    pub survival: bool,
    pub shortest: bool,
    pub moves: bool,
}

/// Everything that is counted from one origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Survey {
    /// Indexed by the number of pegs, from 0 to the origin's.
    pub layers: Vec<LayerTally>,
    pub shortest: Vec<Shortest>,
    pub moves: Vec<MoveCount>,
}

impl Survey {
    pub fn new(origin: Position) -> Self {
        Self { layers: vec![LayerTally::default(); origin.peg_count() + 1], ..Self::default() }
    }

    pub fn score(&self, target: Target) -> Result<Score> {
        let endings = || self.layers.iter().flat_map(|tally| &tally.endings);
        let wins = || endings().filter(|ending| target.is_met(ending.position));
        Ok(Score {
            games: Count::sum(endings().map(|ending| ending.games))?,
            wins: Count::sum(wins().map(|ending| ending.games))?,
            chance: careful_sum(wins().map(|ending| ending.chance)),
        })
    }

    pub fn outcomes(&self, target: Target) -> Result<Outcomes> {
        let pegs_left =
            || (0..).zip(&self.layers).filter(|(_, tally)| !tally.endings.is_empty()).map(|(pegs, _)| pegs);
        Ok(Outcomes {
            score: self.score(target)?,
            finishes: self.layers[1].endings.iter().flat_map(|ending| ending.position.pegs()).collect(),
            fewest_pegs_left: pegs_left().min().unwrap_or(0),
            most_pegs_left: pegs_left().max().unwrap_or(0),
        })
    }

    /// A row for each number of jumps, from none until one peg would be left.
    pub fn survival(&self, target: Target) -> Vec<Survival> {
        let top = self.layers.len() - 1;
        // Below the target's number of pegs, a game that was won stays won.
        let row = |pegs: usize| Survival {
            jumps: top - pegs,
            pegs,
            still_winnable: self.layers[pegs.max(target.most_pegs()).min(top)].winnable_chance,
            losing: self.layers[pegs].losing_chance,
        };
        (1..=top).rev().map(row).collect()
    }
}

/// The games from a position, the wins among them, and the chance of a win.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Score {
    pub games: Count,
    pub wins: Count,
    pub chance: f64,
}

impl Score {
    /// Given an origin's score, the score after any one of its `jumps` first jumps, which must all be images of each
    /// other.
    pub fn shared_by(self, jumps: usize) -> Self {
        let share = |count: Count| Count(count.0 / jumps as u128);
        Self { games: share(self.games), wins: share(self.wins), chance: self.chance }
    }

    pub fn losses(self) -> Count {
        Count(self.games.0 - self.wins.0)
    }

    pub fn win_share(self) -> f64 {
        self.wins.to_f64() / self.games.to_f64()
    }
}

impl LayerTally {
    /// Adds the tally of a part of the layer. The memory of its endings stays charged to the budget until the run
    /// ends.
    pub fn absorb(&mut self, part: Self, budget: &Budget) -> Result<()> {
        budget.take(size_of_val(&part.endings[..]) as u64)?;
        self.positions += part.positions;
        self.folded_positions += part.folded_positions;
        self.winnable_positions += part.winnable_positions;
        self.folded_winnable_positions += part.folded_winnable_positions;
        self.sequences = self.sequences.plus(part.sequences)?;
        self.endings.extend(part.endings);
        Ok(())
    }

    /// The games that end in this layer.
    pub fn games(&self) -> Result<Count> {
        Count::sum(self.endings.iter().map(|ending| ending.games))
    }

    /// The chance of ending in this layer.
    pub fn chance(&self) -> f64 {
        careful_sum(self.endings.iter().map(|ending| ending.chance))
    }
}

/// Sums in blocks, which keeps the rounding error of a million terms below the digits that we print.
pub fn careful_sum(terms: impl Iterator<Item = f64>) -> f64 {
    let (mut sum, mut block) = (0.0, 0.0);
    for (number, term) in terms.enumerate() {
        if number % 1024 == 0 {
            sum += std::mem::take(&mut block);
        }
        block += term;
    }
    sum + block
}

/// A position's score, and where its games can end.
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

    /// The outcomes of a position where the game has ended: one game, of no jumps.
    #[inline]
    pub fn at_end(position: Position, target: Target) -> Self {
        let (pegs, is_win) = (position.peg_count() as u8, target.is_met(position));
        Self {
            score: Score {
                games: Count::ONE,
                wins: Count(is_win.into()),
                chance: f64::from(u8::from(is_win)),
            },
            finishes: if pegs == 1 { position.pegs() } else { Holes::default() },
            fewest_pegs_left: pegs,
            most_pegs_left: pegs,
        }
    }

    /// A position's outcomes, worked out from those of its children. Each child is equally likely.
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

    /// Turns the outcomes of `image` into those of `position`, which is in the same orbit. Only the finishes change.
    #[inline]
    pub fn unfolded(mut self, symmetries: &Symmetries, image: Position, position: Position) -> Self {
        if !self.finishes.is_empty()
            && let Some(back) = symmetries.iter().find(|symmetry| symmetry.position(image) == position)
        {
            self.finishes = back.position(self.finishes.into()).pegs();
        }
        self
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
            finishes: self.finishes | other.finishes,
            fewest_pegs_left: self.fewest_pegs_left.min(other.fewest_pegs_left),
            most_pegs_left: self.most_pegs_left.max(other.most_pegs_left),
        })
    }
}
