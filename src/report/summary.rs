//! What a report says of itself, beside its tables.

use super::counted::Counted;
use super::{Report, remarks};
use crate::board::{Goal, Holes, Labels};
use crate::census::{Pair, SymmetryClass, Totals, Wins};
use crate::count::Count;
use crate::io::table::Table;
use crate::io::words::{one_in, plural};

impl Report<'_> {
    /// A short table for people: a row for each symmetry class, or for each pair of start and finish that has wins.
    pub fn overview(&self, labels: &Labels) -> Table<'static> {
        match self.counted {
            Counted::Census(census) => classes(census.totals(), labels),
            Counted::Totals(totals) => classes(totals, labels),
            Counted::Wins(wins) => pairs(wins, labels),
        }
    }

    /// The goal, in a line.
    pub fn goal_line(&self, labels: &Labels) -> String {
        remarks::goal(self.counted.board(), self.counted.goal(), labels)
    }

    /// Sentences that a reader of the figures needs: what rules out a win, and how far chances are exact.
    pub fn remarks(&self, labels: &Labels) -> Vec<String> {
        let precision = self.counted.totals().and_then(remarks::precision);
        remarks::obstacles(self.counted, labels).into_iter().chain(precision).collect()
    }

    /// For the workbook and the page: that the table of dead ends is cut off, if it is.
    pub(super) fn dead_ends_note(&self) -> Option<String> {
        let (limit, left_out) = (self.dead_end_limit, self.dead_ends_left_out());
        (left_out > Count::ZERO).then(|| {
            let rarer = plural(left_out, "rarer dead end");
            format!("The table dead_ends lists up to {limit} for each start and number of pegs, and leaves out {rarer}.")
        })
    }
}

fn classes(totals: &Totals, labels: &Labels) -> Table<'static> {
    let row = |class: &SymmetryClass| {
        let starts = labels.list(class.holes() & Counted::Totals(totals).starts());
        let (games, wins, share) = (class.games(), class.wins(), class.win_share());
        vec![starts.into(), games.into(), wins.into(), share.into(), one_in(class.chance()).into()]
    };
    let columns = ["starts", "games", "wins", "win_share", "chance"];
    Table::new(&columns, totals.classes().iter().map(row).collect())
}

/// The pairs that have wins, but not their images under a symmetry; or one row of no wins.
fn pairs(wins: &Wins, labels: &Labels) -> Table<'static> {
    let mut shown: Vec<&Pair> = Vec::new();
    for pair in wins.pairs().iter().filter(|pair| pair.wins > Count::ZERO) {
        let mut images = wins.board().symmetries().pair_images(pair.start, pair.finish);
        if !images.any(|image| shown.iter().any(|other| (other.start, other.finish) == image)) {
            shown.push(pair);
        }
    }
    let row =
        |pair: &Pair| vec![labels.name(pair.start).into(), labels.name(pair.finish).into(), pair.wins.into()];
    let mut rows: Vec<_> = shown.into_iter().map(row).collect();
    if rows.is_empty() {
        let named =
            |holes: Holes| if holes == wins.board().holes() { "any".to_owned() } else { labels.list(holes) };
        let finishes = match wins.goal() {
            Goal::FINISH_AT_START => "the start".to_owned(),
            _ => named(wins.pairs().iter().map(|pair| pair.finish).collect()),
        };
        rows.push(vec![named(Counted::Wins(wins).starts()).into(), finishes.into(), Count::ZERO.into()]);
    }
    Table::new(&["start", "finish", "wins"], rows)
}
