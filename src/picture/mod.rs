//! Games, and the jumps of a board, as SVG pictures.
//!
//! ```
//! use pegcount::{Board, Labelling, picture, search::Solver};
//!
//! let board = Board::triangle(5)?;
//! let solution = Solver::new(&board, board.start(board.hole(1)?)).first()?;
//! let svg = picture::svg(&board, &board.labels(Labelling::One)?, solution.game())?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), pegcount::Error>(())
//! ```

mod holes;
mod jumps;
mod worksheet;

use askama::Template;

pub use self::jumps::jumps_svg;
use crate::board::{Board, Game, Hole, Jump, Labels};
use crate::error::Result;
use crate::io::words::xml_safe;

/// The distance between neighbouring holes. All lengths are in pixels.
const PITCH: i32 = 36;
const RADIUS: i32 = 14;
/// From the centres of the outermost holes to the edge of their frame.
const MARGIN: i32 = 36;
const CAPTION_HEIGHT: i32 = 14;
/// Frames that would pass this width go in another row.
const WIDEST_STRIP: i32 = 1200;

#[derive(Template)]
#[template(path = "game.svg")]
struct Strip<'a> {
    title: String,
    width: i32,
    height: i32,
    radius: i32,
    caption_at: Pixel,
    frames: Vec<Snapshot<'a>>,
    /// The colours of the labels on pegs, and of the rims and labels of empty holes.
    inks: [&'static str; 3],
}

/// One position of the game.
struct Snapshot<'a> {
    corner: Pixel,
    caption: String,
    caption_size: i32,
    spots: Vec<DrawnHole<'a>>,
    /// The jumps since the frame before.
    arrows: Vec<(Pixel, Pixel)>,
}

/// A hole, with the colour of its peg.
struct DrawnHole<'a> {
    at: Pixel,
    label: &'a str,
    peg: Option<String>,
}

#[derive(Clone, Copy)]
struct Pixel {
    x: i32,
    y: i32,
}

/// Draws each position of a game, with labels. A peg keeps its colour as it moves.
///
/// It fails only on a game that is not of this board.
pub fn svg(board: &Board, labels: &Labels, game: &Game) -> Result<String> {
    strip(board, labels, game, false)
}

/// Draws a game as [`svg`] does, but in black and white for printing, and with a frame for each move.
pub fn plain_svg(board: &Board, labels: &Labels, game: &Game) -> Result<String> {
    strip(board, labels, game, true)
}

fn strip(board: &Board, labels: &Labels, game: &Game, is_plain: bool) -> Result<String> {
    game.steps().try_for_each(|(_, position)| board.check_position(position))?;
    let farthest =
        |figure: fn(Pixel) -> i32| board.holes().iter().map(|hole| figure(centre(board, hole))).max();
    let width = farthest(|at| at.x).unwrap_or(0) + MARGIN;
    let height = farthest(|at| at.y).unwrap_or(0) + MARGIN;
    // The jumps that lead to each frame. The first frame has none.
    let mut stages: Vec<&[Jump]> = vec![&[]];
    if is_plain {
        stages.extend(game.moves())
    } else {
        stages.extend(game.jumps().chunks(1))
    }
    let count = stages.len() as i32;
    let across = (WIDEST_STRIP / width).clamp(1, count);
    let (mut position, mut played) = (game.first_position(), 0);
    let frame = |(number, jumps): (i32, &[Jump])| {
        let stage = Game::new(position, jumps.to_vec());
        (position, played) = (stage.end(), played + jumps.len());
        let peg = |hole| if is_plain { "#000".to_owned() } else { colour(game.first_hole(hole, played)) };
        let spot = |hole: Hole| DrawnHole {
            at: centre(board, hole),
            label: labels.name(hole),
            peg: position.has_peg(hole).then(|| peg(hole)),
        };
        let caption = if number == 0 { String::new() } else { format!("{number}. {}", stage.chains(labels)) };
        Snapshot {
            corner: Pixel { x: number % across * width, y: number / across * height },
            // A long sweep gets smaller type. A character is about two thirds as wide as it is high.
            caption_size: (3 * width / (2 * caption.len() as i32 + 2)).min(CAPTION_HEIGHT),
            caption,
            spots: board.holes().iter().map(spot).collect(),
            arrows: jumps
                .iter()
                .map(|jump| arrow(centre(board, jump.from()), centre(board, jump.to())))
                .collect(),
        }
    };
    let title = format!(
        "{}: {} {}",
        xml_safe(board.name()),
        board.notation(game.first_position()),
        game.notation(labels)
    );
    let strip = Strip {
        title: title.trim_end().to_owned(),
        width: across * width,
        height: (count + across - 1) / across * height,
        radius: RADIUS,
        caption_at: Pixel { x: width / 2, y: CAPTION_HEIGHT + 10 },
        frames: (0..).zip(stages).map(frame).collect(),
        inks: if is_plain { ["#fff", "#000", "#000"] } else { ["#111", "#ccc", "#666"] },
    };
    Ok(strip.to_string())
}

fn centre(board: &Board, hole: Hole) -> Pixel {
    let (x, y) = board.lattice().place(board.points()[hole.index()], PITCH);
    Pixel { x: MARGIN + x, y: CAPTION_HEIGHT + MARGIN + y }
}

/// A line between two centres that stops short of the peg at its head.
fn arrow(from: Pixel, to: Pixel) -> (Pixel, Pixel) {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let (length, gap) = ((dx * dx + dy * dy).isqrt(), RADIUS + 4);
    (from, Pixel { x: to.x - dx * gap / length, y: to.y - dy * gap / length })
}

/// A light colour for the peg that began in this hole. Hues are a golden angle apart, so neighbours differ.
fn colour(origin: Hole) -> String {
    let hue = origin.index() as f64 * 137.508;
    let floor = [150.0, 110.0][origin.index() % 2];
    // Written as RGB, since some editors read no other kind of colour.
    let channel = |peak: f64| (floor + (255.0 - floor) * (1.0 + (hue - peak).to_radians().cos()) / 2.0) as u8;
    format!("#{:02x}{:02x}{:02x}", channel(0.0), channel(120.0), channel(240.0))
}
