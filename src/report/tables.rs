//! The reports' tables: for each column, where its values come from.

use super::columns::{self as column, Column};
use crate::board::Hole;
use crate::census::{Census, Ending, PegCount, Start, SymmetryClass, Totals};
use crate::io::table::{Cell, Table, rounded};

/// The name of every table that any report has.
pub(super) const NAMES: [&str; 6] =
    ["solution_counts", "peg_counts", "dead_ends", "finishes", "symmetry_classes", "totals"];

/// A table, with what a reader needs to know about it.
pub(super) struct Sheet<'a> {
    pub name: &'static str,
    pub about: &'static str,
    /// The columns that together tell the rows apart.
    pub key: &'static [&'static str],
    pub columns: Vec<Column>,
    pub table: Table<'a>,
}

/// A column, and how to read its value off the subject of a row.
type Field<T> = (Column, fn(&Totals, &T) -> Cell);

impl<'a> Sheet<'a> {
    /// A sheet whose rows come in `blocks`, with the board's name as its first column.
    fn new<T: 'a>(
        (name, about, key): (&'static str, &'static str, &'static [&'static str]),
        totals: &'a Totals,
        blocks: usize,
        subjects: impl Fn(usize) -> Vec<T> + Send + Sync + 'a,
        fields: &[Field<T>],
    ) -> Self {
        let board_name: Field<T> = (column::BOARD, |totals, _| totals.board().name().into());
        let fields = [&[board_name], fields].concat();
        let columns: Vec<Column> = fields.iter().map(|&(column, _)| column).collect();
        let row = move |subject: &T| fields.iter().map(|(_, value)| value(totals, subject)).collect();
        let names = columns.iter().map(|column| column.name).collect();
        let table = Table::in_blocks(names, blocks, move |block| subjects(block).iter().map(&row).collect());
        Self { name, about, key, columns, table }
    }
}

/// The CSV file of the table with this name.
pub(super) fn file(name: &str) -> String {
    format!("{name}.csv")
}

/// A class's chance, to the digits that are right.
pub(super) fn chance(totals: &Totals, class: &SymmetryClass) -> Cell {
    rounded(class.chance(), totals.chance_digits()).into()
}

pub(super) fn of_census(census: &Census, dead_end_limit: usize) -> Vec<Sheet<'_>> {
    vec![
        solution_counts(census),
        peg_counts(census),
        dead_ends(census, dead_end_limit),
        finishes(census),
        symmetry_classes(census.totals(), census.totals().classes().to_vec()),
    ]
}

fn solution_counts(census: &Census) -> Sheet<'_> {
    Sheet::new::<&Start>(
        ("solution_counts", "The games and positions from each start.", &["start"]),
        census.totals(),
        1,
        |_| census.starts().iter().collect(),
        &[
            (column::START, |_, start| start.hole().into()),
            (column::SYMMETRY_CLASS, |_, start| start.symmetry_class().into()),
            (column::GAMES, |_, start| start.games().into()),
            (column::WINS, |_, start| start.wins().into()),
            (column::LOSSES, |_, start| start.losses().into()),
            (column::WIN_SHARE, |_, start| start.win_share().into()),
            (column::WIN_CHANCE, |_, start| start.chance().into()),
            (column::POSITIONS, |_, start| start.positions().into()),
            (column::FOLDED_POSITIONS, |_, start| start.folded_positions().into()),
            (column::WINNABLE_POSITIONS, |_, start| start.winnable_positions().into()),
            (column::DEAD_ENDS, |_, start| start.dead_end_count().into()),
            (column::FEWEST_PEGS_LEFT, |_, start| start.fewest_pegs_left().into()),
            (column::MOST_PEGS_LEFT, |_, start| start.most_pegs_left().into()),
        ],
    )
}

fn peg_counts(census: &Census) -> Sheet<'_> {
    let rows = |start: &Start| start.peg_counts().iter().map(|&row| (start.hole(), row)).collect();
    Sheet::new::<(Hole, PegCount)>(
        (
            "peg_counts",
            "The positions with each number of pegs, and the games that end there.",
            &["start", "pegs"],
        ),
        census.totals(),
        census.starts().len(),
        move |block| rows(&census.starts()[block]),
        &[
            (column::START, |_, &(start, _)| start.into()),
            (column::PEGS, |_, (_, row)| row.pegs.into()),
            (column::POSITIONS, |_, (_, row)| row.positions.into()),
            (column::FOLDED_POSITIONS, |_, (_, row)| row.folded_positions.into()),
            (column::WINNABLE_POSITIONS, |_, (_, row)| row.winnable_positions.into()),
            (column::FINAL_POSITIONS, |_, (_, row)| row.final_positions.into()),
            (column::ENDING_GAMES, |_, (_, row)| row.games.into()),
            (column::ENDING_CHANCE, |_, (_, row)| row.chance.into()),
        ],
    )
}

fn dead_ends(census: &Census, limit: usize) -> Sheet<'_> {
    let groups_of = |start| {
        let has_dead_ends = |row: &&PegCount| row.pegs > 1 && row.final_positions.0 > 0;
        Start::peg_counts(start).iter().filter(has_dead_ends).map(move |row| (start, row.pegs))
    };
    let groups: Vec<(&Start, usize)> = census.starts().iter().flat_map(groups_of).collect();
    let rows = move |(start, pegs): (&Start, usize)| {
        start.endings(pegs, limit).into_iter().map(|ending| (start.hole(), ending)).collect()
    };
    Sheet::new::<(Hole, Ending)>(
        (
            "dead_ends",
            "The positions where games are lost: by pegs, then the commonest first.",
            &["start", "position"],
        ),
        census.totals(),
        groups.len(),
        move |block| rows(groups[block]),
        &[
            (column::START, |_, &(start, _)| start.into()),
            (column::PEGS, |_, (_, ending)| ending.position.peg_count().into()),
            (column::POSITION, |totals, (_, ending)| totals.board().notation(ending.position).into()),
            (column::ENDING_GAMES, |_, (_, ending)| ending.games.into()),
            (column::ENDING_CHANCE, |_, (_, ending)| ending.chance.into()),
        ],
    )
}

fn finishes(census: &Census) -> Sheet<'_> {
    let rows = |start: &Start| {
        start.finishes().into_iter().map(|(hole, ending)| (start.hole(), hole, ending)).collect()
    };
    Sheet::new::<(Hole, Hole, Ending)>(
        ("finishes", "The holes where a last peg can stand.", &["start", "finish"]),
        census.totals(),
        census.starts().len(),
        move |block| rows(&census.starts()[block]),
        &[
            (column::START, |_, &(start, ..)| start.into()),
            (column::FINISH, |_, &(_, finish, _)| finish.into()),
            (column::FINISH_WINS, |_, (.., ending)| ending.games.into()),
            (column::ENDING_CHANCE, |_, (.., ending)| ending.chance.into()),
        ],
    )
}

pub(super) fn symmetry_classes(totals: &Totals, classes: Vec<SymmetryClass>) -> Sheet<'_> {
    Sheet::new::<SymmetryClass>(
        (
            "symmetry_classes",
            "The starts that are alike by symmetry, and how hard they are.",
            &["symmetry_class"],
        ),
        totals,
        1,
        move |_| classes.clone(),
        &[
            (column::SYMMETRY_CLASS, |_, class| class.lowest().into()),
            (column::HOLES, |_, class| class.holes().to_string().into()),
            (column::SIZE, |_, class| class.holes().len().into()),
            (column::SOLVABLE, |_, class| class.is_winnable().into()),
            (column::HARDNESS_RANK, |_, class| class.hardness_rank().into()),
            (column::GAMES, |_, class| class.games().into()),
            (column::WINS, |_, class| class.wins().into()),
            (column::DISTINCT_WINS, |_, class| class.distinct_wins().into()),
            (column::WIN_SHARE, |_, class| class.win_share().into()),
            (column::WIN_CHANCE, chance),
        ],
    )
}

pub(super) fn totals(totals: &Totals) -> Sheet<'_> {
    Sheet::new::<(Hole, &SymmetryClass)>(
        ("totals", "The games from each start.", &["start"]),
        totals,
        1,
        |_| totals.starts().collect(),
        &[
            (column::START, |_, &(start, _)| start.into()),
            (column::SYMMETRY_CLASS, |_, (_, class)| class.lowest().into()),
            (column::GAMES, |_, (_, class)| class.games().into()),
            (column::WINS, |_, (_, class)| class.wins().into()),
            (column::LOSSES, |_, (_, class)| class.losses().into()),
            (column::WIN_SHARE, |_, (_, class)| class.win_share().into()),
            (column::WIN_CHANCE, |totals, (_, class)| chance(totals, class)),
        ],
    )
}
