//! Running the passes of one group of starts, or reading them from a work folder.

use std::path::Path;

use super::group::StartGroup;
use super::pass::{Pass, checked_by_spare, double};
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
        self.has_file(pass) || self.saved_halves(pass).is_some()
    }

    /// Gives back the memory of the passes that have run.
    pub fn release(&mut self) {
        self.sweep = None;
    }

    pub fn figures(&mut self, pass: Pass) -> Result<Figures> {
        if let Some([games, wins]) = self.saved_halves(pass) {
            let sum = |(games, wins): (Vec<u128>, Vec<u128>)| vec![games[0].wrapping_add(wins[0])];
            return Ok(self.figures(games)?.into_iter().zip(self.figures(wins)?).map(sum).collect());
        }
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

    /// For each kind of count, that of each start, from as many residues as its window needs.
    pub fn exact_counts(&mut self, wanted: &[(Counted, &[Window])]) -> Result<Vec<Vec<Count>>> {
        let (mut counts, mut used) = (Vec::new(), Vec::new());
        for &(counted, windows) in wanted {
            let primes = residues::primes_for(windows)?;
            used.push(primes);
            let by_prime: Vec<Figures> = primes
                .iter()
                .map(|&prime| self.figures(Pass::Residue(counted, prime)))
                .collect::<Result<_>>()?;
            let count = |(start, &window): (usize, &Window)| {
                residues::count_within(
                    window,
                    primes,
                    &by_prime.iter().map(|figures| figures[start][0]).collect::<Vec<_>>(),
                )
            };
            counts.push(windows.iter().enumerate().map(count).collect::<Result<Vec<_>>>()?);
        }
        // Parts that ran before the windows were known may have saved a later prime than the first spare one.
        let (spares, checked) = (residues::spares(&used), checked_by_spare(wanted));
        let prime =
            *spares.iter().find(|&&prime| self.is_saved(Pass::Residue(checked, prime))).unwrap_or(&spares[0]);
        for (start, row) in self.figures(Pass::Residue(checked, prime))?.iter().enumerate() {
            residues::check_spare(counts.iter().map(|counts| counts[start]), prime, row[0])?;
        }
        Ok(counts)
    }

    /// Release 0.1.0 saved the games and the wins modulo the spare prime apart. They add up to the pass for both.
    fn saved_halves(&self, pass: Pass) -> Option<[Pass; 2]> {
        let Pass::Residue(Counted::Both, prime) = pass else { return None };
        let halves = [Counted::Games, Counted::Wins].map(|counted| Pass::Residue(counted, prime));
        halves.iter().all(|&half| self.has_file(half)).then_some(halves)
    }

    fn has_file(&self, pass: Pass) -> bool {
        self.work.as_ref().is_some_and(|work| work.has(self.group.starts, &pass.to_string()))
    }
}
