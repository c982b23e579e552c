//! Totals by backward sweeps: which passes fit in memory, and joining what they find.

mod pass;
mod residues;
mod saved;

use std::path::Path;

use self::pass::{Figures, Pass, double};
use self::saved::WorkFolder;
use super::choose::Job;
use super::figures::{Score, Scores};
use super::probe;
use super::sweep::{Ascent, Counted, Layers, Settings, Shape};
use crate::board::{Board, Hole, Holes};
use crate::count::{Count, overflow};
use crate::error::{ErrorKind, Result};
use crate::resources::Progress;
use crate::resources::memory::Budget;

/// The starts of one position class. The others that are wanted are their images.
pub(super) struct Family<'a> {
    board: &'a Board,
    pub shape: Shape<'a>,
    starts: Holes,
}

impl<'a> Family<'a> {
    /// The fewest families that have an image of each of these starts.
    pub fn covering(board: &'a Board, wanted: Holes) -> Vec<Self> {
        let class = |hole: Hole| board.parities().class(board.start(hole));
        let kin =
            |hole: Hole| board.holes().iter().filter(|&other| class(other) == class(hole)).collect::<Holes>();
        // Named by the lowest hole that could serve, so that saved passes suit any choice of starts.
        let first =
            |hole: Hole| board.symmetries().hole_orbit(hole).iter().flat_map(kin).min().unwrap_or(hole);
        let family = |first: Hole| Self {
            board,
            shape: Shape::around_start(board, board.start(first)),
            starts: kin(first),
        };
        wanted.iter().map(first).collect::<Holes>().iter().map(family).collect()
    }

    /// The bytes for the leanest passes of any of these.
    pub fn least_need<'f>(families: impl IntoIterator<Item = &'f Family<'f>>) -> u64 {
        families.into_iter().map(|family| family.shape.need(size_of::<u32>())).max().unwrap_or(0)
    }

    /// The passes that a plan is expected to take.
    fn passes(&self, plan: Plan) -> Vec<(&Self, Pass)> {
        let Plan::Lean { chance } = plan else { return vec![(self, Pass::Full)] };
        let primes = residues::primes_for(self.guessed_bound());
        let residues = |counted| primes.iter().map(move |&prime| Pass::Residue(counted, prime));
        let wins = residues(Counted::Wins).filter(|_| self.shape.may_be_won());
        let chance = self.shape.may_be_won().then_some(chance);
        let passes = chance.into_iter().chain([Pass::Bound]).chain(residues(Counted::Games)).chain(wins);
        passes.map(|pass| (self, pass)).collect()
    }

    /// A generous guess at the games, to plan by until the bound is known.
    fn guessed_bound(&self) -> f64 {
        100.0 * probe::paths(self.board, self.shape.origin()).iter().sum::<f64>()
    }
}

/// Runs passes, or finds them saved.
pub(super) struct Passes<'a> {
    board: &'a Board,
    job_name: &'a str,
    work: Option<WorkFolder>,
    allows_full: bool,
    budget: &'a Budget,
    progress: &'a dyn Progress,
}

/// How a family is counted.
#[derive(Clone, Copy)]
enum Plan {
    Full,
    Lean { chance: Pass },
}

/// The tables and layers of one family, made when the first pass has to run.
type Bench<'a> = Option<(Ascent<'a>, Layers<'a>)>;

impl<'a> Passes<'a> {
    pub fn new(job: &'a Job, work: Option<&Path>, progress: &'a dyn Progress) -> Result<Self> {
        let Job { board, name, budget, .. } = job;
        let work = work.map(|path| WorkFolder::new(path, board)).transpose()?;
        Ok(Self { board, job_name: name, work, allows_full: true, budget, progress })
    }

    /// Counts by residues even where one full pass would fit.
    pub fn lean(self) -> Self {
        Self { allows_full: false, ..self }
    }

    /// A score for each wanted start.
    pub fn scores(&self, families: &[Family], wanted: Holes) -> Result<Scores> {
        let plans = self.plans(families);
        self.announce(&foreseen(families, &plans))?;
        let (mut by_start, mut chance_error) = (Vec::new(), 0.0);
        for (family, mut plan) in families.iter().zip(plans) {
            let scores = loop {
                // A plan rests on an estimate. Its largest pass comes first, so little is lost if that was low.
                plan = match (self.follow(family, plan), plan) {
                    (Err(error), Plan::Full) if error.kind() == ErrorKind::Memory => self.lean_plan(family),
                    (Err(error), Plan::Lean { chance: Pass::DoubleChance })
                        if error.kind() == ErrorKind::Memory =>
                    {
                        Plan::Lean { chance: Pass::SingleChance }
                    }
                    (scores, _) => break scores?,
                };
                self.announce(&family.passes(plan))?;
            };
            if matches!(plan, Plan::Lean { chance: Pass::SingleChance }) && family.shape.may_be_won() {
                chance_error = residues::single_error(self.board.hole_count());
            }
            by_start.extend(family.starts.iter().zip(scores));
        }
        let score = |hole: Hole| {
            let is_image = |start: Hole| self.board.symmetries().lowest_image(start) == hole;
            by_start.iter().find(|(start, _)| is_image(*start)).map(|&(_, score)| score)
        };
        Ok(Scores { by_symmetry_class: wanted.iter().filter_map(score).collect(), chance_error })
    }

    /// Runs every `parts`th pass from the one numbered `part`, from 0, and returns how many those are.
    pub fn run_part(&self, families: &[Family], part: usize, parts: usize) -> Result<usize> {
        let all = foreseen(families, &self.plans(families));
        let share: Vec<(&Family, Pass)> = all.into_iter().skip(part).step_by(parts).collect();
        self.announce(&share)?;
        for passes in share.chunk_by(|a, b| a.0.starts == b.0.starts) {
            let mut bench = None;
            for &(family, pass) in passes {
                self.figures(family, pass, &mut bench)?;
            }
        }
        Ok(share.len())
    }

    /// What was begun is gone on with, so that a run ends the same whatever memory is free when it resumes.
    fn plans(&self, families: &[Family]) -> Vec<Plan> {
        let plan = |family: &Family| {
            let lean = self.lean_plan(family);
            let is_begun = family.passes(lean).iter().any(|&(_, pass)| self.is_saved(family, pass));
            let fits = self.allows_full && family.shape.scores_need() <= self.budget.left();
            if self.is_saved(family, Pass::Full) || fits && !is_begun { Plan::Full } else { lean }
        };
        families.iter().map(plan).collect()
    }

    fn lean_plan(&self, family: &Family) -> Plan {
        let fits = family.shape.need(size_of::<f64>()) <= self.budget.left();
        let is_double =
            self.is_saved(family, Pass::DoubleChance) || fits && !self.is_saved(family, Pass::SingleChance);
        Plan::Lean { chance: if is_double { Pass::DoubleChance } else { Pass::SingleChance } }
    }

    /// Refuses passes that cannot fit, or else begins the progress bar.
    fn announce(&self, passes: &[(&Family, Pass)]) -> Result<()> {
        let waiting = || {
            passes.iter().filter(|&&(family, pass)| !self.is_saved(family, pass)).map(|(family, _)| family)
        };
        self.budget.admit(self.job_name, Family::least_need(waiting().copied()))?;
        self.progress.begin("sweeping", Some(waiting().map(|family| family.shape.entries() as u64).sum()));
        Ok(())
    }

    fn follow(&self, family: &Family, plan: Plan) -> Result<Vec<Score>> {
        let mut bench = None;
        let mut figures = |pass| self.figures(family, pass, &mut bench);
        let Plan::Lean { chance } = plan else {
            let score =
                |row: &Vec<u128>| Score { games: Count(row[0]), wins: Count(row[1]), chance: double(row[2]) };
            return Ok(figures(Pass::Full)?.iter().map(score).collect());
        };
        let chances = family.shape.may_be_won().then(|| figures(chance)).transpose()?;
        let rough: Vec<f64> = figures(Pass::Bound)?.iter().map(|row| double(row[0])).collect();
        let error = residues::single_error(self.board.hole_count());
        let bound = rough.iter().fold(0.0, |most: f64, &games| most.max(games)) / (1.0 - error);
        if !bound.is_finite() {
            return Err(overflow());
        }
        let primes = residues::primes_for(bound);
        let mut counts = |counted: Counted| -> Result<Vec<Count>> {
            let by_prime = primes
                .iter()
                .map(|&prime| figures(Pass::Residue(counted, prime)))
                .collect::<Result<Vec<_>>>()?;
            let of_start =
                |start: usize| by_prime.iter().map(|figures| figures[start][0]).collect::<Vec<_>>();
            (0..rough.len()).map(|start| residues::join(primes, &of_start(start))).collect()
        };
        let mut scores: Vec<Score> =
            counts(Counted::Games)?.into_iter().map(|games| Score { games, ..Score::default() }).collect();
        if scores.iter().zip(&rough).any(|(score, rough)| (rough / score.games.to_f64() - 1.0).abs() > error)
        {
            return Err(residues::disagreement("the floating-point pass"));
        }
        if let Some(chances) = chances {
            for ((score, wins), row) in scores.iter_mut().zip(counts(Counted::Wins)?).zip(chances) {
                (score.wins, score.chance) = (wins, double(row[0]));
            }
        }
        Ok(scores)
    }

    fn is_saved(&self, family: &Family, pass: Pass) -> bool {
        self.work.as_ref().is_some_and(|work| work.has(family.starts, pass))
    }

    fn figures(&self, family: &Family, pass: Pass, bench: &mut Bench<'a>) -> Result<Figures> {
        match self
            .work
            .as_ref()
            .filter(|_| self.is_saved(family, pass))
            .map(|work| work.load(family.starts, pass))
        {
            Some(Ok(figures)) => return Ok(figures),
            Some(Err(fault)) => self.progress.warn(&format!("{fault}; counting this pass again")),
            None => {}
        }
        let (ascent, layers) = match bench {
            Some(bench) => bench,
            None => {
                let starts = family.starts.iter().map(|hole| self.board.start(hole)).collect();
                let ascent = Ascent::new(&family.shape, starts, self.budget)?;
                bench.insert((ascent, Layers::new(Settings::default(), self.budget, self.progress)?))
            }
        };
        let figures = pass.run(ascent, layers)?;
        self.work.as_ref().map_or(Ok(()), |work| work.save(family.starts, pass, &figures))?;
        Ok(figures)
    }
}

fn foreseen<'a>(families: &'a [Family<'a>], plans: &[Plan]) -> Vec<(&'a Family<'a>, Pass)> {
    families.iter().zip(plans).flat_map(|(family, &plan)| family.passes(plan)).collect()
}
