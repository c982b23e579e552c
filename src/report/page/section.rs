//! The part of the page that shows one start.

use std::cmp::Reverse;

use askama::Template;

use crate::board::{Hole, Holes, Position, Target};
use crate::census::{Ending, FirstJump, PegCount, Shortest, Start, Survival, SymmetryClass};
use crate::count::Count;
use crate::io::words::{one_in, percent};
use crate::report::pictures::scene::Scene;
use crate::report::wording::formats::breakable;
use crate::report::wording::formats::{Odds, charted_share};
use crate::report::wording::remarks::list;

const GALLERY_SIZE: usize = 6;

#[derive(Template)]
#[template(path = "report/section.html")]
pub(super) struct Section<'a> {
    pub scene: &'a Scene,
    pub hole: Hole,
    pub position: Position,
    pub target: Target,
    pub class: &'a SymmetryClass,
    /// `None` in a report of totals.
    pub start: Option<&'a Start>,
    /// Whether it shows until the reader chooses a start.
    pub opens_page: bool,
}

/// A row of a chart, with the lengths of its two bars in percent of the longest.
struct Bars<Row> {
    row: Row,
    lengths: [String; 2],
}

/// A hole where a winning last peg can stand.
struct Finish {
    hole: Hole,
    ending: Ending,
    /// `None` unless the `shortest` table was counted.
    shortest: Option<Shortest>,
}

struct Gallery {
    title: &'static str,
    about: &'static str,
    dead_ends: Vec<Ending>,
}

impl Gallery {
    fn odds(&self) -> Odds {
        Odds::fitting(self.dead_ends.iter().map(|ending| ending.chance))
    }
}

impl Section<'_> {
    fn twins(&self) -> Holes {
        self.class.holes().iter().filter(|&hole| hole != self.hole).collect()
    }

    fn share(&self, games: Count) -> f64 {
        games.to_f64() / self.class.games().to_f64()
    }

    fn pegs_left(&self, start: &Start) -> Vec<Bars<PegCount>> {
        bars(&start.peg_counts()[..start.most_pegs_left()], |row| [self.share(row.games), row.chance])
    }

    /// In the order of play, from the full board down.
    fn positions(&self, start: &Start) -> Vec<Bars<PegCount>> {
        let rows: Vec<PegCount> =
            start.peg_counts()[start.fewest_pegs_left() - 1..].iter().rev().copied().collect();
        bars(&rows, |row| [row.positions.to_f64(), row.winnable_positions.to_f64()])
    }

    /// A row for each jump. Empty if survival was not counted, or if the start cannot be won.
    fn survival(&self, start: &Start) -> Vec<Bars<Survival>> {
        let rows = start.survival().filter(|_| self.class.is_winnable()).and_then(|rows| rows.get(1..));
        bars(rows.unwrap_or_default(), |row| [row.still_winnable + row.losing, row.still_winnable])
    }

    /// Whether a win can leave a single peg under this goal.
    fn has_last_peg(&self) -> bool {
        self.target.stop().is_none_or(|position| position.peg_count() == 1)
    }

    /// The wins that leave a single peg. Under `leave`, there are other wins too.
    fn one_peg_wins(&self, start: &Start) -> Count {
        Count(start.finishes().iter().map(|(_, ending)| ending.games.0).sum())
    }

    fn finishes(&self, start: &Start) -> Vec<Finish> {
        let all_shortest = start.shortest().unwrap_or_default();
        let shortest = |hole| all_shortest.iter().find(|shortest| shortest.finish == hole).copied();
        let finish = |(hole, ending)| Finish { hole, ending, shortest: shortest(hole) };
        start.finishes().into_iter().map(finish).collect()
    }

    fn finish_odds(&self, finishes: &[Finish]) -> Odds {
        Odds::fitting(finishes.iter().map(|finish| finish.ending.chance))
    }

    fn first_jump_odds(&self, jumps: &[FirstJump]) -> Odds {
        Odds::fitting(jumps.iter().map(|first| first.chance))
    }

    /// The dead ends with the most pegs, and those that the most games reach.
    fn galleries(&self, start: &Start) -> [Gallery; 2] {
        let groups = (1..=start.most_pegs_left()).rev();
        let mut commonest: Vec<Ending> =
            groups.flat_map(|pegs| start.dead_ends(pegs, GALLERY_SIZE)).collect();
        let worst = commonest.iter().take(GALLERY_SIZE).copied().collect();
        commonest.sort_by_key(|ending| Reverse(ending.games));
        commonest.truncate(GALLERY_SIZE);
        [
            Gallery { title: "The worst dead ends", about: "strand the most pegs", dead_ends: worst },
            Gallery { title: "The commonest dead ends", about: "end the most games", dead_ends: commonest },
        ]
    }
}

fn bars<Row: Copy>(rows: &[Row], values: impl Fn(&Row) -> [f64; 2]) -> Vec<Bars<Row>> {
    let longest = rows.iter().flat_map(&values).fold(0.0, f64::max);
    // A bar has a least length, so that a tiny value looks different from zero.
    let length = |value: f64| {
        if value > 0.0 { format!("{:.1}", (100.0 * value / longest).max(0.6)) } else { "0".to_owned() }
    };
    rows.iter().map(|row| Bars { row: *row, lengths: values(row).map(length) }).collect()
}
