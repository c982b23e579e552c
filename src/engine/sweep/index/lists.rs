//! The index lists: which entries of a source row add to which entries of the row being summed.
//!
//! A jump across the split changes both the row and the entry. What it does to the entries depends only on the
//! bucket, so it is worked out once, as a list of pairs of places, and used for every row with that bucket.
//!
//! For example, take holes in a line, of which 1 to 4 are low, and ignore position classes. The jump `3>5` empties
//! holes 3 and 4. In a forward pass, a row with one low peg reads a source row with three:
//!
//! | place | the row being summed | the source row |
//! | --- | --- | --- |
//! | 0 | `x...` | `xxx.` |
//! | 1 | `.x..` | `xx.x` |
//! | 2 | `..x.` | `x.xx` |
//! | 3 | `...x` | `.xxx` |
//!
//! The jump turns `x.xx` into `x...`, and `.xxx` into `.x..`. So its list has two additions:
//! `sums[0] += source[2]` and `sums[1] += source[3]`. They are neighbours on both sides, because the jump leaves the
//! lowest holes alone. A list packs such neighbours together, so that one vector instruction adds several.
//!
//! If the source row is stored as one of its images, its entries are permuted. So a jump has a list for each
//! symmetry.

use crate::board::Pattern;

/// The neighbouring cells that are added at once: `RUN` large cells, or `LANES` small ones.
pub const RUN: usize = 4;
pub const LANES: usize = 8;
/// With fewer runs than this, a list's cells are added one by one: a second loop would cost more than it saves.
const FEWEST_RUNS: usize = 3;

/// How a list packs neighbouring additions together, which depends on the size of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    /// For exact counts, whose cells are large: runs of [`RUN`] neighbours, and the rest one by one.
    Runs,
    /// For flags, residues and chances: vectors of [`LANES`] cells, with a mask for the cells that are added.
    Vectors,
}

/// The jumps that change the high holes in the same way, and so read the same source row.
pub struct Link {
    pub flips: u32,
    /// The number of its list for the identity. The list for symmetry `n` is `first_list + n`.
    pub first_list: usize,
}

/// `sums[target] += source_row[source]`. Stored as a *run*, it stands for `sums[target + i] += source_row[source + i]`,
/// for each `i` below [`RUN`].
#[derive(Clone, Copy)]
pub struct Addition {
    pub target: u16,
    pub source: u16,
}

/// `sums[target + i] += source_row[source - LANES + i]`, for each bit `i` of `lanes`. The offset of [`LANES`] keeps
/// `source` from being negative where the vector begins before its row.
#[derive(Clone, Copy)]
pub struct Vector {
    pub target: u16,
    pub source: u16,
    pub lanes: u8,
}

/// Like a [`Vector`], but each lane has its own source. It serves where the sources are not neighbours, as in a
/// mirrored row.
#[derive(Clone, Copy)]
pub struct Scattered {
    pub target: u16,
    pub sources: [u16; LANES],
    pub lanes: u8,
}

/// The additions from one source row. Most come in pairs, which unrolls their loops by two.
pub struct List<'a> {
    pub runs: &'a [[Addition; 2]],
    pub singles: &'a [[Addition; 2]],
    pub vectors: &'a [[Vector; 2]],
    pub scattered: &'a [Scattered],
}

/// The number of sums to allocate for a row of `length` entries. It includes a spare vector at the end, where the
/// dummy additions that pad the lists can land.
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
    /// For each list, four offsets: of its runs and its singles in `pairs`, of its `vectors`, and of its
    /// `scattered`.
    starts: Vec<[u32; 4]>,
    /// A bit for each link, set if its list in this bucket is not empty.
    pub active: Vec<u64>,
}

impl Lists {
    /// Builds a list for each of `low_changes` under each symmetry. `lows` is the bucket, and `image_ranks[n][low]`
    /// is the place of the image of `low` under symmetry `n`.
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

    /// Each vector's target is a multiple of [`LANES`]. If targets partly overlapped, each load would stall on the
    /// store before it.
    fn push_vectors(&mut self, pairs: &[Addition], spare: u16) {
        self.begin_list(0);
        // A target's second vector goes at the end of the list, so that it need not wait for the sum of the first.
        let [mut firsts, mut seconds] = [(); 2].map(|()| Vec::with_capacity(pairs.len()));
        let same_vector = |a: &Addition, b: &Addition| {
            a.target < b.target && a.target / LANES as u16 == b.target / LANES as u16
        };
        for pairs in pairs.chunk_by(same_vector) {
            let target = pairs[0].target / LANES as u16 * LANES as u16;
            let mut scattered = Scattered { target, sources: [0; LANES], lanes: 0 };
            // If a target needs more than two vectors, one `Scattered` is quicker.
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

/// Pairs item `i` of the first half with item `i` of the second. Items so far apart seldom add to the same place, so
/// neither waits for the other. An odd item is paired with `filler`.
fn in_twos<T: Copy>(items: &[T], filler: T) -> impl Iterator<Item = [T; 2]> {
    let (first, second) = items.split_at(items.len().div_ceil(2));
    first.iter().enumerate().map(move |(place, &item)| [item, second.get(place).copied().unwrap_or(filler)])
}
