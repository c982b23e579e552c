//! `report.html`: one file that works offline.

mod position;
mod section;
mod survival;

use std::io::{self, Write};

use askama::Template;

pub use self::position::position_page;
use self::section::Section;
use self::survival::SurvivalChart;
use super::formats::{Shares, breakable};
use super::headline::Headline;
use super::heat_map::{self, HeatMap};
use super::remarks::{goal_rule, list};
use super::scene::Scene;
use super::shades::Ranked;
use crate::board::{Board, Goal, Hole, Holes, Position, Target};
use crate::census::{Census, Totals};
use crate::io::words::{one_in, xml_safe};

pub(super) const FILE: &str = "report.html";

/// The page's own counter has a table with an entry for every position, so 2^21 entries at most.
const MOST_COUNTABLE_HOLES: usize = 21;

const STYLE: &str = include_str!("../../../templates/report/page.css");
const PLAY_STYLE: &str = include_str!("../../../templates/report/play.css");
const PRINT_STYLE: &str = include_str!("../../../templates/report/print.css");

/// Each module comes after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("../../../templates/report/script/rules.js"),
    include_str!("../../../templates/report/script/counter.js"),
    include_str!("../../../templates/report/script/hints.js"),
    include_str!("../../../templates/report/script/games.js"),
    include_str!("../../../templates/report/script/words.js"),
    include_str!("../../../templates/report/script/view.js"),
    include_str!("../../../templates/report/script/panel.js"),
    include_str!("../../../templates/report/script/starts.js"),
    include_str!("../../../templates/report/script/main.js"),
];

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page<'a> {
    board: &'a Board,
    name: String,
    goal: Goal,
    headline: Headline,
    scene: &'a Scene,
    map: HeatMap<'a>,
    ranking: &'a [Ranked],
    survival: Option<SurvivalChart<'a>>,
    sections: Vec<Section<'a>>,
    /// Whether the report has totals only, and so no charts.
    is_totals: bool,
    /// Why the hardest start is hard, in a sentence.
    why: Option<String>,
    /// What the report's tables leave out.
    footnote: Option<String>,
}

impl Page<'_> {
    /// Names the board and the goal, in the browser's tab and at the top of each printed sheet.
    fn title(&self) -> String {
        format!("{}, goal: {}", self.headline.title, self.goal.name(self.board))
    }

    /// Whether some start has a chance of a win that is not its share of wins.
    fn chance_differs_from_share(&self) -> bool {
        self.ranking.iter().any(|row| one_in(row.class.chance()) != one_in(row.class.win_share()))
    }

    /// Whether counting the `survival` table would add its chart to the page.
    fn lacks_survival(&self) -> bool {
        let is_counted = |section: &Section| section.start.is_some_and(|start| start.survival().is_some());
        self.ranking.iter().any(|row| row.class.is_winnable()) && !self.sections.iter().any(is_counted)
    }

    /// The position to reach, if it takes a picture to show it.
    fn pattern(&self) -> Option<Position> {
        self.goal.shared_target().and_then(Target::stop).filter(|position| position.peg_count() > 1)
    }

    fn counted(&self) -> Holes {
        self.sections.iter().map(|section| section.hole).collect()
    }

    /// A counted start whose figures an uncounted one shares.
    fn counted_twin(&self, hole: Hole) -> Option<Hole> {
        self.sections.iter().find(|section| section.class.holes().contains(hole)).map(|section| section.hole)
    }

    fn win_shares(&self) -> Shares {
        Shares::fitting(self.ranking.iter().map(|row| row.class.win_share()))
    }

    /// The width in pixels at which a picture of the board shows text of `font_size` as `pixels` high.
    fn least_width(&self, font_size: i64, pixels: &i64) -> i64 {
        self.scene.width * pixels / font_size
    }
}

/// The modules joined into one, because a page that is opened from disk cannot import files.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// The board for the script, as JSON: each hole's centre, and each jump's three holes counted from 0.
fn board_json(board: &Board, scene: &Scene) -> serde_json::Value {
    let centres = board.holes().iter().map(|hole| scene.centre(hole));
    let jumps = board.jumps().iter().map(|jump| [jump.from(), jump.over(), jump.to()]);
    let jumps = jumps.map(|holes| holes.map(|hole| hole.index()));
    serde_json::json!({ "centres": Vec::from_iter(centres), "jumps": Vec::from_iter(jumps) })
}

/// Text for the inside of a CSS string. Every character is escaped, so none can end the string or the style.
fn css_escaped(text: &str) -> String {
    text.chars().map(|character| format!("\\{:x}", u32::from(character))).collect()
}

pub(super) fn write(
    totals: &Totals,
    census: Option<&Census>,
    why: Option<String>,
    footnote: Option<String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (board, goal) = (totals.board(), totals.goal());
    let (scene, ranking) = (Scene::new(board), heat_map::legend_rows(totals));
    let hardest = ranking.first().and_then(|row| row.starts.first());
    let section = |(hole, class)| {
        Ok(Section {
            scene: &scene,
            hole,
            position: board.start(hole),
            target: goal.target(board, board.start(hole)).map_err(io::Error::other)?,
            class,
            start: census.and_then(|census| census.start(hole)),
            opens_page: Some(hole) == hardest,
        })
    };
    let page = Page {
        board,
        name: xml_safe(board.name()),
        goal,
        headline: Headline::new(totals, &ranking),
        scene: &scene,
        map: HeatMap::new(board, &scene, &ranking, true),
        ranking: &ranking,
        survival: census.and_then(|census| SurvivalChart::new(census, &ranking)),
        sections: totals.starts().map(section).collect::<io::Result<_>>()?,
        is_totals: census.is_none(),
        why,
        footnote,
    };
    page.write_into(out)?;
    writeln!(out)
}
