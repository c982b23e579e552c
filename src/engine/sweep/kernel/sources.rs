//! Finding the source rows of a chunk, for the jumps that touch the high holes.
//!
//! All are looked up before any is added, so that the cache misses of the look-ups overlap.

use crate::engine::sweep::index::{Index, Links};

/// The offset given to a row of zeros, which is not stored.
pub const ABSENT: usize = usize::MAX;

/// A row of the previous layer, and the index list by which it adds to the row `target` of this layer.
#[derive(Clone, Copy, Default)]
pub struct Source {
    pub offset: usize,
    /// The offset of the next source with the same list, or its own if there is none.
    /// While this row is added, the row at `next_offset` is prefetched.
    pub next_offset: usize,
    /// Whether an earlier source prefetches this one.
    pub is_fetched: bool,
    pub list: u32,
    pub target: u32,
}

impl Source {
    /// Whether each source entry adds to the entry at the same place, so that no list need be read.
    pub fn is_whole(&self) -> bool {
        self.list as usize == Links::WHOLE_ROW
    }
}

/// Lists the sources of some rows of a chunk, row by row, without those that are all zeros. `room` is scratch space.
#[inline(always)]
pub fn find<'a>(
    index: &Index,
    links: &Links,
    bucket: usize,
    rows: impl Iterator<Item = usize> + Clone,
    offsets: &[usize],
    room: &'a mut Vec<Source>,
) -> &'a [Source] {
    let Links { links, applies, lists, .. } = links;
    room.resize((rows.clone().count() * links.len()).max(room.len()), Source::default());
    let mut found = 0;
    for row in rows {
        let high = index.highs[row];
        for (word, active) in lists[bucket].active.iter().enumerate() {
            let mut waiting = applies.word(word, high.into()) & active;
            while waiting != 0 {
                let link = &links[64 * word + waiting.trailing_zeros() as usize];
                waiting &= waiting - 1;
                let (source_row, symmetry) = index.find_row(high ^ link.flips);
                let list = (link.first_list + symmetry) as u32;
                room[found] = Source { offset: source_row, list, target: row as u32, ..Source::default() };
                found += 1;
            }
        }
    }
    // Row numbers become offsets in a separate loop with no branch, so that its cache misses overlap.
    let mut stored = 0;
    for place in 0..found {
        let offset = offsets[room[place].offset];
        room[stored] = Source { offset, next_offset: offset, ..room[place] };
        stored += usize::from(offset != ABSENT);
    }
    let sources = &mut room[..stored];
    let mut latest = vec![None; lists[bucket].count()];
    for number in 0..stored {
        if let Some(earlier) = latest[sources[number].list as usize].replace(number)
            && !sources[number].is_whole()
        {
            (sources[earlier].next_offset, sources[number].is_fetched) = (sources[number].offset, true);
        }
    }
    sources
}
