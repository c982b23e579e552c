//! A check that is cheap on any board: the games from late positions, counted in two ways.

use rand_pcg::Pcg64Mcg;

use super::check::Check;
use super::identities::{TOLERANCE, is_close};
use super::limits::counted;
use crate::board::{Board, Position, Target};
use crate::census::{Engine, Query};
use crate::engine::random_game::random_game;
use crate::error::Result;
use crate::io::words::plural;
use crate::resources::Resources;

/// An endgame begins `JUMPS` jumps before the end of the longest of `GAMES` random games. A short game would leave
/// too many pegs to count.
const JUMPS: usize = 7;
const GAMES: usize = 64;

/// The depth-first search counts from the final positions up, and the survey from the origin down.
pub fn agree(board: &Board, resources: Resources) -> Result<Check> {
    let mut random = Pcg64Mcg::new(1);
    let mut endgame = |start: Position| {
        let mut play =
            || random_game(board, start, None, &mut random).map(|(_, position)| position).collect();
        let game: Vec<Position> = (0..GAMES).map(|_| play()).max_by_key(Vec::len).unwrap_or_default();
        let position = game.len().checked_sub(JUMPS + 1).map_or(start, |jumps| game[jumps]);
        // As many pegs as this game left, so that there are wins to compare.
        Query::new(board).position(position).goal(Target::AtMost(game.last().unwrap_or(&start).peg_count()))
    };
    let (name, mut failing) = ("late in random games, the counts up and down agree", 0_u64);
    for query in board.holes().iter().map(|hole| endgame(board.start(hole))) {
        let up = counted(query.outlook().engine(Engine::Dfs), resources)?;
        let (up, (down, _)) = match (up, counted(query.endings().engine(Engine::Dfs), resources)?) {
            (Ok(up), Ok(down)) => (up, down),
            (Err(gap), _) | (_, Err(gap)) => return Ok(Check::new(name, Err(gap))),
        };
        let is_same = (up.games(), up.wins()) == (down.games, down.wins)
            && is_close(up.chance(), down.chance, TOLERANCE);
        failing += u64::from(!is_same);
    }
    let agreeing = Ok(plural(board.hole_count() as u64, "position"));
    Ok(Check::new(
        name,
        Ok(if failing == 0 {
            agreeing
        } else {
            Err(format!("they differ for {}", plural(failing, "position")))
        }),
    ))
}
