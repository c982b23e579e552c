//! The rows of each table.

use super::fields::{self, DeadEndRow};
use super::sheet::{Frame, Sheet};
use crate::board::Hole;
use crate::census::{Census, Ending, Start, SymmetryClass, Totals, Wins};
use crate::count::Count;
use crate::report::TableKind;
use crate::report::counted::Counted;

/// A table, if its figures were counted.
pub(crate) fn sheet(counted: Counted<'_>, kind: TableKind, dead_end_limit: usize) -> Option<Sheet<'_>> {
    let frame = counted.frame(kind);
    let census = match counted {
        Counted::Census(census) => census,
        Counted::Totals(counts) => return (kind == TableKind::Totals).then(|| totals(frame, counts)),
        Counted::Wins(counts) => return (kind == TableKind::Wins).then(|| wins(frame, counts)),
    };
    let start = census.starts().first()?;
    match kind {
        TableKind::SolutionCounts => Some(solution_counts(frame, census)),
        TableKind::PegCounts => {
            Some(frame.sheet(1, each_start(census, Start::peg_counts), fields::peg_counts()))
        }
        TableKind::DeadEnds => Some(dead_ends(frame, census, dead_end_limit)),
        TableKind::Finishes => Some(frame.sheet(1, each_start(census, Start::finishes), fields::finishes())),
        TableKind::SymmetryClasses => {
            Some(symmetry_classes(frame, census.totals().classes().to_vec(), census.totals().chance_digits()))
        }
        TableKind::FirstJumps => start.first_jumps().map(|_| {
            let rows = each_start(census, |start| start.first_jumps().unwrap_or_default());
            frame.sheet(1, rows, fields::first_jumps())
        }),
        TableKind::Survival => start.survival().map(|_| {
            let rows = each_start(census, |start| start.survival().unwrap_or_default());
            frame.sheet(1, rows, fields::survival())
        }),
        TableKind::Shortest => start.shortest().map(|_| {
            let rows = each_start(census, |start| start.shortest().unwrap_or_default());
            frame.sheet(1, rows, fields::shortest())
        }),
        TableKind::Players => start.players().map(|_| {
            frame.sheet(1, each_start(census, |start| start.players().unwrap_or_default()), fields::players())
        }),
        TableKind::Moves => start.moves().map(|_| {
            frame.sheet(1, each_start(census, |start| start.moves().unwrap_or_default()), fields::moves())
        }),
        TableKind::Positions => census.positions().map(|figures| {
            const BLOCK_ROWS: usize = 512;
            let rows = move |block: usize| figures[block * BLOCK_ROWS..].iter().take(BLOCK_ROWS).collect();
            frame.sheet(figures.len().div_ceil(BLOCK_ROWS), rows, fields::positions())
        }),
        TableKind::Totals | TableKind::Wins => None,
    }
}

/// The table with a row for each start, or for each start and finish.
pub(crate) fn main_sheet(counted: Counted<'_>) -> Sheet<'_> {
    match counted {
        Counted::Census(census) => solution_counts(counted.frame(TableKind::SolutionCounts), census),
        Counted::Totals(counts) => totals(counted.frame(TableKind::Totals), counts),
        Counted::Wins(counts) => wins(counted.frame(TableKind::Wins), counts),
    }
}

/// The rows of every start as one block, each with its start. These tables are too short to split among threads.
fn each_start<'a, T, Rows: IntoIterator<Item = T>>(
    census: &'a Census,
    rows: fn(&'a Start) -> Rows,
) -> impl Fn(usize) -> Vec<(Hole, T)> + Send + Sync {
    let with_start = move |start: &'a Start| rows(start).into_iter().map(|row| (start.hole(), row));
    move |_| census.starts().iter().flat_map(with_start).collect()
}

fn solution_counts<'a>(frame: Frame<'a>, census: &'a Census) -> Sheet<'a> {
    let rank = |start: &Start| census.totals().class_of(start.hole())?.hardness_rank();
    let rows = move |_| census.starts().iter().map(|start| (start, rank(start))).collect();
    frame.sheet(1, rows, fields::solution_counts())
}

/// `(start, pegs, dead ends)` for each start and number of pegs that has any.
pub(crate) fn dead_end_groups(census: &Census) -> impl Iterator<Item = (&Start, usize, u128)> {
    let groups = census.starts().iter().flat_map(|start| {
        start.peg_counts().iter().map(move |row| (start, row.pegs, start.dead_end_count_with(row.pegs).0))
    });
    groups.filter(|&(.., count)| count > 0)
}

/// Up to `limit` dead ends for each start and number of pegs, then one row that sums the rest.
fn dead_ends<'a>(frame: Frame<'a>, census: &'a Census, limit: usize) -> Sheet<'a> {
    const BLOCK_ROWS: usize = 512;
    let blocks_of = |(start, pegs, count): (&'a Start, usize, u128)| {
        let listed = count.min(limit as u128) as usize;
        (0..listed.max(1)).step_by(BLOCK_ROWS).map(move |first| {
            let end = listed.min(first + BLOCK_ROWS);
            let has_remainder = end == listed && count > listed as u128;
            (start, pegs, first..end, has_remainder)
        })
    };
    let blocks: Vec<_> = dead_end_groups(census).flat_map(blocks_of).collect();
    let block_count = blocks.len();
    let rows = move |block: usize| {
        let (start, pegs, ranks, has_remainder) = blocks[block].clone();
        let row = |position, (positions, games, chance)| DeadEndRow {
            start: start.hole(),
            pegs,
            position,
            games,
            chance,
            positions,
        };
        let listed = start.dead_ends_ranked(pegs, ranks);
        let rest = has_remainder.then(|| row(None, start.dead_ends_after(pegs, listed.last())));
        let listed_row =
            |ending: &Ending| row(Some(ending.position), (Count(1), ending.games, ending.chance));
        listed.iter().map(listed_row).chain(rest).collect()
    };
    frame.sheet(block_count, rows, fields::dead_ends())
}

pub(crate) fn symmetry_classes(
    frame: Frame<'_>,
    classes: Vec<SymmetryClass>,
    chance_digits: usize,
) -> Sheet<'_> {
    let rows = move |_| classes.iter().map(|&class| (class, chance_digits)).collect();
    frame.sheet(1, rows, fields::symmetry_classes())
}

fn totals<'a>(frame: Frame<'a>, totals: &'a Totals) -> Sheet<'a> {
    let rows = move |_| totals.starts().map(|(start, class)| (start, class, totals)).collect();
    frame.sheet(1, rows, fields::totals())
}

fn wins<'a>(frame: Frame<'a>, wins: &'a Wins) -> Sheet<'a> {
    frame.sheet(1, |_| wins.pairs().iter().collect(), fields::wins())
}
