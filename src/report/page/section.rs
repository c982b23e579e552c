//! The part of the page that shows one start.

use std::cmp::Reverse;

use askama::Template;

use super::breakable;
use crate::board::{Hole, Holes};
use crate::census::{Ending, PegCount, Start, SymmetryClass};
use crate::count::Count;
use crate::io::words::{one_in, percent};
use crate::report::headline::list;
use crate::report::scene::Scene;

const GALLERY_SIZE: usize = 6;

#[derive(Template)]
#[template(path = "report/section.html")]
pub(super) struct Section<'a> {
    pub scene: &'a Scene,
    pub hole: Hole,
    pub class: &'a SymmetryClass,
    /// A report of totals has none.
    pub start: Option<&'a Start>,
    /// Whether it shows until the reader chooses a start.
    pub opens_page: bool,
}

/// A row of a chart, with the lengths of its two bars in percent of the longest.
struct Bars {
    row: PegCount,
    lengths: [String; 2],
}

impl Section<'_> {
    fn twins(&self) -> Holes {
        self.class.holes().iter().filter(|&hole| hole != self.hole).collect()
    }

    fn share(&self, games: Count) -> f64 {
        games.to_f64() / self.class.games().to_f64()
    }

    fn pegs_left(&self, start: &Start) -> Vec<Bars> {
        bars(&start.peg_counts()[..start.most_pegs_left()], |row| [self.share(row.games), row.chance])
    }

    /// In the order of play, from the full board down.
    fn positions(&self, start: &Start) -> Vec<Bars> {
        let rows: Vec<PegCount> =
            start.peg_counts()[start.fewest_pegs_left() - 1..].iter().rev().copied().collect();
        bars(&rows, |row| [row.positions.to_f64(), row.winnable_positions.to_f64()])
    }

    /// The dead ends with the most pegs, and those that the most games reach.
    fn galleries(&self, start: &Start) -> [(&'static str, &'static str, Vec<Ending>); 2] {
        let groups = (2..=start.most_pegs_left()).rev();
        let mut dead_ends: Vec<Ending> = groups.flat_map(|pegs| start.endings(pegs, GALLERY_SIZE)).collect();
        let worst = dead_ends.iter().take(GALLERY_SIZE).copied().collect();
        dead_ends.sort_by_key(|ending| Reverse(ending.games));
        dead_ends.truncate(GALLERY_SIZE);
        [
            ("The worst dead ends", "They strand the most pegs.", worst),
            ("The commonest dead ends", "The most games end in them.", dead_ends),
        ]
    }
}

fn bars(rows: &[PegCount], values: impl Fn(&PegCount) -> [f64; 2]) -> Vec<Bars> {
    let longest = rows.iter().flat_map(&values).fold(0.0, f64::max);
    // The least bar is a sliver, so that a few look different from none.
    let length = |value: f64| {
        if value > 0.0 { format!("{:.1}", (100.0 * value / longest).max(0.6)) } else { "0".to_owned() }
    };
    rows.iter().map(|row| Bars { row: *row, lengths: values(row).map(length) }).collect()
}
