//! A player's chance of a win from each start.

use super::job::{Job, JobOutput};
use super::query::Query;
use crate::board::Hole;
use crate::engine::Player;
use crate::engine::planner::{Plan, Planner};
use crate::error::Result;

/// The chance that one [`Player`] wins from each start. It is much quicker to count than a [`Census`](crate::Census).
///
/// ```
/// use pegcount::{Board, Player, Query};
///
/// let board = Board::triangle(5)?;
/// let chances = Query::new(&board).chances(Player::MostJumps).run()?;
/// assert_eq!(chances.of_start(board.hole(4)?), Some(0.0));
/// assert!(chances.of_start(board.hole(1)?) > Some(0.13));
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    starts: Vec<(Hole, f64)>,
}

impl JobOutput for Chances {
    type Settings = Player;
}

impl Query {
    /// Prepares to count a player's chance of a win from each start.
    pub fn chances<'a>(&self, player: Player) -> Job<'a, Chances> {
        Job::new(self, player, |query, &player, planner| Chances::plan(query, player, planner))
    }
}

impl Chances {
    /// The starts that were counted, in order, each with the player's chance.
    pub fn starts(&self) -> &[(Hole, f64)] {
        &self.starts
    }

    /// The chance from the start with this hole empty, if it was counted.
    pub fn of_start(&self, hole: Hole) -> Option<f64> {
        self.starts.iter().find(|start| start.0 == hole).map(|start| start.1)
    }

    pub(crate) fn plan<'p>(query: &'p Query, player: Player, planner: Planner<'p>) -> Result<Plan<'p, Self>> {
        let chosen = query.chosen_starts()?;
        Ok(planner.chances(player, &chosen.origins(chosen.classes)?).map(move |by_class| {
            let start = |hole: Hole| {
                let lowest = chosen.symmetries.lowest_image(hole);
                Some((hole, by_class[chosen.classes.iter().position(|class| class == lowest)?]))
            };
            Ok(Self { starts: chosen.holes.iter().filter_map(start).collect() })
        }))
    }
}
