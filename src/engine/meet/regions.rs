//! The regions of a board that a capped pagoda has tables for: its caps, and then the holes that they leave.
//!
//! A *cap* is the outermost rows of the board, seen from one direction, such as an arm of a cross. A *pattern* is
//! the pegs of one region, as a number. The tables of all the regions lie end to end, with an *entry* for each pattern.

use std::cmp::Reverse;
use std::ops::Range;

use crate::board::{Board, Holes, Position};

/// The most holes in a region, whose table then has 1024 entries.
const LARGEST_REGION: usize = 10;
/// A position's entries are found together, in one vector.
const MOST_REGIONS: usize = 8;

/// The toll of a pattern that no jumps turn into a target's. It is more than any position weighs.
const NEVER: i32 = 1 << 24;

/// Sets of holes that cover the board. Caps may overlap.
pub(super) struct Regions {
    regions: Vec<Region>,
    /// For each byte of a position, what that byte adds to the position's entry in each region.
    by_byte: Vec<[Entries; 256]>,
}

pub(super) struct Region {
    pub holes: Holes,
    /// The holes of the regions before this one.
    pub earlier_holes: Holes,
    /// Where the region's table lies among all the entries.
    pub entries: Range<usize>,
    /// The jumps that touch the region.
    pub jumps: Vec<LocalJump>,
}

/// A jump as a region sees it. The holes outside the region are taken to be just as the jump needs them.
pub(super) struct LocalJump {
    /// The jump's index in [`Board::jumps`].
    pub number: usize,
    /// As patterns: the holes that the jump empties, those that it changes, and those that it leaves alone.
    pegs: usize,
    flips: usize,
    untouched: usize,
}

/// A position's entry in each region.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Entries([u16; MOST_REGIONS]);

/// Sets `vector[i] = operation(vector[i], other[i])`. Unlike `array::from_fn`, this loop becomes vector code in the
/// tests' build too.
#[inline(always)]
pub(super) fn combine<T: Copy, const N: usize>(
    vector: &mut [T; N],
    other: &[T; N],
    operation: impl Fn(T, T) -> T,
) {
    for place in 0..N {
        vector[place] = operation(vector[place], other[place]);
    }
}

impl Entries {
    /// No sum wraps, since there are at most 8192 entries.
    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        combine(&mut self.0, &other.0, u16::wrapping_add);
        self
    }
}

impl Regions {
    pub fn of(board: &Board) -> Self {
        Self::new(board, LARGEST_REGION)
    }

    /// Regions of up to `largest` holes. If that would make too many, the smallest caps are left out.
    pub fn new(board: &Board, largest: usize) -> Self {
        let mut caps = caps(board, largest);
        let sets = loop {
            let rest = Vec::from_iter((board.holes() - caps.iter().copied().flatten().collect()).iter());
            let parts = rest.chunks(largest).map(|part| part.iter().copied().collect());
            let sets: Vec<Holes> = caps.iter().copied().chain(parts).collect();
            if sets.len() <= MOST_REGIONS {
                break sets;
            }
            caps.pop().expect("the regions are large enough to cover the board");
        };
        let mut regions: Vec<Region> = Vec::new();
        for holes in sets {
            regions.push(Region::new(board, holes, regions.last()));
        }
        let in_each = |entry: &dyn Fn(&Region) -> usize| {
            Entries(std::array::from_fn(|number| regions.get(number).map_or(0, entry) as u16))
        };
        let table = |place: usize| {
            let mut table = [in_each(&|region| if place == 0 { region.entries.start } else { 0 }); 256];
            for bit in 0..8 {
                let peg = in_each(&|region| pattern(region.holes, 1 << (8 * place + bit)));
                (0..1 << bit).for_each(|byte| table[byte | 1 << bit] = table[byte].plus(peg));
            }
            table
        };
        let by_byte = (0..board.hole_count().div_ceil(8)).map(table).collect();
        Self { regions, by_byte }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Region> {
        self.regions.iter()
    }

    /// The length of all the tables together.
    pub fn entry_count(&self) -> usize {
        self.regions.last().map_or(0, |last| last.entries.end)
    }

    #[inline]
    pub fn entries(&self, position: Position) -> Entries {
        let parts = self.by_byte.iter().zip(position.0.to_le_bytes());
        parts.fold(Entries::default(), |sum, (table, byte)| sum.plus(table[usize::from(byte)]))
    }

    /// The values that a table holds for a position, one from each region.
    #[inline]
    pub fn read<'t, T>(&self, table: &'t [T], entries: &Entries) -> impl Iterator<Item = &'t T> {
        entries.0.iter().take(self.regions.len()).map(move |&entry| &table[usize::from(entry)])
    }
}

impl Region {
    fn new(board: &Board, holes: Holes, previous: Option<&Self>) -> Self {
        let (first_entry, patterns) = (previous.map_or(0, |it| it.entries.end), 1 << holes.len());
        let earlier_holes = previous.map_or(Holes::default(), |it| it.earlier_holes | it.holes);
        let touching = board.jumps().iter().enumerate().filter(|(_, jump)| jump.flips() & holes.0 != 0);
        let jumps = touching.map(|(number, jump)| {
            let flips = pattern(holes, jump.flips());
            LocalJump { number, pegs: pattern(holes, jump.pegs()), flips, untouched: (patterns - 1) ^ flips }
        });
        Self { holes, earlier_holes, entries: first_entry..first_entry + patterns, jumps: jumps.collect() }
    }

    /// The *toll* of each pattern, given each jump's cost: its shortest path to a target's pattern, by Bellman-Ford.
    pub fn tolls(&self, costs: &[i32], targets: &[Position]) -> Vec<i32> {
        let mut tolls = vec![NEVER; self.entries.len()];
        targets.iter().for_each(|target| tolls[pattern(self.holes, target.0)] = 0);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for jump in &self.jumps {
                let cost = costs[jump.number];
                jump.for_each_change(|before, after| {
                    let by_jump = cost + tolls[after];
                    has_changed |= by_jump < tolls[before];
                    tolls[before] = tolls[before].min(by_jump);
                });
            }
        }
        tolls
    }

    /// The numbers of the jumps on a shortest path from a position's pattern to a target's. Costs must be above 0.
    pub fn cheapest_path(
        &self,
        costs: &[i32],
        position: Position,
        targets: &[Position],
    ) -> impl Iterator<Item = usize> {
        let (tolls, mut at) = (self.tolls(costs, targets), pattern(self.holes, position.0));
        std::iter::from_fn(move || {
            let mut legal = self.jumps.iter().filter(|jump| at & jump.flips == jump.pegs);
            let jump = legal.find(|jump| costs[jump.number] + tolls[at ^ jump.flips] == tolls[at])?;
            at ^= jump.flips;
            Some(jump.number)
        })
    }
}

impl LocalJump {
    /// Calls `visit(before, after)` for each pattern in which the jump can be played.
    #[inline]
    pub fn for_each_change(&self, mut visit: impl FnMut(usize, usize)) {
        let mut others = self.untouched;
        loop {
            visit(others | self.pegs, (others | self.pegs) ^ self.flips);
            if others == 0 {
                break;
            }
            others = (others - 1) & self.untouched;
        }
    }
}

/// The bits of `pegs` that lie in `holes`, moved together.
fn pattern(holes: Holes, pegs: u64) -> usize {
    holes.iter().enumerate().map(|(place, hole)| usize::from(pegs & hole.bit() != 0) << place).sum()
}

/// For each direction of the lattice, as many whole outer rows as fit in `largest` holes. The largest cap is first.
fn caps(board: &Board, largest: usize) -> Vec<Holes> {
    let cap = |(rows, columns): (i32, i32)| {
        let depths = Vec::from_iter(board.points().iter().map(|at| rows * at.column - columns * at.row));
        let down_to = |&depth: &i32| -> Holes {
            board.holes().iter().filter(|hole| depths[hole.index()] <= depth).collect()
        };
        depths.iter().map(down_to).filter(|cap| cap.len() <= largest).max_by_key(|cap| cap.len())
    };
    let mut caps: Vec<Holes> = board.lattice().steps().filter_map(cap).collect();
    caps.sort_unstable_by_key(|cap| (Reverse(cap.len()), cap.0));
    caps.dedup();
    caps
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(board: &Board) -> Vec<usize> {
        Regions::of(board).iter().map(|region| region.holes.len()).collect()
    }

    #[test]
    fn the_caps_of_a_cross_are_its_arms() {
        assert_eq!(sizes(&Board::load("wiegleb45").unwrap()), [9, 9, 9, 9, 9]);
        assert_eq!(sizes(&Board::load("english").unwrap()), [6, 6, 6, 6, 9]);
    }

    #[test]
    fn a_board_with_too_many_caps_is_still_covered() {
        let drawing = format!("lattice: square-diagonal\n{}", "o o o o o o o o\n".repeat(8));
        let board = Board::from_drawing("dense", &drawing).unwrap();
        let regions = Regions::of(&board);
        assert_eq!(regions.iter().flat_map(|region| region.holes).collect::<Holes>(), board.holes());
        assert_eq!(regions.iter().count(), MOST_REGIONS);
    }
}
