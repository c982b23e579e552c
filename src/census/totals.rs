//! Games, wins and chances for each symmetry class, and their ranking.

use std::path::PathBuf;

use crate::board::{Board, Hole, Holes};
use crate::count::Count;
use crate::engine::Engine;
use crate::engine::figures::{Score, Scores};
use crate::engine::jobs::TotalsCount;
use crate::error::{Error, Result};
use crate::io::table::SHARE_DIGITS;
use crate::resources::Resources;

/// The starts to count, and the lowest hole of each symmetry class among them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Starts {
    pub holes: Holes,
    pub classes: Holes,
}

impl Starts {
    pub fn new(board: &Board, chosen: Option<&[Hole]>) -> Result<Self> {
        if board.hole_count() == 1 {
            let name = board.name();
            return Err(Error::input(format!(
                "{name} has one hole, so its start has no peg; draw at least two"
            )));
        }
        chosen.into_iter().flatten().try_for_each(|&hole| board.check_hole(hole))?;
        let holes = chosen.map_or(board.holes(), |chosen| chosen.iter().copied().collect());
        if holes.is_empty() {
            return Err(Error::input("no start is chosen; name at least one"));
        }
        Ok(Self { holes, classes: holes.iter().map(|hole| board.symmetries().lowest_image(hole)).collect() })
    }
}

/// Starts that the board's symmetries map onto each other, with the figures of any one of them.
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

    /// The games that end with one peg.
    pub fn wins(&self) -> Count {
        self.score.wins
    }

    /// The games that end with more than one peg.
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
    starts: Option<Vec<Hole>>,
    engine: Engine,
    work: Option<PathBuf>,
    resources: Resources<'a>,
}

impl Totals {
    /// Prepares to count every start of a board.
    pub fn of(board: &Board) -> TotalsJob<'_> {
        TotalsJob { board, starts: None, engine: Engine::Auto, work: None, resources: Resources::default() }
    }

    /// Ranks the classes, given a score for each.
    pub(super) fn new(board: &Board, starts: Starts, scores: Scores) -> Self {
        let Scores { by_symmetry_class: scores, chance_error } = scores;
        let tie = (2.0 * chance_error).max(1e-11);
        let symmetries = board.symmetries();
        let all_counted = board.holes().iter().map(|hole| symmetries.lowest_image(hole)).collect::<Holes>()
            == starts.classes;
        let class = |(lowest, &score): (Hole, &Score)| {
            let holes = symmetries.hole_orbit(lowest);
            // A win touches every hole but the empty one, so no symmetry other than the identity keeps it.
            let distinct_wins = Count(score.wins.0 / (symmetries.len() / holes.len()) as u128);
            let is_harder =
                |other: &&Score| other.wins > Count::ZERO && other.chance < score.chance * (1.0 - tie);
            let is_ranked = all_counted && score.wins > Count::ZERO;
            let hardness_rank = is_ranked.then(|| 1 + scores.iter().filter(is_harder).count());
            SymmetryClass { lowest, holes, score, distinct_wins, hardness_rank }
        };
        let classes = starts.classes.iter().zip(&scores).map(class).collect();
        // With so many digits, the error is under half a unit in the last place.
        let chance_digits = SHARE_DIGITS.min(-(2.0 * chance_error).log10() as usize);
        Self { board: board.clone(), starts: starts.holes, classes, chance_digits }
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

    /// Counts backward from the final positions.
    pub fn run(self) -> Result<Totals> {
        let (starts, count) = self.prepared()?;
        Ok(Totals::new(self.board, starts, count.scores(self.engine, self.work.as_deref())?))
    }

    /// Counts as on a board too large for one full pass.
    pub(crate) fn run_by_residues(self) -> Result<Totals> {
        let (starts, count) = self.prepared()?;
        Ok(Totals::new(self.board, starts, count.scores_by_residues()?))
    }

    /// Whether the board is large, yet reaches so few positions that only `dfs` suits it.
    pub(crate) fn is_sparse(&self) -> Result<bool> {
        Ok(self.prepared()?.1.is_sparse())
    }

    /// Runs share `part` of `parts`, counted from 1, into the work folder, and returns its number of passes.
    ///
    /// Give every part the same memory budget. A last [`run`](Self::run) joins them, and counts what is missing.
    pub fn run_part(self, part: usize, parts: usize) -> Result<usize> {
        if !(1..=parts).contains(&part) {
            return Err(Error::input(format!(
                "there is no part {part} of {parts}; number the parts from 1 to their count"
            )));
        }
        let Some(work) = &self.work else {
            return Err(Error::input("a part needs a folder for its passes; add --work DIR"));
        };
        self.prepared()?.1.run_part(self.engine, work, part - 1, parts)
    }

    fn prepared(&self) -> Result<(Starts, TotalsCount<'a>)> {
        if self.engine == Engine::Dfs && self.work.is_some() {
            return Err(Error::input("the engine dfs has no passes to save; leave out --engine or --work"));
        }
        let starts = Starts::new(self.board, self.starts.as_deref())?;
        Ok((starts, TotalsCount::new(self.board, starts.classes, self.resources)))
    }
}
