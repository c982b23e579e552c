//! The fewest moves to each finish, where a move is a run of jumps by one peg.
//!
//! A position's best ways follow from those of the positions one move back. A move that is cut in two counts
//! as two, so it is never among the fewest, and no way is counted twice.

use rayon::prelude::*;

use super::Winnable;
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
        let mut best = vec![Vec::new(); self.layers.len()];
        for (pegs, layer) in self.layers.iter().enumerate().rev() {
            let best_at = |&position: &Position| {
                let mut found = Best { moves: u8::MAX, ways: Count::ZERO, longest_move: 0 };
                if position == self.origin.position {
                    (found.moves, found.ways) = (0, Count::ONE);
                }
                self.take_back(position, None, 1, &best, &mut found).map(|()| found)
            };
            best[pegs] = layer.positions.par_iter().map(best_at).collect::<Result<_>>()?;
        }
        let row = |(finish, wins): (Hole, Count)| {
            let Best { moves, ways, longest_move } = best[1][self.place(Position(finish.bit()))?];
            let (fewest_moves, longest_sweep) = (moves.into(), longest_move.into());
            Some(Shortest { finish, wins, fewest_moves, shortest_wins: ways, longest_sweep })
        };
        Ok(finishes.filter_map(row).collect())
    }

    /// Tries each jump that makes the last move `length` long. `peg` is where the rest of the move began.
    fn take_back(
        &self,
        position: Position,
        peg: Option<Hole>,
        length: u8,
        best: &[Vec<Best>],
        found: &mut Best,
    ) -> Result<()> {
        for jump in self.last_jumps(position).filter(|jump| peg.is_none_or(|hole| jump.to() == hole)) {
            let parent = position.flipped(jump);
            let Some(place) = self.place(parent) else { continue };
            let before = best[parent.peg_count()][place];
            found.longest_move = found.longest_move.max(before.longest_move).max(length);
            if before.moves + 1 < found.moves {
                (found.moves, found.ways) = (before.moves + 1, Count::ZERO);
            }
            if before.moves + 1 == found.moves {
                found.ways = found.ways.plus(before.ways)?;
            }
            self.take_back(parent, Some(jump.from()), length + 1, best, found)?;
        }
        Ok(())
    }
}
