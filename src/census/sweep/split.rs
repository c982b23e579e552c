//! Choosing the low holes, which index the entries within a row.

use crate::board::{Board, Holes, Position, Symmetries};

/// An entry's place in its row is a `u16`.
const MOST_LOW_HOLES: usize = 16;
/// The candidates of each size that are grown further.
const BEAM: usize = 6;

/// The union of orbits that promises the quickest sweep. It depends on nothing but the board and the group.
pub fn low_holes(board: &Board, symmetries: &Symmetries) -> Holes {
    let mut orbits: Vec<u64> = board.holes().map(|hole| symmetries.hole_orbit(hole).0).collect();
    orbits.sort_unstable();
    orbits.dedup();
    let model = Model::new(board, symmetries);
    let mut by_size: Vec<Vec<(f64, u64)>> = vec![Vec::new(); MOST_LOW_HOLES + 1];
    by_size[0].push((f64::INFINITY, 0));
    let cheaper = |a: &(f64, u64), b: &(f64, u64)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    for size in 0..=MOST_LOW_HOLES {
        by_size[size].sort_unstable_by(cheaper);
        by_size[size].dedup();
        by_size[size].truncate(BEAM);
        for (_, low) in by_size[size].clone() {
            for grown in orbits.iter().filter(|&orbit| orbit & low == 0).map(|orbit| orbit | low) {
                if let Some(candidates) = by_size.get_mut(grown.count_ones() as usize) {
                    candidates.push((model.cycles(grown), grown));
                }
            }
        }
    }
    Holes(by_size.into_iter().flatten().min_by(cheaper).map_or(0, |(_, low)| low))
}

/// What a sweep costs, in rough processor cycles. The weights were fitted on the triangles and the English board.
struct Model {
    triples: Vec<u64>,
    hole_classes: Vec<u64>,
    symmetries: f64,
    entries: f64,
}

impl Model {
    fn new(board: &Board, symmetries: &Symmetries) -> Self {
        let symmetries = symmetries.len() as f64;
        Self {
            triples: board.jumps().iter().map(|jump| jump.flips()).collect(),
            hole_classes: board.holes().map(|hole| board.parities().class(Position(hole.bit()))).collect(),
            symmetries,
            entries: 2_f64.powi(board.parities().rank() as i32) / symmetries,
        }
    }

    fn cycles(&self, low: u64) -> f64 {
        let mut with_low_holes = [0.0; 4];
        self.triples.iter().for_each(|triple| with_low_holes[(triple & low).count_ones() as usize] += 1.0);
        let [none, one, two, three] = with_low_holes;
        let low_holes = low.count_ones() as i32;
        let high_holes = self.hole_classes.len() as i32 - low_holes;

        let rows_read = none / 8.0 + one / 4.0 + two / 2.0 + 1.0;
        // A row that is stored under another symmetry is added by a list too.
        let listed = (one + two + three + none * (1.0 - 1.0 / self.symmetries.sqrt())) / 8.0;
        let row_length = (2_f64.powi(low_holes - self.class_rank(low)) / f64::from(low_holes)).max(1.0);
        let per_entry = 1.2 * listed + 0.5 * rows_read + (100.0 + 40.0 * rows_read) / row_length;
        let lists = 2_f64.powi(low_holes) * self.symmetries * (4.0 + one + two + three);
        self.entries * per_entry + 30.0 * 2_f64.powi(high_holes) + 8.0 * lists
    }

    /// The low holes take on `2^rank` classes, and a row holds one of them.
    fn class_rank(&self, low: u64) -> i32 {
        let (mut basis, mut rank) = ([0; MOST_LOW_HOLES], 0);
        for hole in Holes(low) {
            let reduced = |class: u64, known: &u64| class.min(class ^ known);
            basis[rank] = basis[..rank].iter().fold(self.hole_classes[hole.index()], reduced);
            rank += usize::from(basis[rank] != 0);
        }
        rank as i32
    }
}
