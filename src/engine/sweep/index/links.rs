//! The jumps as links between rows: which rows a row sums from, and which entry adds to which.

use rayon::prelude::*;

use super::Index;
use crate::board::{Pattern, Patterns, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the start: a position sums those that can jump to it.
    Forward,
    /// From the final positions: a position sums those that it can jump to.
    Backward,
}

/// An entry of the row being summed, and the entry of another row that adds to it.
#[derive(Clone, Copy)]
pub struct Pair {
    pub target: u16,
    pub source: u16,
}

/// So many pairs in a row, on both sides, are listed as one and added as a vector.
pub const RUN: usize = 4;
/// Fewer runs in a list do not repay their loop.
const FEWEST_RUNS: usize = 3;

/// The jumps that do the same to the high holes, and so read the same row.
pub struct Link {
    pub flips: u32,
    /// The first of its lists, of which there is one for each symmetry.
    pub first_list: usize,
}

/// The index lists of one bucket.
pub struct Lists {
    pairs: Vec<Pair>,
    /// Where each list's runs end, and then its single pairs.
    ends: Vec<u32>,
    /// The links that have any pair here, 64 to a word.
    pub active: Vec<u64>,
}

pub struct Links {
    pub links: Vec<Link>,
    /// For each link, the `high` values that it applies to.
    pub applies: Patterns,
    pub lists: Vec<Lists>,
}

impl Links {
    /// The list of a jump wholly in the high holes, under the identity: each entry adds to its own place.
    pub const WHOLE_ROW: usize = 0;

    pub fn new(index: &Index, direction: Direction) -> Self {
        let mut halves: Vec<(Pattern, Pattern)> = index
            .jumps
            .iter()
            .map(|&jump| {
                let want = if direction == Direction::Forward { jump.to().bit() } else { jump.pegs() };
                halves(index, Pattern { mask: jump.flips(), want })
            })
            .collect();
        halves.sort_unstable();
        // Links that do the same to the low holes share their lists.
        let mut low_changes = vec![vec![Pattern::ANY]];
        let (mut links, mut highs) = (Vec::new(), Vec::new());
        for jumps in halves.chunk_by(|a, b| a.0 == b.0) {
            let change: Vec<Pattern> = jumps.iter().map(|&(_, low)| low).collect();
            let number = low_changes.iter().position(|known| *known == change).unwrap_or_else(|| {
                low_changes.push(change);
                low_changes.len() - 1
            });
            links.push(Link { flips: jumps[0].0.mask as u32, first_list: number * index.symmetries.len() });
            highs.push(jumps[0].0);
        }
        let image_ranks: Vec<Vec<u16>> = index
            .symmetries
            .iter()
            .map(|symmetry| {
                let rank = |low: u64| index.ranks[symmetry.position(Position(low)).0 as usize];
                (0..1 << index.low_holes).map(rank).collect()
            })
            .collect();
        let lists = index.buckets.par_iter().map(|lows| Lists::new(lows, &low_changes, &image_ranks, &links));
        Self { lists: lists.collect(), applies: Patterns::new(&highs), links }
    }
}

impl Lists {
    fn new(lows: &[u16], low_changes: &[Vec<Pattern>], image_ranks: &[Vec<u16>], links: &[Link]) -> Self {
        let mut lists = Self { pairs: Vec::new(), ends: vec![0], active: Vec::new() };
        let mut moves: Vec<(u16, u16)> = Vec::new();
        for change in low_changes {
            moves.clear();
            for pattern in change {
                let matching = (0..).zip(lows).filter(|&(_, &low)| pattern.fits(low.into()));
                moves.extend(matching.map(|(target, low)| (target, low ^ pattern.mask as u16)));
            }
            for ranks in image_ranks {
                let pair = |&(target, low): &(u16, u16)| Pair { target, source: ranks[usize::from(low)] };
                lists.push(&moves.iter().map(pair).collect::<Vec<_>>());
            }
        }
        lists.pairs.shrink_to_fit();
        let word = |links: &[Link]| {
            let is_active = |link: &Link| lists.get(link.first_list).iter().any(|pairs| !pairs.is_empty());
            links.iter().rev().fold(0, |word, link| word << 1 | u64::from(is_active(link)))
        };
        lists.active = links.chunks(64).map(word).collect();
        lists
    }

    fn push(&mut self, pairs: &[Pair]) {
        let follows = |a: &Pair, b: &Pair| (a.target + 1, a.source + 1) == (b.target, b.source);
        let (mut runs, mut singles) = (Vec::new(), Vec::new());
        for stretch in pairs.chunk_by(follows) {
            let (whole, rest) = stretch.as_chunks::<RUN>();
            runs.extend(whole.iter().map(|run| run[0]));
            singles.extend_from_slice(rest);
        }
        for part in if runs.len() < FEWEST_RUNS { [&[], pairs] } else { [&runs[..], &singles] } {
            self.pairs.extend_from_slice(part);
            self.ends.push(self.pairs.len() as u32);
        }
    }

    /// The first pair of each run, and the single pairs.
    #[inline(always)]
    pub fn get(&self, list: usize) -> [&[Pair]; 2] {
        let ends = &self.ends[2 * list..][..3];
        [&self.pairs[ends[0] as usize..ends[1] as usize], &self.pairs[ends[1] as usize..ends[2] as usize]]
    }
}

/// What a pattern asks of the high holes, and of the low ones.
pub fn halves(index: &Index, Pattern { mask, want }: Pattern) -> (Pattern, Pattern) {
    (
        Pattern { mask: mask >> index.low_holes, want: want >> index.low_holes },
        Pattern { mask: index.low_part(mask) as u64, want: index.low_part(want) as u64 },
    )
}
