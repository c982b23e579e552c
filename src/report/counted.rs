//! The results that a report can be made of.

use super::TableKind;
use super::sheet::Frame;
use crate::board::{Board, Goal, Holes};
use crate::census::{Census, Start, Totals, Wins};

#[derive(Clone, Copy, Debug)]
pub(super) enum Counted<'a> {
    Census(&'a Census),
    Totals(&'a Totals),
    Wins(&'a Wins),
}

impl<'a> Counted<'a> {
    pub fn census(self) -> Option<&'a Census> {
        if let Self::Census(census) = self { Some(census) } else { None }
    }

    pub fn totals(self) -> Option<&'a Totals> {
        match self {
            Self::Census(census) => Some(census.totals()),
            Self::Totals(totals) => Some(totals),
            Self::Wins(_) => None,
        }
    }

    pub fn board(self) -> &'a Board {
        match self {
            Self::Census(census) => census.board(),
            Self::Totals(totals) => totals.board(),
            Self::Wins(wins) => wins.board(),
        }
    }

    pub fn goal(self) -> Goal {
        match self {
            Self::Census(census) => census.goal(),
            Self::Totals(totals) => totals.goal(),
            Self::Wins(wins) => wins.goal(),
        }
    }

    pub fn starts(self) -> Holes {
        self.starts_where(|_| true)
    }

    /// The counted starts from which no game wins.
    pub fn lost_starts(self) -> Holes {
        self.starts() - self.starts_where(|has_wins| has_wins)
    }

    pub fn frame(self, kind: TableKind) -> Frame<'a> {
        Frame { kind, board: self.board(), goal: self.goal() }
    }

    fn starts_where(self, keep: fn(bool) -> bool) -> Holes {
        match self {
            Self::Census(census) => Self::Totals(census.totals()).starts_where(keep),
            Self::Totals(totals) => {
                totals.starts().filter(|(_, class)| keep(class.is_winnable())).map(|(hole, _)| hole).collect()
            }
            Self::Wins(wins) => {
                wins.pairs().iter().filter(|pair| keep(pair.wins.0 > 0)).map(|pair| pair.start).collect()
            }
        }
    }
}

/// The lowest counted start of each symmetry class, hardest first.
pub(super) fn starts_hardest_first(census: &Census) -> Vec<&Start> {
    let start_of = |holes: Holes| holes.iter().find_map(|hole| census.start(hole));
    census.hardest_first().iter().filter_map(|class| start_of(class.holes())).collect()
}
