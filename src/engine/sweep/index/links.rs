//! The jumps as links between rows: which rows a row sums from, and which entry adds to which.

use super::Index;
use super::gather::Gather;
use super::lists::{Link, Lists, Packing};
use crate::board::{Pattern, Patterns, Position};
use crate::parallel;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the origin down: a position sums its parents, the positions one jump earlier.
    Forward,
    /// From the final positions up: a position sums its children, the positions one jump later.
    Backward,
}

pub struct Links {
    pub links: Vec<Link>,
    /// For each link, the `high` values that it applies to.
    pub applies: Patterns,
    /// For each bucket, the index lists of the links.
    pub lists: Vec<Lists>,
    /// For each bucket, the table of the jumps wholly in the low holes.
    pub gathers: Vec<Gather>,
}

impl Links {
    /// The number of the list for a jump wholly in the high holes whose source row needs no symmetry. In that list,
    /// each source entry adds to the entry at the same place.
    pub const WHOLE_ROW: usize = 0;

    pub fn new(index: &Index, direction: Direction, packing: Packing) -> Self {
        let mut halves: Vec<(Pattern, Pattern)> = index
            .jumps
            .iter()
            .map(|&jump| {
                let want = if direction == Direction::Forward { jump.to().bit() } else { jump.pegs() };
                halves(index, Pattern { mask: jump.flips(), want })
            })
            .collect();
        halves.sort_unstable();
        let own_row: Vec<Pattern> =
            halves.extract_if(.., |(high, _)| *high == Pattern::ANY).map(|(_, low)| low).collect();
        // Two links share their index lists if their jumps change the low holes in the same way.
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
        let lists = parallel::map(&index.buckets, |lows| {
            Lists::new(lows, &low_changes, &image_ranks, &links, packing)
        });
        let (own_row, flips) =
            (Patterns::new(&own_row), own_row.iter().map(|jump| jump.mask as u16).collect::<Vec<_>>());
        let (own_row, flips) = (&own_row, &flips);
        let sources = |low: u16| {
            own_row.matches(low.into()).map(move |jump| index.ranks[usize::from(low ^ flips[jump])])
        };
        let gathers =
            parallel::map(&index.buckets, |lows| Gather::new(lows.len(), |place| sources(lows[place])));
        Self { lists, gathers, applies: Patterns::new(&highs), links }
    }
}

/// Splits a pattern in two: what it needs of the high holes, and what it needs of the low holes.
pub fn halves(index: &Index, Pattern { mask, want }: Pattern) -> (Pattern, Pattern) {
    (
        Pattern { mask: mask >> index.low_holes, want: want >> index.low_holes },
        Pattern { mask: index.low_part(mask) as u64, want: index.low_part(want) as u64 },
    )
}
