//! The jumps wholly in the low holes. They take a row to the row of the same high holes, in the next layer.

/// Entries are reordered only within a tile of `TILE` entries, which keeps their sums in the nearest cache.
pub const TILE: usize = 128;
/// `TEAM` entries are summed side by side, so that no addition waits for another.
pub const TEAM: usize = 4;
/// A source is stored as `(place + 1) * SOURCE_STEP`, which is its offset among bundles of four cells. Zero is none.
pub const SOURCE_STEP: usize = 4;

/// For each entry of a bucket, the places that it sums from.
///
/// Entries with about equally many sources form a team, and teams stand in order of that number, so that the loop
/// over the sources is predictable.
#[derive(Default)]
pub struct Gather {
    teams: Vec<Team>,
    sources: Vec<[u16; TEAM]>,
    /// The entries of the source row that are read, at most.
    pub source_length: usize,
}

struct Team {
    /// Places in the tile.
    places: [u8; TEAM],
    /// Where its sources end.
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
