//! A check that is cheap on any board: the games from late positions, counted in two ways.

use rand_pcg::Pcg64Mcg;

use super::check::{Check, Gap, or_gap};
use super::identities::{TOLERANCE, is_close};
use crate::board::{Board, Position, Target};
use crate::engine::random_game::random_game;
use crate::engine::{Engine, Origin, Problem, Score};
use crate::error::Result;
use crate::io::words::plural;
use crate::resources::Resources;

/// An endgame begins so many jumps before the end of the longest of so many random games. A short game would leave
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
        Origin { position, target: Target::AtMost(game.last().unwrap_or(&start).peg_count()) }
    };
    let mut is_same = |start: Position| {
        let origin = endgame(start);
        let problem = Problem::new(board, vec![origin], "an endgame".to_owned(), Engine::Dfs, resources);
        let (up, down) =
            (problem.searched_score()?, Score::of_survey(&problem.endings()?[0], origin.target)?);
        Ok((up.games, up.wins) == (down.games, down.wins) && is_close(up.chance, down.chance, TOLERANCE))
    };
    let same: Result<Vec<bool>> = board.holes().iter().map(|hole| is_same(board.start(hole))).collect();
    let outcome: Result<_, Gap> =
        or_gap(same)?.map(|same| match same.iter().filter(|&&is_same| !is_same).count() {
            0 => Ok(plural(same.len() as u64, "position")),
            failing => Err(format!("not from {}", plural(failing as u64, "position"))),
        });
    Ok(Check::new("late in random games, the counts up and down agree", outcome))
}
