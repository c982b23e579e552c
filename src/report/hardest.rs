//! The starts of a board in the order of their hardness, by any measure.

use std::path::PathBuf;

use super::counted::Counted;
use super::table_kind::MOST_HOLES_FOR_QUICK_DETAILS;
use super::{Report, remarks};
use crate::board::{Board, Goal, Hole, Holes, Labels};
use crate::census::{Census, Detail, SymmetryClass, Totals, TotalsJob};
use crate::error::{Error, ErrorKind, Result};
use crate::io::table::{Cell, Table};
use crate::io::words::{one_in, plural};
use crate::resources::Resources;

/// What makes a start hard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// A low chance that random play wins.
    #[default]
    Chance,
    /// Few wins for the number of games.
    Share,
    /// Few wins.
    Wins,
    /// A low chance for a player who jumps at random until so many pegs are left, and then plays perfectly.
    PerfectFrom(usize),
}

impl Measure {
    /// The measure in words: "the number of wins".
    pub fn describe(self) -> String {
        match self {
            Self::Chance => "the chance that random play wins".to_owned(),
            Self::Share => "the share of games that win".to_owned(),
            Self::Wins => "the number of wins".to_owned(),
            Self::PerfectFrom(pegs) => {
                format!("the chance of a player who is perfect from {}", plural(pegs as u64, "peg"))
            }
        }
    }
}

/// The symmetry classes of a board's starts, hardest first.
///
/// ```
/// use pegcount::report::{Measure, Ranking};
/// use pegcount::{Board, Goal};
///
/// let board = Board::triangle(5)?;
/// let ranking = Ranking::of(&board).goal(Goal::FINISH_AT_START).by(Measure::Wins).run()?;
/// assert_eq!(ranking.rank(board.hole(2)?), Some(1));
/// assert_eq!(ranking.lost_starts().to_string(), "5 8 9");
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranking {
    totals: Totals,
    measure: Measure,
    /// Those that cannot be won come last.
    places: Vec<Place>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    class: SymmetryClass,
    /// A class that cannot be won has none.
    rank: Option<usize>,
    /// The chance of the player of [`Measure::PerfectFrom`].
    player_chance: Option<f64>,
}

/// A [`Ranking`] that is yet to be counted.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct RankingJob<'a> {
    board: &'a Board,
    goal: Goal,
    measure: Measure,
    work: Option<PathBuf>,
    resources: Resources<'a>,
}

impl<'a> RankingJob<'a> {
    /// Sets what counts as a win.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Chooses the measure.
    pub fn by(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    /// Saves each finished pass in this folder, as [`TotalsJob::work`] does. [`Measure::PerfectFrom`] has none.
    pub fn work(self, folder: impl Into<PathBuf>) -> Self {
        Self { work: Some(folder.into()), ..self }
    }

    /// Sets the memory budget and the listener to progress.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Counts every start, and ranks them.
    pub fn run(&self) -> Result<Ranking> {
        let Measure::PerfectFrom(pegs) = self.measure else {
            return Ok(Ranking::new(self.totals(self.goal)?, self.measure, |_| None));
        };
        if pegs == 0 {
            return Err(Error::input("no game comes down to 0 pegs; let perfect play begin at 1 or more"));
        }
        let job = Census::of(self.board).goal(self.goal).details([Detail::Survival]);
        let census = job.resources(self.resources).run()?;
        let player_chance = |class: &SymmetryClass| {
            let survival = census.start(class.lowest())?.survival()?;
            Some(survival.iter().find(|row| row.pegs <= pegs)?.still_winnable)
        };
        Ok(Ranking::new(census.totals().clone(), self.measure, player_chance))
    }

    /// The fewest pegs that a game from any start leaves. Ask only when no start meets the goal.
    ///
    /// It counts the totals once for each number of pegs that it tries.
    pub fn fewest_pegs_left(&self) -> Result<usize> {
        let ruled_out = match self.goal.shared_target() {
            Some(target) if target.stop().is_none() => target.most_pegs(),
            _ => 0,
        };
        let at_first = self.board.hole_count() - 1;
        for pegs in ruled_out.saturating_add(1)..at_first {
            if self.totals(Goal::leave(pegs)?)?.classes().iter().any(SymmetryClass::is_winnable) {
                return Ok(pegs);
            }
        }
        Ok(at_first)
    }

    /// A sentence on why the hardest start of a ranking is hard, if the board is small enough to tell quickly.
    pub fn why_hard(&self, ranking: &Ranking, labels: &Labels) -> Result<Option<String>> {
        let ranked: Vec<Hole> = ranking.ranked().map(|place| place.class.lowest()).collect();
        let is_quick = self.board.hole_count() <= MOST_HOLES_FOR_QUICK_DETAILS;
        let (Some(&hardest), Some(&easiest), true) = (ranked.first(), ranked.last(), is_quick) else {
            return Ok(None);
        };
        let job = Census::of(self.board).goal(self.goal).starts([hardest, easiest]);
        let census = match job.details([Detail::FirstJumps, Detail::Survival]).resources(self.resources).run()
        {
            // The ranking was the question, and it stands without its explanation.
            Err(error) if error.kind() == ErrorKind::Memory => return Ok(None),
            census => census?,
        };
        let least_pegs = if let Measure::PerfectFrom(pegs) = self.measure { pegs } else { 1 };
        let ranks = ranking.places.iter().filter_map(|place| place.rank);
        let easier = census.start(easiest).filter(|_| ranking.rank(easiest) > Some(1));
        let easier = easier.map(|start| remarks::Easier::new(start, ranks));
        Ok(census.start(hardest).and_then(|start| remarks::why_hard(start, easier, least_pegs, labels)))
    }

    fn totals(&self, goal: Goal) -> Result<Totals> {
        self.work
            .iter()
            .fold(Totals::of(self.board), TotalsJob::work)
            .goal(goal)
            .resources(self.resources)
            .run()
    }
}

impl Ranking {
    /// Prepares to rank the starts of a board.
    pub fn of(board: &Board) -> RankingJob<'_> {
        RankingJob {
            board,
            goal: Goal::ONE_PEG,
            measure: Measure::Chance,
            work: None,
            resources: Resources::default(),
        }
    }

    fn new(totals: Totals, measure: Measure, player_chance: impl Fn(&SymmetryClass) -> Option<f64>) -> Self {
        /// Chances that are relatively this close differ only by rounding.
        const TIE: f64 = 1e-11;
        let is_harder = |a: &SymmetryClass, b: &SymmetryClass| match measure {
            Measure::Chance => a.hardness_rank() < b.hardness_rank(),
            Measure::Share => a.win_share() < b.win_share(),
            Measure::Wins => a.wins() < b.wins(),
            Measure::PerfectFrom(_) => player_chance(a) < player_chance(b).map(|chance| chance * (1.0 - TIE)),
        };
        let solvable = || totals.classes().iter().filter(|class| class.is_winnable());
        let place = |class: &SymmetryClass| Place {
            class: *class,
            rank: class.is_winnable().then(|| 1 + solvable().filter(|other| is_harder(other, class)).count()),
            player_chance: player_chance(class),
        };
        let mut places: Vec<Place> = totals.classes().iter().map(place).collect();
        places.sort_by_key(|place| place.rank.unwrap_or(usize::MAX));
        Self { totals, measure, places }
    }

    /// The figures that were ranked.
    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// 1 for the hardest start that can be won, and so on. Equal starts share a rank.
    pub fn rank(&self, start: Hole) -> Option<usize> {
        self.places.iter().find(|place| place.class.holes().contains(start))?.rank
    }

    /// The starts that cannot be won.
    pub fn lost_starts(&self) -> Holes {
        Counted::Totals(&self.totals).lost_starts()
    }

    /// The rows of `symmetry_classes.csv`, hardest first, with `rank` and perhaps `player_win_probability`.
    pub fn table(&self) -> Table<'static> {
        let classes: Vec<SymmetryClass> = self.places.iter().map(|place| place.class).collect();
        let table = Report::of_totals(&self.totals).classes_table(&classes);
        let row = |(cells, place): (Vec<Cell>, &Place)| {
            cells.into_iter().chain([place.rank.into()]).chain(place.player_chance.map(Cell::from)).collect()
        };
        let columns = [table.columns(), &["rank"], self.player_column(&["player_win_probability"])].concat();
        Table::new(&columns, table.rows().zip(&self.places).map(row).collect())
    }

    /// A short table for people, of the classes that can be won.
    pub fn overview(&self, labels: &Labels) -> Table<'static> {
        let row = |Place { class, rank, player_chance }: &Place| {
            let holes = labels.list(class.holes());
            let cells = [(*rank).into(), holes.into(), class.wins().into(), class.win_share().into()];
            let chances = [Some(class.chance()), *player_chance].into_iter().flatten();
            cells.into_iter().chain(chances.map(|chance| one_in(chance).into())).collect()
        };
        let columns = ["rank", "holes", "wins", "win_share", "chance"];
        let columns = [&columns, self.player_column(&["player's chance"])].concat();
        Table::new(&columns, self.ranked().map(row).collect())
    }

    fn ranked(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(|place| place.rank.is_some())
    }

    fn player_column(&self, name: &'static [&'static str]) -> &'static [&'static str] {
        if matches!(self.measure, Measure::PerfectFrom(_)) { name } else { &[] }
    }
}
