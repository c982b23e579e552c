//! The size of a sweep, known before anything is allocated.

use super::forward::Flow;
use super::layout::{Layout, MOST_HIGH_HOLES};
use super::value::{Narrow, Wide};
use super::{NARROW_LIMIT, split};
use crate::board::{Board, Holes, Position, PositionClass, Symmetries};
use crate::engine::figures::Ending;
use crate::engine::probe;
use crate::error::{Error, ErrorKind, Result};
use crate::resources::memory::{Budget, Held};

/// A position class, folded by some symmetries, from so many pegs down.
pub struct Shape<'a> {
    board: &'a Board,
    origin: Position,
    symmetries: Symmetries,
    low: Holes,
}

impl<'a> Shape<'a> {
    /// For a pass forward from one position.
    pub fn from_origin(board: &'a Board, origin: Position) -> Self {
        Self::new(board, origin, board.symmetries().fixing(origin))
    }

    /// For passes backward to every start in the position class of this one.
    pub fn around_start(board: &'a Board, start: Position) -> Self {
        let class = |position| board.parities().class(position);
        let symmetries =
            board.symmetries().subgroup(|symmetry| class(symmetry.position(start)) == class(start));
        Self::new(board, start, symmetries)
    }

    fn new(board: &'a Board, origin: Position, symmetries: Symmetries) -> Self {
        Self { board, origin, low: split::low_holes(board, &symmetries), symmetries }
    }

    pub fn origin(&self) -> Position {
        self.origin
    }

    fn position_class(&self) -> PositionClass {
        self.board.parities().class(self.origin)
    }

    /// Whether the position class allows a single peg.
    pub fn may_be_won(&self) -> bool {
        !self.board.possible_finishes(self.origin).is_empty()
    }

    /// Builds the layout, and holds memory for it and for the tables that go with it.
    pub(super) fn lay_out<'b>(&self, budget: &'b Budget) -> Result<(Layout, Held<'b>)> {
        if self.board.hole_count() - self.low.len() > MOST_HIGH_HOLES {
            let message = "the engine sweep cannot number the rows of so large a board; use fewer holes";
            return Err(Error::new(ErrorKind::Memory, message));
        }
        let tables = budget.hold(self.table_bytes() as u64)?;
        Ok((Layout::new(self.board, self.position_class(), &self.symmetries, self.low), tables))
    }

    /// About how many entries a pass visits.
    pub fn entries(&self) -> f64 {
        (1..=self.origin.peg_count()).map(|pegs| self.layer_entries(pegs)).sum()
    }

    /// The `high` values, each of which is visited to lay out the rows.
    pub fn highs(&self) -> f64 {
        2_f64.powi((self.board.hole_count() - self.low.len()) as i32)
    }

    /// The bytes for a pass with cells of one size.
    pub fn need(&self, cell_bytes: usize) -> u64 {
        self.need_with(|_| cell_bytes)
    }

    /// The bytes for a survey, but for its endings.
    pub fn survey_need(&self) -> u64 {
        let paths = probe::paths(self.board, self.origin);
        // The commonest position of a layer has far more than its share of the paths.
        let greatest = |pegs: usize| paths[pegs] / self.layer_entries(pegs).max(1.0).sqrt();
        let first_wide = (1..paths.len()).rev().find(|&pegs| self.is_wide(greatest(pegs))).unwrap_or(0);
        let cell_bytes =
            |pegs| if pegs <= first_wide { size_of::<Flow<Wide>>() } else { size_of::<Flow<Narrow>>() };
        self.need_with(cell_bytes).saturating_add((self.entries() / 4.0) as u64)
    }

    /// A generous guess at the bytes of a survey's endings, which follow the square root of the positions.
    pub fn endings_need(&self) -> u64 {
        let endings = 4.0 * (self.entries() * self.symmetries.len() as f64).powf(0.55);
        (endings * size_of::<Ending>() as f64) as u64
    }

    /// The bytes for games, wins and chances in one pass.
    pub fn scores_need(&self) -> u64 {
        /// How many times the average number of games the richest position of a layer may have.
        const SPREAD: f64 = 1e3;
        let paths = probe::paths(self.board, self.origin);
        let games = paths.iter().fold(1.0, |most: f64, &paths| most.max(paths));
        let greatest =
            |pegs: usize| if paths[pegs] > 0.0 { games.min(SPREAD * games / paths[pegs]) } else { 0.0 };
        let first_wide = (1..paths.len()).find(|&pegs| self.is_wide(greatest(pegs))).unwrap_or(usize::MAX);
        let (counts, chances) = if self.may_be_won() { (2, 1) } else { (1, 0) };
        let count_bytes = |pegs| if pegs >= first_wide { size_of::<Wide>() } else { size_of::<Narrow>() };
        self.need_with(|pegs| counts * count_bytes(pegs) + chances * size_of::<f64>())
    }

    fn is_wide(&self, greatest: f64) -> bool {
        greatest * self.board.jumps().len() as f64 >= NARROW_LIMIT
    }

    /// Two buffers take turns, so each is as large as its largest layer.
    fn need_with(&self, cell_bytes: impl Fn(usize) -> usize) -> u64 {
        let largest = |first: usize| {
            let layers = (first..=self.origin.peg_count()).step_by(2);
            layers.map(|pegs| self.layer_entries(pegs) * cell_bytes(pegs) as f64).fold(0.0, f64::max)
        };
        (largest(1) + largest(2) + self.table_bytes()) as u64
    }

    /// The classes share a layer almost evenly. A row that is its own image does not fold.
    fn layer_entries(&self, pegs: usize) -> f64 {
        let holes = self.board.hole_count();
        let positions: f64 = (0..pegs).map(|taken| (holes - taken) as f64 / (taken + 1) as f64).product();
        let classes = 2_f64.powi((holes - self.board.parities().rank()) as i32);
        positions / classes * self.rows() / self.highs()
    }

    /// The orbits of the `high` values, by Burnside's lemma.
    fn rows(&self) -> f64 {
        let high = Holes(self.board.holes().0 & !self.low.0);
        let kept = self.symmetries.iter().map(|symmetry| 2_f64.powi(symmetry.cycles(high) as i32));
        kept.sum::<f64>() / self.symmetries.len() as f64
    }

    fn table_bytes(&self) -> f64 {
        let touching = self.board.jumps().iter().filter(|jump| jump.flips() & self.low.0 != 0).count() as f64;
        let per_low = 32.0 + self.symmetries.len() as f64 * (6.0 + 1.5 * touching);
        4.0 * self.highs() + 24.0 * self.rows() + per_low * 2_f64.powi(self.low.len() as i32)
    }
}
