//! The counts behind a [`Ranking`], and behind what is said about it.

use crate::board::{Board, Labels};
use crate::census::{Census, Chances, Detail, Job, JobOutput, Query, Resumable, SymmetryClass, Totals};
use crate::engine::Player;
use crate::engine::planner::{Plan, Planner};
use crate::error::{Error, Result};
use crate::io::table::rounded;
use crate::report::wording::hardness;
use crate::report::{Measure, Ranking};

/// A [`Ranking`] that is yet to be counted.
pub type RankingJob<'a> = Job<'a, Ranking>;

impl JobOutput for Ranking {
    type Settings = Measure;
}

impl Resumable for Ranking {}

impl Query {
    /// Prepares to rank its starts.
    pub fn ranking<'a>(&self) -> RankingJob<'a> {
        Job::new(self, Measure::Chance, |query, &measure, planner| plan(query, measure, planner))
    }
}

impl Ranking {
    /// Prepares to rank the starts of a board.
    pub fn of(board: &Board) -> RankingJob<'_> {
        Query::new(board).ranking()
    }
}

impl<'a> RankingJob<'a> {
    /// Chooses the measure.
    pub fn by(mut self, measure: Measure) -> Self {
        self.settings = measure;
        self
    }

    /// Prepares to count why the hardest start of a ranking is hard, with the same resources.
    /// There is no such job if no start is harder than another, or for a player with a rule of thumb,
    /// since the figures are those of random play.
    pub fn why_hard(&self, ranking: &Ranking, labels: &Labels) -> Option<Job<'a, WhyHard>> {
        let compared = hardness::Compared::among(&ranking.ranked_starts(), true)?;
        let least_pegs = match self.settings {
            Measure::PerfectFrom(pegs) => pegs,
            Measure::Player(player) if player != Player::Random => return None,
            _ => 1,
        };
        let query = self.query.clone().starts(compared.starts());
        let job = Job::new(
            &query,
            Comparison { compared, least_pegs, labels: labels.clone() },
            |query, it: &Comparison, planner| {
                let plan = Census::plan(query, &[Detail::Survival], planner)?;
                // The smaller reports that a census offers would not say why.
                let plan =
                    plan.named("saying why the hardest start is hard".to_owned()).advising(|error| error);
                Ok(plan.map(|census| {
                    Ok(WhyHard { words: it.compared.explain(&census, it.least_pegs, &it.labels) })
                }))
            },
        );
        Some(self.equip(job))
    }
}

/// Why the hardest start is hard, from its survival and that of the easiest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WhyHard {
    /// A sentence or two, unless there is nothing to say.
    pub words: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    compared: hardness::Compared,
    least_pegs: usize,
    labels: Labels,
}

impl JobOutput for WhyHard {
    type Settings = Comparison;
}

fn plan<'p>(query: &'p Query, measure: Measure, planner: Planner<'p>) -> Result<Plan<'p, Ranking>> {
    let totals = || Totals::plan(query, planner);
    Ok(match measure {
        Measure::PerfectFrom(pegs) => plan_perfect_from(query, pegs, planner)?,
        Measure::Player(Player::Random) => totals()?.map(move |totals| {
            let digits = totals.chance_digits();
            Ok(Ranking::new(totals, measure, |class| Some(rounded(class.chance(), digits))))
        }),
        Measure::Player(player) => {
            let plan = totals()?.and(Chances::plan(query, player, planner)?);
            let plan = plan.named(format!("ranking {} for the player {player}", query.board.name()));
            plan.map(move |(totals, chances)| {
                Ok(Ranking::new(totals, measure, |class| {
                    class.holes().iter().find_map(|it| chances.of_start(it))
                }))
            })
        }
        _ => totals()?.map(move |totals| Ok(Ranking::new(totals, measure, |_| None))),
    })
}

fn plan_perfect_from<'p>(query: &'p Query, pegs: usize, planner: Planner<'p>) -> Result<Plan<'p, Ranking>> {
    if pegs == 0 {
        let error = Error::input("perfect play cannot begin at 0 pegs, since one peg always stays");
        return Err(error.advise("give 1 or more"));
    }
    let plan = Census::plan(query, &[Detail::Survival], planner)?;
    let plan = plan.named(format!("this ranking of {}", query.board.name())).advising(|error| error);
    Ok(plan.map(move |census| {
        let player_chance = |class: &SymmetryClass| {
            let survival = class.holes().iter().find_map(|hole| census.start(hole))?.survival()?;
            Some(survival.iter().find(|row| row.pegs <= pegs)?.still_winnable)
        };
        Ok(Ranking::new(census.totals().clone(), Measure::PerfectFrom(pegs), player_chance))
    }))
}
