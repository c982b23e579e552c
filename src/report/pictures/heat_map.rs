//! The board, shaded by how hard each start is: in the page, and alone as `heatmap.svg`.

use std::io::{self, Write};

use askama::Template;

use super::scene::Scene;
use super::shades::{self, Ranked};
use crate::board::{Board, Hole, Holes};
use crate::census::Totals;
use crate::io::words::{one_in, xml_safe};
use crate::report::wording::formats::Odds;
use crate::report::wording::headline::Headline;
use crate::report::wording::remarks;

pub(crate) const FILE: &str = "heatmap.svg";
pub(crate) const STYLE: &str = include_str!("../../../templates/report/heat_map.css");

#[derive(Template)]
#[template(path = "report/heat_map.svg", escape = "html")]
pub(crate) struct HeatMap<'a> {
    scene: &'a Scene,
    ranking: &'a [Ranked],
    spots: Vec<Spot<'a>>,
    /// Whether each start links to its part of the page.
    is_linked: bool,
}

struct Spot<'a> {
    hole: Hole,
    centre: (i64, i64),
    /// A start that was not counted has none.
    ranked: Option<&'a Ranked>,
    caption: String,
}

impl<'a> HeatMap<'a> {
    pub fn new(board: &Board, scene: &'a Scene, ranking: &'a [Ranked], is_linked: bool) -> Self {
        let odds_fit = ranking.iter().all(|row| one_in(row.class.chance()).len() <= "1 in 999".len());
        let caption = |Ranked { class, .. }: &Ranked| match class.hardness_rank() {
            _ if !class.is_winnable() => "no win".to_owned(),
            _ if odds_fit => one_in(class.chance()),
            Some(rank) => format!("rank {rank}"),
            None => "can win".to_owned(),
        };
        let spot = |hole: Hole| {
            let ranked = ranking.iter().find(|row| row.starts.contains(hole));
            Spot {
                hole,
                centre: scene.centre(hole),
                ranked,
                caption: ranked.map_or_else(|| "not counted".to_owned(), caption),
            }
        };
        Self { scene, ranking, spots: board.holes().iter().map(spot).collect(), is_linked }
    }

    pub fn uncounted(&self) -> Holes {
        self.spots.iter().filter(|spot| spot.ranked.is_none()).map(|spot| spot.hole).collect()
    }

    /// How to read the map: a sentence for each kind of mark that this one has.
    pub fn key(&self) -> String {
        let fills: Vec<&str> =
            self.ranking.iter().filter_map(|row| Some(&*row.shade.as_ref()?.fill)).collect();
        let sentences = [
            (fills.iter().any(|&fill| fill != fills[0]), "Darker is harder."),
            (fills.len() < self.ranking.len(), "A start in black, with a dashed rim, cannot be won."),
            (!self.uncounted().is_empty(), "The small holes were not counted."),
        ];
        let true_ones = sentences.into_iter().filter_map(|(is_true, sentence)| is_true.then_some(sentence));
        true_ones.collect::<Vec<_>>().join(" ")
    }

    /// The format of the ranking's chances.
    pub fn odds(&self) -> Odds {
        Odds::fitting(self.ranking.iter().map(|row| row.class.chance()))
    }
}

/// The ranking as a legend lists it: the classes that cannot be won have the same figures, so they share a row.
pub(crate) fn legend_rows(totals: &Totals) -> Vec<Ranked> {
    let mut rows = shades::hardest_first(totals);
    let lost = rows.split_off(rows.partition_point(|row| row.class.is_winnable()));
    rows.extend(lost.into_iter().reduce(|all, row| Ranked { starts: all.starts | row.starts, ..all }));
    rows
}

/// The heat map and its legend, on a card of their own so that they read on any background.
#[derive(Template)]
#[template(path = "report/card.svg", escape = "html")]
struct Card<'a> {
    headline: Headline,
    name: String,
    map: HeatMap<'a>,
    /// The lines under the legend's rows: the goal, and how to read the map.
    notes: Vec<String>,
}

impl Card<'_> {
    const MARGIN: i64 = 28;
    const LEGEND_WIDTH: i64 = 380;
    const LEGEND_TOP: i64 = 128;
    const LEGEND_PITCH: i64 = 64;
    const NOTE_PITCH: i64 = 22;
    const NOTE_CHARS: usize = 42;

    fn legend_left(&self) -> i64 {
        self.map.scene.width + 2 * Self::MARGIN
    }

    fn legend_height(&self) -> i64 {
        self.note_baseline(self.notes.len() - 1)
    }

    fn note_baseline(&self, index: usize) -> i64 {
        self.legend_row(self.map.ranking.len()) + Self::NOTE_PITCH * (index as i64 + 1)
    }

    fn legend_row(&self, index: usize) -> i64 {
        Self::LEGEND_TOP + Self::LEGEND_PITCH * index as i64
    }

    fn width(&self) -> i64 {
        self.legend_left() + Self::LEGEND_WIDTH + Self::MARGIN
    }

    fn height(&self) -> i64 {
        self.map.scene.height.max(self.legend_height()) + 2 * Self::MARGIN
    }
}

pub(crate) fn write(totals: &Totals, out: &mut dyn Write) -> io::Result<()> {
    const MOST_CHARS: usize = 28;
    let board = totals.board();
    let (scene, ranking) = (Scene::new(board), legend_rows(totals));
    let mut name = xml_safe(board.name());
    if let Some((cut, _)) = name.char_indices().nth(MOST_CHARS) {
        name.replace_range(cut.., "…");
    }
    let map = HeatMap::new(board, &scene, &ranking, false);
    let notes = [remarks::goal_rule(totals.goal()), map.key()];
    // SVG does not wrap text.
    let lines =
        notes.iter().filter(|note| !note.is_empty()).flat_map(|note| textwrap::wrap(note, Card::NOTE_CHARS));
    let notes = lines.map(String::from).collect();
    writeln!(out, "{}", Card { headline: Headline::new(totals, &ranking), name, map, notes })
}
