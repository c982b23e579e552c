//! The figures of every position that the origins can reach.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::dfs::Memo;
use super::frontier::{Carrier, Stepper};
use super::probe;
use super::problem::{Origin, Problem};
use crate::board::{Permutation, Position};
use crate::count::Count;
use crate::error::{Error, Result};
use crate::message::{Setting, message};

/// The most positions that are listed.
const MOST_POSITIONS: u64 = 20_000_000;

/// A position, and the games from it on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PositionFigures {
    /// The position.
    pub position: Position,
    /// The least, as text, of its images under the symmetries that keep the goal.
    pub folded_position: Position,
    /// The games from it.
    pub games: Count,
    /// The wins among them.
    pub wins: Count,
    /// The chance that random play from it wins.
    pub chance: f64,
    /// The jumps that can be played there: none where the game has ended.
    pub legal_jumps: usize,
    /// Those after which the game can still be won.
    pub winning_jumps: usize,
}

struct PositionsOnly;

impl Carrier for PositionsOnly {
    type Payload = ();

    fn merge(&self, (): (), (): ()) -> Option<()> {
        Some(())
    }
}

impl Problem<'_> {
    /// Refuses to list the positions where that is known to be too much before any count.
    pub fn check_positions(&self) -> Result<()> {
        if self.origins.iter().any(|origin| origin.target != self.origins[0].target) {
            return Err(Error::input(message![
                "a position's wins depend on the start when each start has its own finish; choose one with ",
                Setting::Start,
                ", or leave positions out of ",
                Setting::Tables
            ]));
        }
        // A class with few enough positions needs no look. Otherwise the first layers soon show too many.
        let may_be_too_many = probe::class_size(self.board) > MOST_POSITIONS as f64;
        self.origins.first().filter(|_| may_be_too_many).map_or(Ok(()), |&origin| self.check_reach(origin))
    }

    /// Follows the positions of one origin, with no counts, until they end or are too many.
    fn check_reach(&self, origin: Origin) -> Result<()> {
        let symmetries = origin.symmetries(self.board);
        let stepper = Stepper::new(self.board, &symmetries, MOST_POSITIONS as usize / 4 / symmetries.len());
        let context = crate::resources::Context::of(&self.budget);
        let (mut frontier, mut count) = (stepper.start(origin.position, (), &context)?, 0);
        while !frontier.is_empty() {
            count +=
                frontier.iter().map(|(position, ())| symmetries.orbit_size(position) as u64).sum::<u64>();
            self.check_position_count(count)?;
            let going_on =
                frontier.filter_map(|position, ()| (Some(position) != origin.target.stop()).then_some(()))?;
            frontier = stepper.step(&going_on, &PositionsOnly)?;
        }
        Ok(())
    }

    /// Refuses a list that is known to have at least so many positions, if that is too many.
    pub fn check_position_count(&self, count: u64) -> Result<()> {
        if count <= MOST_POSITIONS {
            return Ok(());
        }
        let (name, most) = (self.board.name(), Count::from(MOST_POSITIONS));
        let cause =
            format!("the table positions stops at {most:#} rows, and {name} has more; leave it out of ");
        Err(Error::input(message![cause, Setting::Tables]))
    }

    /// Most pegs first, then in the order of their text. The origins must share their target.
    pub fn positions(&self) -> Result<Vec<PositionFigures>> {
        let Self { board, budget, progress, .. } = self;
        let target = self.origins[0].target;
        let origins: Vec<Position> = self.origins.iter().map(|origin| origin.position).collect();
        let goal_symmetries = target.symmetries(board);
        // With these, every image of a position in the memo can be reached too.
        let keeps_origins =
            |symmetry: &Permutation| origins.iter().all(|&it| origins.contains(&symmetry.position(it)));
        let symmetries = goal_symmetries.subgroup(keeps_origins);
        let memo = Memo::new(board, target, symmetries.clone(), budget, *progress);
        memo.search(&origins)?;
        let least_images = memo.positions();
        let count: usize = least_images.par_iter().map(|&least| symmetries.orbit_size(least)).sum();
        self.check_position_count(count as u64)?;
        budget.take((count * (size_of::<PositionFigures>() + 2 * size_of::<Position>())) as u64)?;

        let mut positions: Vec<Position> =
            least_images.into_iter().flat_map(|least| symmetries.orbit(least)).collect();
        positions.par_sort_unstable_by_key(|position| (Reverse(position.peg_count()), position.text_order()));
        let figures = |position: Position| {
            let (score, children) = (memo.score(position)?, Origin { position, target }.children(board));
            let is_winnable =
                |child: &Origin| Ok(usize::from(memo.score(child.position)?.wins > Count::ZERO));
            let images = goal_symmetries.iter().map(|symmetry| symmetry.position(position));
            Ok(PositionFigures {
                position,
                folded_position: images.min_by_key(|image| image.text_order()).unwrap_or(position),
                games: score.games,
                wins: score.wins,
                chance: score.chance,
                legal_jumps: children.len(),
                winning_jumps: children.iter().map(is_winnable).sum::<Result<_>>()?,
            })
        };
        let mut all = Vec::with_capacity(count);
        // In parts, since collecting results in parallel holds each row twice.
        for part in positions.chunks(1 << 16) {
            all.extend(part.par_iter().map(|&position| figures(position)).collect::<Result<Vec<_>>>()?);
        }
        Ok(all)
    }
}
