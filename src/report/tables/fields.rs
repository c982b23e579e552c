//! The columns of each table, and how each value is read from the subject of its row.

use super::columns::{self as column, Column};
use super::sheet::{self, Fields};
use crate::board::{Hole, Position};
use crate::census::{
    Ending, FirstJump, MoveCount, Pair, PegCount, PositionFigures, Shortest, Start, Survival, SymmetryClass,
    Totals,
};
use crate::count::Count;
use crate::engine::Player;
use crate::io::table::{Cell, rounded};
use crate::report::TableKind;

impl TableKind {
    /// The table's columns, in order. They are the same for every board and goal.
    ///
    /// ```
    /// use pegcount::report::{ColumnKind, TableKind};
    ///
    /// let wins = TableKind::Wins.columns()[3];
    /// assert_eq!((wins.name, wins.kind), ("wins", ColumnKind::Count));
    /// ```
    pub fn columns(self) -> Vec<Column> {
        let kind = Some(self);
        match self {
            Self::SolutionCounts => sheet::columns(kind, solution_counts()),
            Self::PegCounts => sheet::columns(kind, peg_counts()),
            Self::DeadEnds => sheet::columns(kind, dead_ends()),
            Self::Finishes => sheet::columns(kind, finishes()),
            Self::SymmetryClasses => sheet::columns(kind, symmetry_classes()),
            Self::FirstJumps => sheet::columns(kind, first_jumps()),
            Self::Survival => sheet::columns(kind, survival()),
            Self::Shortest => sheet::columns(kind, shortest()),
            Self::Players => sheet::columns(kind, players()),
            Self::Moves => sheet::columns(kind, moves()),
            Self::Positions => sheet::columns(kind, positions()),
            Self::Totals => sheet::columns(kind, totals()),
            Self::Wins => sheet::columns(kind, wins()),
        }
    }
}

/// One dead end, or the sum of those that are not listed.
pub(crate) struct DeadEndRow {
    pub start: Hole,
    pub pegs: usize,
    pub position: Option<Position>,
    pub games: Count,
    pub chance: f64,
    pub positions: Count,
}

/// A class's chance, to the digits that are right.
pub(crate) fn chance(totals: &Totals, class: &SymmetryClass) -> Cell {
    rounded(class.chance(), totals.chance_digits()).into()
}

pub(crate) fn solution_counts<'a>() -> Fields<'a, (&'a Start, Option<usize>)> {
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
    ]
}

pub(crate) fn peg_counts<'a>() -> Fields<'a, (Hole, &'a PegCount)> {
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
    ]
}

pub(crate) fn dead_ends<'a>() -> Fields<'a, DeadEndRow> {
    &[
        (column::START, |_, row| row.start.into()),
        (column::PEGS, |_, row| row.pegs.into()),
        (column::DEAD_END, |board, row| row.position.map(|position| board.notation(position)).into()),
        (column::ENDING_GAMES, |_, row| row.games.into()),
        (column::ENDING_CHANCE, |_, row| row.chance.into()),
        (column::DEAD_END_POSITIONS, |_, row| row.positions.into()),
    ]
}

pub(crate) fn finishes<'a>() -> Fields<'a, (Hole, (Hole, Ending))> {
    &[
        (column::START, |_, &(start, _)| start.into()),
        (column::FINISH, |_, &(_, (finish, _))| finish.into()),
        (column::FINISH_WINS, |_, (_, (_, ending))| ending.games.into()),
        (column::ENDING_CHANCE, |_, (_, (_, ending))| ending.chance.into()),
    ]
}

pub(crate) fn symmetry_classes<'a>() -> Fields<'a, (SymmetryClass, usize)> {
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
    ]
}

pub(crate) fn first_jumps<'a>() -> Fields<'a, (Hole, FirstJump)> {
    &[
        (column::START, |_, &(start, _)| start.into()),
        (column::JUMP, |_, (_, row)| row.jump.to_string().into()),
        (column::JUMP_GAMES, |_, (_, row)| row.games.into()),
        (column::WINS, |_, (_, row)| row.wins.into()),
        (column::WIN_SHARE, |_, (_, row)| (row.wins.to_f64() / row.games.to_f64()).into()),
        (column::JUMP_CHANCE, |_, (_, row)| row.chance.into()),
    ]
}

pub(crate) fn survival<'a>() -> Fields<'a, (Hole, &'a Survival)> {
    &[
        (column::START, |_, &(start, _)| start.into()),
        (column::JUMPS, |_, (_, row)| row.jumps.into()),
        (column::PEGS, |_, (_, row)| row.pegs.into()),
        (column::STILL_WINNABLE, |_, (_, row)| row.still_winnable.into()),
        (column::LOSING, |_, (_, row)| row.losing.into()),
    ]
}

pub(crate) fn shortest<'a>() -> Fields<'a, (Hole, Shortest)> {
    &[
        (column::START, |_, &(start, _)| start.into()),
        (column::FINISH, |_, (_, row)| row.finish.into()),
        (column::FINISH_WINS, |_, (_, row)| row.wins.into()),
        (column::FEWEST_MOVES, |_, (_, row)| row.fewest_moves.into()),
        (column::SHORTEST_WINS, |_, (_, row)| row.shortest_wins.into()),
        (column::LONGEST_SWEEP, |_, (_, row)| row.longest_sweep.into()),
    ]
}

pub(crate) fn players<'a>() -> Fields<'a, (Hole, &'a (Player, f64))> {
    &[
        (column::START, |_, &(start, _)| start.into()),
        (column::PLAYER, |_, (_, (player, _))| player.name().into()),
        (column::PLAYERS_CHANCE, |_, &(_, &(_, chance))| chance.into()),
    ]
}

pub(crate) fn moves<'a>() -> Fields<'a, (Hole, MoveCount)> {
    &[
        (column::START, |_, &(start, _)| start.into()),
        (column::FINISH, |_, (_, row)| row.finish.into()),
        (column::MOVES, |_, (_, row)| row.moves.into()),
        (column::MOVES_WINS, |_, (_, row)| row.wins.into()),
    ]
}

pub(crate) fn positions<'a>() -> Fields<'a, &'a PositionFigures> {
    &[
        (column::POSITION, |board, row| board.notation(row.position).into()),
        (column::PEGS, |_, row| row.position.peg_count().into()),
        (column::FOLDED_POSITION, |board, row| board.notation(row.folded_position).into()),
        (column::POSITION_GAMES, |_, row| row.games.into()),
        (column::WINS, |_, row| row.wins.into()),
        (column::WIN_CHANCE, |_, row| row.chance.into()),
        (column::LEGAL_JUMPS, |_, row| row.legal_jumps.into()),
        (column::WINNING_JUMPS, |_, row| row.winning_jumps.into()),
    ]
}

pub(crate) fn totals<'a>() -> Fields<'a, (Hole, &'a SymmetryClass, &'a Totals)> {
    &[
        (column::START, |_, &(start, ..)| start.into()),
        (column::SYMMETRY_CLASS, |_, (_, class, _)| class.lowest().into()),
        (column::GAMES, |_, (_, class, _)| class.games().into()),
        (column::WINS, |_, (_, class, _)| class.wins().into()),
        (column::LOSSES, |_, (_, class, _)| class.losses().into()),
        (column::WIN_SHARE, |_, (_, class, _)| class.win_share().into()),
        (column::WIN_CHANCE, |_, (_, class, totals)| chance(totals, class)),
        (column::HARDNESS_RANK, |_, (_, class, _)| class.hardness_rank().into()),
    ]
}

pub(crate) fn wins<'a>() -> Fields<'a, &'a Pair> {
    &[
        (column::START, |_, pair| pair.start.into()),
        (column::FINISH, |_, pair| pair.finish.into()),
        (column::FINISH_WINS, |_, pair| pair.wins.into()),
    ]
}
