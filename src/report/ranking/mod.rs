//! The starts of a board in the order of their hardness, by any measure.

pub(super) mod job;
pub(super) mod measure;

use crate::board::{Hole, Holes, Labels};
use crate::census::{SymmetryClass, Totals};
use crate::engine::{Player, ties};
use crate::io::table::{Cell, Table};
use crate::io::words::one_in;
use crate::report::counted::Counted;
use crate::report::tables::columns::{PLAYER_CHANCE, RANK, RANKED_BY};
use crate::report::wording::hardness::{self, RankedStarts};
use crate::report::wording::remarks::list;
use crate::report::{Measure, Report, TableKind};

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
pub struct Ranking {
    totals: Totals,
    measure: Measure,
    /// Hardest first. The classes that cannot be won come last.
    places: Vec<Place>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    class: SymmetryClass,
    /// A class that cannot be won has none.
    rank: Option<usize>,
    /// The chance of the player of [`Measure::PerfectFrom`] or [`Measure::Player`].
    player_chance: Option<f64>,
}

impl Ranking {
    pub(super) fn new(
        totals: Totals,
        measure: Measure,
        player_chance: impl Fn(&SymmetryClass) -> Option<f64>,
    ) -> Self {
        let is_harder = |a: &SymmetryClass, b: &SymmetryClass| match measure {
            Measure::Chance | Measure::Player(Player::Random) => a.hardness_rank() < b.hardness_rank(),
            Measure::Share => a.win_share() < b.win_share(),
            Measure::Wins => a.wins() < b.wins(),
            Measure::PerfectFrom(_) | Measure::Player(_) => {
                player_chance(a).zip(player_chance(b)).is_some_and(|(a, b)| ties::is_lower(a, b, 0.0))
            }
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

    /// The rows of `symmetry_classes.csv`, hardest first, with `rank`, perhaps `player_win_probability`, and
    /// `ranked_by`.
    pub fn table(&self) -> Table<'static> {
        let classes: Vec<SymmetryClass> = self.places.iter().map(|place| place.class).collect();
        let table = Report::of_totals(&self.totals).classes_table(&classes);
        let row = |(cells, place): (Vec<Cell>, &Place)| {
            let added = [
                Some(place.rank.into()),
                place.player_chance.map(Cell::from),
                Some(self.measure.name().into()),
            ];
            cells.into_iter().chain(added.into_iter().flatten()).collect()
        };
        let columns = [
            &TableKind::SymmetryClasses.columns(),
            &[RANK][..],
            self.player_column(&[PLAYER_CHANCE]),
            &[RANKED_BY],
        ];
        let rows: Vec<Vec<Cell>> = table.rows().zip(&self.places).map(row).collect();
        Table::with_schema(columns.concat(), 1, move |_| rows.clone())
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

    /// What a reader of the ranks should know: which starts the player never wins, or else which tie for hardest.
    pub fn remark(&self, labels: &Labels) -> Option<String> {
        let hopeless = self.ranked().filter(|place| place.player_chance == Some(0.0));
        let hopeless: Holes = hopeless.flat_map(|place| place.class.holes()).collect();
        if hopeless.is_empty() {
            return hardness::tie(&self.ranked_starts(), labels);
        }
        let holes = list(hopeless.iter().map(|hole| labels.name(hole)));
        let tie = if hopeless.len() > 1 { " They tie for hardest." } else { "" };
        Some(format!("This player never wins from {holes}, though other play can win there.{tie}"))
    }

    fn ranked_starts(&self) -> Vec<RankedStarts> {
        self.places.iter().filter_map(|place| Some((place.class.holes(), place.rank?))).collect()
    }

    fn ranked(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(|place| place.rank.is_some())
    }

    fn player_column<'a, T>(&self, column: &'a [T]) -> &'a [T] {
        if matches!(self.measure, Measure::PerfectFrom(_) | Measure::Player(_)) { column } else { &[] }
    }
}
