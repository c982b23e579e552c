//! Runs a plan, or a part of it, and saves each pair as it is finished.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::plan::{DensePairs, Schedule};
use super::{Ends, Way, pruned};
use crate::board::{Board, Goal};
use crate::count::Count;
use crate::engine::problem::forecast;
use crate::engine::work::WorkFolder;
use crate::error::{ErrorKind, Result};
use crate::resources::memory::Budget;
use crate::resources::{Progress, Resources};

/// A count of the wins of some pairs.
pub(crate) struct PairCount<'a> {
    board: &'a Board,
    asked: &'a [Ends],
    way: Option<Way>,
    work: Option<(&'a Path, WorkFolder)>,
    budget: Budget,
    progress: &'a dyn Progress,
    /// By folded pair.
    known: BTreeMap<Ends, Count>,
}

impl<'a> PairCount<'a> {
    /// With no way given, each pair goes by the quicker that fits.
    pub fn new(
        board: &'a Board,
        asked: &'a [Ends],
        way: Option<Way>,
        work: Option<&'a Path>,
        resources: Resources<'a>,
    ) -> Result<Self> {
        let work = work.map(|path| Ok((path, WorkFolder::new(path, board, Goal::ONE_PEG)?))).transpose()?;
        Ok(Self {
            board,
            asked,
            way,
            work,
            budget: resources.budget(),
            progress: resources.progress,
            known: BTreeMap::new(),
        })
    }

    /// The wins of each pair that was asked for.
    pub fn run(mut self) -> Result<Vec<Count>> {
        let pairs = self.load()?;
        if self.known.len() < pairs.len() {
            let Schedule { mut dense, mut pruned } = self.plan(&pairs)?;
            dense.retain(|dense| dense.pairs.iter().any(|ends| !self.known.contains_key(ends)));
            pruned.retain(|(ends, _)| !self.known.contains_key(ends));
            let seconds = dense.iter().map(|dense| dense.sweeps.core_seconds());
            forecast(
                self.progress,
                seconds.chain(pruned.iter().map(|(_, cost)| cost.seconds)).sum(),
                self.work.is_none(),
            );
            dense.iter().try_for_each(|dense| self.count_dense(dense))?;
            pruned.iter().try_for_each(|&(ends, _)| self.count_pruned(ends))?;
        }
        let wins = |ends: &Ends| self.known.get(&ends.folded(self.board)).copied().unwrap_or(Count::ZERO);
        Ok(self.asked.iter().map(wins).collect())
    }

    /// Runs every `parts`th task from the one numbered `part`, from 0, and returns how many those are. A task is
    /// a pass of the dense way or a pair of the pruned way. With no work folder there is none.
    pub fn run_part(mut self, part: usize, parts: usize) -> Result<usize> {
        let Some((work, _)) = self.work else { return Ok(0) };
        let pairs = self.load()?;
        let Schedule { dense, mut pruned } = self.plan(&pairs)?;
        let mut tasks = (0..).map(|task: usize| task % parts == part);
        let mut is_own = || tasks.next() == Some(true);
        let passes: Vec<Vec<usize>> =
            dense.iter().map(|dense| (0..dense.sweeps.passes()).filter(|_| is_own()).collect()).collect();
        pruned.retain(|_| is_own());
        let share = |(dense, own): (&DensePairs, &Vec<usize>)| {
            dense.sweeps.core_seconds() * own.len() as f64 / dense.sweeps.passes() as f64
        };
        let waiting = pruned.iter().filter(|(ends, _)| !self.known.contains_key(ends));
        forecast(
            self.progress,
            dense.iter().zip(&passes).map(share).chain(waiting.map(|(_, cost)| cost.seconds)).sum(),
            false,
        );
        for (dense, own) in dense.iter().zip(&passes).filter(|(_, own)| !own.is_empty()) {
            self.begin_sweeps(dense, own.len())?;
            dense.sweeps.run_passes(own, work, &self.budget, self.progress)?;
        }
        pruned.iter().try_for_each(|&(ends, _)| self.count_pruned(ends))?;
        Ok(passes.iter().map(Vec::len).sum::<usize>() + pruned.len())
    }

    /// Reads what is saved, and gives the distinct pairs.
    fn load(&mut self) -> Result<BTreeSet<Ends>> {
        let pairs = Ends::distinct(self.board, self.asked);
        for &ends in &pairs {
            let (start, name) = (ends.start.into(), pass_name(ends));
            if let Some((_, folder)) = self.work.as_ref().filter(|(_, folder)| folder.has(start, &name)) {
                match folder.load(start, &name, 1) {
                    Ok(figures) => self.known.extend([(ends, Count(figures[0][0]))]),
                    Err(fault) => self.progress.warn(&format!("{fault}; counting this pair again")),
                }
            }
        }
        Ok(pairs)
    }

    fn record(&mut self, ends: Ends, wins: Count) -> Result<()> {
        self.known.insert(ends, wins);
        let Some((_, folder)) = &self.work else { return Ok(()) };
        folder.save(ends.start.into(), &pass_name(ends), &vec![vec![wins.0]])
    }

    fn plan(&self, pairs: &BTreeSet<Ends>) -> Result<Schedule<'a>> {
        let plan = Schedule::new(self.board, pairs, self.way, &self.budget);
        match plan.hopeless_need(self.board, &self.budget, |ends| !self.known.contains_key(ends)) {
            Some(need) => Err(self.refusal(need)),
            None => Ok(plan),
        }
    }

    fn refusal(&self, need: u64) -> crate::Error {
        let job = format!("counting the wins of {}", self.board.name());
        if (self.budget.left() + 1..u64::MAX).contains(&need) {
            self.budget.refusal(&job, need)
        } else {
            self.budget.outgrown(&job)
        }
    }

    fn begin_sweeps(&self, dense: &DensePairs, passes: usize) -> Result<()> {
        if dense.sweeps.need() > self.budget.left() {
            return Err(self.refusal(dense.sweeps.need()));
        }
        self.progress.begin(
            &format!("sweeping from {}", dense.start),
            Some(dense.sweeps.entries() as u64 * passes as u64),
        );
        Ok(())
    }

    fn count_dense(&mut self, dense: &DensePairs) -> Result<()> {
        self.begin_sweeps(dense, dense.sweeps.passes())?;
        let work = self.work.as_ref().map(|&(path, _)| path);
        let finishes = dense.sweeps.run(work, &self.budget, self.progress)?;
        let by_pair = finishes
            .into_iter()
            .map(|(finish, wins)| (Ends { start: dense.start, finish }.folded(self.board), wins));
        by_pair.collect::<BTreeMap<_, _>>().into_iter().try_for_each(|(ends, wins)| self.record(ends, wins))
    }

    /// The plan rests on a guess. If that was low, the dense way takes over where it fits.
    fn count_pruned(&mut self, ends: Ends) -> Result<()> {
        if self.known.contains_key(&ends) {
            return Ok(());
        }
        self.progress.begin(&format!("meeting between {} and {}", ends.start, ends.finish), None);
        match pruned::wins(self.board, ends, &self.budget, self.progress) {
            Err(error) if error.kind() == ErrorKind::Memory && self.way.is_none() => {
                let dense = DensePairs::leanest(self.board, ends);
                if dense.sweeps.need() <= self.budget.left() { self.count_dense(&dense) } else { Err(error) }
            }
            wins => self.record(ends, wins?),
        }
    }
}

fn pass_name(ends: Ends) -> String {
    format!("wins-to-{}", ends.finish)
}
