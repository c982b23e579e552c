//! The starts that one backward pass serves together.

use crate::board::{Board, Hole, Holes, Position};
use crate::engine::probe;
use crate::engine::problem::Origin;
use crate::engine::sweep::Plan;

/// The starts of one position class, with one target.
pub struct StartGroup<'a> {
    pub plan: Plan<'a>,
    pub starts: Holes,
}

impl<'a> StartGroup<'a> {
    /// The fewest groups that have an image of each of these starts.
    pub fn covering(board: &'a Board, wanted: &[Origin]) -> Vec<Self> {
        // The lowest hole that could serve names the group, so that saved passes suit any choice of starts.
        let first = |origin: &Origin| {
            let images = origin.target.symmetries(board).hole_orbit(empty_hole(board, origin.position));
            let lowest = images.iter().flat_map(|image| same_class(board, image)).min();
            Origin { position: lowest.map_or(origin.position, |hole| board.start(hole)), ..*origin }
        };
        let mut firsts: Vec<Origin> = Vec::new();
        for first in wanted.iter().map(first) {
            firsts.extend((!firsts.contains(&first)).then_some(first));
        }
        firsts.sort_by_key(|first| empty_hole(board, first.position));
        firsts.into_iter().map(|first| Self::around(board, first)).collect()
    }

    /// The group that has this very start.
    pub fn around(board: &'a Board, origin: Origin) -> Self {
        Self {
            plan: Plan::for_class(board, origin),
            starts: same_class(board, empty_hole(board, origin.position)),
        }
    }

    /// The bytes for the smallest passes of any of these.
    pub fn least_need<'g>(groups: impl IntoIterator<Item = &'g StartGroup<'g>>) -> u64 {
        groups.into_iter().map(|group| group.plan.need(size_of::<u32>())).max().unwrap_or(0)
    }

    /// The place among the starts of an image of this origin, if it has one there.
    pub fn place_of(&self, origin: Origin) -> Option<usize> {
        let images = origin
            .target
            .symmetries(self.plan.board)
            .hole_orbit(empty_hole(self.plan.board, origin.position));
        self.starts
            .iter()
            .position(|start| images.contains(start) && origin.target == self.plan.origin.target)
    }

    /// A generous guess at the games from a start, to plan by until they have been counted roughly.
    pub fn guessed_games(&self) -> f64 {
        100.0 * probe::paths(self.plan.board, self.plan.origin.position).iter().sum::<f64>()
    }
}

fn empty_hole(board: &Board, start: Position) -> Hole {
    (board.holes() - start.pegs()).first().unwrap_or(Hole::from_index(0))
}

/// The starts in the same position class as this one.
fn same_class(board: &Board, start: Hole) -> Holes {
    let class = |hole: Hole| board.parities().class(board.start(hole));
    board.holes().iter().filter(|&other| class(other) == class(start)).collect()
}
