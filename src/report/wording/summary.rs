//! What a report says of itself, beside its tables.

use super::formats;
use super::remarks;
use crate::board::{Goal, Holes, Labels};
use crate::census::{Census, Pair, SymmetryClass, Totals, Wins};
use crate::count::Count;
use crate::io::table::Table;
use crate::io::words::{one_in, plural};
use crate::report::counted::Counted;
use crate::report::tables::rows;
use crate::report::tables::sheet::Sheet;
use crate::report::{FileKind, Report, TableKind};

impl Report<'_> {
    /// A short table for people: a row for each symmetry class, or for each pair of start and finish that has wins.
    pub fn overview(&self, labels: &Labels) -> Table<'static> {
        match self.counted {
            Counted::Census(census) => classes(census.totals(), labels),
            Counted::Totals(totals) => classes(totals, labels),
            Counted::Wins(wins) => pairs(wins, labels),
        }
    }

    /// The goal in words: "Goal: one peg in hole 13".
    pub fn goal_line(&self, labels: &Labels) -> String {
        format!("Goal: {}", self.counted.goal().describe(self.counted.board(), labels))
    }

    /// Sentences that a reader of the figures needs: what rules out a win, and how far chances are exact.
    pub fn remarks(&self, labels: &Labels) -> Vec<String> {
        remarks::obstacles(self.counted, labels).into_iter().chain(self.precision_remark()).collect()
    }

    /// The sentence that chances have fewer digits than usual, if memory allowed no more.
    pub fn precision_remark(&self) -> Option<String> {
        self.counted.totals().and_then(remarks::precision)
    }

    /// For the workbook and the page: that the table of dead ends is cut off, if it is.
    pub(crate) fn dead_ends_note(&self) -> Option<String> {
        let (limit, left_out) = (self.dead_end_limit, self.dead_ends_left_out());
        (left_out > Count::ZERO).then(|| {
            let rarer = plural(left_out, "rarer dead end");
            format!("The table dead_ends lists up to {limit} for each start and number of pegs. Its rows with no position sum {rarer}.")
        })
    }

    /// The number of dead ends for each start and number of pegs, if a CSV file or the workbook lists them.
    fn dead_end_groups(&self) -> impl Iterator<Item = u128> {
        let has_tables = self.has(FileKind::Csv) || self.has(FileKind::Workbook);
        let is_chosen = self.tables.as_ref().is_none_or(|chosen| chosen.contains(&TableKind::DeadEnds));
        let census = self.counted.census().filter(|_| has_tables && is_chosen);
        census.into_iter().flat_map(rows::dead_end_groups).map(|(.., count)| count)
    }

    pub(crate) fn dead_ends_left_out(&self) -> Count {
        Count(self.dead_end_groups().map(|group| group.saturating_sub(self.dead_end_limit as u128)).sum())
    }

    /// The number of rows in a table. For the two long tables, it is found without making the rows.
    pub(crate) fn row_count(&self, sheet: &Sheet) -> usize {
        let with_remainder = self.dead_end_limit as u128 + 1;
        match sheet.kind {
            TableKind::DeadEnds => {
                self.dead_end_groups().map(|group| group.min(with_remainder) as usize).sum()
            }
            TableKind::Positions => self.counted.census().and_then(Census::positions).map_or(0, <[_]>::len),
            _ => sheet.table.rows().count(),
        }
    }

    /// The digits of the report's largest count, if a spreadsheet would round it.
    pub(crate) fn long_count_digits(&self) -> Option<usize> {
        let longest = match self.counted {
            Counted::Wins(wins) => wins.pairs().iter().map(|pair| pair.wins).max()?,
            counted => counted.totals()?.classes().iter().map(SymmetryClass::games).max()?,
        };
        formats::is_long(longest).then(|| longest.to_string().len())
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
