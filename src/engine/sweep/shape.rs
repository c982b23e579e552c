//! The size of a sweep, known before anything is allocated.

use super::index::{self, Index, MOST_HIGH_HOLES, MOST_LOW_HOLES};
use super::kernel::{Narrow, Wide, Width};
use super::store::Store;
use crate::board::{Board, Holes, Permutation, Symmetries};
use crate::engine::common::costs::{self, Cost};
use crate::engine::common::figures::{Ending, Wanted};
use crate::engine::common::origin::Origin;
use crate::engine::common::probe;
use crate::engine::common::winnable::moves_cost;
use crate::error::{Error, ErrorKind, Result};
use crate::resources::Context;
use crate::resources::memory::Held;

/// Whether a survey counts the games and the chances in one forward pass or in two. The results are the same, bit
/// for bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Carrying {
    /// One pass, at 16 bytes an entry.
    Together,
    /// Two passes, at 8 bytes an entry.
    Apart,
}

/// What to sweep: the position class of an origin, from the origin's pegs down, folded by some symmetries.
#[derive(Clone)]
pub struct Shape<'a> {
    pub board: &'a Board,
    pub origin: Origin,
    pub symmetries: Symmetries,
    low: Holes,
}

impl<'a> Shape<'a> {
    /// The shape for the games from one origin. It folds by the symmetries that fix both the origin and its target.
    pub fn from_origin(board: &'a Board, origin: Origin) -> Self {
        Self::new(board, origin, origin.symmetries(board))
    }

    /// The shape for backward passes, which serve every position in the origin's class. It folds by the symmetries
    /// that map both the class and the target to themselves.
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

    /// Refuses a board with more high holes than the index can number, however much memory there is.
    pub fn check_holes(&self) -> Result<()> {
        let (name, holes, most) =
            (self.board.name(), self.board.hole_count(), MOST_HIGH_HOLES + MOST_LOW_HOLES);
        if holes - self.low.len() <= MOST_HIGH_HOLES {
            return Ok(());
        }
        let limit = if holes > most { most } else { MOST_HIGH_HOLES + self.low.len() };
        let shape = if holes > most { "" } else { " for a board of its shape," };
        let fault = format!(
            "{name} has {holes} holes, and counting a full board stops at {limit}{shape} on any machine"
        );
        let error = Error::new(ErrorKind::Memory, fault).advise("use a smaller board");
        Err(error.advise("count from a position with fewer pegs"))
    }

    /// Builds the index, and holds memory for it and for the tables that go with it.
    pub(super) fn index<'b>(&self, context: &'b Context) -> Result<(Index, Held<'b>)> {
        self.check_holes()?;
        let tables = context.hold(self.table_bytes() as u64)?;
        let class = self.board.parities().class(self.origin.position);
        Ok((Index::new(self.board, class, &self.symmetries, self.low, context)?, tables))
    }

    /// Frees the layers that the store has from an earlier sweep, unless this sweep is sure to fit even with them
    /// kept.
    pub fn make_way(&self, store: &mut Store) -> Result<()> {
        const WIDEST_CELL: usize = 2 * size_of::<Wide>() + size_of::<f64>();
        if self.need_with(|_| WIDEST_CELL) > store.context.budget.left() { store.release() } else { Ok(()) }
    }

    /// About how many entries a pass visits.
    pub fn entries(&self) -> f64 {
        probe::class_size(self.board, self.origin.position.peg_count()) * self.rows() / self.highs()
    }

    /// The number of patterns of pegs in the high holes. Building the index visits each one.
    fn highs(&self) -> f64 {
        2_f64.powi((self.board.hole_count() - self.low.len()) as i32)
    }

    /// The cost of a pass that takes `nanos` for each entry, with cells of `cell_bytes`.
    pub fn pass_cost(&self, nanos: u64, cell_bytes: usize) -> Cost {
        Cost::new(self.entries() * nanos as f64, self.need_with(|_| cell_bytes))
    }

    /// The cost of building the index, which any number of passes can share.
    pub fn setup_cost(&self) -> Cost {
        Cost::new(self.highs() * costs::INDEX_NANOS as f64 + costs::SETUP_NANOS as f64, 0)
    }

    /// The cost of the pass that marks the winnable entries. The marks take a little over one bit for each entry.
    pub fn marking_cost(&self) -> Cost {
        self.pass_cost(costs::WINNABLE_NANOS, 1).beside(Cost::new(0.0, self.marks_bytes()))
    }

    pub fn marks_bytes(&self) -> u64 {
        (self.entries() / 8.0 + self.rows() * self.board.hole_count() as f64) as u64
    }

    /// The cost of a survey, without the memory of its endings.
    pub fn survey_cost(&self, wanted: Wanted, carrying: Carrying) -> Cost {
        let (nanos, limit, chance_bytes) = match carrying {
            Carrying::Together => (costs::FORWARD_NANOS, Narrow::LIMIT, size_of::<f64>()),
            Carrying::Apart => (2 * costs::NARROW_FORWARD_NANOS, u64::LIMIT, 0),
        };
        let paths = probe::paths(self.board, self.origin.position);
        // A guess at the largest count in a layer, which is far above the average: `paths / sqrt(entries)`.
        let greatest = |pegs: usize| paths[pegs] / self.layer_entries(pegs).max(1.0).sqrt();
        let first_wide =
            (1..paths.len()).rev().find(|&pegs| self.is_wide(greatest(pegs), limit)).unwrap_or(0);
        let count_bytes = |pegs| if pegs <= first_wide { size_of::<Wide>() } else { size_of::<Narrow>() };
        let need = self.need_with(|pegs| count_bytes(pegs) + chance_bytes);
        let forward = self.setup_cost().then(Cost::new(self.entries() * nanos as f64, need));
        if !wanted.winnable || !self.may_be_won() {
            return forward;
        }
        let moves = moves_cost(self.board, self.origin, wanted, self.entries());
        let marks = Cost::new(self.entries() * costs::WINNABLE_NANOS as f64, self.marks_bytes());
        forward.then(moves.beside(Cost::new(0.0, self.table_bytes() as u64))).beside(marks)
    }

    /// A generous guess at the memory of a survey's endings. Their number grows about as the square root of the
    /// positions.
    pub fn endings_need(&self) -> u64 {
        let endings = 4.0 * (self.entries() * self.symmetries.len() as f64).powf(0.55);
        (endings * size_of::<Ending>() as f64) as u64
    }

    /// The cost of the backward pass that counts games, wins and chances at once.
    pub fn scores_cost(&self) -> Cost {
        let paths = probe::paths(self.board, self.origin.position);
        let games = paths.iter().fold(1.0, |most: f64, &paths| most.max(paths));
        let greatest = |pegs: usize| {
            if paths[pegs] > 0.0 { games.min(costs::GAMES_SPREAD * games / paths[pegs]) } else { 0.0 }
        };
        let first_wide =
            (1..paths.len()).find(|&pegs| self.is_wide(greatest(pegs), Narrow::LIMIT)).unwrap_or(usize::MAX);
        let (counts, chances) = if self.may_be_won() { (2, 1) } else { (1, 0) };
        let count_bytes = |pegs| if pegs >= first_wide { size_of::<Wide>() } else { size_of::<Narrow>() };
        let need = self.need_with(|pegs| counts * count_bytes(pegs) + chances * size_of::<f64>());
        Cost::new(self.entries() * costs::FULL_BACKWARD_NANOS as f64, need)
    }

    fn is_wide(&self, greatest: f64, limit: f64) -> bool {
        greatest * self.board.jumps().len() as f64 >= limit
    }

    /// The memory for a pass, given the size of a cell for each number of pegs. One buffer holds the odd layers and
    /// one the even, and each must fit its largest. Returns `u64::MAX` if the board has too many holes to sweep.
    fn need_with(&self, cell_bytes: impl Fn(usize) -> usize) -> u64 {
        if self.check_holes().is_err() {
            return u64::MAX;
        }
        let largest = |first: usize| {
            let layers = (first..=self.origin.position.peg_count()).step_by(2);
            layers.map(|pegs| self.layer_entries(pegs) * cell_bytes(pegs) as f64).fold(0.0, f64::max)
        };
        (largest(1) + largest(2) + self.table_bytes()) as u64
    }

    /// About how many entries a layer has. Folding merges only whole rows, so it saves a little less than dividing
    /// by the number of symmetries would.
    fn layer_entries(&self, pegs: usize) -> f64 {
        probe::layer_size(self.board, pegs) * self.rows() / self.highs()
    }

    /// The number of rows: the orbits of the patterns of pegs in the high holes, counted by Burnside's lemma.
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
