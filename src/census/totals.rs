//! Games, wins and chances for each symmetry class, and their ranking.

use std::path::PathBuf;

use super::chosen::{ChosenStarts, work_of_part};
use super::wins::Wins;
use crate::board::{Board, Goal, Hole, Holes};
use crate::count::Count;
use crate::engine::{Engine, Origin, Problem, Score, Scores, distinct_wins};
use crate::error::{Error, Result};
use crate::io::table::SHARE_DIGITS;
use crate::message::{Setting, message};
use crate::resources::Resources;

/// Starts that the symmetries which keep the goal map onto each other, with the figures of any one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SymmetryClass {
    lowest: Hole,
    holes: Holes,
    score: Score,
    distinct_wins: Count,
    hardness_rank: Option<usize>,
}

impl SymmetryClass {
    /// The lowest hole, which names the class.
    pub fn lowest(&self) -> Hole {
        self.lowest
    }

    /// The holes of the class.
    pub fn holes(&self) -> Holes {
        self.holes
    }

    /// The number of games.
    pub fn games(&self) -> Count {
        self.score.games
    }

    /// The games that meet the goal.
    pub fn wins(&self) -> Count {
        self.score.wins
    }

    /// The games that do not.
    pub fn losses(&self) -> Count {
        self.score.losses()
    }

    /// The wins, with those that are images of each other counted once.
    pub fn distinct_wins(&self) -> Count {
        self.distinct_wins
    }

    /// Whether any game wins.
    pub fn is_winnable(&self) -> bool {
        self.wins() > Count::ZERO
    }

    /// Wins divided by games.
    pub fn win_share(&self) -> f64 {
        self.score.win_share()
    }

    /// The chance of a win when every legal jump is equally likely at each turn.
    pub fn chance(&self) -> f64 {
        self.score.chance
    }

    /// 1 for the solvable class with the lowest chance, and so on; equal chances share a rank.
    ///
    /// A class that cannot be won has none, and no class has one unless all were counted.
    pub fn hardness_rank(&self) -> Option<usize> {
        self.hardness_rank
    }
}

/// The games, wins and chance from each start of a board. It is much quicker than a [`Census`](crate::Census).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Totals {
    board: Board,
    goal: Goal,
    starts: Holes,
    classes: Vec<SymmetryClass>,
    chance_digits: usize,
}

/// [`Totals`] that are yet to be counted.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct TotalsJob<'a> {
    board: &'a Board,
    goal: Goal,
    starts: Option<Vec<Hole>>,
    engine: Engine,
    work: Option<PathBuf>,
    resources: Resources<'a>,
}

impl Totals {
    /// Prepares to count every start of a board.
    pub fn of(board: &Board) -> TotalsJob<'_> {
        TotalsJob {
            board,
            goal: Goal::ONE_PEG,
            starts: None,
            engine: Engine::Auto,
            work: None,
            resources: Resources::default(),
        }
    }

    /// Ranks the classes, given a score for each.
    pub(super) fn new(chosen: &ChosenStarts, scores: Scores) -> Result<Self> {
        let (&ChosenStarts { board, goal, .. }, Scores { each: scores, chance_error }) = (chosen, scores);
        let (tie, is_whole) = ((2.0 * chance_error).max(1e-11), chosen.has_every_class());
        let class = |((lowest, origin), &score): ((Hole, Origin), &Score)| {
            let holes = chosen.symmetries.hole_orbit(lowest);
            let distinct_wins = distinct_wins(board, origin, score.wins)?;
            let is_harder =
                |other: &&Score| other.wins > Count::ZERO && other.chance < score.chance * (1.0 - tie);
            let is_ranked = is_whole && score.wins > Count::ZERO;
            let hardness_rank = is_ranked.then(|| 1 + scores.iter().filter(is_harder).count());
            Ok(SymmetryClass { lowest, holes, score, distinct_wins, hardness_rank })
        };
        let counted = chosen.classes.iter().zip(chosen.origins(chosen.classes)?).zip(&scores);
        let classes = counted.map(class).collect::<Result<_>>()?;
        // With so many digits, the error is under half a unit in the last place.
        let chance_digits = SHARE_DIGITS.min(-(2.0 * chance_error).log10() as usize);
        Ok(Self { board: board.clone(), goal, starts: chosen.holes, classes, chance_digits })
    }

    /// What counted as a win.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The starts that were counted, each with its class.
    pub fn starts(&self) -> impl Iterator<Item = (Hole, &SymmetryClass)> {
        self.starts.iter().filter_map(|hole| Some((hole, self.class_of(hole)?)))
    }

    /// The symmetry classes of those starts, by their lowest holes.
    pub fn classes(&self) -> &[SymmetryClass] {
        &self.classes
    }

    /// The symmetry class of a hole, if it was counted.
    pub fn class_of(&self, hole: Hole) -> Option<&SymmetryClass> {
        self.classes.iter().find(|class| class.holes.contains(hole))
    }

    /// The solvable classes from the lowest chance up, and then those that cannot be won.
    pub fn hardest_first(&self) -> Vec<SymmetryClass> {
        let mut classes = self.classes.clone();
        // The bits of positive numbers are ordered as the numbers are.
        let hardness =
            |class: &SymmetryClass| class.hardness_rank.map_or(class.chance().to_bits(), |rank| rank as u64);
        classes.sort_by_key(|class| (!class.is_winnable(), hardness(class)));
        classes
    }

    /// The significant digits of the chances: 12, or fewer where memory allowed single precision only.
    pub fn chance_digits(&self) -> usize {
        self.chance_digits
    }
}

impl<'a> TotalsJob<'a> {
    /// Counts only these starts.
    pub fn starts(self, holes: impl IntoIterator<Item = Hole>) -> Self {
        Self { starts: Some(holes.into_iter().collect()), ..self }
    }

    /// Sets what counts as a win. The default is one peg, anywhere.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the memory budget and the listener to progress.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Saves each finished pass in this folder, and goes on from those that are there.
    pub fn work(self, folder: impl Into<PathBuf>) -> Self {
        Self { work: Some(folder.into()), ..self }
    }

    /// Counts one start of each symmetry class.
    pub fn run(self) -> Result<Totals> {
        let (chosen, problem) = self.prepared()?;
        let wins = Wins::of(self.board).starts(chosen.holes).finish(self.goal).resources(self.resources);
        Totals::new(&chosen, problem.scores(self.work.as_deref()).map_err(|error| wins.offered_in(error))?)
    }

    /// Counts by backward passes alone, so that they can check a forward count.
    pub(crate) fn run_backward(self, by_residues: bool) -> Result<Totals> {
        let (chosen, problem) = self.prepared()?;
        Totals::new(&chosen, problem.backward_scores(by_residues)?)
    }

    /// About how many entries a pass over each class would visit.
    pub(crate) fn swept_entries(&self) -> Result<f64> {
        Ok(self.prepared()?.1.backward_entries())
    }

    /// Whether the board is large, yet reaches so few positions that only `dfs` suits it.
    pub(crate) fn is_sparse(&self) -> Result<bool> {
        Ok(self.prepared()?.1.is_sparse())
    }

    /// Runs share `part` of `parts`, counted from 1, into the work folder, and returns its number of passes.
    ///
    /// Give every part the same memory budget. A last [`run`](Self::run) joins them, and counts what is missing.
    pub fn run_part(self, part: usize, parts: usize) -> Result<usize> {
        let work = work_of_part(self.work.as_deref(), part, parts)?;
        self.prepared()?.1.run_part(work, part - 1, parts)
    }

    fn prepared(&self) -> Result<(ChosenStarts<'a>, Problem<'a>)> {
        if self.engine == Engine::Dfs && self.work.is_some() {
            let cause = "the engine dfs has no passes to save; leave out ";
            return Err(Error::input(message![cause, Setting::Engine, " or ", Setting::Work]));
        }
        let chosen = ChosenStarts::new(self.board, self.goal, self.starts.as_deref())?;
        let name = format!("counting the totals of {}", self.board.name());
        let problem =
            Problem::new(self.board, chosen.origins(chosen.classes)?, name, self.engine, self.resources);
        Ok((chosen, problem))
    }
}
