//! The starts that one backward pass serves together.

use crate::board::{Board, Hole, Holes, Permutation, Position};
use crate::engine::common::origin::Origin;
use crate::engine::common::probe;
use crate::engine::sweep::Shape;

/// The starts of one position class, with one target.
#[derive(Clone)]
pub struct StartGroup<'a> {
    pub shape: Shape<'a>,
    pub starts: Holes,
}

impl<'a> StartGroup<'a> {
    /// The fewest groups such that every start in `wanted`, or an image of it, is in one of them.
    pub fn covering(board: &'a Board, wanted: &[Origin]) -> Vec<Self> {
        // A start group is identified by the lowest start hole in the position class of a wanted start, or of any of
        // its images. That hole need not be wanted itself, so a pass saved for one choice of starts can be reused for
        // another.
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

    /// The group that has this start itself, and not just an image of it.
    pub fn around(board: &'a Board, origin: Origin) -> Self {
        Self {
            shape: Shape::for_class(board, origin),
            starts: same_class(board, empty_hole(board, origin.position)),
        }
    }

    /// A symmetry that maps `origin` to one of the group's starts, and its target to itself, if there is one.
    pub fn symmetry_from(&self, origin: Origin) -> Option<Permutation> {
        let (board, target) = (self.shape.board, self.shape.origin.target);
        let (symmetries, hole) = (target.symmetries(board), empty_hole(board, origin.position));
        let into_group =
            symmetries.iter().filter(|it| origin.target == target && self.starts.contains(it.hole(hole)));
        into_group.min_by_key(|symmetry| symmetry.hole(hole)).cloned()
    }

    /// A generous guess at a start's number of games. Plans use it until a single-precision pass has counted them.
    pub fn guessed_games(&self) -> f64 {
        100.0 * probe::paths(self.shape.board, self.shape.origin.position).iter().sum::<f64>()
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
