//! Players who follow a rule of thumb.
//!
//! George Bell compares such players on the 15-hole board in "Solving triangular peg solitaire" (Journal of Integer
//! Sequences 11, 2008).

use std::fmt;
use std::str::FromStr;

use crate::board::{Board, Jump, Position};
use crate::error::{Error, Result};

/// A way to play: at each turn, choose at random among the jumps that a rule of thumb likes best. No rule knows the
/// goal.
///
/// ```
/// use pegcount::Player;
///
/// assert_eq!("No corners".parse(), Ok(Player::NoCorners));
/// assert_eq!(Player::MostJumps.name(), "most-jumps");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Player {
    /// Likes every legal jump.
    #[default]
    Random,
    /// Likes the jumps that do not land in a corner, which is a hole that no jump passes over.
    NoCorners,
    /// Likes the jumps after which the board has the most legal jumps.
    MostJumps,
}

/// A rule of thumb. The engines fold positions, so a rule must treat all the images of a position alike. It does if
/// it looks only at the board's jumps, and never at hole numbers.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// Likes the jumps that pass a test, whatever the position. Where none of them is legal, it likes all the others.
    Prefers(fn(&Board, Jump) -> bool),
    /// Likes the jumps that lead to the positions with the highest score.
    Maximises(fn(&Board, Position) -> usize),
}

fn avoids_corners(board: &Board, jump: Jump) -> bool {
    board.jumps().iter().any(|other| other.over() == jump.to())
}

fn legal_jump_count(board: &Board, position: Position) -> usize {
    board.legality().count(position.0)
}

impl Player {
    /// Every player, with [`Random`](Self::Random) first.
    pub const ALL: &[Self] = &[Self::Random, Self::NoCorners, Self::MostJumps];

    fn definition(self) -> (&'static str, &'static str, Rule) {
        match self {
            Self::Random => ("random", "jumps at random", Rule::Prefers(|_, _| true)),
            Self::NoCorners => ("no-corners", "avoids jumping into a corner", Rule::Prefers(avoids_corners)),
            Self::MostJumps => ("most-jumps", "keeps the most jumps open", Rule::Maximises(legal_jump_count)),
        }
    }

    /// Its name in options and tables: `no-corners`.
    pub fn name(self) -> &'static str {
        self.definition().0
    }

    /// What it does, in words that can follow "a player who": `keeps the most jumps open`.
    pub fn habit(self) -> &'static str {
        self.definition().1
    }

    pub(crate) fn rule(self) -> Rule {
        self.definition().2
    }
}

impl Rule {
    /// Returns a function from a position to the legal jumps that the rule likes best there.
    pub fn chooser(self, board: &Board) -> impl Fn(Position) -> Vec<Jump> + Sync {
        let is_preferred = |&jump: &Jump| matches!(self, Self::Prefers(test) if test(board, jump));
        let preferred: Vec<bool> = board.jumps().iter().map(is_preferred).collect();
        move |position| {
            let (mut liked, mut best) = (Vec::new(), 0);
            for number in board.legality().matches(position.0) {
                let jump = board.jumps()[number];
                let score = match self {
                    Self::Prefers(_) => usize::from(preferred[number]),
                    Self::Maximises(score) => score(board, position.flipped(jump)),
                };
                if score > best {
                    liked.clear();
                    best = score;
                }
                liked.extend((score == best).then_some(jump));
            }
            liked
        }
    }
}

/// Reads a [`name`](Player::name) in any letter case, with a space or `_` in place of `-`.
impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let letters = |name: &str| name.trim().to_lowercase().replace([' ', '_', '-'], "");
        Self::ALL.iter().copied().find(|player| letters(player.name()) == letters(text)).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|player| player.name()).collect();
            Error::input(format!("there is no player {text:?}"))
                .advise(format!("choose one of {}", names.join(", ")))
        })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_rule_treats_the_images_of_a_position_alike() {
        let board = Board::triangle(4).unwrap();
        for player in Player::ALL {
            let choose = player.rule().chooser(&board);
            for position in (0..1 << board.hole_count()).map(Position) {
                for symmetry in board.symmetries().iter() {
                    let images: BTreeSet<Jump> =
                        choose(position).iter().map(|&it| symmetry.jump(it)).collect();
                    assert_eq!(BTreeSet::from_iter(choose(symmetry.position(position))), images, "{player}");
                }
            }
        }
    }
}
