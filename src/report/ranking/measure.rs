//! The measures of hardness.

use crate::engine::Player;
use crate::io::words::plural;

/// What makes a start hard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// A low chance that random play wins.
    #[default]
    Chance,
    /// Few wins for the number of games.
    Share,
    /// Few wins.
    Wins,
    /// A low chance for a player who jumps at random until this many pegs are left, and then plays perfectly.
    PerfectFrom(usize),
    /// A low chance for a player who follows a rule of thumb.
    Player(Player),
}

impl Measure {
    /// The measure as the column `ranked_by` has it: `wins`, `perfect-from 12` or `player most-jumps`.
    pub fn name(self) -> String {
        match self {
            Self::Chance => "chance".to_owned(),
            Self::Share => "share".to_owned(),
            Self::Wins => "wins".to_owned(),
            Self::PerfectFrom(pegs) => format!("perfect-from {pegs}"),
            Self::Player(player) => format!("player {player}"),
        }
    }

    /// The measure in words: "the number of wins".
    pub fn describe(self) -> String {
        match self {
            Self::Chance => "the chance that random play wins".to_owned(),
            Self::Share => "the share of games that win".to_owned(),
            Self::Player(player) => format!("the chance of a player who {}", player.habit()),
            Self::Wins => "the number of wins".to_owned(),
            Self::PerfectFrom(pegs) => {
                format!(
                    "the chance of a player who jumps at random down to {}, and then plays perfectly",
                    plural(pegs as u64, "peg")
                )
            }
        }
    }
}
