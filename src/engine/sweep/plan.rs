//! The size of a sweep, known before anything is allocated.

use super::index::{self, Index, MOST_HIGH_HOLES, MOST_LOW_HOLES};
use super::kernel::{NARROW_LIMIT, Narrow, Ways, Wide};
use crate::board::{Board, Holes, Permutation, Symmetries};
use crate::engine::figures::Ending;
use crate::engine::probe;
use crate::engine::problem::Origin;
use crate::error::{Error, ErrorKind, Result};
use crate::resources::memory::{Budget, Held};

/// What to sweep: the position class of an origin, from the origin's pegs down, folded by some symmetries.
pub struct Plan<'a> {
    pub board: &'a Board,
    pub origin: Origin,
    pub symmetries: Symmetries,
    low: Holes,
}

impl<'a> Plan<'a> {
    /// For the games from one origin, so the symmetries must keep both it and its target.
    pub fn from_origin(board: &'a Board, origin: Origin) -> Self {
        Self::new(board, origin, origin.symmetries(board))
    }

    /// For backward passes to every position of the origin's class, so the symmetries must keep the class and
    /// the target.
    pub fn for_class(board: &'a Board, origin: Origin) -> Self {
        let class = |position| board.parities().class(position);
        let keeps_class =
            |symmetry: &Permutation| class(symmetry.position(origin.position)) == class(origin.position);
        Self::new(board, origin, origin.target.symmetries(board).subgroup(keeps_class))
    }

    fn new(board: &'a Board, origin: Origin, symmetries: Symmetries) -> Self {
        Self { board, origin, low: index::low_holes(board, &symmetries), symmetries }
    }

    /// Whether parity allows a win.
    pub fn may_be_won(&self) -> bool {
        self.origin.target.parity_allows(self.board, self.origin.position)
    }

    /// Refuses a board whose rows are too many to number, whatever the memory.
    pub fn check_holes(&self) -> Result<()> {
        let (name, holes, most) =
            (self.board.name(), self.board.hole_count(), MOST_HIGH_HOLES + MOST_LOW_HOLES);
        if holes - self.low.len() <= MOST_HIGH_HOLES {
            return Ok(());
        }
        let limit = if holes > most { most } else { MOST_HIGH_HOLES + self.low.len() };
        let shape = if holes > most { "" } else { " with these symmetries" };
        let message = format!(
            "{name} has {holes} holes, and the engine sweep stops at {limit}{shape} on any machine; \
             use a smaller board, or count from a position with fewer pegs"
        );
        Err(Error::new(ErrorKind::Memory, message))
    }

    /// Builds the index, and holds memory for it and for the tables that go with it.
    pub(super) fn index<'b>(&self, budget: &'b Budget) -> Result<(Index, Held<'b>)> {
        self.check_holes()?;
        let tables = budget.hold(self.table_bytes() as u64)?;
        let class = self.board.parities().class(self.origin.position);
        Ok((Index::new(self.board, class, &self.symmetries, self.low), tables))
    }

    /// About how many entries a pass visits.
    pub fn entries(&self) -> f64 {
        (1..=self.origin.position.peg_count()).map(|pegs| self.layer_entries(pegs)).sum()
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
        let paths = probe::paths(self.board, self.origin.position);
        // The commonest position of a layer has far more than its share of the paths.
        let greatest = |pegs: usize| paths[pegs] / self.layer_entries(pegs).max(1.0).sqrt();
        let first_wide = (1..paths.len()).rev().find(|&pegs| self.is_wide(greatest(pegs))).unwrap_or(0);
        let cell_bytes =
            |pegs| if pegs <= first_wide { size_of::<Ways<Wide>>() } else { size_of::<Ways<Narrow>>() };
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
        let paths = probe::paths(self.board, self.origin.position);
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
            let layers = (first..=self.origin.position.peg_count()).step_by(2);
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
        let high = self.board.holes() - self.low;
        let kept = self.symmetries.iter().map(|symmetry| 2_f64.powi(symmetry.cycles(high) as i32));
        kept.sum::<f64>() / self.symmetries.len() as f64
    }

    fn table_bytes(&self) -> f64 {
        let touching = self.board.jumps().iter().filter(|jump| jump.flips() & self.low.0 != 0).count() as f64;
        let per_low = 32.0 + self.symmetries.len() as f64 * (6.0 + 1.5 * touching);
        4.0 * self.highs() + 24.0 * self.rows() + per_low * 2_f64.powi(self.low.len() as i32)
    }
}
