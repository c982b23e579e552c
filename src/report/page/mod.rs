//! A report as HTML. One fragment serves both `report.html`, which adds the styles and the script, and the browser app.

mod players;
mod position;
mod section;
mod survival;

use std::io::{self, Write};

use askama::Template;

use self::players::PlayersTable;
pub use self::position::position_fragment;
use self::section::Section;
use self::survival::SurvivalChart;
use super::Report;
use super::pictures::heat_map::{self, HeatMap};
use super::pictures::scene::Scene;
use super::pictures::shades::Ranked;
use super::wording::formats::{Shares, breakable};
use super::wording::hardness::why_hardest;
use super::wording::headline::{self, Headline};
use super::wording::remarks::{self, goal_rule, list};
use crate::board::{Board, Goal, Hole, Holes, Position, Target};
use crate::census::{Census, Totals};
use crate::error::{Error, Result};
use crate::io::words::{one_in, xml_safe};

pub(super) const FILE: &str = "report.html";

/// The page's own counter has a table with an entry for every position, so 2^21 entries at most.
const MOST_COUNTABLE_HOLES: usize = 21;

const STYLES: [&str; 5] = [
    heat_map::STYLE,
    include_str!("../../../templates/report/page.css"),
    include_str!("../../../templates/report/play.css"),
    include_str!("../../../templates/report/print.css"),
    include_str!("../../../templates/paper.css"),
];

/// Each module comes after those that it imports.
const MODULES: [&str; 12] = [
    include_str!("../../../templates/report/script/rules.js"),
    include_str!("../../../templates/report/script/counter.js"),
    include_str!("../../../templates/report/script/hints.js"),
    include_str!("../../../templates/report/script/games.js"),
    include_str!("../../../templates/report/script/words.js"),
    include_str!("../../../templates/report/script/view.js"),
    include_str!("../../../templates/report/script/wait.js"),
    include_str!("../../../templates/report/script/steady.js"),
    include_str!("../../../templates/report/script/panel.js"),
    include_str!("../../../templates/report/script/report.js"),
    include_str!("../../../templates/report/script/address.js"),
    include_str!("../../../templates/report/script/main.js"),
];

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page<'a> {
    report: Fragment<'a>,
}

#[derive(Template)]
#[template(path = "report/report.html")]
struct Fragment<'a> {
    board: &'a Board,
    name: String,
    goal: Goal,
    headline: Headline,
    scene: &'a Scene,
    map: HeatMap<'a>,
    ranking: &'a [Ranked],
    survival: Option<SurvivalChart<'a>>,
    players: Option<PlayersTable<'a>>,
    sections: Vec<Section<'a>>,
    /// Ends the sentence "To see why a start is hard, …" of a report that lacks the table `survival`.
    survival_advice: &'a str,
    /// Why the hardest start is hard, in a sentence.
    why: Option<String>,
    /// What the report's tables leave out.
    footnote: Option<String>,
}

impl Fragment<'_> {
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

/// Names the board and the goal, in the browser's tab and at the top of each printed sheet.
fn title(board: &Board, goal: Goal) -> String {
    format!("{}, goal: {}", headline::title(board), goal_words(board, goal))
}

fn goal_words(board: &Board, goal: Goal) -> String {
    goal.describe(board, &remarks::numbers(board))
}

impl Report<'_> {
    /// The report as one HTML element, for the browser app, which has the styles and the script of `report.html`.
    ///
    /// If the table `survival` was not counted, the advice ends the sentence "To see why a start is hard, …".
    pub fn fragment(&self, survival_advice: &str) -> Result<String> {
        let totals = self.counted.totals().ok_or_else(|| {
            Error::input("a page shows chances, and only wins were counted").advise("count the totals")
        })?;
        let (census, footnote) = (self.counted.census(), self.dead_ends_note());
        lay_out(totals, census, census.and_then(why_hardest), footnote, survival_advice, |it| it.to_string())
    }
}

pub(super) fn write(
    totals: &Totals,
    census: Option<&Census>,
    why: Option<String>,
    footnote: Option<String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let without = if census.is_none() { "without --totals and " } else { "" };
    let advice = format!("run the report {without}with --tables core,first_jumps,survival. It takes longer.");
    let write = |report: Fragment| Page { report }.write_into(out);
    lay_out(totals, census, why, footnote, &advice, write).map_err(io::Error::other)??;
    writeln!(out)
}

fn lay_out<T>(
    totals: &Totals,
    census: Option<&Census>,
    why: Option<String>,
    footnote: Option<String>,
    survival_advice: &str,
    render: impl FnOnce(Fragment) -> T,
) -> Result<T> {
    let (board, goal) = (totals.board(), totals.goal());
    let (scene, ranking) = (Scene::new(board), heat_map::legend_rows(totals));
    let hardest = ranking.first().and_then(|row| row.starts.first());
    let section = |(hole, class)| {
        Ok(Section {
            scene: &scene,
            hole,
            position: board.start(hole),
            target: goal.target(board, board.start(hole))?,
            class,
            start: census.and_then(|census| census.start(hole)),
            opens_page: Some(hole) == hardest,
        })
    };
    Ok(render(Fragment {
        board,
        name: xml_safe(board.name()),
        goal,
        headline: Headline::new(totals, &ranking),
        scene: &scene,
        map: HeatMap::new(board, &scene, &ranking, true),
        ranking: &ranking,
        survival: census.and_then(|census| SurvivalChart::new(census, &ranking)),
        players: census.and_then(|census| PlayersTable::new(census, &ranking)),
        sections: totals.starts().map(section).collect::<Result<_>>()?,
        survival_advice,
        why,
        footnote,
    }))
}
