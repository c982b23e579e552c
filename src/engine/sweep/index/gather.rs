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
    pub fn new(sources: impl Iterator<Item = Vec<u16>>) -> Self {
        let mut entries: Vec<(u16, Vec<u16>)> = (0..).zip(sources).collect();
        let mut gather = Self::default();
        for tile in entries.chunks_mut(TILE) {
            tile.sort_by_key(|(_, sources)| sources.len());
            for group in tile.chunk_by(|a, b| a.1.len() == b.1.len()) {
                gather
                    .places
                    .extend(group.iter().flat_map(|(place, sources)| [place].into_iter().chain(sources)));
                gather.groups.push((1 + group[0].1.len() as u32, gather.places.len() as u32));
            }
        }
        let last_source = entries.iter().flat_map(|(_, sources)| sources).max();
        Self { source_length: last_source.map_or(0, |&place| usize::from(place) + 1), ..gather }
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
