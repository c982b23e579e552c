//! Many pagodas, learned from sample positions and tested together.
//!
//! A pagoda takes one byte of a vector. With its negative weights moved from the pegs to the empty holes, a
//! position's weight is a sum that only rises. The sum begins so high that the lightest target makes it 255,
//! and it saturates there. So a position passes exactly when every byte is full.

use super::pagoda::Pagoda;
use crate::board::{Board, Position};
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

/// This many pagodas are weighed side by side, in a loop that the compiler turns into vector code.
const LANES: usize = 64;
const MOST_PAGODAS: usize = 3 * LANES;
/// This many linear programs are solved at once, whatever the number of threads.
const ROUND: usize = 4;
/// Keep a pagoda only if it prunes at least 1/N of the sampled positions.
const WORTHWHILE: usize = 500;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u8; LANES]);

/// Prunes positions that pagodas prove unable to reach any of some targets. At first it has none.
pub(crate) struct Sieve<'a> {
    board: &'a Board,
    targets: Vec<Position>,
    pagodas: usize,
    /// For each block of lanes, then each byte of a position, what that byte adds.
    blocks: Vec<Vec<[Lanes; 256]>>,
}

impl<'a> Sieve<'a> {
    pub fn new(board: &'a Board, targets: Vec<Position>) -> Self {
        Self { board, targets, pagodas: 0, blocks: Vec::new() }
    }

    /// Whether a position may yet reach a target. Only a "no" is sure.
    #[inline]
    pub fn passes(&self, position: Position) -> bool {
        let mut least = [u8::MAX; LANES];
        for block in &self.blocks {
            let mut sums = [0_u8; LANES];
            for (table, byte) in block.iter().zip(position.0.to_le_bytes()) {
                let terms = &table[usize::from(byte)].0;
                sums = std::array::from_fn(|lane| sums[lane].saturating_add(terms[lane]));
            }
            least = std::array::from_fn(|lane| least[lane] & sums[lane]);
        }
        least.into_iter().fold(u8::MAX, |all, sum| all & sum) == u8::MAX
    }

    /// Solves up to `programs` linear programs, each for a position of the sample that still passes, and keeps
    /// the pagodas that prune most of the sample.
    pub fn learn(&mut self, sample: &[Position], programs: usize, context: &Context) -> Result<()> {
        let mut passing: Vec<Position> = sample.iter().copied().filter(|&at| self.passes(at)).collect();
        let least_gain = 1 + passing.len() / WORTHWHILE;
        // Neighbours in a sample are often alike, so they are tried in a scrambled order.
        let mut untried = passing.clone();
        untried.sort_unstable_by_key(|position| position.0.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        for _ in 0..programs.div_ceil(ROUND) {
            untried.retain(|&position| self.passes(position));
            if untried.is_empty() || self.pagodas == MOST_PAGODAS {
                break;
            }
            context.check_cancelled()?;
            let tried = untried.split_off(untried.len().saturating_sub(ROUND));
            let found = parallel::map(tried, |at| {
                Pagoda::separating(self.board, at, &self.targets)
                    .map(|pagoda| self.images_with_catch(&pagoda, &passing))
            });
            let mut candidates: Vec<(Lane, Vec<Position>)> = found.into_iter().flatten().flatten().collect();
            while self.pagodas < MOST_PAGODAS
                && let Some((best, _)) = candidates
                    .iter()
                    .filter(|(_, catch)| catch.len() >= least_gain)
                    .max_by_key(|(_, catch)| catch.len())
            {
                self.add(best);
                candidates.iter_mut().for_each(|(_, catch)| catch.retain(|&position| self.passes(position)));
            }
            passing.retain(|&position| self.passes(position));
        }
        Ok(())
    }

    /// The images of a pagoda, each with the positions that it prunes.
    fn images_with_catch(&self, pagoda: &Pagoda, sample: &[Position]) -> Vec<(Lane, Vec<Position>)> {
        let mut images: Vec<Pagoda> = self
            .board
            .symmetries()
            .iter()
            .filter_map(|symmetry| pagoda.turned(self.board, symmetry))
            .collect();
        images.sort_unstable();
        images.dedup();
        let with_catch = |lane: Lane| {
            let catch = sample.iter().copied().filter(|&position| lane.stops(position)).collect();
            (lane, catch)
        };
        images.iter().filter_map(|image| Lane::new(image, &self.targets)).map(with_catch).collect()
    }

    fn add(&mut self, lane: &Lane) {
        let (block, place) = (self.pagodas / LANES, self.pagodas % LANES);
        self.blocks.resize_with(block + 1, || vec![[Lanes([u8::MAX; LANES]); 256]; lane.0.len()]);
        for (table, terms) in self.blocks[block].iter_mut().zip(&lane.0) {
            table.iter_mut().zip(terms).for_each(|(lanes, &term)| lanes.0[place] = term);
        }
        self.pagodas += 1;
    }
}

/// One pagoda's share of the tables.
struct Lane(Vec<[u8; 256]>);

impl Lane {
    /// There is none if the lightest target weighs more than a byte holds.
    fn new(pagoda: &Pagoda, targets: &[Position]) -> Option<Self> {
        let below_zero = |weights: &[i16]| -weights.iter().filter(|&&weight| weight < 0).sum::<i16>();
        let head_start = 255 - u8::try_from(pagoda.floor(targets) + below_zero(pagoda.weights())).ok()?;
        let table = |(place, weights): (usize, &[i16])| {
            let mut sums = [below_zero(weights) + if place == 0 { head_start.into() } else { 0 }; 256];
            for byte in 1..256_usize {
                sums[byte] =
                    sums[byte & (byte - 1)] + weights.get(byte.trailing_zeros() as usize).unwrap_or(&0);
            }
            sums.map(|sum| sum.min(255) as u8)
        };
        Some(Self(pagoda.weights().chunks(8).enumerate().map(table).collect()))
    }

    fn stops(&self, position: Position) -> bool {
        let terms = self.0.iter().zip(position.0.to_le_bytes()).map(|(table, byte)| table[usize::from(byte)]);
        terms.fold(0, u8::saturating_add) < u8::MAX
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
    fn it_stops_many_positions_and_none_that_reaches_the_target() {
        let (board, corner) = (Board::triangle(5).unwrap(), Position(1));
        let positions: Vec<Position> = (0..1 << 15).map(Position).filter(|at| at.peg_count() == 4).collect();
        let mut sieve = Sieve::new(&board, vec![corner]);
        sieve.learn(&positions, 8, &Context::new(crate::Resources::default())).unwrap();
        let stopped: Vec<&Position> = positions.iter().filter(|&&at| !sieve.passes(at)).collect();
        assert!(stopped.len() > positions.len() / 4, "{}", stopped.len());
        assert!(!stopped.iter().any(|&&at| reaches(&board, at, corner)));
    }
}
