//! Scores by backward sweeps: which passes fit in memory, and joining what they find.

mod group;
mod pass;
mod residues;
mod runner;

use std::path::Path;

pub(super) use self::group::StartGroup;
use self::pass::double;
pub(super) use self::pass::{Pass, residue_passes};
pub(super) use self::residues::Window;
pub(super) use self::runner::Runner;
use super::figures::Score;
use super::problem::{Origin, forecast};
use super::scores::Scores;
use super::sweep::Counted;
use crate::count::Count;
use crate::error::{ErrorKind, Result};
use crate::resources::Progress;
use crate::resources::memory::Budget;

/// The passes of some groups of starts.
pub(super) struct Passes<'a> {
    job_name: &'a str,
    work: Option<&'a Path>,
    allows_full_width: bool,
    budget: &'a Budget,
    progress: &'a dyn Progress,
}

/// How a group is counted.
#[derive(Clone, Copy, PartialEq)]
enum Method {
    FullWidth,
    Residues { chance: Pass },
}

impl<'a> Passes<'a> {
    pub fn new(
        job_name: &'a str,
        work: Option<&'a Path>,
        budget: &'a Budget,
        progress: &'a dyn Progress,
    ) -> Self {
        Self { job_name, work, allows_full_width: true, budget, progress }
    }

    /// Counts by residues even where one pass at full width would fit.
    pub fn by_residues(self) -> Self {
        Self { allows_full_width: false, ..self }
    }

    /// A score for each wanted start, of which the groups must have an image.
    pub fn scores(&self, groups: &[StartGroup], wanted: &[Origin]) -> Result<Scores> {
        let jobs = self.jobs(groups)?;
        self.announce(jobs.iter().flat_map(|(runner, method)| {
            method.passes(runner.group).into_iter().map(move |pass| (runner, pass))
        }))?;
        let (mut by_group, mut chance_error) = (Vec::new(), 0.0);
        for (mut runner, mut method) in jobs {
            by_group.push(loop {
                // A method rests on an estimate. Its largest pass comes first, so little is lost if that was low.
                match method.scores(&mut runner) {
                    Err(error) if error.kind() == ErrorKind::Memory && method != Method::SMALLEST => {
                        runner.release();
                        method = if method == Method::FullWidth {
                            self.residues(&runner)
                        } else {
                            Method::SMALLEST
                        };
                        self.announce(method.passes(runner.group).into_iter().map(|pass| (&runner, pass)))?;
                    }
                    scores => break scores?,
                }
            });
            if method == Method::SMALLEST && runner.group.plan.may_be_won() {
                chance_error = residues::single_error(runner.group.plan.board.hole_count());
            }
        }
        let score = |&origin: &Origin| {
            groups.iter().zip(&by_group).find_map(|(group, scores)| Some(scores[group.place_of(origin)?]))
        };
        Ok(Scores { each: wanted.iter().filter_map(score).collect(), chance_error })
    }

    /// Runs every `parts`th pass from the one numbered `part`, from 0, and returns how many those are.
    pub fn run_part(&self, groups: &[StartGroup], part: usize, parts: usize) -> Result<usize> {
        let mut jobs = self.jobs(groups)?;
        let numbered = |(number, (runner, method)): (usize, &(Runner, Method))| {
            method.passes(runner.group).into_iter().map(move |pass| (number, pass))
        };
        let share: Vec<(usize, Pass)> =
            jobs.iter().enumerate().flat_map(numbered).skip(part).step_by(parts).collect();
        self.announce(share.iter().map(|&(number, pass)| (&jobs[number].0, pass)))?;
        for passes in share.chunk_by(|a, b| a.0 == b.0) {
            let runner = &mut jobs[passes[0].0].0;
            passes.iter().try_for_each(|&(_, pass)| runner.figures(pass).map(drop))?;
            runner.release();
        }
        Ok(share.len())
    }

    /// A runner and a method for each group. A group that has saved passes keeps the method that saved them, so a
    /// run that resumes with other memory still gives the same result.
    fn jobs<'g>(&'g self, groups: &'g [StartGroup]) -> Result<Vec<(Runner<'g>, Method)>> {
        let job = |group: &'g StartGroup| {
            let runner = Runner::new(group, self.work, self.budget, self.progress)?;
            let residues = self.residues(&runner);
            let is_begun = residues.passes(group).into_iter().any(|pass| runner.is_saved(pass));
            let fits = self.allows_full_width && group.plan.scores_need() <= self.budget.left();
            let method =
                if runner.is_saved(Pass::Full) || fits && !is_begun { Method::FullWidth } else { residues };
            Ok((runner, method))
        };
        groups.iter().map(job).collect()
    }

    /// The method by residues, with chances in double precision if those fit.
    fn residues(&self, runner: &Runner) -> Method {
        let fits = runner.group.plan.need(size_of::<f64>()) <= self.budget.left();
        let is_double = runner.is_saved(Pass::DoubleChance) || fits && !runner.is_saved(Pass::SingleChance);
        Method::Residues { chance: if is_double { Pass::DoubleChance } else { Pass::SingleChance } }
    }

    /// Refuses passes that cannot fit. Otherwise it warns of a long wait, and begins the progress bar.
    fn announce<'r>(&self, passes: impl Iterator<Item = (&'r Runner<'r>, Pass)>) -> Result<()> {
        let waiting: Vec<(&StartGroup, Pass)> = passes
            .filter(|&(runner, pass)| !runner.is_saved(pass))
            .map(|(runner, pass)| (runner.group, pass))
            .collect();
        waiting.iter().try_for_each(|(group, _)| group.plan.check_holes())?;
        self.budget.admit(self.job_name, StartGroup::least_need(waiting.iter().map(|&(group, _)| group)))?;
        let seconds =
            waiting.iter().map(|(group, pass)| group.plan.entries() * pass.seconds_per_entry()).sum();
        forecast(self.progress, seconds, self.work.is_none());
        self.progress
            .begin("sweeping", Some(waiting.iter().map(|(group, _)| group.plan.entries() as u64).sum()));
        Ok(())
    }
}

impl Method {
    const SMALLEST: Self = Self::Residues { chance: Pass::SingleChance };

    /// The passes that it is expected to take.
    fn passes(self, group: &StartGroup) -> Vec<Pass> {
        let Self::Residues { chance } = self else { return vec![Pass::Full] };
        let games = [Window::around(group.guessed_games(), group.plan.board.hole_count())];
        let rough = Pass::Rough(Counted::Games);
        if group.plan.may_be_won() {
            let counts = [(Counted::Games, &games[..]), (Counted::Wins, &games.map(Window::and_below))];
            [vec![chance, rough], residue_passes(&counts)].concat()
        } else {
            [vec![rough], residue_passes(&[(Counted::Games, &games)])].concat()
        }
    }

    /// The score of each start of the runner's group.
    fn scores(self, runner: &mut Runner) -> Result<Vec<Score>> {
        let Self::Residues { chance } = self else {
            let score =
                |row: &Vec<u128>| Score { games: Count(row[0]), wins: Count(row[1]), chance: double(row[2]) };
            return Ok(runner.figures(Pass::Full)?.iter().map(score).collect());
        };
        let chances = runner.group.plan.may_be_won().then(|| runner.figures(chance)).transpose()?;
        let games = runner.windows(Counted::Games)?;
        let Some(chances) = chances else {
            let counts = runner.exact_counts(&[(Counted::Games, &games)])?;
            return Ok(counts[0].iter().map(|&games| Score { games, ..Score::default() }).collect());
        };
        let wins: Vec<Window> = games.iter().map(|window| window.and_below()).collect();
        let counts = runner.exact_counts(&[(Counted::Games, &games), (Counted::Wins, &wins)])?;
        let score = |(start, row): (usize, &Vec<u128>)| Score {
            games: counts[0][start],
            wins: counts[1][start],
            chance: double(row[0]),
        };
        Ok(chances.iter().enumerate().map(score).collect())
    }
}
