//! A page with only the playable board.

use askama::Template;

use super::{MOST_COUNTABLE_HOLES, Scene, board_json};
use crate::board::{Board, Goal, Position, Target};
use crate::error::Result;
use crate::io::words::xml_safe;

#[derive(Template)]
#[template(path = "report/position.html")]
struct PositionPage<'a> {
    board: &'a Board,
    name: String,
    scene: Scene,
    position: Position,
    goal: Goal,
    target: Target,
}

/// One self-contained HTML page on which to play from a position, with the board of `report.html`. By itself it can
/// play boards of up to 21 holes.
pub fn position_page(board: &Board, position: Position, goal: Goal) -> Result<String> {
    board.check_position(position)?;
    let (name, scene, target) = (xml_safe(board.name()), Scene::new(board), goal.target(board, position)?);
    Ok(PositionPage { board, name, scene, position, goal: target.into(), target }.to_string())
}
