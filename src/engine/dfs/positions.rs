//! The figures of every position that the origins can reach.

use super::memo::Memo;
use crate::board::{Board, Permutation, Position};
use crate::count::Count;
use crate::engine::common::costs::{self, Cost};
use crate::engine::common::frontier::Stepper;
use crate::engine::common::origin::Origin;
use crate::engine::common::probe;
use crate::engine::common::winnable::Keep;
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::parallel;
use crate::resources::Context;

/// The most positions that are listed.
const MOST_POSITIONS: u64 = 20_000_000;

/// A position, and the games from it on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PositionFigures {
    /// The position.
    pub position: Position,
    /// The canonical form: the position's rotation or reflection that sorts first as text. Only the symmetries that
    /// map the goal to itself count.
    pub folded_position: Position,
    /// The games from it.
    pub games: Count,
    /// The wins among them.
    pub wins: Count,
    /// The chance that random play from it wins.
    pub chance: f64,
    /// The jumps that can be played there: none where the game has ended.
    pub legal_jumps: usize,
    /// The jumps after which the game can still be won.
    pub winning_jumps: usize,
}

/// The memory for each listed position: its figures, and its sort key with room to sort it.
const ROW_BYTES: usize = size_of::<PositionFigures>() + 2 * size_of::<Position>();

/// A generous guess at the cost of [`positions`], if the origins reach about this many.
pub fn positions_cost(positions: f64) -> Cost {
    let positions = positions.min(MOST_POSITIONS as f64);
    let bytes = positions * (costs::SEARCH_BYTES + ROW_BYTES as f64) + costs::SEARCH_SETUP_BYTES;
    Cost::guessed(positions * 3.0 * costs::SEARCH_NANOS as f64, bytes)
}

/// Refuses, before anything is counted, a list of positions that would be ambiguous or too long.
pub fn check_positions(board: &Board, origins: &[Origin], context: &Context) -> Result<()> {
    if origins.iter().any(|origin| origin.target != origins[0].target) {
        let error =
            Error::input("the positions table needs one goal, but here each start has its own finish");
        let error = error.advise(message!["choose one start with ", Setting::Start]);
        return Err(error.advise(message!["leave positions out of ", Setting::Tables]));
    }
    // If the whole position class is within the limit, so is the list. If not, the first few layers usually pass it.
    let may_be_too_many = probe::class_size(board, board.hole_count()) > MOST_POSITIONS as f64;
    origins.first().filter(|_| may_be_too_many).map_or(Ok(()), |&origin| check_reach(board, origin, context))
}

/// Makes an origin's frontiers one after another, and refuses as soon as they total more than [`MOST_POSITIONS`].
fn check_reach(board: &Board, origin: Origin, context: &Context) -> Result<()> {
    let symmetries = origin.symmetries(board);
    let stepper = Stepper::new(board, &symmetries, MOST_POSITIONS as usize / 4 / symmetries.len());
    let (mut frontier, mut count) = (stepper.start(origin.position, (), context)?, 0);
    while !frontier.is_empty() {
        count += frontier.iter().map(|(position, ())| symmetries.orbit_size(position) as u64).sum::<u64>();
        check_position_count(board, count)?;
        let going_on =
            frontier.filter_map(|position, ()| (Some(position) != origin.target.stop()).then_some(()))?;
        frontier = stepper.step(&going_on, &Keep(|_| true))?;
    }
    Ok(())
}

/// Refuses a list that is known to have at least `count` positions, if that is too many.
pub fn check_position_count(board: &Board, count: u64) -> Result<()> {
    if count <= MOST_POSITIONS {
        return Ok(());
    }
    let (name, most) = (board.name(), Count::from(MOST_POSITIONS));
    let error = Error::input(format!("the positions table stops at {most:#} rows, and {name} has more"));
    Err(error.advise(message!["leave it out of ", Setting::Tables]))
}

/// Lists the positions with most pegs first, then in the order of their text. The origins must share their target.
pub fn positions(board: &Board, origins: &[Origin], context: &Context) -> Result<Vec<PositionFigures>> {
    let target = origins[0].target;
    let origins: Vec<Position> = origins.iter().map(|origin| origin.position).collect();
    let goal_symmetries = target.symmetries(board);
    // Fold only by symmetries that map the set of origins to itself. Every image of a reached position is then
    // reached too.
    let keeps_origins =
        |symmetry: &Permutation| origins.iter().all(|&it| origins.contains(&symmetry.position(it)));
    let symmetries = goal_symmetries.subgroup(keeps_origins);
    let memo = Memo::new(board, target, symmetries.clone(), context);
    memo.search(&origins)?;
    let least_images = memo.positions();
    let count: usize = least_images.iter().map(|&least| symmetries.orbit_size(least)).sum();
    check_position_count(board, count as u64)?;
    context.budget.take(count as u64 * ROW_BYTES as u64)?;

    let mut by_pegs = vec![Vec::new(); board.hole_count() + 1];
    for least in least_images {
        context.check_cancelled()?;
        by_pegs[least.peg_count()].extend(symmetries.orbit(least).iter().map(|image| image.text_order()));
    }
    let figures = |position: Position| {
        let (score, children) = (memo.score(position)?, Origin { position, target }.children(board));
        let is_winnable = |child: &Origin| Ok(usize::from(memo.score(child.position)?.wins > Count::ZERO));
        Ok(PositionFigures {
            position,
            folded_position: goal_symmetries.canonical(position).0,
            games: score.games,
            wins: score.wins,
            chance: score.chance,
            legal_jumps: children.len(),
            winning_jumps: children.iter().map(is_winnable).sum::<Result<_>>()?,
        })
    };
    let mut all = Vec::with_capacity(count);
    for mut keys in by_pegs.into_iter().rev() {
        parallel::sort(&mut keys, &|| context.check_cancelled())?;
        let block = |keys: &[u64]| -> Result<Vec<_>> {
            context.check_cancelled()?;
            keys.iter().map(|&key| figures(Position::from_text_order(key))).collect()
        };
        // A part at a time, since its rows are in memory twice while they are copied into `all`.
        for part in keys.chunks(1 << 16) {
            all.extend(parallel::try_map(part.chunks(1 << 10), block)?.into_iter().flatten());
        }
    }
    Ok(all)
}
