//! The board, shaded by how hard each start is: in the page, and alone as `heatmap.svg`.

use std::io::{self, Write};

use askama::Template;

use super::headline::{self, Headline};
use super::ranking::{self, Ranked};
use super::scene::Scene;
use crate::board::{Board, Hole};
use crate::census::Totals;
use crate::io::words::{one_in, xml_safe};

pub(super) const FILE: &str = "heatmap.svg";
pub(super) const STYLE: &str = include_str!("../../templates/report/heat_map.css");

#[derive(Template)]
#[template(path = "report/heat_map.svg", escape = "html")]
pub(super) struct HeatMap<'a> {
    scene: &'a Scene,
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
            let ranked = ranking.iter().find(|row| row.starts.0 & hole.bit() != 0);
            Spot {
                hole,
                centre: scene.centre(hole),
                ranked,
                caption: ranked.map(caption).unwrap_or_default(),
            }
        };
        Self { scene, spots: board.holes().iter().map(spot).collect(), is_linked }
    }
}

/// The heat map and its legend, on a card of their own so that they read on any background.
#[derive(Template)]
#[template(path = "report/card.svg", escape = "html")]
struct Card<'a> {
    headline: Headline,
    name: String,
    map: HeatMap<'a>,
    ranking: &'a [Ranked],
}

impl Card<'_> {
    const MARGIN: i64 = 28;
    const LEGEND_WIDTH: i64 = 380;
    const LEGEND_TOP: i64 = 128;
    const LEGEND_PITCH: i64 = 64;

    fn legend_left(&self) -> i64 {
        self.map.scene.width + 2 * Self::MARGIN
    }

    fn legend_height(&self) -> i64 {
        self.legend_row(self.ranking.len())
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

pub(super) fn write(totals: &Totals, out: &mut dyn Write) -> io::Result<()> {
    const MOST_CHARS: usize = 28;
    let board = totals.board();
    let (scene, ranking) = (Scene::new(board), ranking::hardest_first(totals));
    let mut name = xml_safe(board.name());
    if let Some((cut, _)) = name.char_indices().nth(MOST_CHARS) {
        name.replace_range(cut.., "…");
    }
    let map = HeatMap::new(board, &scene, &ranking, false);
    writeln!(out, "{}", Card { headline: Headline::new(totals, &ranking), name, map, ranking: &ranking })
}
