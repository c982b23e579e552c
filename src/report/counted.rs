//! The results that a report can be made of.

use crate::board::{Board, Goal, Hole, Holes};
use crate::census::{Census, Ending, Start, Totals, Wins};
use crate::report::TableKind;
use crate::report::tables::sheet::Frame;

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
        self.outcomes().into_iter().map(|(start, _)| start).collect()
    }

    /// The counted starts from which no game wins.
    pub fn lost_starts(self) -> Holes {
        let winnable = self.outcomes().into_iter().filter_map(|(start, has_wins)| has_wins.then_some(start));
        self.starts() - winnable.collect::<Holes>()
    }

    /// The memory that the results take. Only a census has lists that grow with the number of positions.
    pub fn bytes(self) -> u64 {
        let Self::Census(census) = self else { return 0 };
        // The starts of a symmetry class share their endings.
        let rows = starts_hardest_first(census).into_iter().flat_map(Start::peg_counts);
        let endings = rows.map(|row| row.final_positions.0 as u64).sum::<u64>();
        endings * size_of::<Ending>() as u64 + census.positions().map_or(0, size_of_val) as u64
    }

    pub fn frame(self, kind: TableKind) -> Frame<'a> {
        Frame { kind, board: self.board(), goal: self.goal() }
    }

    /// Each counted start, and whether it has wins. [`Wins`] lists a start once for each finish.
    fn outcomes(self) -> Vec<(Hole, bool)> {
        match self {
            Self::Census(census) => Self::Totals(census.totals()).outcomes(),
            Self::Totals(totals) => {
                totals.starts().map(|(hole, class)| (hole, class.is_winnable())).collect()
            }
            Self::Wins(wins) => wins.pairs().iter().map(|pair| (pair.start, pair.wins.0 > 0)).collect(),
        }
    }
}

/// The lowest counted start of each symmetry class, hardest first.
pub(super) fn starts_hardest_first(census: &Census) -> Vec<&Start> {
    let start_of = |holes: Holes| holes.iter().find_map(|hole| census.start(hole));
    census.hardest_first().iter().filter_map(|class| start_of(class.holes())).collect()
}
