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

mod jumps;

use askama::Template;

pub use self::jumps::jumps_svg;
use crate::board::{Board, Game, Hole, Jump, Labels, Position};
use crate::error::Result;
use crate::io::words::xml_safe;

/// The distance between neighbouring holes. All lengths are in pixels.
const PITCH: i32 = 36;
const RADIUS: i32 = 14;
/// Around the centres of a frame's outermost holes.
const MARGIN: i32 = 36;
const CAPTION_HEIGHT: i32 = 14;
/// A strip that would be wider goes on in another row.
const WIDEST_STRIP: i32 = 1200;

#[derive(Template)]
#[template(path = "game.svg")]
struct Strip<'a> {
    title: String,
    width: i32,
    height: i32,
    radius: i32,
    caption_at: Pixel,
    frames: Vec<Frame<'a>>,
}

/// One position of the game.
struct Frame<'a> {
    corner: Pixel,
    caption: String,
    spots: Vec<Spot<'a>>,
    /// The jump that led here.
    arrow: Option<(Pixel, Pixel)>,
}

/// A hole, with the colour of its peg.
struct Spot<'a> {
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
    game.steps().try_for_each(|(_, position)| board.check_position(position))?;
    let farthest =
        |figure: fn(Pixel) -> i32| board.holes().iter().map(|hole| figure(centre(board, hole))).max();
    let width = farthest(|at| at.x).unwrap_or(0) + MARGIN;
    let height = farthest(|at| at.y).unwrap_or(0) + MARGIN;
    let count = game.jumps().len() as i32 + 1;
    let across = (WIDEST_STRIP / width).clamp(1, count);
    let frame = |(step, (jump, position)): (i32, (Option<Jump>, Position))| {
        let spot = |hole: Hole| Spot {
            at: centre(board, hole),
            label: labels.name(hole),
            peg: position.has_peg(hole).then(|| colour(game.first_hole(hole, step as usize))),
        };
        Frame {
            corner: Pixel { x: step % across * width, y: step / across * height },
            caption: jump.map_or_else(String::new, |jump| format!("{step}. {}", labels.jump(jump))),
            spots: board.holes().iter().map(spot).collect(),
            arrow: jump.map(|jump| arrow(centre(board, jump.from()), centre(board, jump.to()))),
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
        frames: (0..).zip(game.steps()).map(frame).collect(),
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

/// A light colour for the peg that began in this hole. Steps of the golden angle keep neighbours apart.
fn colour(origin: Hole) -> String {
    let hue = origin.index() as f64 * 137.508;
    let floor = [150.0, 110.0][origin.index() % 2];
    // Written as RGB, since some editors read no other kind of colour.
    let channel = |peak: f64| (floor + (255.0 - floor) * (1.0 + (hue - peak).to_radians().cos()) / 2.0) as u8;
    format!("#{:02x}{:02x}{:02x}", channel(0.0), channel(120.0), channel(240.0))
}
