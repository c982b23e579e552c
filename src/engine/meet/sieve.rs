//! Many pagodas, learned from sample positions and tested together.

use rayon::prelude::*;

use super::pagoda::Pagoda;
use crate::board::{Board, Position};

/// So many pagodas are weighed side by side, in a loop that the compiler turns into vector code.
const LANES: usize = 32;
const MOST_PAGODAS: usize = 4 * LANES;
/// So many programs are solved at once, whatever the number of threads.
const ROUND: usize = 4;
/// A pagoda earns its lane by stopping one in so many of the sample.
const WORTHWHILE: usize = 500;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i16; LANES]);

/// Stops positions that pagodas prove unable to reach any of some targets. At first it has none.
pub(crate) struct Sieve<'a> {
    board: &'a Board,
    targets: Vec<Position>,
    pagodas: usize,
    /// For each block of lanes, then each byte of a position, the weights of that byte's pegs. The first
    /// byte's have the lightest target taken off, so a sum below zero stops the position.
    tables: Vec<[Lanes; 256]>,
}

impl<'a> Sieve<'a> {
    pub fn new(board: &'a Board, targets: Vec<Position>) -> Self {
        Self { board, targets, pagodas: 0, tables: Vec::new() }
    }

    /// Whether a position may yet reach a target. Only a "no" is sure.
    #[inline]
    pub fn passes(&self, position: Position) -> bool {
        let mut signs = [0; LANES];
        for block in self.tables.chunks_exact(self.bytes()) {
            let mut spare = [0_i16; LANES];
            for (table, byte) in block.iter().zip(position.0.to_le_bytes()) {
                let weights = &table[usize::from(byte)].0;
                spare = std::array::from_fn(|lane| spare[lane].wrapping_add(weights[lane]));
            }
            signs = std::array::from_fn(|lane| signs[lane] | spare[lane]);
        }
        signs.into_iter().fold(0, |all: i16, sign| all | sign) >= 0
    }

    /// Solves up to so many linear programs, each for a position of the sample that still passes, and keeps
    /// the pagodas that stop most of the sample.
    pub fn learn(&mut self, sample: &[Position], programs: usize) {
        let mut passing: Vec<Position> = sample.iter().copied().filter(|&at| self.passes(at)).collect();
        let least_gain = 1 + passing.len() / WORTHWHILE;
        // Neighbours in a sample are often alike, so they are tried in a scrambled order.
        let mut untried = passing.clone();
        untried.sort_unstable_by_key(|position| position.0.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        for _ in 0..programs.div_ceil(ROUND) {
            untried.retain(|&position| self.passes(position));
            if untried.is_empty() || self.pagodas == MOST_PAGODAS {
                return;
            }
            let tried = untried.split_off(untried.len().saturating_sub(ROUND));
            let found = tried.par_iter().filter_map(|&at| Pagoda::separating(self.board, at, &self.targets));
            let mut candidates: Vec<(Pagoda, Vec<Position>)> =
                found.flat_map_iter(|pagoda| self.images_with_catch(pagoda, &passing)).collect();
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
    }

    /// The images of a pagoda, each with the positions that it stops.
    fn images_with_catch(&self, pagoda: Pagoda, sample: &[Position]) -> Vec<(Pagoda, Vec<Position>)> {
        let mut images: Vec<(Pagoda, Vec<Position>)> = Vec::new();
        for image in self.board.symmetries().iter().filter_map(|symmetry| pagoda.turned(self.board, symmetry))
        {
            if images.iter().all(|(known, _)| *known != image) {
                let tables = self.byte_tables(&image);
                let spare = |position: &Position| -> i16 {
                    tables
                        .iter()
                        .zip(position.0.to_le_bytes())
                        .map(|(table, byte)| table[usize::from(byte)])
                        .sum()
                };
                images.push((image, sample.iter().copied().filter(|position| spare(position) < 0).collect()));
            }
        }
        images
    }

    fn add(&mut self, pagoda: &Pagoda) {
        let (block, lane) = (self.pagodas / LANES, self.pagodas % LANES);
        let (first, own) = (block * self.bytes(), self.byte_tables(pagoda));
        self.tables.resize(first + own.len(), [Lanes([0; LANES]); 256]);
        for (table, own) in self.tables[first..].iter_mut().zip(own) {
            table.iter_mut().zip(own).for_each(|(lanes, weight)| lanes.0[lane] = weight);
        }
        self.pagodas += 1;
    }

    /// One lane of the tables.
    fn byte_tables(&self, pagoda: &Pagoda) -> Vec<[i16; 256]> {
        let table = |(place, weights): (usize, &[i16])| {
            let mut table = [if place == 0 { -pagoda.floor(&self.targets) } else { 0 }; 256];
            for byte in 1..256_usize {
                table[byte] =
                    table[byte & (byte - 1)] + weights.get(byte.trailing_zeros() as usize).unwrap_or(&0);
            }
            table
        };
        pagoda.weights().chunks(8).enumerate().map(table).collect()
    }

    fn bytes(&self) -> usize {
        self.board.hole_count().div_ceil(8)
    }
}
