//! The moves of the wins, where a move is a run of jumps by one peg.
//!
//! The count goes down through the winnable positions a layer at a time. A *summary* describes a set of paths from
//! the origin: for example, how many of them take each number of moves. Each position keeps one summary of all the
//! paths to it. It keeps one more for each peg that can jump, of the paths whose last jump was by that peg, since
//! jumping that peg again adds no move.
//!
//! A summary covers a position's whole orbit. No sum can overflow, since the survey has counted all the paths
//! already.

use std::hint::select_unpredictable;

use super::costs;
use super::frontier::{Arrival, BATCH, Frontier, Stepper};
use super::simd::{Level, prefetch};
use crate::board::{Board, Hole, Holes, Jump, Patterns, Position};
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
    /// The wins that take exactly `fewest_moves` moves.
    pub shortest_wins: Count,
    /// The most jumps in one move, over all the wins and not only the shortest.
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

/// A row for each finish, in order. `wins` is left at zero, for the caller to fill in from the survey.
pub fn shortest(stepper: &Stepper, layers: &[Frontier<()>], context: &Context) -> Result<Vec<Shortest>> {
    let finishes = finishes::<Best>(stepper, layers, context)?;
    let has_many_paths = finishes.iter().any(|(.., summary)| summary[0].paths == Best::MANY_PATHS);
    let by_moves = if has_many_paths { wins_by_moves(stepper, layers, context)? } else { Vec::new() };
    let row = |(finish, images, summary): (Hole, u128, Vec<Best>)| Shortest {
        finish,
        wins: Count::ZERO,
        fewest_moves: summary[0].moves.into(),
        shortest_wins: (by_moves.iter().find(|row| row.finish == finish))
            .map_or(Count(u128::from(summary[0].paths) / images), |row| row.wins),
        longest_sweep: summary[0].longest.into(),
    };
    Ok(finishes.into_iter().map(row).collect())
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

/// One element of a *summary*: a slice that describes a set of paths from the origin, such as how many of them take
/// each number of moves.
trait Summary: Copy + Send + Sync {
    const NO_PATH: Self;
    const EMPTY_PATH: Self;
    const NANOS: u64;

    /// The length of a summary of paths that have this many jumps.
    fn width(jumps: usize) -> usize;

    /// Extends a parent's paths by one jump, and adds them to two summaries of the child.
    ///
    /// `before` has all the parent's paths, and `same_peg` those whose last jump was by the peg that jumps now.
    /// `all` gets all the child's paths, and `landed` those whose last jump was by this peg.
    fn extend(before: &[Self], same_peg: &[Self], all: &mut [Self], landed: &mut [Self]);
}

/// A summary in one element: the fewest moves of any path, and how many paths take that few.
#[derive(Clone, Copy)]
struct Best {
    /// Shortest paths are few, so 32 bits nearly always do. The number saturates at [`Self::MANY_PATHS`], and
    /// [`shortest`] then counts again with exact integers.
    paths: u32,
    moves: u16,
    /// In a position's summary, the most jumps in any move of any path. In a peg's, the most in the last move.
    longest: u16,
}

impl Best {
    /// Unit tests use a low limit, so that they reach the recount.
    const MANY_PATHS: u32 = if cfg!(test) { 50 } else { u32::MAX };

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let moves = self.moves.min(other.moves);
        let paths = |best: Self| select_unpredictable(best.moves == moves, u64::from(best.paths), 0);
        let paths = (paths(self) + paths(other)).min(Self::MANY_PATHS.into()) as u32;
        Self { moves, paths, longest: self.longest.max(other.longest) }
    }
}

impl Summary for Best {
    const NO_PATH: Self = Self { moves: u16::MAX, paths: 0, longest: 0 };
    const EMPTY_PATH: Self = Self { moves: 0, paths: 1, longest: 0 };
    const NANOS: u64 = costs::SHORTEST_NANOS;

    #[inline(always)]
    fn width(_: usize) -> usize {
        1
    }

    /// `new_move` also charges a move to the paths that go on with the same peg. That copy of a path has one move
    /// more than the true one, so it is never among the fewest, and no path is counted twice.
    #[inline(always)]
    fn extend(before: &[Self], same_peg: &[Self], all: &mut [Self], landed: &mut [Self]) {
        let new_move = Self { moves: before[0].moves + 1, paths: before[0].paths, longest: 0 };
        let arrival = new_move.or(Self { longest: same_peg[0].longest + 1, ..same_peg[0] });
        all[0] = all[0].or(Self { longest: arrival.longest.max(before[0].longest), ..arrival });
        landed[0] = landed[0].or(arrival);
    }
}

/// A summary whose element `m` is the number of paths that take `m` moves.
impl Summary for Count {
    const NO_PATH: Self = Self::ZERO;
    const EMPTY_PATH: Self = Self::ONE;
    const NANOS: u64 = costs::MOVES_NANOS;

    fn width(jumps: usize) -> usize {
        jumps + 1
    }

    #[inline]
    fn extend(before: &[Self], same_peg: &[Self], all: &mut [Self], landed: &mut [Self]) {
        for moves in 1..all.len() {
            let going_on = same_peg.get(moves).map_or(0, |paths| paths.0);
            let arriving = before[moves - 1].0 - same_peg[moves - 1].0 + going_on;
            all[moves].0 += arriving;
            landed[moves].0 += arriving;
        }
    }
}

/// The summaries of one group of a frontier.
struct Block<'a, T> {
    /// For each position: the pegs that can jump, and the index of its first summary. That one has all its paths,
    /// and one for each of those pegs follows it.
    positions: Vec<(Holes, usize)>,
    /// The summaries, end to end. The last is a dummy that stands for any peg that cannot jump, to save a branch.
    elements: Vec<T>,
    _held: Held<'a>,
}

impl<'a, T: Summary> Block<'a, T> {
    fn new(positions: &[Position], jumpers: &Jumpers, width: usize, context: &'a Context) -> Result<Self> {
        let mut summaries = 0;
        let place = |&position: &Position| {
            let pegs = jumpers.of(position);
            summaries += 1 + pegs.len();
            (pegs, summaries - 1 - pegs.len())
        };
        let positions: Vec<(Holes, usize)> = positions.iter().map(place).collect();
        let bytes =
            size_of_val(&*positions) as u64 + (summaries as u64 + 1) * (width * size_of::<T>()) as u64;
        let held = context.hold(bytes)?;
        Ok(Self { positions, elements: vec![T::NO_PATH; (summaries + 1) * width], _held: held })
    }

    /// Adds the paths whose jump number `jumps` is one of `arrivals`. The parents are seldom in the cache, so each
    /// loop runs over the whole batch and prefetches what the next loop reads.
    #[inline(always)]
    fn add(&mut self, parents: &Block<T>, arrivals: &[Arrival], jumps: usize) {
        let (old, new) = (T::width(jumps - 1), T::width(jumps));
        for arrival in arrivals {
            prefetch(parents.positions.as_ptr().wrapping_add(arrival.parent as usize));
        }
        let mut sources = [[0; 2]; BATCH];
        for (source, arrival) in sources.iter_mut().zip(arrivals) {
            *source = parents.offsets(arrival.parent as usize, arrival.from, old);
            source.iter().for_each(|&it| prefetch(parents.elements.as_ptr().wrapping_add(it)));
        }
        for (source, arrival) in sources.iter().zip(arrivals) {
            let [all, own] = self.offsets(arrival.child as usize, arrival.to, new);
            let (front, back) = self.elements.split_at_mut(own);
            let summary = |first: usize| &parents.elements[first..][..old];
            T::extend(summary(source[0]), summary(source[1]), &mut front[all..][..new], &mut back[..new]);
        }
    }

    /// Two offsets in `elements`: of the summary of all a position's paths, and of the summary for `peg`.
    #[inline(always)]
    fn offsets(&self, index: usize, peg: Hole, width: usize) -> [usize; 2] {
        let (pegs, first) = self.positions[index];
        let own = first + 1 + Holes(pegs.0 & (peg.bit() - 1)).len();
        [first * width, select_unpredictable(pegs.contains(peg), own * width, self.elements.len() - width)]
    }
}

/// Finds the pegs that can jump, with no branch. Each byte of the mask of legal jumps is looked up in a table, which
/// gives the holes that those jumps start from.
struct Jumpers<'a> {
    legality: &'a Patterns,
    tables: Vec<[u64; 256]>,
}

impl<'a> Jumpers<'a> {
    fn new(board: &'a Board) -> Self {
        let table = |jumps: &[Jump]| {
            let pegs = |set: usize| {
                (0..).zip(jumps).filter(move |(bit, _)| set >> bit & 1 == 1).map(|it| it.1.from())
            };
            std::array::from_fn(|set| pegs(set).collect::<Holes>().0)
        };
        Self { legality: board.legality(), tables: board.jumps().chunks(8).map(table).collect() }
    }

    #[inline]
    fn of(&self, position: Position) -> Holes {
        let of_word = |(word, tables): (usize, &[[u64; 256]])| {
            let bytes = self.legality.word(word, position.0).to_le_bytes();
            tables.iter().zip(bytes).fold(0, |pegs, (table, byte)| pegs | table[usize::from(byte)])
        };
        Holes(self.tables.chunks(8).enumerate().map(of_word).fold(0, |all, pegs| all | pegs))
    }
}

/// Returns `(finish, size of its orbit, summary of the paths to the whole orbit)` for each finish, in order.
fn finishes<T: Summary>(
    stepper: &Stepper,
    layers: &[Frontier<()>],
    context: &Context,
) -> Result<Vec<(Hole, u128, Vec<T>)>> {
    let (jumpers, origin) = (&Jumpers::new(stepper.board), layers[0].sample(1));
    let level = Level::widest();
    let mut above = vec![Block::<T>::new(&origin, jumpers, T::width(0), context)?];
    above[0].elements[0] = T::EMPTY_PATH;
    for (jumps, pair) in (1..).zip(layers.windows(2)) {
        let begin = |positions: &[Position]| {
            context.advance(positions.len() as u64 * T::NANOS)?;
            Block::<T>::new(positions, jumpers, T::width(jumps), context)
        };
        let add = |block: &mut Block<T>, group: usize, arrivals: &[Arrival]| {
            level.run(
                #[inline(always)]
                |_| block.add(&above[group], arrivals, jumps),
            )
        };
        above = stepper.push(&pair[0], &pair[1], begin, add)?;
    }
    let width = T::width(layers.len() - 1);
    let summaries = above
        .iter()
        .flat_map(|block| block.positions.iter().map(|it| &block.elements[it.1 * width..][..width]));
    let mut rows = Vec::new();
    for ((position, ()), summary) in layers[layers.len() - 1].iter().zip(summaries) {
        let images: Holes = stepper.symmetries.iter().flat_map(|it| it.position(position).pegs()).collect();
        rows.extend(images.iter().map(|finish| (finish, images.len() as u128, summary.to_vec())));
    }
    rows.sort_by_key(|row| row.0);
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use crate::{Board, Census, Detail};

    #[test]
    fn shortest_wins_too_many_for_a_summary_are_counted_in_full() {
        let board = Board::triangle(5).unwrap();
        let census = Census::of(&board).starts(board.hole(1)).details([Detail::Shortest]).run().unwrap();
        let first = census.starts()[0].shortest().unwrap()[0];
        assert_eq!((first.fewest_moves, first.shortest_wins), (10, 1362_u64.into()));
    }
}
