//! The fewest moves to each finish, where a move is a run of jumps by one peg.
//!
//! A position's best ways follow from those of the positions one move back. A move that is cut in two counts
//! as two, so it is never among the fewest, and no way is counted twice.

use rayon::prelude::*;

use super::{Landings, Winnable};
use crate::board::{Hole, Position};
use crate::count::Count;
use crate::error::Result;

/// The wins from one start that leave their last peg in one hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortest {
    /// The hole of the last peg.
    pub finish: Hole,
    /// The number of those wins.
    pub wins: Count,
    /// The fewest moves that any of them takes.
    pub fewest_moves: usize,
    /// The wins of so few moves.
    pub shortest_wins: Count,
    /// The most jumps in one move of any of them, short or not.
    pub longest_sweep: usize,
}

/// The ways from the origin to one position.
#[derive(Clone, Copy)]
struct Best {
    moves: u8,
    /// The ways of so few moves.
    ways: Count,
    longest_move: u8,
}

impl Winnable<'_> {
    /// A row for each of these winning finishes, which come with their wins.
    pub fn shortest(&self, finishes: impl Iterator<Item = (Hole, Count)>) -> Result<Vec<Shortest>> {
        let jumps = || self.board.jumps().iter().copied();
        let anywhere = Landings::new(jumps());
        let into = |hole: Hole| Landings::new(jumps().filter(|jump| jump.to() == hole));
        let by_hole: Vec<Landings> = self.board.holes().iter().map(into).collect();
        let mut best = vec![Vec::new(); self.layers.len()];
        for (pegs, layer) in self.layers.iter().enumerate().rev() {
            let best_at = |&position: &Position| {
                let mut found = Best { moves: u8::MAX, ways: Count::ZERO, longest_move: 0 };
                if position == self.origin.position {
                    (found.moves, found.ways) = (0, Count::ONE);
                }
                MoveSearch { winnable: self, by_hole: &by_hole, best: &best }
                    .take_back(position, &anywhere, 1, &mut found)
                    .map(|()| found)
            };
            best[pegs] = layer.positions.par_iter().map(best_at).collect::<Result<_>>()?;
        }
        let row = |(finish, wins): (Hole, Count)| {
            let Best { moves, ways, longest_move } = best[1][self.place(1, Position(finish.bit()))?];
            let (fewest_moves, longest_sweep) = (moves.into(), longest_move.into());
            Some(Shortest { finish, wins, fewest_moves, shortest_wins: ways, longest_sweep })
        };
        Ok(finishes.filter_map(row).collect())
    }
}

/// The search for the moves that can have led to a position.
struct MoveSearch<'a> {
    winnable: &'a Winnable<'a>,
    /// The jumps that land in each hole.
    by_hole: &'a [Landings],
    /// By pegs and place, for the layers above.
    best: &'a [Vec<Best>],
}

impl MoveSearch<'_> {
    /// Tries each of these jumps as the one that makes the last move `length` long.
    fn take_back(&self, position: Position, jumps: &Landings, length: u8, found: &mut Best) -> Result<()> {
        let pegs = position.peg_count() + 1;
        for jump in jumps.to(position) {
            let parent = position.flipped(jump);
            let Some(place) = self.winnable.place(pegs, parent) else { continue };
            let before = self.best[pegs][place];
            found.longest_move = found.longest_move.max(before.longest_move).max(length);
            if before.moves + 1 < found.moves {
                (found.moves, found.ways) = (before.moves + 1, Count::ZERO);
            }
            if before.moves + 1 == found.moves {
                found.ways = found.ways.plus(before.ways)?;
            }
            self.take_back(parent, &self.by_hole[jump.from().index()], length + 1, found)?;
        }
        Ok(())
    }
}
