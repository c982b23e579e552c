//! A solution as a picture.

use askama::Template;

use super::grid::turned;
use super::solution::{Placement, Solution};
use crate::io::words::xml_safe;

/// The side of a tile, which the template's shapes assume, and the margin around the grid.
const TILE: usize = 140;
const MARGIN: usize = 8;
const MOST_CHARS: usize = 20;

#[derive(Template)]
#[template(path = "tiles.svg", escape = "html")]
struct TilesPicture {
    title: String,
    width: usize,
    height: usize,
    squares: Vec<Square>,
}

struct Square {
    /// Its centre.
    x: usize,
    y: usize,
    face: Option<Label>,
    caption: String,
    wedges: [Wedge; 4],
}

/// The quarter of a tile that lies along one side.
struct Wedge {
    colour: String,
    label: Label,
}

struct Label {
    text: String,
    size: usize,
}

impl Solution<'_> {
    /// The solution as an SVG picture, in which matching edges have one colour.
    pub fn to_svg(&self) -> String {
        let puzzle = self.placements()[0].puzzle;
        let picture = TilesPicture {
            title: xml_safe(&format!("{}: solution {}", puzzle.name(), self.number())),
            width: puzzle.columns() * TILE + 2 * MARGIN,
            height: puzzle.rows() * TILE + 2 * MARGIN,
            squares: self.placements().iter().map(Square::of).collect(),
        };
        format!("{picture}\n")
    }
}

impl Square {
    fn of(placed: &Placement) -> Self {
        let tile = placed.laid();
        let wedge = |side: usize| Wedge {
            colour: colour(tile.edges[side].picture()),
            label: Label::fitted(&tile.entry.edges[side], 100, 12),
        };
        let centre = |place: usize| MARGIN + place * TILE - TILE / 2;
        Self {
            x: centre(placed.column()),
            y: centre(placed.row()),
            face: placed.face().map(|face| Label::fitted(face, 70, 14)),
            caption: match placed.turns() {
                0 => placed.tile().to_string(),
                turns => format!("{} ↻{turns}", placed.tile()),
            },
            wedges: turned([0, 1, 2, 3].map(wedge), placed.turns()),
        }
    }
}

impl Label {
    /// A name, cut if it is very long, in the largest size at which it should fit a width.
    fn fitted(name: &str, width: usize, largest: usize) -> Self {
        let cut = name.chars().nth(MOST_CHARS).map(|_| '…');
        let text: String = xml_safe(name).chars().take(MOST_CHARS).chain(cut).collect();
        // In tenths of an em. East Asian scripts and emoji are square.
        let length: usize = text.chars().map(|c| if c < '\u{2e80}' { 6 } else { 11 }).sum();
        Self { text, size: (10 * width / length.max(1)).min(largest) }
    }
}

/// A pale colour. Steps of the golden angle keep any number of hues apart.
fn colour(picture: usize) -> String {
    let lightness = [80, 70, 88][picture / 5 % 3];
    format!("hsl({}, 70%, {lightness}%)", (45 + picture * 275 / 2) % 360)
}
