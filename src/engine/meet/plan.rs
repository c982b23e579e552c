//! Which way counts each pair: the quicker of those that fit the budget.

use std::collections::BTreeSet;

use super::pruned::{self, Cost};
use super::{Ends, Way};
use crate::board::{Board, Hole, Holes};
use crate::engine::dense_wins::DenseWins;
use crate::resources::memory::Budget;

/// Sweeps that take less than this, on one core, are not worth a guess at the pruned way.
const QUICK_SECONDS: f64 = 0.02;
/// The pruned way is tried, where nothing else fits, unless its guessed need is so many times the budget.
const HOPELESS: u64 = 8;

/// Pairs that the dense way counts together, since they share an end up to symmetry.
pub(super) struct DensePairs<'a> {
    pub start: Hole,
    pub sweeps: DenseWins<'a>,
    pub pairs: Vec<Ends>,
}

impl<'a> DensePairs<'a> {
    /// Those of the pairs that have an image of this hole at either end.
    pub fn sharing(board: &'a Board, hole: Hole, pairs: impl IntoIterator<Item = Ends>) -> Self {
        let (start, images) = (board.symmetries().lowest_image(hole), board.symmetries().hole_orbit(hole));
        let pairs =
            pairs.into_iter().filter(|ends| images.contains(ends.start) || images.contains(ends.finish));
        Self { start, sweeps: DenseWins::new(board, start), pairs: pairs.collect() }
    }

    /// One pair alone, from the end that needs less memory.
    pub fn leanest(board: &'a Board, ends: Ends) -> Self {
        let [from_start, from_finish] =
            [ends.start, ends.finish].map(|hole| Self::sharing(board, hole, [ends]));
        std::cmp::min_by_key(from_start, from_finish, |dense| dense.sweeps.need())
    }
}

/// Which pairs go by which way. That depends on the budget, but not on what is saved, so all the parts of a job agree.
pub(super) struct Schedule<'a> {
    pub dense: Vec<DensePairs<'a>>,
    /// The slowest first.
    pub pruned: Vec<(Ends, Cost)>,
}

impl<'a> Schedule<'a> {
    pub fn new(board: &'a Board, pairs: &BTreeSet<Ends>, way: Option<Way>, budget: &Budget) -> Self {
        let holes = pairs.iter().flat_map(|ends| [ends.start, ends.finish]);
        let holes: Holes = holes.map(|hole| board.symmetries().lowest_image(hole)).collect();
        let mut candidates: Vec<(DensePairs, f64)> = (holes.iter().filter(|_| way != Some(Way::Pruned)))
            .map(|hole| DensePairs::sharing(board, hole, pairs.iter().copied()))
            .filter(|dense| way == Some(Way::Dense) || dense.sweeps.need() <= budget.left())
            .map(|dense| {
                let seconds = dense.sweeps.core_seconds();
                (dense, seconds)
            })
            .collect();
        let cost = |&ends: &Ends| {
            let settles = |(dense, seconds): &(DensePairs, f64)| {
                dense.pairs.contains(&ends) && (way == Some(Way::Dense) || *seconds < QUICK_SECONDS)
            };
            let guess = (!candidates.iter().any(settles)).then(|| pruned::cost(board, ends, budget).ok());
            (ends, guess.flatten().unwrap_or(Cost::UNKNOWN))
        };
        let mut plan = Self { dense: Vec::new(), pruned: pairs.iter().map(cost).collect() };
        while let Some(best) = plan.best_bargain(&candidates, budget) {
            let (mut dense, _) = candidates.remove(best);
            dense.pairs = plan
                .pruned
                .extract_if(.., |(ends, _)| dense.pairs.contains(ends))
                .map(|(ends, _)| ends)
                .collect();
            plan.dense.push(dense);
        }
        plan.pruned.sort_by(|(_, a), (_, b)| b.seconds.total_cmp(&a.seconds));
        plan
    }

    /// The sweeps that would take over most pairs that do not fit, or else save most time, if any would.
    fn best_bargain(&self, candidates: &[(DensePairs, f64)], budget: &Budget) -> Option<usize> {
        let gain = |(dense, seconds): &(DensePairs, f64)| {
            let costs =
                self.pruned.iter().filter(|(ends, _)| dense.pairs.contains(ends)).map(|(_, cost)| cost);
            let too_large = costs.clone().filter(|cost| cost.bytes > budget.left()).count();
            (too_large, costs.map(|cost| cost.seconds).sum::<f64>() - seconds)
        };
        let gains = candidates.iter().map(gain).enumerate().filter(|(_, gain)| *gain > (0, 0.0));
        gains.reduce(|best, other| if other.1 > best.1 { other } else { best }).map(|(index, _)| index)
    }

    /// The least need, by either way, of the largest pair that is yet to be counted, if that is far past the budget.
    pub fn hopeless_need(
        &self,
        board: &Board,
        budget: &Budget,
        is_waiting: impl Fn(&Ends) -> bool,
    ) -> Option<u64> {
        let hopeless = self
            .pruned
            .iter()
            .filter(|(ends, cost)| is_waiting(ends) && cost.bytes / HOPELESS > budget.left());
        hopeless.map(|&(ends, cost)| cost.bytes.min(DensePairs::leanest(board, ends).sweeps.need())).max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The numbers of starts that are swept and of pairs that are pruned.
    fn ways(board: &str, finishes: &[usize], start: usize, bytes: u64) -> (usize, usize) {
        let board = Board::load(board).unwrap();
        let ends =
            |&finish: &usize| Ends { start: board.hole(start).unwrap(), finish: board.hole(finish).unwrap() };
        let pairs = Ends::distinct(&board, &finishes.iter().map(ends).collect::<Vec<_>>());
        let plan = Schedule::new(&board, &pairs, None, &Budget::new(Some(bytes)));
        (plan.dense.len(), plan.pruned.len())
    }

    #[test]
    fn each_board_goes_the_way_that_suits_it() {
        assert_eq!(ways("english", &[17], 17, 110_000_000), (0, 1));
        assert_eq!(ways("triangle7", &(1..=28).collect::<Vec<_>>(), 4, 500_000_000), (1, 0));
    }
}
