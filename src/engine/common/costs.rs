//! The constants behind every estimate of time and memory. They choose methods and drive progress bars, and no
//! count depends on them. Times are nanoseconds on one core of a recent processor.

/// A sweep, for each entry: a forward pass with counts and chances together, and one with either alone.
pub const FORWARD_NANOS: u64 = 13;
pub const NARROW_FORWARD_NANOS: u64 = 10;
/// The backward passes: for the winnable entries; for games, wins and chances at once; for one small number.
pub const WINNABLE_NANOS: u64 = 3;
pub const FULL_BACKWARD_NANOS: u64 = 20;
pub const NARROW_BACKWARD_NANOS: u64 = 6;
/// Building a sweep's index: for each value of the high holes, and once.
pub const INDEX_NANOS: u64 = 16;
pub const SETUP_NANOS: u64 = 4_000_000;
/// From any one position, the games can be this many times the average of its layer.
pub const GAMES_SPREAD: f64 = 1e3;

/// The engine `dfs`, for each position. The bytes are a table entry with the slack of a hash table.
pub const SEARCH_NANOS: u64 = 250;
pub const SEARCH_BYTES: f64 = 110.0;
/// The least that a position costs in `dfs`, and what its tables take however few positions there are.
pub const LEAST_SEARCH_BYTES: f64 = 16.0;
pub const SEARCH_SETUP_BYTES: f64 = 1e6;
/// A position can reach up to about this many times the positions that a probe proves.
pub const PROBE_SHORTFALL: f64 = 32.0;
/// A nearly full board for which a probe proves this many positions reaches most of its position class.
pub const DENSE_POSITIONS: f64 = 2e7;
/// Up to this many holes a sweep takes seconds, however few positions can be reached.
pub const HOLES_ALWAYS_SWEPT: usize = 28;

/// Counting moves, for each winnable position: the fewest moves, and the wins for every number of moves.
pub const SHORTEST_NANOS: u64 = 500;
pub const SHORTEST_BYTES: f64 = 40.0;
pub const MOVES_NANOS: u64 = 1200;
pub const MOVES_BYTES_A_PEG: f64 = 26.0;
/// A list of winnable positions, for each: to find it, and to keep it with its figures and hints.
pub const LIST_NANOS: u64 = 500;
pub const LIST_FRONTIER_BYTES: f64 = 32.0;
pub const LIST_ROW_BYTES: f64 = 64.0;
/// The share of a position class that is guessed to be winnable. Of a small class it is all.
pub const WINNABLE_SHARE: f64 = 0.7;
pub const WINNABLE_SHARE_IF_SQUARE: f64 = 0.125;
pub const SMALL_CLASS: f64 = 4e6;
/// The guessed length of such a list can be out by this factor either way.
pub const LIST_MARGIN: f64 = 2.0;

/// The engine `meet`, for each position of a frontier.
pub const MEET_NANOS: u64 = 120;
pub const MEET_BYTES: f64 = 18.0;
/// Its guessed need can be low by the first factor, and high by the second.
pub const MEET_MARGIN: u64 = 2;
pub const MEET_OVERESTIMATE: u64 = 8;
/// Sweeps that take fewer seconds than this are quicker than a guess at the cost of `meet`.
pub const QUICK_SWEEP_SECONDS: f64 = 0.025;

/// What some work is expected to take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// On one core.
    pub seconds: f64,
    /// Memory that is enough. A refusal states it.
    pub bytes: u64,
    /// With less memory than this, the work is not worth trying.
    pub least_bytes: u64,
}

impl Cost {
    /// Work whose need is known closely.
    pub fn new(nanos: f64, bytes: u64) -> Self {
        Self { seconds: nanos * 1e-9, bytes, least_bytes: bytes }
    }

    /// Work that may well fit in far less than its generous guess.
    pub fn guessed(nanos: f64, bytes: f64) -> Self {
        Self { least_bytes: 0, ..Self::new(nanos, bytes as u64) }
    }

    /// This work and then other work, which reuses the memory.
    pub fn then(self, other: Self) -> Self {
        Self {
            seconds: self.seconds + other.seconds,
            bytes: self.bytes.max(other.bytes),
            least_bytes: self.least_bytes.max(other.least_bytes),
        }
    }

    /// This work while the memory of other work is held.
    pub fn beside(self, other: Self) -> Self {
        Self {
            seconds: self.seconds + other.seconds,
            bytes: self.bytes.saturating_add(other.bytes),
            least_bytes: self.least_bytes.saturating_add(other.least_bytes),
        }
    }

    /// The work of each in turn.
    pub fn in_turn(costs: impl IntoIterator<Item = Self>) -> Self {
        costs.into_iter().fold(Self::default(), Self::then)
    }
}
