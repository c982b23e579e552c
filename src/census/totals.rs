//! Games, wins and chances for each symmetry class, and their ranking.

use super::job::{Job, JobOutput, Resumable};
use super::query::{ChosenStarts, Query};
use crate::board::{Board, Goal, Hole, Holes};
use crate::count::Count;
use crate::engine::planner::{Plan, Planner, Scores};
use crate::engine::{Engine, Origin, Score, ties};
use crate::error::{Error, Result};
use crate::io::table::SHARE_DIGITS;
use crate::message::{Setting, message};

/// Starts that the symmetries which keep the goal map onto each other, with the figures of any one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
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
pub struct Totals {
    board: Board,
    goal: Goal,
    starts: Holes,
    classes: Vec<SymmetryClass>,
    chance_digits: usize,
    precise_need: Option<u64>,
}

/// [`Totals`] that are yet to be counted.
pub type TotalsJob<'a> = Job<'a, Totals>;

impl JobOutput for Totals {
    type Settings = ();
}

impl Resumable for Totals {}

impl Query {
    /// Prepares to count the games, wins and chance of each start.
    pub fn totals<'a>(&self) -> TotalsJob<'a> {
        Job::new(self, (), |query, (), planner| Totals::plan(query, planner))
    }
}

impl Totals {
    /// Prepares to count every start of a board.
    pub fn of(board: &Board) -> TotalsJob<'_> {
        Query::new(board).totals()
    }

    pub(crate) fn plan<'p>(query: &'p Query, planner: Planner<'p>) -> Result<Plan<'p, Self>> {
        if planner.engine == Engine::Dfs && planner.ledger.saves() {
            let error = Error::input("the engine dfs counts totals in one go, so it has no work to save");
            return Err(error
                .advise(message!["leave out ", Setting::Engine])
                .advise(message!["leave out ", Setting::Work]));
        }
        let chosen = query.chosen_starts()?;
        let origins = chosen.origins(chosen.classes)?;
        let cost = planner.distinct_wins_cost(&origins);
        let plan = planner.scores(origins).named(format!("counting the totals of {}", chosen.board.name()));
        let plan = plan.advising(move |error| super::wins::offer(error, query, planner));
        Ok(plan.then(cost, move |scores| Self::new(&chosen, scores, planner)))
    }

    /// Ranks the classes, given a score for each.
    pub(super) fn new(chosen: &ChosenStarts, scores: Scores, planner: Planner) -> Result<Self> {
        let Scores { each: scores, chance_error, precise_need } = scores;
        let (&ChosenStarts { board, goal, .. }, is_whole) = (chosen, chosen.has_every_class());
        let class = |((lowest, origin), &score): ((Hole, Origin), &Score)| {
            let holes = chosen.symmetries.hole_orbit(lowest);
            let distinct_wins = planner.distinct_wins(origin, score.wins)?;
            let is_harder = |other: &&Score| {
                other.wins > Count::ZERO && ties::is_lower(other.chance, score.chance, chance_error)
            };
            let is_ranked = is_whole && score.wins > Count::ZERO;
            let hardness_rank = is_ranked.then(|| 1 + scores.iter().filter(is_harder).count());
            Ok(SymmetryClass { lowest, holes, score, distinct_wins, hardness_rank })
        };
        let counted = chosen.classes.iter().zip(chosen.origins(chosen.classes)?).zip(&scores);
        let classes = counted.map(class).collect::<Result<_>>()?;
        // With this many digits, the error is under half a unit in the last place.
        let chance_digits = SHARE_DIGITS.min(-(2.0 * chance_error).log10() as usize);
        Ok(Self { board: board.clone(), goal, starts: chosen.holes, classes, chance_digits, precise_need })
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

    /// The bytes that 12 digits would need, if the chances have fewer.
    pub fn memory_for_all_digits(&self) -> Option<u64> {
        self.precise_need
    }
}
