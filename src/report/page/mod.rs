//! `report.html`: one file that works offline.

mod section;

use std::io::{self, Write};

use askama::Template;

use self::section::Section;
use super::headline::Headline;
use super::heat_map::{self, HeatMap};
use super::ranking::{self, Ranked};
use super::scene::Scene;
use crate::board::Board;
use crate::census::{Census, Totals};
use crate::count::Count;
use crate::io::words::{one_in, percent};

pub(super) const FILE: &str = "report.html";

/// The script counts the wins of each jump itself, in a table with an entry for every position.
const MOST_PLAYABLE_HOLES: usize = 21;

const STYLE: &str = include_str!("../../../templates/report/page.css");
const PLAY_STYLE: &str = include_str!("../../../templates/report/play.css");

/// Each comes after those that it imports.
const MODULES: [&str; 5] = [
    include_str!("../../../templates/report/script/rules.js"),
    include_str!("../../../templates/report/script/games.js"),
    include_str!("../../../templates/report/script/view.js"),
    include_str!("../../../templates/report/script/panel.js"),
    include_str!("../../../templates/report/script/main.js"),
];

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page<'a> {
    board: &'a Board,
    headline: Headline,
    scene: &'a Scene,
    map: HeatMap<'a>,
    ranking: &'a [Ranked],
    sections: Vec<Section<'a>>,
}

impl Page<'_> {
    fn is_playable(&self) -> bool {
        self.board.hole_count() <= MOST_PLAYABLE_HOLES
    }

    /// The modules as one: a page that is opened from disk cannot import any.
    fn script(&self) -> String {
        let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
        lines.filter(|line| !line.starts_with("import ")).collect()
    }

    /// The board for the script, as JSON: each hole's centre, and each jump's three holes counted from 0.
    fn board_json(&self) -> serde_json::Value {
        let jumps = self
            .board
            .jumps()
            .iter()
            .map(|jump| [jump.from(), jump.over(), jump.to()].map(|hole| hole.index()));
        serde_json::json!({
            "centres": self.board.holes().iter().map(|hole| self.scene.centre(hole)).collect::<Vec<_>>(),
            "jumps": jumps.collect::<Vec<_>>(),
        })
    }
}

/// A count as HTML. A long one may break after every ninth digit from its end, where a narrow screen would cut it off.
fn breakable(count: Count) -> String {
    const RUN: usize = ",123,456,789".len();
    let mut text = format!("{count:#}");
    if text.len() > "123,456,789,012".len() {
        for comma in (RUN..text.len()).step_by(RUN).map(|tail| text.len() - tail).collect::<Vec<_>>() {
            text.insert_str(comma + 1, "<wbr>");
        }
    }
    text
}

pub(super) fn write(totals: &Totals, census: Option<&Census>, out: &mut dyn Write) -> io::Result<()> {
    let board = totals.board();
    let (scene, ranking) = (Scene::new(board), ranking::hardest_first(totals));
    let hardest = ranking.first().and_then(|row| row.starts.iter().min());
    let sections = totals.starts().map(|(hole, class)| Section {
        scene: &scene,
        hole,
        class,
        start: census.and_then(|census| census.start(hole)),
        opens_page: Some(hole) == hardest,
    });
    let page = Page {
        board,
        headline: Headline::new(totals, &ranking),
        scene: &scene,
        map: HeatMap::new(board, &scene, &ranking, true),
        ranking: &ranking,
        sections: sections.collect(),
    };
    page.write_into(out)?;
    writeln!(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_counts_break_and_only_after_a_comma() {
        assert_eq!(breakable(Count(394_999_872_560)), "394,999,872,560");
        assert_eq!(breakable(Count(577_116_156_815_309_849_672)), "577,<wbr>116,156,815,<wbr>309,849,672");
    }
}
