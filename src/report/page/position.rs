//! The playable board by itself.

use askama::Template;

use super::{MOST_COUNTABLE_HOLES, Scene, board_json, goal_rule, title};
use crate::board::{Board, Goal, Position, Target};
use crate::error::Result;

#[derive(Template)]
#[template(path = "report/position.html")]
struct Fragment<'a> {
    board: &'a Board,
    scene: Scene,
    goal: Goal,
    target: Target,
}

/// The goal of the games from a position and the board to play them on, as one HTML element for the browser app.
pub fn position_fragment(board: &Board, position: Position, goal: Goal) -> Result<String> {
    board.check_position(position)?;
    let target = goal.target(board, position)?;
    Ok(Fragment { board, scene: Scene::new(board), goal: target.into(), target }.to_string())
}
