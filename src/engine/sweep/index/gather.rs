//! The tables for jumps wholly in the low holes. Such a jump changes a position's entry, but not its row.

/// A row is summed in *tiles* of this many entries. Entries are reordered only within a tile, so its sums stay in
/// the L1 cache.
pub const TILE: usize = 128;
/// A *team* of this many entries is summed at once, so that the processor can overlap their additions.
pub const TEAM: usize = 4;
/// A source place is stored as `(place + 1) * SOURCE_STEP`: the offset of its bundle in `kernel/own.rs`, when a
/// bundle has four cells. Offset 0 is a bundle of zeros, and stands for "no source".
pub const SOURCE_STEP: usize = 4;

/// For each entry of a bucket, its *sources*: the places that it sums, in the same row of the previous layer.
///
/// The entries of a tile are sorted by their number of sources before they are cut into teams. A team then needs
/// little padding, and the length of the loop over its sources is easy to predict.
#[derive(Default)]
pub struct Gather {
    teams: Vec<Team>,
    sources: Vec<[u16; TEAM]>,
    /// One more than the highest source place.
    pub source_length: usize,
}

struct Team {
    /// The members' places, counted from the start of the tile.
    places: [u8; TEAM],
    /// The end of this team's part of [`Gather::sources`].
    end: u32,
}

impl Gather {
    /// `sources(place)` gives the sources of each place in `0..entries`.
    pub fn new<I: Iterator<Item = u16>>(entries: usize, sources: impl Fn(usize) -> I) -> Self {
        let mut gather = Self::default();
        let sources = |place: usize| (place < entries).then(|| sources(place)).into_iter().flatten();
        for first in (0..entries).step_by(TILE) {
            let places = first..entries.min(first + TILE).next_multiple_of(TEAM);
            let mut tile: Vec<(usize, usize)> = places.map(|place| (sources(place).count(), place)).collect();
            tile.sort_unstable();
            for team in tile.as_chunks::<TEAM>().0 {
                let begin = gather.sources.len();
                gather.sources.resize(begin + team[TEAM - 1].0, [0; TEAM]);
                for (member, &(_, place)) in team.iter().enumerate() {
                    for (step, source) in gather.sources[begin..].iter_mut().zip(sources(place)) {
                        step[member] = (source + 1) * SOURCE_STEP as u16;
                        gather.source_length = gather.source_length.max(usize::from(source) + 1);
                    }
                }
                let places = team.map(|(_, place)| (place - first) as u8);
                gather.teams.push(Team { places, end: gather.sources.len() as u32 });
            }
        }
        gather
    }

    /// The places and the sources of each team in a tile.
    #[inline(always)]
    pub fn teams(&self, tile: usize) -> impl Iterator<Item = ([u8; TEAM], &[[u16; TEAM]])> {
        let (before, teams) = self.teams.split_at(tile * (TILE / TEAM));
        let mut begin = before.last().map_or(0, |team| team.end as usize);
        teams[..teams.len().min(TILE / TEAM)].iter().map(move |team| {
            (team.places, &self.sources[std::mem::replace(&mut begin, team.end as usize)..team.end as usize])
        })
    }
}
