//! What all the layers of one list share.

use super::LayerSize;
use super::orbits::Orbits;
use crate::board::{Board, Goal, Position, Symmetries, Target};
use crate::census::Query;
use crate::error::{Error, Result};
use crate::message::{Setting, message};

pub(super) struct ListRules {
    pub board: Board,
    pub goal: Goal,
    pub target: Target,
    /// The symmetries that keep the goal, and the start if there is one.
    pub symmetries: Symmetries,
    pub orbits: Orbits,
    lists_only_symmetric: bool,
}

impl ListRules {
    pub fn new(query: &Query, lists_only_symmetric: bool) -> Result<Self> {
        let Query { board, goal, .. } = query;
        goal.check(board)?;
        let (target, symmetries) = match (query.chosen_origin()?, goal.shared_target()) {
            (Some(origin), _) => (origin.target, origin.symmetries(board)),
            (None, Some(target)) => (target, target.symmetries(board)),
            (None, None) => {
                return Err(Error::input("the goal is to finish in the start hole, but no start is given")
                    .advise("name the hole to finish in")
                    .advise(message!["give a start with ", Setting::Start]));
            }
        };
        let orbits = Orbits::new(board, &symmetries);
        Ok(Self { board: board.clone(), goal: *goal, target, symmetries, orbits, lists_only_symmetric })
    }

    /// Whether a position gets a row. The others are still needed for the figures of the next layer.
    #[inline]
    pub fn is_listed(&self, position: Position) -> bool {
        !self.lists_only_symmetric || self.orbits.size(position) < self.symmetries.len()
    }

    /// Returns `[positions, rows]` for the listed ones among `rows`, where a row stands for all its images.
    pub fn tally(&self, rows: impl Iterator<Item = Position>) -> [u64; 2] {
        let listed = rows.filter(|&position| self.is_listed(position));
        listed.fold([0, 0], |[positions, rows], it| [positions + self.orbits.size(it) as u64, rows + 1])
    }

    /// The number of words that have a bit for each of the board's jumps.
    #[inline]
    pub fn hint_words(&self) -> usize {
        self.board.jumps().len().div_ceil(64).max(1)
    }

    /// The numbers in [`Board::jumps`] of the jumps that can be played. The target has none, since it ends the game.
    #[inline]
    pub fn legal_jumps(&self, position: Position) -> impl Iterator<Item = usize> {
        self.board.legality().matches(self.in_play(position))
    }

    #[inline]
    pub fn legal_jump_count(&self, position: Position) -> usize {
        self.board.legality().count(self.in_play(position))
    }

    /// The bits of a position, or no pegs at all if the game has ended there.
    #[inline]
    fn in_play(&self, position: Position) -> u64 {
        if self.target.stop() == Some(position) { 0 } else { position.0 }
    }
}

impl LayerSize {
    /// Adds up the [tallies](ListRules::tally) of the parts of a layer.
    pub(super) fn of_parts(pegs: usize, tallies: &[[u64; 2]]) -> Self {
        let [positions, rows] = [0, 1].map(|part| tallies.iter().map(|it| it[part]).sum::<u64>().into());
        Self { pegs, positions, rows }
    }
}
