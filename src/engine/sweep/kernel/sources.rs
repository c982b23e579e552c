//! The rows of the last layer that the rows of a chunk read, by jumps that touch the high holes.
//!
//! All are looked up before any is added, so that the look-ups overlap in the memory system.

use crate::engine::sweep::index::{Index, Links};

/// The offset of a row of zeros.
pub const ABSENT: usize = usize::MAX;

/// A row of the last layer, and the list by which it adds to a row of this one.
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
    /// Whether each entry adds to its own place.
    pub fn is_whole(&self) -> bool {
        self.list as usize == Links::WHOLE_ROW
    }
}

/// Lists the stored sources of some rows of a chunk, in order, at the start of `room`.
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
    // A loop of its own turns rows into offsets, with no branch, so that no cache miss waits for another.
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
