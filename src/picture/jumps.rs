//! Every jump of a board, in one picture.

use askama::Template;

use super::{Pixel, RADIUS};
use crate::board::{Board, Hole, Jump, Labels};
use crate::io::words::{plural, xml_safe};

/// Wider than in a game, to leave room for the curves.
const PITCH: i32 = 72;
const MARGIN: i32 = 40;
/// How far from its centre a curve passes the hole that is jumped over.
const CLEARANCE: f64 = RADIUS as f64 + 5.0;
/// One for each direction, so that crossing curves can be told apart.
const COLOURS: [&str; 6] = ["#1f6fb2", "#b5651d", "#2e8540", "#8a4fb0", "#00808a", "#7a6a00"];
const ONE_WAY_COLOUR: &str = "#c1121f";

#[derive(Template)]
#[template(path = "jumps.svg")]
struct Picture<'a> {
    title: String,
    width: i32,
    height: i32,
    radius: i32,
    one_way_colour: &'static str,
    curves: Vec<JumpArc>,
    holes: Vec<(Pixel, &'a str)>,
}

/// A jump, or a jump and its reverse.
struct JumpArc {
    title: String,
    /// The two ends of a quadratic curve, and its control point between them.
    points: [Pixel; 3],
    colour: &'static str,
    is_one_way: bool,
}

/// Draws each jump that the rules allow as a curve past the hole that it jumps over.
///
/// A jump shares a curve with its reverse. One that has none is a red arrow.
pub fn jumps_svg(board: &Board, labels: &Labels) -> String {
    let centre = |hole: Hole| {
        let (x, y) = board.lattice().place(board.points()[hole.index()], PITCH);
        Pixel { x: MARGIN + x, y: MARGIN + y }
    };
    let curve = |&jump: &Jump| {
        let reverse = Jump::new(jump.to(), jump.over(), jump.from());
        let is_one_way = board.jumps().binary_search(&reverse).is_err();
        let points = curve_points([jump.from(), jump.over(), jump.to()].map(centre));
        let names = if is_one_way {
            labels.jump(jump)
        } else {
            [jump, reverse].map(|jump| labels.jump(jump)).join(" and ")
        };
        (is_one_way || jump < reverse).then(|| JumpArc {
            title: format!("{names}, over {}", labels.name(jump.over())),
            points,
            colour: if is_one_way { ONE_WAY_COLOUR } else { colour(centre(jump.from()), centre(jump.to())) },
            is_one_way,
        })
    };
    let holes: Vec<_> = board.holes().iter().map(|hole| (centre(hole), labels.name(hole))).collect();
    let picture = Picture {
        title: format!("{}: {}", xml_safe(board.name()), plural(board.jumps().len() as u64, "jump")),
        width: holes.iter().map(|(at, _)| at.x).max().unwrap_or(0) + MARGIN,
        height: holes.iter().map(|(at, _)| at.y).max().unwrap_or(0) + MARGIN,
        radius: RADIUS,
        one_way_colour: ONE_WAY_COLOUR,
        curves: board.jumps().iter().filter_map(curve).collect(),
        holes,
    };
    picture.to_string()
}

/// A curve from the first hole to the rim of the last, that passes the middle one on its left.
fn curve_points([from, over, to]: [Pixel; 3]) -> [Pixel; 3] {
    let towards = |start: Pixel, (dx, dy): (i32, i32), distance: f64| {
        let scale = distance / f64::from(dx).hypot(f64::from(dy)).max(1.0);
        let step = |difference: i32| (f64::from(difference) * scale).round() as i32;
        Pixel { x: start.x + step(dx), y: start.y + step(dy) }
    };
    let middle = towards(over, (to.y - from.y, from.x - to.x), CLEARANCE);
    let control = Pixel { x: 2 * middle.x - (from.x + to.x) / 2, y: 2 * middle.y - (from.y + to.y) / 2 };
    [from, control, towards(to, (control.x - to.x, control.y - to.y), f64::from(RADIUS))]
}

fn colour(from: Pixel, to: Pixel) -> &'static str {
    let degrees = f64::from(to.y - from.y).atan2(f64::from(to.x - from.x)).to_degrees();
    COLOURS[(degrees.rem_euclid(180.0) / 30.0).round() as usize % COLOURS.len()]
}
