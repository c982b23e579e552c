//! Choosing an engine for a job.

use rayon::prelude::*;

use super::sweep::Shape;
use super::{dfs, probe};
use crate::board::{Board, Position};
use crate::error::Result;
use crate::resources::Resources;
use crate::resources::memory::Budget;

/// A way to count. Every engine gives the same counts, and the same chances to ten digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The faster one that fits in memory.
    #[default]
    Auto,
    /// A depth-first search with a hash table. Its cost follows the positions that can be reached.
    Dfs,
    /// A sweep through dense arrays. Its cost follows the size of the board.
    Sweep,
}

/// The entries that a sweep visits in the time that `dfs` takes for each position that a probe proves.
const ENTRIES_PER_POSITION: f64 = 500.0;
/// The same for the time to set up a sweep.
const ENTRIES_PER_SETUP: f64 = 5e5;
/// On a large board there are at least so many times the positions that a probe proves.
const SHORTFALL: f64 = 8.0;
/// A nearly full board with so many positions has most of its class in reach.
const DENSE_POSITIONS: f64 = 2e7;

/// A job that either engine could do.
pub(super) struct Job<'a> {
    pub board: &'a Board,
    pub origins: Vec<Position>,
    /// As a refusal names it.
    pub name: String,
    pub budget: Budget,
}

impl<'a> Job<'a> {
    pub fn new(board: &'a Board, origins: Vec<Position>, name: String, resources: Resources) -> Self {
        Self { board, origins, name, budget: resources.budget() }
    }

    /// The shapes to sweep forward, or none if the job is one for `dfs`.
    pub fn forward_shapes(&self, engine: Engine) -> Result<Option<Vec<Shape<'a>>>> {
        let origins = if engine == Engine::Dfs { &[] } else { &self.origins[..] };
        let shapes: Vec<Shape> =
            origins.par_iter().map(|&origin| Shape::from_origin(self.board, origin)).collect();
        let largest = shapes.par_iter().map(Shape::survey_need).max().unwrap_or(0);
        let need = shapes.iter().map(Shape::endings_need).fold(largest, u64::saturating_add);
        Ok(self.is_for_sweep(engine, shapes.iter(), need)?.then_some(shapes))
    }

    /// Whether to sweep these shapes, in so many bytes, rather than search. Refuses what is sure not to fit.
    pub fn is_for_sweep<'s>(
        &self,
        engine: Engine,
        shapes: impl Iterator<Item = &'s Shape<'s>>,
        need: u64,
    ) -> Result<bool> {
        let Self { board, origins, name, budget } = self;
        let room = budget.left() as f64 / dfs::BYTES_PER_POSITION;
        let sweep_time: f64 = shapes.map(|shape| shape.entries() + shape.highs() + ENTRIES_PER_SETUP).sum();
        // Past this many positions a search is the slower, and on a large board it is the larger too.
        let break_even = sweep_time / ENTRIES_PER_POSITION;
        let is_dense = || {
            origins.iter().all(|origin| 4 * origin.peg_count() >= 3 * board.hole_count())
                && self.reaches_more_than(break_even.min(DENSE_POSITIONS))
        };
        match engine {
            Engine::Sweep => budget.admit(name, need).map(|()| true).map_err(|refusal| {
                if is_dense() { refusal } else { refusal.advise("or leave out --engine sweep") }
            }),
            Engine::Auto if !self.reaches_more_than(break_even.min(room / SHORTFALL)) => Ok(false),
            Engine::Auto if need <= budget.left() || is_dense() => budget.admit(name, need).map(|()| true),
            _ if self.reaches_more_than(room) => Err(budget.outgrown(name)),
            _ => Ok(false),
        }
    }

    fn reaches_more_than(&self, folded_positions: f64) -> bool {
        self.origins.iter().any(|&origin| {
            let images = self.board.symmetries().fixing(origin).len() as f64;
            probe::reaches_more_than(self.board, origin, folded_positions * images)
        })
    }
}
