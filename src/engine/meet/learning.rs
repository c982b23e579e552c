//! How a sieve finds its *functions*, the capped pagodas that it tests, and which of them it keeps.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::SeedableRng;

use super::pagoda::Pagoda;
use super::program::tightest_pagoda;
use super::regions::{Entries, Regions};
use super::sieve::{LANES, Lane, Sieve};
use crate::board::{Board, Position};
use crate::engine::common::random_game::choose;
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

const MOST_LANES: usize = 4 * LANES;
/// This many linear programs are solved at once, whatever the number of threads.
const ROUND: usize = 4;
/// A block of lanes is added only if its best function prunes more than one sampled position in this many.
const WORTHWHILE: usize = 2000;

/// More targets than these slow the programs, and prune few more positions.
const MOST_TARGETS: usize = 16;

/// Learns a sieve for the positions between one start and one goal.
pub(crate) struct Learner<'a> {
    pub sieve: Sieve,
    board: &'a Board,
    start: Position,
    /// See [`target_sets`].
    target_sets: Vec<Vec<Position>>,
    random: Pcg64Mcg,
    /// The functions in the sieve.
    functions: Vec<Function>,
}

#[derive(Clone)]
struct Function {
    /// The pagoda, and the number of the set of targets that its tolls lead to.
    source: (Pagoda, usize),
    lane: Lane,
}

impl<'a> Learner<'a> {
    /// Begins with a sieve that prunes nothing. `seed` decides which positions are sampled to learn from.
    pub fn new(board: &'a Board, start: Position, goal: Position, seed: u64) -> Self {
        let (target_sets, random) = (target_sets(board, start, goal), Pcg64Mcg::seed_from_u64(seed));
        Self {
            sieve: Sieve::new(Regions::of(board)),
            board,
            start,
            target_sets,
            random,
            functions: Vec::new(),
        }
    }

    /// The sieve must not be asked about a position with fewer pegs than this: it is past the earliest targets.
    #[inline]
    pub fn fewest_pegs(&self) -> usize {
        self.target_sets[self.target_sets.len() - 1][0].peg_count()
    }

    /// The memory that the functions and their sieve take.
    pub fn bytes(&self) -> u64 {
        let lanes = self.functions.len();
        ((lanes + lanes.next_multiple_of(LANES)) * self.sieve.regions.entry_count()) as u64
    }

    /// Learns from a random child of each parent, taken in the image that `fold` gives.
    ///
    /// It solves up to `programs` linear programs, each for a child that nothing prunes yet. Then it chooses afresh,
    /// from the old functions and the new, those that together prune most of the children.
    pub fn learn(
        &mut self,
        parents: &[Position],
        fold: impl Fn(Position) -> Position,
        programs: usize,
        context: &Context,
    ) -> Result<()> {
        let children: Vec<Position> = self.random_children(parents).into_iter().map(fold).collect();
        let (board, regions) = (self.board, &self.sieve.regions);
        let sample: Vec<Entries> = children.iter().map(|&child| regions.entries(child)).collect();
        let candidate = |function| Candidate::new(function, regions, &sample);
        let candidate_bytes = (regions.entry_count() + sample.len() / 8) as u64;
        let mut held = vec![context.hold(self.functions.len() as u64 * candidate_bytes)?];
        let mut candidates = parallel::map(self.functions.clone(), candidate);
        let mut known: BTreeSet<_> = self.functions.iter().map(|function| function.source.clone()).collect();
        let (mut pruned, mut untried) = (Subset::default(), 0..children.len());
        candidates.iter().for_each(|old| pruned.extend(&old.pruned));
        for _ in 0..programs.div_ceil(ROUND) {
            let tried = untried.by_ref().filter(|&child| !pruned.contains(child)).take(ROUND);
            let found = parallel::map(tried.zip((0..self.target_sets.len()).cycle()), |(child, set)| {
                Some((
                    tightest_pagoda(board, regions, self.start, children[child], &self.target_sets[set])?,
                    set,
                ))
            });
            let mut sources = Vec::new();
            for (pagoda, set) in found.into_iter().flatten() {
                let images = board.symmetries().iter().map(|symmetry| (pagoda.turned(board, symmetry), set));
                sources.extend(images.filter(|image| known.insert(image.clone())));
            }
            let mut found = parallel::map(sources, |source| {
                let lane = Lane::new(board, regions, &source.0, &self.target_sets[source.1])?;
                Some(candidate(Function { source, lane })).filter(|new| new.pruned.count_outside(&pruned) > 0)
            });
            found.retain(Option::is_some);
            held.push(context.hold(found.len() as u64 * candidate_bytes)?);
            found.iter().flatten().for_each(|new| pruned.extend(&new.pruned));
            candidates.extend(found.into_iter().flatten());
        }
        self.functions = most_pruning(&candidates, sample.len());
        self.sieve.fill(self.functions.iter().map(|function| &function.lane));
        Ok(())
    }

    /// One child of each parent that has any and is before the targets, in random order.
    fn random_children(&mut self, parents: &[Position]) -> Vec<Position> {
        let mut children = Vec::with_capacity(parents.len());
        let fewest_pegs = self.fewest_pegs();
        for &parent in parents.iter().filter(|parent| parent.peg_count() > fewest_pegs) {
            let choice = choose(&mut self.random, self.board.legality().count(parent.0));
            if let Some(jump) = self.board.legal_jumps(parent).nth(choice) {
                children.push(parent.flipped(jump));
                let last = children.len() - 1;
                children.swap(last, choose(&mut self.random, last + 1));
            }
        }
        children
    }
}

/// Sets of positions, such that every win passes through a position of each. The first set is the goal alone. The
/// second, if there is one, is all the positions that lie a few jumps before the goal.
///
/// Each prunes where the other does not: the earlier targets weigh more, but the goal has higher tolls.
fn target_sets(board: &Board, start: Position, goal: Position) -> Vec<Vec<Position>> {
    let mut earlier = vec![goal];
    for _ in 0..start.peg_count().saturating_sub(goal.peg_count()) / 2 {
        let parents = |&child: &Position| board.arrivals(child).map(move |jump| child.flipped(jump));
        let before: BTreeSet<Position> = earlier.iter().flat_map(parents).collect();
        if !(1..=MOST_TARGETS).contains(&before.len()) {
            break;
        }
        earlier = before.into_iter().collect();
    }
    let mut sets = vec![vec![goal], earlier];
    sets.dedup();
    sets
}

/// A function, and the positions of the sample that it prunes.
struct Candidate {
    function: Function,
    pruned: Subset,
}

impl Candidate {
    fn new(function: Function, regions: &Regions, sample: &[Entries]) -> Self {
        let word = |positions: &[Entries]| {
            positions.iter().rfold(0, |bits, at| bits << 1 | u64::from(function.lane.prunes(regions, at)))
        };
        Self { pruned: Subset(sample.chunks(64).map(word).collect()), function }
    }
}

/// Greedy set cover: each function in turn is the one that prunes most of what those before it pass.
fn most_pruning(candidates: &[Candidate], sample_size: usize) -> Vec<Function> {
    // A candidate's gain only falls, so the queue holds an old gain until that candidate comes to the top.
    let mut queue: BinaryHeap<_> =
        (0..candidates.len()).map(|number| (sample_size, Reverse(number))).collect();
    let (mut chosen, mut pruned) = (Vec::new(), Subset::default());
    while let Some((old_gain, Reverse(number))) = queue.pop() {
        let gain = candidates[number].pruned.count_outside(&pruned);
        if gain < old_gain {
            queue.push((gain, Reverse(number)));
            continue;
        }
        // A block tests `LANES` functions in the time of one, so only the function that opens a new block must prune
        // enough to be worthwhile.
        if chosen.len() % LANES == 0 && gain <= sample_size / WORTHWHILE || chosen.len() == MOST_LANES {
            break;
        }
        pruned.extend(&candidates[number].pruned);
        chosen.push(candidates[number].function.clone());
    }
    chosen
}

/// Some positions of a sample, as a bit for each.
#[derive(Default)]
struct Subset(Vec<u64>);

impl Subset {
    fn contains(&self, number: usize) -> bool {
        self.0.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    fn extend(&mut self, more: &Self) {
        self.0.resize(more.0.len(), 0);
        self.0.iter_mut().zip(&more.0).for_each(|(word, more)| *word |= more);
    }

    fn count_outside(&self, other: &Self) -> usize {
        let others = other.0.iter().chain(std::iter::repeat(&0));
        self.0.iter().zip(others).map(|(word, other)| (word & !other).count_ones() as usize).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reaches(board: &Board, position: Position, target: Position) -> bool {
        position == target
            || board.legal_jumps(position).any(|jump| reaches(board, position.flipped(jump), target))
    }

    #[test]
    fn a_sieve_prunes_many_positions_and_none_that_reaches_the_target() {
        let (board, corner) = (Board::triangle(5).unwrap(), Position(1));
        let with_pegs = |pegs| (0..1 << 15).map(Position).filter(move |at| at.peg_count() == pegs);
        let mut learner = Learner::new(&board, Position(board.full().0 - 1), corner, 0);
        assert!(learner.fewest_pegs() <= 6);
        let context = Context::new(crate::Resources::default());
        learner.learn(&Vec::from_iter(with_pegs(7)), |child| child, 8, &context).unwrap();
        let pruned: Vec<Position> = with_pegs(6).filter(|&at| !learner.sieve.passes(at)).collect();
        assert!(pruned.len() > with_pegs(6).count() / 4, "{}", pruned.len());
        assert!(!pruned.iter().any(|&at| reaches(&board, at, corner)));
    }
}
