//! The reports' tables: for each column, where its values come from.

use super::TableKind;
use super::columns as column;
use super::counted::Counted;
use super::sheet::{Frame, Sheet};
use crate::board::Hole;
use crate::census::{
    Census, Ending, FirstJump, Pair, PegCount, PositionFigures, Shortest, Start, Survival, SymmetryClass,
    Totals, Wins,
};
use crate::io::table::{Cell, rounded};

/// A table, if its figures were counted.
pub(super) fn sheet(counted: Counted<'_>, kind: TableKind, dead_end_limit: usize) -> Option<Sheet<'_>> {
    let frame = counted.frame(kind);
    let census = match counted {
        Counted::Census(census) => census,
        Counted::Totals(counts) => return (kind == TableKind::Totals).then(|| totals(frame, counts)),
        Counted::Wins(counts) => return (kind == TableKind::Wins).then(|| wins(frame, counts)),
    };
    let start = census.starts().first()?;
    match kind {
        TableKind::SolutionCounts => Some(solution_counts(frame, census)),
        TableKind::PegCounts => Some(peg_counts(frame, census)),
        TableKind::DeadEnds => Some(dead_ends(frame, census, dead_end_limit)),
        TableKind::Finishes => Some(finishes(frame, census)),
        TableKind::SymmetryClasses => {
            Some(symmetry_classes(frame, census.totals().classes().to_vec(), census.totals().chance_digits()))
        }
        TableKind::FirstJumps => start.first_jumps().map(|_| first_jumps(frame, census)),
        TableKind::Survival => start.survival().map(|_| survival(frame, census)),
        TableKind::Shortest => start.shortest().map(|_| shortest(frame, census)),
        TableKind::Positions => census.positions().map(|figures| positions(frame, figures)),
        TableKind::Totals | TableKind::Wins => None,
    }
}

/// The table with a row for each start, or for each start and finish.
pub(super) fn main_sheet(counted: Counted<'_>) -> Sheet<'_> {
    match counted {
        Counted::Census(census) => solution_counts(counted.frame(TableKind::SolutionCounts), census),
        Counted::Totals(counts) => totals(counted.frame(TableKind::Totals), counts),
        Counted::Wins(counts) => wins(counted.frame(TableKind::Wins), counts),
    }
}

/// A class's chance, to the digits that are right.
pub(super) fn chance(totals: &Totals, class: &SymmetryClass) -> Cell {
    rounded(class.chance(), totals.chance_digits()).into()
}

/// The rows of every start as one block, each with its start. These tables are too short to share out.
fn each_start<'a, T, Rows: IntoIterator<Item = T>>(
    census: &'a Census,
    rows: fn(&'a Start) -> Rows,
) -> impl Fn(usize) -> Vec<(Hole, T)> + Send + Sync {
    let with_start = move |start: &'a Start| rows(start).into_iter().map(|row| (start.hole(), row));
    move |_| census.starts().iter().flat_map(with_start).collect()
}

fn solution_counts<'a>(frame: Frame<'a>, census: &'a Census) -> Sheet<'a> {
    let rank = |start: &Start| census.totals().class_of(start.hole())?.hardness_rank();
    frame.sheet::<(&Start, Option<usize>)>(
        1,
        move |_| census.starts().iter().map(|start| (start, rank(start))).collect(),
        &[
            (column::START, |_, (start, _)| start.hole().into()),
            (column::SYMMETRY_CLASS, |_, (start, _)| start.symmetry_class().into()),
            (column::GAMES, |_, (start, _)| start.games().into()),
            (column::WINS, |_, (start, _)| start.wins().into()),
            (column::LOSSES, |_, (start, _)| start.losses().into()),
            (column::WIN_SHARE, |_, (start, _)| start.win_share().into()),
            (column::WIN_CHANCE, |_, (start, _)| start.chance().into()),
            (column::POSITIONS, |_, (start, _)| start.positions().into()),
            (column::FOLDED_POSITIONS, |_, (start, _)| start.folded_positions().into()),
            (column::WINNABLE_POSITIONS, |_, (start, _)| start.winnable_positions().into()),
            (column::DEAD_ENDS, |_, (start, _)| start.dead_end_count().into()),
            (column::FEWEST_PEGS_LEFT, |_, (start, _)| start.fewest_pegs_left().into()),
            (column::MOST_PEGS_LEFT, |_, (start, _)| start.most_pegs_left().into()),
            (column::HARDNESS_RANK, |_, &(_, rank)| rank.into()),
            (column::FIRST_LOSING_JUMP, |_, (start, _)| start.first_losing_jump().into()),
        ],
    )
}

fn peg_counts<'a>(frame: Frame<'a>, census: &'a Census) -> Sheet<'a> {
    frame.sheet::<(Hole, &PegCount)>(
        1,
        each_start(census, Start::peg_counts),
        &[
            (column::START, |_, &(start, _)| start.into()),
            (column::PEGS, |_, (_, row)| row.pegs.into()),
            (column::POSITIONS, |_, (_, row)| row.positions.into()),
            (column::FOLDED_POSITIONS, |_, (_, row)| row.folded_positions.into()),
            (column::WINNABLE_POSITIONS, |_, (_, row)| row.winnable_positions.into()),
            (column::FINAL_POSITIONS, |_, (_, row)| row.final_positions.into()),
            (column::ENDING_GAMES, |_, (_, row)| row.games.into()),
            (column::ENDING_CHANCE, |_, (_, row)| row.chance.into()),
            (column::SEQUENCES, |_, (_, row)| row.sequences.into()),
            (column::FOLDED_WINNABLE_POSITIONS, |_, (_, row)| row.folded_winnable_positions.into()),
        ],
    )
}

/// Each start and number of pegs that has dead ends, with the number of them.
pub(super) fn dead_end_groups(census: &Census) -> impl Iterator<Item = (&Start, usize, u128)> {
    let groups = census.starts().iter().flat_map(|start| {
        start.peg_counts().iter().map(move |row| (start, row.pegs, start.dead_end_count_with(row.pegs).0))
    });
    groups.filter(|&(.., count)| count > 0)
}

fn dead_ends<'a>(frame: Frame<'a>, census: &'a Census, limit: usize) -> Sheet<'a> {
    let groups: Vec<_> = dead_end_groups(census).collect();
    frame.sheet::<(Hole, Ending)>(
        groups.len(),
        move |block| {
            let (start, pegs, _) = groups[block];
            start.dead_ends(pegs, limit).into_iter().map(|ending| (start.hole(), ending)).collect()
        },
        &[
            (column::START, |_, &(start, _)| start.into()),
            (column::PEGS, |_, (_, ending)| ending.position.peg_count().into()),
            (column::POSITION, |board, (_, ending)| board.notation(ending.position).into()),
            (column::ENDING_GAMES, |_, (_, ending)| ending.games.into()),
            (column::ENDING_CHANCE, |_, (_, ending)| ending.chance.into()),
        ],
    )
}

fn finishes<'a>(frame: Frame<'a>, census: &'a Census) -> Sheet<'a> {
    frame.sheet::<(Hole, (Hole, Ending))>(
        1,
        each_start(census, Start::finishes),
        &[
            (column::START, |_, &(start, _)| start.into()),
            (column::FINISH, |_, &(_, (finish, _))| finish.into()),
            (column::FINISH_WINS, |_, (_, (_, ending))| ending.games.into()),
            (column::ENDING_CHANCE, |_, (_, (_, ending))| ending.chance.into()),
        ],
    )
}

pub(super) fn symmetry_classes(
    frame: Frame<'_>,
    classes: Vec<SymmetryClass>,
    chance_digits: usize,
) -> Sheet<'_> {
    frame.sheet::<(SymmetryClass, usize)>(
        1,
        move |_| classes.iter().map(|&class| (class, chance_digits)).collect(),
        &[
            (column::SYMMETRY_CLASS, |_, (class, _)| class.lowest().into()),
            (column::HOLES, |_, (class, _)| class.holes().to_string().into()),
            (column::SIZE, |_, (class, _)| class.holes().len().into()),
            (column::SOLVABLE, |_, (class, _)| class.is_winnable().into()),
            (column::HARDNESS_RANK, |_, (class, _)| class.hardness_rank().into()),
            (column::GAMES, |_, (class, _)| class.games().into()),
            (column::WINS, |_, (class, _)| class.wins().into()),
            (column::DISTINCT_WINS, |_, (class, _)| class.distinct_wins().into()),
            (column::WIN_SHARE, |_, (class, _)| class.win_share().into()),
            (column::WIN_CHANCE, |_, (class, digits)| rounded(class.chance(), *digits).into()),
        ],
    )
}

fn first_jumps<'a>(frame: Frame<'a>, census: &'a Census) -> Sheet<'a> {
    frame.sheet::<(Hole, FirstJump)>(
        1,
        each_start(census, |start| start.first_jumps().unwrap_or_default()),
        &[
            (column::START, |_, &(start, _)| start.into()),
            (column::JUMP, |_, (_, row)| row.jump.to_string().into()),
            (column::JUMP_GAMES, |_, (_, row)| row.games.into()),
            (column::WINS, |_, (_, row)| row.wins.into()),
            (column::WIN_SHARE, |_, (_, row)| (row.wins.to_f64() / row.games.to_f64()).into()),
            (column::JUMP_CHANCE, |_, (_, row)| row.chance.into()),
        ],
    )
}

fn survival<'a>(frame: Frame<'a>, census: &'a Census) -> Sheet<'a> {
    frame.sheet::<(Hole, &Survival)>(
        1,
        each_start(census, |start| start.survival().unwrap_or_default()),
        &[
            (column::START, |_, &(start, _)| start.into()),
            (column::JUMPS, |_, (_, row)| row.jumps.into()),
            (column::PEGS, |_, (_, row)| row.pegs.into()),
            (column::STILL_WINNABLE, |_, (_, row)| row.still_winnable.into()),
            (column::LOSING, |_, (_, row)| row.losing.into()),
        ],
    )
}

fn shortest<'a>(frame: Frame<'a>, census: &'a Census) -> Sheet<'a> {
    frame.sheet::<(Hole, Shortest)>(
        1,
        each_start(census, |start| start.shortest().unwrap_or_default()),
        &[
            (column::START, |_, &(start, _)| start.into()),
            (column::FINISH, |_, (_, row)| row.finish.into()),
            (column::FINISH_WINS, |_, (_, row)| row.wins.into()),
            (column::FEWEST_MOVES, |_, (_, row)| row.fewest_moves.into()),
            (column::SHORTEST_WINS, |_, (_, row)| row.shortest_wins.into()),
            (column::LONGEST_SWEEP, |_, (_, row)| row.longest_sweep.into()),
        ],
    )
}

fn positions<'a>(frame: Frame<'a>, figures: &'a [PositionFigures]) -> Sheet<'a> {
    const BLOCK_ROWS: usize = 512;
    frame.sheet::<&PositionFigures>(
        figures.len().div_ceil(BLOCK_ROWS),
        |block| figures[block * BLOCK_ROWS..].iter().take(BLOCK_ROWS).collect(),
        &[
            (column::POSITION, |board, row| board.notation(row.position).into()),
            (column::PEGS, |_, row| row.position.peg_count().into()),
            (column::FOLDED_POSITION, |board, row| board.notation(row.folded_position).into()),
            (column::POSITION_GAMES, |_, row| row.games.into()),
            (column::WINS, |_, row| row.wins.into()),
            (column::WIN_CHANCE, |_, row| row.chance.into()),
            (column::LEGAL_JUMPS, |_, row| row.legal_jumps.into()),
            (column::WINNING_JUMPS, |_, row| row.winning_jumps.into()),
        ],
    )
}

fn totals<'a>(frame: Frame<'a>, totals: &'a Totals) -> Sheet<'a> {
    frame.sheet::<(Hole, &SymmetryClass, &Totals)>(
        1,
        move |_| totals.starts().map(|(start, class)| (start, class, totals)).collect(),
        &[
            (column::START, |_, &(start, ..)| start.into()),
            (column::SYMMETRY_CLASS, |_, (_, class, _)| class.lowest().into()),
            (column::GAMES, |_, (_, class, _)| class.games().into()),
            (column::WINS, |_, (_, class, _)| class.wins().into()),
            (column::LOSSES, |_, (_, class, _)| class.losses().into()),
            (column::WIN_SHARE, |_, (_, class, _)| class.win_share().into()),
            (column::WIN_CHANCE, |_, (_, class, totals)| chance(totals, class)),
            (column::HARDNESS_RANK, |_, (_, class, _)| class.hardness_rank().into()),
        ],
    )
}

fn wins<'a>(frame: Frame<'a>, wins: &'a Wins) -> Sheet<'a> {
    frame.sheet::<&Pair>(
        1,
        |_| wins.pairs().iter().collect(),
        &[
            (column::START, |_, pair| pair.start.into()),
            (column::FINISH, |_, pair| pair.finish.into()),
            (column::FINISH_WINS, |_, pair| pair.wins.into()),
        ],
    )
}
