//! The fewest moves to each finish, where a move is a run of jumps by one peg.
//!
//! Going down a layer at a time, each position keeps its best ways, and for each peg that could go on jumping, the
//! best ways that end with a jump of that peg. A move that is cut in two counts as two, so it is never among the
//! fewest, and no way is counted twice.

use rayon::prelude::*;

use super::{Landings, Winnable};
use crate::board::{Hole, Holes, Jump, Position};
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

/// A thread takes so many positions at a time.
const BLOCK: usize = 1024;

/// Some ways from the origin to one position.
#[derive(Clone, Copy)]
struct Best {
    /// The fewest moves that any of them takes, and the ways of so few.
    moves: u8,
    ways: Count,
    /// The most jumps in a move: in any move for all of a position's ways, and in the last one for a peg's.
    longest: u8,
}

impl Best {
    const NO_WAY: Self = Self { moves: u8::MAX, ways: Count::ZERO, longest: 0 };

    #[inline]
    fn or(self, other: Self) -> Result<Self> {
        let moves = self.moves.min(other.moves);
        let ways = |best: Self| if best.moves == moves { best.ways } else { Count::ZERO };
        Ok(Self { moves, ways: ways(self).plus(ways(other))?, longest: self.longest.max(other.longest) })
    }
}

/// The figures of [`BLOCK`] positions.
#[derive(Default)]
struct Block {
    /// For each position: all its ways, the pegs that have just jumped and could go on, and where theirs begin.
    positions: Vec<(Best, Holes, u32)>,
    by_peg: Vec<Best>,
}

impl Winnable<'_> {
    /// A row for each of these winning finishes, which come with their wins.
    pub fn shortest(&self, finishes: impl Iterator<Item = (Hole, Count)>) -> Result<Vec<Shortest>> {
        let landings = Landings::new(self.board);
        let mut above: Vec<Block> = Vec::new();
        for layer in self.layers[1..].iter().rev() {
            let blocks =
                layer.positions.par_chunks(BLOCK).map(|positions| self.block(positions, &landings, &above));
            above = blocks.collect::<Result<_>>()?;
        }
        let row = |(finish, wins): (Hole, Count)| {
            let place = self.place(1, Position(finish.bit()))?;
            let (Best { moves, ways, longest }, ..) = above[place / BLOCK].positions[place % BLOCK];
            Some(Shortest {
                finish,
                wins,
                fewest_moves: moves.into(),
                shortest_wins: ways,
                longest_sweep: longest.into(),
            })
        };
        Ok(finishes.filter_map(row).collect())
    }

    fn block(&self, positions: &[Position], landings: &Landings, above: &[Block]) -> Result<Block> {
        let (mut block, mut by_peg) = (Block::default(), [Best::NO_WAY; 64]);
        for &position in positions {
            let is_origin = position == self.origin.position;
            let mut all =
                if is_origin { Best { moves: 0, ways: Count::ONE, longest: 0 } } else { Best::NO_WAY };
            let (pegs, mut landed) = (position.peg_count(), Holes::default());
            for jump in landings.to(position) {
                let (parent, symmetry) = self.symmetries.fold_by(position.flipped(jump));
                let Some(place) = self.place_of_least(pegs + 1, parent) else { continue };
                let (before, going_on) = above[place / BLOCK].ways(place % BLOCK, symmetry.hole(jump.from()));
                let new_move = Best { moves: before.moves + 1, ways: before.ways, longest: 1 };
                let arrival = new_move.or(Best { longest: going_on.longest + 1, ..going_on })?;
                all = all.or(Best { longest: arrival.longest.max(before.longest), ..arrival })?;
                by_peg[jump.to().index()] = by_peg[jump.to().index()].or(arrival)?;
                landed = landed | jump.to().into();
            }
            let going_on = landed & self.board.legal_jumps(position).map(Jump::from).collect();
            block.positions.push((all, going_on, block.by_peg.len() as u32));
            block.by_peg.extend(going_on.iter().map(|hole| by_peg[hole.index()]));
            landed.iter().for_each(|hole| by_peg[hole.index()] = Best::NO_WAY);
        }
        Ok(block)
    }
}

impl Block {
    /// All the ways to a position, and those that end with a jump of one peg.
    #[inline]
    fn ways(&self, place: usize, peg: Hole) -> (Best, Best) {
        let (all, pegs, first) = self.positions[place];
        let own = first as usize + Holes(pegs.0 & (peg.bit() - 1)).len();
        (all, if pegs.contains(peg) { self.by_peg[own] } else { Best::NO_WAY })
    }
}
