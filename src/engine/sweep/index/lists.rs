//! The index lists: which entries of a source row add to which entries of the row being summed.
//!
//! A jump that leaves the lowest holes alone takes neighbouring entries to neighbouring entries. The lists
//! gather those, so that one vector instruction adds several.

use crate::board::Pattern;

/// The cells in a run of large cells, and in a vector of small ones.
pub const RUN: usize = 4;
pub const LANES: usize = 8;
/// Fewer runs in a list do not repay their loop.
const FEWEST_RUNS: usize = 3;

/// How a list gathers neighbours, which depends on the size of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    /// For cells of 16 bytes or more: runs of [`RUN`] cells, and single cells.
    Runs,
    /// For smaller cells: vectors of [`LANES`] cells, with a mask for those that take part.
    Vectors,
}

/// The jumps that do the same to the high holes, and so read the same row.
pub struct Link {
    pub flips: u32,
    /// The first of its lists, of which there is one for each symmetry.
    pub first_list: usize,
}

/// A place in the row being summed, and the place in a source row that adds to it.
#[derive(Clone, Copy)]
pub struct Addition {
    pub target: u16,
    pub source: u16,
}

/// The first places of two vectors, and a bit for each lane that adds. The source is [`LANES`] too high, since its
/// vector may begin before its row.
#[derive(Clone, Copy)]
pub struct Vector {
    pub target: u16,
    pub source: u16,
    pub lanes: u8,
}

/// A vector of the row being summed whose sources are not neighbours, as in a mirrored row.
#[derive(Clone, Copy)]
pub struct Scattered {
    pub target: u16,
    pub sources: [u16; LANES],
    pub lanes: u8,
}

/// What one source row adds to a row. Each part comes in twos, to halve the cost of its loop.
pub struct List<'a> {
    pub runs: &'a [[Addition; 2]],
    pub singles: &'a [[Addition; 2]],
    pub vectors: &'a [[Vector; 2]],
    pub scattered: &'a [Scattered],
}

/// The number of sums to allocate for a row of `length` entries. The last vector is a target for the lists' padding.
#[inline(always)]
pub fn stride(length: usize) -> usize {
    length.next_multiple_of(LANES) + LANES
}

/// The lists of one bucket.
#[derive(Default)]
pub struct Lists {
    pairs: Vec<[Addition; 2]>,
    vectors: Vec<[Vector; 2]>,
    scattered: Vec<Scattered>,
    /// Where each list begins: its runs and its singles among the pairs, its vectors, and its scattered ones.
    starts: Vec<[u32; 4]>,
    /// The links that add anything here, 64 to a word.
    pub active: Vec<u64>,
}

impl Lists {
    /// A list for each change of the low holes, under each symmetry.
    pub fn new(
        lows: &[u16],
        low_changes: &[Vec<Pattern>],
        image_ranks: &[Vec<u16>],
        links: &[Link],
        packing: Packing,
    ) -> Self {
        let mut lists = Self::default();
        let spare = (stride(lows.len()) - LANES) as u16;
        let (mut sources, mut pairs): (Vec<(u16, u16)>, Vec<Addition>) = Default::default();
        for change in low_changes {
            sources.clear();
            for pattern in change {
                let matching = (0..).zip(lows).filter(|&(_, &low)| pattern.fits(low.into()));
                sources.extend(matching.map(|(target, low)| (target, low ^ pattern.mask as u16)));
            }
            for ranks in image_ranks {
                pairs.clear();
                pairs.extend(
                    sources.iter().map(|&(target, low)| Addition { target, source: ranks[usize::from(low)] }),
                );
                match packing {
                    Packing::Runs => lists.push_runs(&pairs, spare),
                    Packing::Vectors => lists.push_vectors(&pairs, spare),
                }
            }
        }
        lists.begin_list(0);
        lists.pairs.shrink_to_fit();
        lists.vectors.shrink_to_fit();
        lists.scattered.shrink_to_fit();
        let word = |links: &[Link]| {
            let is_active = |link: &Link| {
                let List { runs, singles, vectors, scattered } = lists.get(link.first_list);
                runs.len() + singles.len() + vectors.len() + scattered.len() > 0
            };
            links.iter().rev().fold(0, |word, link| word << 1 | u64::from(is_active(link)))
        };
        lists.active = links.chunks(64).map(word).collect();
        lists
    }

    fn begin_list(&mut self, runs: usize) {
        self.starts.push(
            [self.pairs.len(), self.pairs.len() + runs, self.vectors.len(), self.scattered.len()]
                .map(|start| start as u32),
        );
    }

    fn push_runs(&mut self, pairs: &[Addition], spare: u16) {
        let follows = |a: &Addition, b: &Addition| (a.target + 1, a.source + 1) == (b.target, b.source);
        let stretches = || pairs.chunk_by(follows).map(<[Addition]>::as_chunks::<RUN>);
        let filler = Addition { target: spare, source: 0 };
        if pairs.len() < FEWEST_RUNS * RUN
            || stretches().map(|(runs, _)| runs.len()).sum::<usize>() < FEWEST_RUNS
        {
            self.begin_list(0);
            return self.pairs.extend(in_twos(pairs, filler));
        }
        let runs: Vec<Addition> = stretches().flat_map(|(runs, _)| runs).map(|run| run[0]).collect();
        let singles: Vec<Addition> = stretches().flat_map(|(_, rest)| rest).copied().collect();
        self.begin_list(runs.len().div_ceil(2));
        self.pairs.extend(in_twos(&runs, filler).chain(in_twos(&singles, filler)));
    }

    /// Targets begin at multiples of the lanes. Vectors that overlapped would each wait for the one before.
    fn push_vectors(&mut self, pairs: &[Addition], spare: u16) {
        self.begin_list(0);
        // Vectors with the same target stand far apart, so that none waits for another's sum.
        let [mut firsts, mut seconds] = [(); 2].map(|()| Vec::with_capacity(pairs.len()));
        let same_vector = |a: &Addition, b: &Addition| {
            a.target < b.target && a.target / LANES as u16 == b.target / LANES as u16
        };
        for pairs in pairs.chunk_by(same_vector) {
            let target = pairs[0].target / LANES as u16 * LANES as u16;
            let mut scattered = Scattered { target, sources: [0; LANES], lanes: 0 };
            // Past two vectors with one target, it is quicker to load each lane alone.
            let mut two = [Vector { target, source: 0, lanes: 0 }; 2];
            for pair in pairs {
                let lane = pair.target - target;
                let source = pair.source + LANES as u16 - lane;
                scattered.sources[usize::from(lane)] = pair.source + LANES as u16;
                scattered.lanes |= 1 << lane;
                if let Some(vector) = two.iter_mut().find(|it| it.lanes == 0 || it.source == source) {
                    (vector.source, vector.lanes) = (source, vector.lanes | 1 << lane);
                }
            }
            if two[0].lanes | two[1].lanes == scattered.lanes {
                firsts.push(two[0]);
                seconds.extend(Some(two[1]).filter(|vector| vector.lanes != 0));
            } else {
                self.scattered.push(scattered);
            }
        }
        firsts.append(&mut seconds);
        self.vectors.extend(in_twos(&firsts, Vector { target: spare, source: 0, lanes: 0 }));
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn get(&self, list: usize) -> List<'_> {
        let ([runs, singles, vectors, scattered], [end, _, vectors_end, scattered_end]) =
            (self.starts[list], self.starts[list + 1]);
        List {
            runs: &self.pairs[runs as usize..singles as usize],
            singles: &self.pairs[singles as usize..end as usize],
            vectors: &self.vectors[vectors as usize..vectors_end as usize],
            scattered: &self.scattered[scattered as usize..scattered_end as usize],
        }
    }
}

/// The first half beside the second, so that the two of a pair never add to the same place.
fn in_twos<T: Copy>(items: &[T], filler: T) -> impl Iterator<Item = [T; 2]> {
    let (first, second) = items.split_at(items.len().div_ceil(2));
    first.iter().enumerate().map(move |(place, &item)| [item, second.get(place).copied().unwrap_or(filler)])
}
