//! Running the passes of one group of starts, or reading them from a work folder.

use std::path::Path;

use super::group::StartGroup;
use super::pass::{Pass, double};
use super::residues::{self, Window};
use crate::board::Goal;
use crate::count::Count;
use crate::engine::sweep::{BackwardSweep, Counted, Settings, Store};
use crate::engine::work::{Figures, WorkFolder};
use crate::error::Result;
use crate::resources::Progress;
use crate::resources::memory::Budget;

pub struct Runner<'a> {
    pub group: &'a StartGroup<'a>,
    work: Option<WorkFolder>,
    /// The tables and layers, made when the first pass has to run.
    sweep: Option<(BackwardSweep<'a>, Store<'a>)>,
    budget: &'a Budget,
    progress: &'a dyn Progress,
}

impl<'a> Runner<'a> {
    pub fn new(
        group: &'a StartGroup,
        work: Option<&Path>,
        budget: &'a Budget,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let goal = Goal::from(group.plan.origin.target);
        let work = work.map(|path| WorkFolder::new(path, group.plan.board, goal)).transpose()?;
        Ok(Self { group, work, sweep: None, budget, progress })
    }

    pub fn is_saved(&self, pass: Pass) -> bool {
        self.work.as_ref().is_some_and(|work| work.has(self.group.starts, &pass.to_string()))
    }

    /// Gives back the memory of the passes that have run.
    pub fn release(&mut self) {
        self.sweep = None;
    }

    pub fn figures(&mut self, pass: Pass) -> Result<Figures> {
        let (StartGroup { plan, starts }, name) = (self.group, &pass.to_string());
        match self
            .work
            .as_ref()
            .filter(|_| self.is_saved(pass))
            .map(|work| work.load(*starts, name, pass.width()))
        {
            Some(Ok(figures)) => return Ok(figures),
            Some(Err(fault)) => self.progress.warn(&format!("{fault}; counting this pass again")),
            None => {}
        }
        let (sweep, store) = match &mut self.sweep {
            Some(made) => made,
            unmade => {
                let origins = starts.iter().map(|hole| plan.board.start(hole)).collect();
                let sweep = BackwardSweep::new(plan, origins, self.budget)?;
                unmade.insert((sweep, Store::new(Settings::default(), self.budget, self.progress)?))
            }
        };
        let figures = pass.run(sweep, store)?;
        self.work.as_ref().map_or(Ok(()), |work| work.save(*starts, name, &figures))?;
        Ok(figures)
    }

    /// The window of each start's count.
    pub fn windows(&mut self, counted: Counted) -> Result<Vec<Window>> {
        let holes = self.group.plan.board.hole_count();
        Ok(self
            .figures(Pass::Rough(counted))?
            .iter()
            .map(|row| Window::around(double(row[0]), holes))
            .collect())
    }

    /// Each start's exact count, from as many residues as its window needs.
    pub fn exact_counts(&mut self, counted: Counted, windows: &[Window]) -> Result<Vec<Count>> {
        let primes = residues::primes_for(windows)?;
        let by_prime: Vec<Figures> =
            primes.iter().map(|&prime| self.figures(Pass::Residue(counted, prime))).collect::<Result<_>>()?;
        let count = |(start, &window): (usize, &Window)| {
            let residues: Vec<u128> = by_prime.iter().map(|figures| figures[start][0]).collect();
            residues::count_within(window, primes, &residues)
        };
        windows.iter().enumerate().map(count).collect()
    }
}
