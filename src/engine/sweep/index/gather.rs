//! The jumps wholly in the low holes. They take a row to the row of the same high holes, in the next layer.

/// Entries are reordered only within tiles of so many, which keeps their sums in the nearest cache.
const TILE: usize = 256;

/// For each entry of a bucket, the places that it sums from.
///
/// Entries with equally many sources stand together, so that the loop over the sources is predictable.
#[derive(Default)]
pub struct Gather {
    /// Each entry's own place, and then its sources.
    places: Vec<u16>,
    /// For each group of entries: the places that each has, and where the group ends.
    groups: Vec<(u32, u32)>,
    /// The entries of the source row that are read, at most.
    pub source_length: usize,
}

impl Gather {
    /// `sources` gives those of each of so many entries.
    pub fn new<I: Iterator<Item = u16>>(entries: usize, sources: impl Fn(usize) -> I) -> Self {
        let mut gather = Self::default();
        for first in (0..entries).step_by(TILE) {
            let mut tile: Vec<(u16, u16)> = (first..entries.min(first + TILE))
                .map(|place| (sources(place).count() as u16, place as u16))
                .collect();
            tile.sort_unstable();
            for group in tile.chunk_by(|a, b| a.0 == b.0) {
                for &(_, place) in group {
                    gather.places.push(place);
                    for source in sources(place.into()) {
                        gather.places.push(source);
                        gather.source_length = gather.source_length.max(usize::from(source) + 1);
                    }
                }
                gather.groups.push((1 + u32::from(group[0].0), gather.places.len() as u32));
            }
        }
        gather
    }

    /// Shows each entry's place and its sources.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(u16, &[u16])) {
        let mut begin = 0;
        for &(width, end) in &self.groups {
            let mut places = &self.places[begin..end as usize];
            while let Some(([place, sources @ ..], rest)) = places.split_at_checked(width as usize) {
                visit(*place, sources);
                places = rest;
            }
            begin = end as usize;
        }
    }
}
