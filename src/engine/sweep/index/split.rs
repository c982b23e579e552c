//! Choosing the low holes, and the order of all the holes. Neither changes a count, only the speed.

use std::cmp::Ordering;

use crate::board::{Basis, Board, Hole, Holes, Position, Symmetries};

/// The limit comes from storing an entry's place in its row as a `u16`.
pub const MOST_LOW_HOLES: usize = 16;
/// The limit comes from packing a row's number and a symmetry's number into one `u32`.
pub const MOST_HIGH_HOLES: usize = 28;
/// The beam search for the low holes adds one orbit of holes at a time, and keeps this many sets of each size.
const BEAM: usize = 4;

/// Chooses the low holes that [`Model`] expects to give the fastest sweep. A symmetry must map rows to rows, so the
/// set is made of whole orbits of holes.
pub fn low_holes(board: &Board, symmetries: &Symmetries) -> Holes {
    if board.hole_count() > MOST_LOW_HOLES + MOST_HIGH_HOLES {
        // The board is too large to sweep. Any set will do, since it serves only to estimate the size.
        let add = |low: u64, orbit: u64| {
            if (low | orbit).count_ones() as usize <= MOST_LOW_HOLES { low | orbit } else { low }
        };
        return Holes(orbits(board.holes(), symmetries).into_iter().fold(0, add));
    }
    let model = Model::new(board, symmetries);
    let is_whole = |&low: &u64| Holes(low).iter().all(|hole| symmetries.hole_orbit(hole).0 & !low == 0);
    let candidates = grown(&model).into_iter().chain(slices(board).filter(is_whole));
    Holes(candidates.map(|low| (model.sweep_cycles(low), low)).min_by(cheaper).map_or(0, |(_, low)| low))
}

/// The positions in one block of rows differ only in this many of their lowest bits. A block must be small enough to
/// stay in the cache, and large enough for its rows of each kind to fill a chunk.
pub fn block_bits(board: &Board) -> usize {
    board.hole_count().min(20 + 2 * board.parities().class_bits())
}

fn cheaper(a: &(f64, u64), b: &(f64, u64)) -> Ordering {
    a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
}

/// For each number of low holes, the set with the lowest cost per entry that a beam search finds.
fn grown(model: &Model) -> Vec<u64> {
    let orbits = orbits(model.board.holes(), model.symmetries);
    let mut by_size: Vec<Vec<(f64, u64)>> = vec![Vec::new(); MOST_LOW_HOLES + 1];
    by_size[0].push((0.0, 0));
    for size in 0..=MOST_LOW_HOLES {
        by_size[size].sort_unstable_by(cheaper);
        by_size[size].dedup();
        by_size[size].truncate(BEAM);
        for (_, low) in by_size[size].clone() {
            for grown in orbits.iter().filter(|&orbit| orbit & low == 0).map(|orbit| orbit | low) {
                if let Some(candidates) = by_size.get_mut(grown.count_ones() as usize) {
                    candidates.push((model.entry_cycles(grown), grown));
                }
            }
        }
    }
    by_size[1..].iter().filter_map(|candidates| Some(candidates.first()?.1)).collect()
}

/// The sets of holes that a straight cut takes off one end of the board. Few jumps cross such a cut.
fn slices(board: &Board) -> impl Iterator<Item = u64> {
    const ACROSS_CUTS: [(i32, i32); 6] = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, -1)];
    let directions = ACROSS_CUTS.into_iter().flat_map(|(rows, columns)| [(rows, columns), (-rows, -columns)]);
    directions.flat_map(move |(rows, columns)| {
        let depth = move |hole: Hole| {
            let point = board.points()[hole.index()];
            rows * point.row + columns * point.column
        };
        let slice = move |last: Hole| {
            board.holes().iter().filter(|&hole| depth(hole) <= depth(last)).collect::<Holes>()
        };
        let mut slices: Vec<u64> = board
            .holes()
            .iter()
            .map(slice)
            .filter(|low| low.len() <= MOST_LOW_HOLES)
            .map(|low| low.0)
            .collect();
        slices.sort_unstable();
        slices.dedup();
        slices
    })
}

/// The order of the holes in the index's numbering, from the least significant bit to the most.
pub fn hole_order(board: &Board, symmetries: &Symmetries, low: Holes) -> Vec<Hole> {
    let triples = || board.jumps().iter().map(|jump| jump.flips());
    // The low holes that most jumps across the split touch go last. Those jumps then leave the lowest bits alone,
    // and so add long runs of neighbouring entries.
    let mut order: Vec<Hole> = low.iter().collect();
    order.sort_by_key(|hole| {
        triples().filter(|triple| triple & hole.bit() != 0 && triple & !low.0 != 0).count()
    });

    // A jump that changes one of the top bits reads a distant row, which is not in the cache. So the top bits go to
    // the holes that cause the fewest such reads.
    let mut waiting = orbits(Holes(board.holes().0 & !low.0), symmetries);
    let mut top = 0;
    let far_reads = |orbit: u64, top: u64| {
        let added = triples().filter(|triple| triple & orbit != 0 && triple & top == 0);
        added.map(|triple| 1000 << (triple & low.0).count_ones()).sum::<u32>() / orbit.count_ones()
    };
    while let Some(place) = (0..waiting.len()).min_by_key(|&place| far_reads(waiting[place], top)) {
        let orbit = waiting.remove(place);
        order.splice(low.len()..low.len(), Holes(orbit));
        top |= orbit;
    }
    order
}

fn orbits(holes: Holes, symmetries: &Symmetries) -> Vec<u64> {
    holes
        .iter()
        .filter(|&hole| symmetries.lowest_image(hole) == hole)
        .map(|hole| symmetries.hole_orbit(hole).0)
        .collect()
}

/// What a sweep costs, in rough processor cycles. The weights suit the triangles and the English board.
struct Model<'a> {
    board: &'a Board,
    symmetries: &'a Symmetries,
    triples: Vec<u64>,
    hole_classes: Vec<u64>,
    entries: f64,
}

impl<'a> Model<'a> {
    fn new(board: &'a Board, symmetries: &'a Symmetries) -> Self {
        Self {
            board,
            triples: board.jumps().iter().map(|jump| jump.flips()).collect(),
            hole_classes: board
                .holes()
                .iter()
                .map(|hole| board.parities().class(Position(hole.bit())))
                .collect(),
            symmetries,
            entries: 2_f64.powi(board.parities().rank() as i32) / symmetries.len() as f64,
        }
    }

    /// Element `n` is the number of jumps that have `n` of their three holes in `low`.
    fn jumps_by_low_holes(&self, low: u64) -> [f64; 4] {
        let mut jumps = [0.0; 4];
        self.triples.iter().for_each(|triple| jumps[(triple & low).count_ones() as usize] += 1.0);
        jumps
    }

    /// The average number of source rows for each row. Each high hole that a jump touches halves the rows where it
    /// applies.
    fn rows_read(&self, low: u64) -> f64 {
        let [none, one, two, _] = self.jumps_by_low_holes(low);
        none / 8.0 + one / 4.0 + two / 2.0 + 1.0
    }

    /// The cycles to sum one entry. A jump is legal in one position in eight. It costs most if it crosses the split,
    /// and least if it is wholly in the low holes.
    fn entry_cycles(&self, low: u64) -> f64 {
        let [none, one, two, three] = self.jumps_by_low_holes(low);
        (3.0 * none + 4.0 * (one + two) + 1.5 * three) / 8.0 + 0.5 * self.rows_read(low)
    }

    fn sweep_cycles(&self, low: u64) -> f64 {
        let [_, one, two, three] = self.jumps_by_low_holes(low);
        let (rows_read, listed_jumps) = (self.rows_read(low), one + two + three);
        let low_holes = low.count_ones() as i32;
        let high_holes = self.hole_classes.len() as i32 - low_holes;
        let row_length = (2_f64.powi(low_holes - self.class_rank(low)) / f64::from(low_holes)).max(1.0);
        let list_bytes = 2_f64.powi(low_holes) * self.symmetries.len() as f64 * (4.0 + listed_jumps);
        // Lists that outgrow the cache cost as much to read as the rows do.
        let in_cache = self.entry_cycles(low) * (1.0 + (list_bytes / 3e7).min(1.0));
        // A jump across the split adds neighbouring entries together if it leaves the lowest holes alone.
        let across =
            self.triples.iter().filter(|&triple| triple & !low != 0).fold(0, |holes, triple| holes | triple);
        let run_saving = 0.05 * f64::from((low & !across).count_ones().min(6));
        let per_entry = (in_cache + 4.0 * self.far_reads(low)) * (1.0 - run_saving)
            + (250.0 + 125.0 * rows_read) / row_length;
        self.entries * per_entry + 30.0 * 2_f64.powi(high_holes) + 40.0 * list_bytes
    }

    /// The average number of a row's source rows that lie in other blocks, and so are not in the cache.
    fn far_reads(&self, low: u64) -> f64 {
        let block_bits = block_bits(self.board);
        if block_bits == self.board.hole_count() {
            return 0.0;
        }
        let top: Holes = hole_order(self.board, self.symmetries, Holes(low)).drain(block_bits..).collect();
        let far = self.triples.iter().filter(|&triple| triple & top.0 != 0);
        far.map(|triple| 0.5_f64.powi((triple & !low).count_ones() as i32)).sum()
    }

    /// The pegs in the low holes fall into `2^rank` position classes, and the entries of one row are all in the same
    /// one.
    fn class_rank(&self, low: u64) -> i32 {
        let basis: Basis = Holes(low).iter().map(|hole| self.hole_classes[hole.index()]).collect();
        basis.rank() as i32
    }
}
