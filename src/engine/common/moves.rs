//! The moves of the wins, where a move is a run of jumps by one peg.
//!
//! The count goes down through the winnable positions a layer at a time. Each position keeps a summary of the paths
//! to it, and one for each peg that could go on jumping, of the paths that end with a jump of that peg. A summary
//! covers all the images of its position together. No sum can overflow: the survey has counted all paths already.

use super::costs;
use super::frontier::{Arrival, Frontier, Stepper};
use crate::board::{Hole, Holes, Jump, Position};
use crate::count::Count;
use crate::error::Result;
use crate::resources::Context;
use crate::resources::memory::Held;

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

/// The wins from one start that leave their last peg in one hole, and take one number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveCount {
    /// The hole of the last peg.
    pub finish: Hole,
    /// The number of moves.
    pub moves: usize,
    /// The number of those wins.
    pub wins: Count,
}

/// A row for each finish, in order, with `wins` left at zero.
pub fn shortest(stepper: &Stepper, layers: &[Frontier<()>], context: &Context) -> Result<Vec<Shortest>> {
    let row = |(finish, images, summary): (Hole, u128, Vec<Best>)| Shortest {
        finish,
        wins: Count::ZERO,
        fewest_moves: summary[0].moves.into(),
        shortest_wins: Count(summary[0].paths.0 / images),
        longest_sweep: summary[0].longest.into(),
    };
    Ok(finishes(stepper, layers, context)?.into_iter().map(row).collect())
}

/// A row for each finish and number of moves that has wins, in order.
pub fn wins_by_moves(
    stepper: &Stepper,
    layers: &[Frontier<()>],
    context: &Context,
) -> Result<Vec<MoveCount>> {
    let rows = |(finish, images, summary): (Hole, u128, Vec<Count>)| {
        let by_moves = summary.into_iter().enumerate().filter(|&(_, wins)| wins > Count::ZERO);
        by_moves.map(move |(moves, wins)| MoveCount { finish, moves, wins: Count(wins.0 / images) })
    };
    Ok(finishes(stepper, layers, context)?.into_iter().flat_map(rows).collect())
}

/// An element of a summary of paths.
trait Summary: Copy + Send + Sync {
    const NO_PATH: Self;
    const EMPTY_PATH: Self;
    const NANOS: u64;

    /// The elements in the summary of paths with this many jumps.
    fn width(jumps: usize) -> usize;

    /// Extends the paths `before` by one jump, and adds them to the child's summaries. `same_peg` summarises those
    /// whose last jump was by the same peg, and `landed` those that the child keeps for it. Either may be empty.
    fn extend(before: &[Self], same_peg: &[Self], all: &mut [Self], landed: &mut [Self]);
}

/// The paths of fewest moves.
#[derive(Clone, Copy)]
struct Best {
    moves: u8,
    paths: Count,
    /// The most jumps in a move of any path: in any move for a position's summary, and in the last for a peg's.
    longest: u8,
}

impl Best {
    #[inline]
    fn or(self, other: Self) -> Self {
        let moves = self.moves.min(other.moves);
        let paths = |best: Self| std::hint::select_unpredictable(best.moves == moves, best.paths.0, 0);
        Self { moves, paths: Count(paths(self) + paths(other)), longest: self.longest.max(other.longest) }
    }
}

impl Summary for Best {
    const NO_PATH: Self = Self { moves: u8::MAX, paths: Count::ZERO, longest: 0 };
    const EMPTY_PATH: Self = Self { moves: 0, paths: Count::ONE, longest: 0 };
    const NANOS: u64 = costs::SHORTEST_NANOS;

    #[inline]
    fn width(_: usize) -> usize {
        1
    }

    /// A move that is cut in two counts as two, so it is never among the fewest, and no path is counted twice.
    #[inline]
    fn extend(before: &[Self], same_peg: &[Self], all: &mut [Self], landed: &mut [Self]) {
        let (before, same_peg) = (before[0], *same_peg.first().unwrap_or(&Self::NO_PATH));
        let new_move = Self { moves: before.moves + 1, paths: before.paths, longest: 1 };
        let arrival = new_move.or(Self { longest: same_peg.longest + 1, ..same_peg });
        all[0] = all[0].or(Self { longest: arrival.longest.max(before.longest), ..arrival });
        if let Some(landed) = landed.first_mut() {
            *landed = landed.or(arrival);
        }
    }
}

/// The number of paths, by their number of moves.
impl Summary for Count {
    const NO_PATH: Self = Self::ZERO;
    const EMPTY_PATH: Self = Self::ONE;
    const NANOS: u64 = costs::MOVES_NANOS;

    fn width(jumps: usize) -> usize {
        jumps + 1
    }

    #[inline]
    fn extend(before: &[Self], same_peg: &[Self], all: &mut [Self], landed: &mut [Self]) {
        let going_on = |moves: usize| same_peg.get(moves).map_or(0, |paths| paths.0);
        for moves in 1..all.len() {
            let arriving = before[moves - 1].0 - going_on(moves - 1) + going_on(moves);
            all[moves].0 += arriving;
            if let Some(landed) = landed.get_mut(moves) {
                landed.0 += arriving;
            }
        }
    }
}

/// The summaries of one group of a frontier.
struct Block<'a, T> {
    /// For each position, the pegs that have a summary, and the number of its own summary, which theirs follow.
    positions: Vec<(Holes, usize)>,
    elements: Vec<T>,
    _held: Held<'a>,
}

impl<'a, T: Summary> Block<'a, T> {
    /// Empty summaries, for positions with these pegs.
    fn new(pegs: impl Iterator<Item = Holes>, width: usize, context: &'a Context) -> Result<Self> {
        let mut summaries = 0;
        let place = |pegs: Holes| {
            summaries += 1 + pegs.len();
            (pegs, summaries - 1 - pegs.len())
        };
        let positions: Vec<(Holes, usize)> = pegs.map(place).collect();
        let bytes = size_of_val(&*positions) as u64 + summaries as u64 * (width * size_of::<T>()) as u64;
        let held = context.hold(bytes)?;
        Ok(Self { positions, elements: vec![T::NO_PATH; summaries * width], _held: held })
    }

    /// The elements of a position's summary, and those of one peg's, which are none if it has no summary.
    #[inline]
    fn ranges(&self, index: usize, peg: Hole, width: usize) -> [std::ops::Range<usize>; 2] {
        let (pegs, first) = self.positions[index];
        let own = first + 1 + Holes(pegs.0 & (peg.bit() - 1)).len();
        [first * width..(first + 1) * width, own * width..(own + usize::from(pegs.contains(peg))) * width]
    }

    /// Drops the summaries of the pegs that have not `landed` in any path.
    fn compacted(self, landed: &[Holes], width: usize, context: &'a Context) -> Result<Self> {
        let kept = self.positions.iter().zip(landed).map(|(&(pegs, _), &landed)| pegs & landed);
        let mut compact = Self::new(kept, width, context)?;
        for (&(pegs, first), &(kept, mut place)) in self.positions.iter().zip(&compact.positions) {
            let is_kept = [true].into_iter().chain(pegs.iter().map(|peg| kept.contains(peg)));
            for (summary, _) in (first..).zip(is_kept).filter(|&(_, is_kept)| is_kept) {
                compact.elements[place * width..][..width]
                    .copy_from_slice(&self.elements[summary * width..][..width]);
                place += 1;
            }
        }
        Ok(compact)
    }
}

/// Each finish in order, with its number of images and the summary of the paths to all of them.
fn finishes<T: Summary>(
    stepper: &Stepper,
    layers: &[Frontier<()>],
    context: &Context,
) -> Result<Vec<(Hole, u128, Vec<T>)>> {
    let mut above = vec![Block::<T>::new([Holes::default()].into_iter(), T::width(0), context)?];
    above[0].elements[0] = T::EMPTY_PATH;
    for (jumps, pair) in (1..).zip(layers.windows(2)) {
        let begin = |positions: &[Position]| {
            context.advance(positions.len() as u64 * T::NANOS)?;
            let jumping = |&position| stepper.board.legal_jumps(position).map(Jump::from).collect();
            let block = Block::<T>::new(positions.iter().map(jumping), T::width(jumps), context)?;
            Ok((block, vec![Holes::default(); positions.len()]))
        };
        let add = |(block, landed): &mut (Block<T>, Vec<Holes>),
                   Arrival { group, parent, child, from, to }| {
            let [before, same_peg] = above[group].ranges(parent, from, T::width(jumps - 1));
            let [all, own] = block.ranges(child, to, T::width(jumps));
            let (front, back) = block.elements.split_at_mut(own.start);
            let parents = &above[group].elements;
            T::extend(&parents[before], &parents[same_peg], &mut front[all], &mut back[..own.len()]);
            landed[child] = landed[child] | to.into();
        };
        let end =
            |(block, landed): (_, Vec<Holes>)| Block::compacted(block, &landed, T::width(jumps), context);
        above = stepper.push(&pair[0], &pair[1], begin, add, end)?;
    }
    // A last peg cannot jump, so each position has one summary.
    let summaries = above.iter().flat_map(|block| block.elements.chunks(T::width(layers.len() - 1)));
    let mut rows = Vec::new();
    for ((position, ()), summary) in layers[layers.len() - 1].iter().zip(summaries) {
        let images: Holes = stepper.symmetries.iter().flat_map(|it| it.position(position).pegs()).collect();
        rows.extend(images.iter().map(|finish| (finish, images.len() as u128, summary.to_vec())));
    }
    rows.sort_by_key(|row| row.0);
    Ok(rows)
}
