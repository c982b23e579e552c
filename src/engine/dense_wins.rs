//! The wins from one start to every finish, by backward sweeps of residues, at four bytes an entry.
//!
//! With pegs and holes exchanged, a win from *a* to *b* played backward is a win from *b* to *a*. So the passes
//! that count the wins into *a*, for all starts at once, give the wins from *a* to all finishes.

use std::path::Path;

use super::passes::{Pass, Runner, StartGroup, Window, residue_passes};
use super::problem::Origin;
use super::sweep::Counted;
use crate::board::{Board, Hole, Position, Target};
use crate::count::Count;
use crate::error::Result;
use crate::resources::Progress;
use crate::resources::memory::Budget;

pub(crate) struct DenseWins<'a> {
    /// The finishes that parity allows, as starts. There is none where it allows no win.
    group: Option<StartGroup<'a>>,
}

impl<'a> DenseWins<'a> {
    pub fn new(board: &'a Board, start: Hole) -> Self {
        let target = Target::Exactly(Position(start.bit()));
        let finish = board.possible_finishes(board.start(start)).first();
        Self {
            group: finish
                .map(|hole| StartGroup::around(board, Origin { position: board.start(hole), target })),
        }
    }

    /// The bytes that it needs: more than any machine has if the board is past the sweep's limit.
    pub fn need(&self) -> u64 {
        let is_too_large = self.group.iter().any(|group| group.plan.check_holes().is_err());
        if is_too_large { u64::MAX } else { StartGroup::least_need(&self.group) }
    }

    /// About how many entries each pass visits.
    pub fn entries(&self) -> f64 {
        self.group.iter().map(|group| group.plan.entries()).sum()
    }

    /// The passes that it is expected to take. Each can be run alone, by its number.
    pub fn passes(&self) -> usize {
        self.expected().len()
    }

    /// About how long it takes on one core.
    pub fn core_seconds(&self) -> f64 {
        self.expected().iter().map(|pass| pass.seconds_per_entry() * self.entries()).sum()
    }

    /// Runs the passes of these numbers into the work folder.
    pub fn run_passes(
        &self,
        numbers: &[usize],
        work: &Path,
        budget: &Budget,
        progress: &dyn Progress,
    ) -> Result<()> {
        let Some(group) = &self.group else { return Ok(()) };
        let (mut runner, passes) = (Runner::new(group, Some(work), budget, progress)?, self.expected());
        numbers.iter().try_for_each(|&number| runner.figures(passes[number]).map(drop))
    }

    /// The wins to each finish that parity allows. Each pass advances the progress by its entries.
    pub fn run(
        &self,
        work: Option<&Path>,
        budget: &Budget,
        progress: &dyn Progress,
    ) -> Result<Vec<(Hole, Count)>> {
        let Some(group) = &self.group else { return Ok(Vec::new()) };
        let mut runner = Runner::new(group, work, budget, progress)?;
        let windows = runner.windows(Counted::Wins)?;
        Ok(group.starts.iter().zip(runner.exact_counts(&[(Counted::Wins, &windows)])?.concat()).collect())
    }

    fn expected(&self) -> Vec<Pass> {
        let passes = |group: &StartGroup| {
            let window = Window::around(group.guessed_games(), group.plan.board.hole_count());
            [Pass::Rough(Counted::Wins)].into_iter().chain(residue_passes(&[(Counted::Wins, &[window])]))
        };
        self.group.iter().flat_map(passes).collect()
    }
}
