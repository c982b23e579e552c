//! A capped pagoda: a pagoda, less the costs that a position cannot avoid.
//!
//! What a jump takes from a pagoda's sum is its *cost*. Let the holes outside a region be full or empty at will.
//! The region's *toll* is then the cost of the cheapest jumps that turn its pattern into a target's. A position is
//! lost if `weight - tolls` is less than every target's weight. Where a jump touches two regions, the first is
//! charged as much of the cost as its tolls need, and the second gets the rest, so no cost is charged twice.
//! In automated planning these are pattern databases, with saturated cost partitioning.

use super::pagoda::Pagoda;
use super::regions::{LocalJump, Regions};
use crate::board::{Board, Position};

/// For each entry of the regions, the weight of its pegs less its toll. A position's *value* is the sum over its
/// entries, and no jump raises it.
pub(super) struct CappedPagoda(Vec<i32>);

impl CappedPagoda {
    pub fn new(board: &Board, regions: &Regions, pagoda: &Pagoda, targets: &[Position]) -> Option<Self> {
        let mut costs: Vec<i32> = board.jumps().iter().map(|&jump| pagoda.cost(jump)).collect();
        let mut values = Vec::with_capacity(regions.entry_count());
        for region in regions.iter() {
            let tolls = region.tolls(&costs, targets);
            for jump in &region.jumps {
                costs[jump.number] -= most_gained(jump, |pattern| -tolls[pattern]).max(0);
            }
            let mut weights = vec![0];
            for hole in region.holes {
                // A hole that is in two caps is weighed in the first.
                let weight = if region.earlier_holes.contains(hole) { 0 } else { pagoda.weight(hole) };
                weights.extend_from_within(..);
                let with_peg = weights.len() / 2;
                weights[with_peg..].iter_mut().for_each(|sum| *sum += weight);
            }
            values.extend(weights.iter().zip(tolls).map(|(weight, toll)| weight - toll));
        }
        Self::checked(board, regions, values)
    }

    /// Accepts values only if no jump can raise their sum, whatever the rest of the position. This check alone
    /// makes pruning safe: it trusts neither the weights nor the tolls.
    fn checked(board: &Board, regions: &Regions, values: Vec<i32>) -> Option<Self> {
        let mut gains = vec![0; board.jumps().len()];
        for region in regions.iter() {
            let table = &values[region.entries.clone()];
            for jump in &region.jumps {
                gains[jump.number] += most_gained(jump, |pattern| table[pattern]);
            }
        }
        gains.iter().all(|&gain| gain <= 0).then_some(Self(values))
    }

    pub fn values(&self) -> &[i32] {
        &self.0
    }

    pub fn value(&self, regions: &Regions, position: Position) -> i32 {
        regions.read(&self.0, &regions.entries(position)).sum()
    }
}

/// The most that a jump adds to a function of a region's pattern.
fn most_gained(jump: &LocalJump, function: impl Fn(usize) -> i32) -> i32 {
    let mut most = i32::MIN;
    jump.for_each_change(|before, after| most = most.max(function(after) - function(before)));
    most
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_toll_that_is_too_high_is_rejected() {
        let row = Board::from_drawing("row", "lattice: square\no o o o o o").unwrap();
        let (regions, goal) = (Regions::new(&row, 6), Position(0b100));
        let pagoda = Pagoda::checked(&row, vec![1; 6]).unwrap();
        let capped = CappedPagoda::new(&row, &regions, &pagoda, &[goal]).unwrap();
        // Two pegs weigh 2, and owe 1 for the jump that wins.
        assert_eq!(capped.value(&regions, Position(0b11)), 1);
        let mut values = capped.0;
        values[0b11] -= 1;
        assert!(CappedPagoda::checked(&row, &regions, values).is_none());
    }
}
