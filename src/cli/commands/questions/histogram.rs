//! The pegs that random games left, as a table.

use crate::board::MOST_HOLES;
use crate::io::table::{Cell, Table};
use crate::io::words::percent;
use crate::search::Sample;

const LONGEST_BAR: f64 = 20.0;

/// The pegs that the games of a sample left, beside the exact chances where those are known.
pub struct Histogram<'a> {
    sample: &'a Sample,
    exact: Option<&'a [f64]>,
}

impl<'a> Histogram<'a> {
    /// `exact` is what [`Simulation::exact_chances`](crate::search::Simulation::exact_chances) gives.
    pub fn new(sample: &'a Sample, exact: Option<&'a [f64]>) -> Self {
        Self { sample, exact }
    }

    fn chance(&self, pegs: usize) -> Option<f64> {
        self.exact.map(|chances| chances.get(pegs).copied().unwrap_or(0.0))
    }

    /// From one peg up to the most that any game left, or could have.
    fn peg_counts(&self) -> impl Iterator<Item = usize> {
        let occurs = |&pegs: &usize| self.sample.share(pegs) > 0.0 || self.chance(pegs) > Some(0.0);
        1..=(1..=MOST_HOLES).rfind(occurs).unwrap_or(1)
    }

    /// A row for each number of pegs.
    pub fn table(&self) -> Table<'static> {
        let row = |pegs: usize| {
            let (games, share, (low, high)) =
                (self.sample.games_leaving(pegs), self.sample.share(pegs), self.sample.interval(pegs));
            vec![pegs.into(), games.into(), share.into(), low.into(), high.into(), self.chance(pegs).into()]
        };
        let columns = ["pegs", "games", "estimate", "interval_low", "interval_high", "random_probability"];
        Table::new(&columns, self.peg_counts().map(row).collect())
    }

    /// The same with a bar for each row, and the interval in words.
    pub fn table_for_people(&self) -> Table<'static> {
        let commonest = self.peg_counts().map(|pegs| self.sample.share(pegs)).fold(0.0, f64::max);
        let row = |pegs: usize| {
            let (share, (low, high)) = (self.sample.share(pegs), self.sample.interval(pegs));
            let interval = format!("{} to {}", percent(low), percent(high));
            let mut row =
                vec![pegs.into(), self.sample.games_leaving(pegs).into(), share.into(), interval.into()];
            row.extend(self.chance(pegs).map(Cell::from));
            row.push("#".repeat((LONGEST_BAR * share / commonest).round() as usize).into());
            row
        };
        let mut columns = vec!["pegs", "games", "estimate", "95% interval"];
        columns.extend(self.exact.map(|_| "exact_chance"));
        columns.push("histogram");
        Table::new(&columns, self.peg_counts().map(row).collect())
    }
}
