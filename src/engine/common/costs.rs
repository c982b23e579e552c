//! The constants behind every estimate of time and memory. They choose methods and drive progress bars, and no
//! count depends on them. Times are nanoseconds on one core of a recent processor.

/// Time for each entry of a forward pass: with counts and chances together, and with only one of the two.
pub const FORWARD_NANOS: u64 = 13;
pub const NARROW_FORWARD_NANOS: u64 = 10;
/// Time for each entry of a backward pass: to mark it as winnable; to count games, wins and chances at once; and to
/// count one residue or one chance.
pub const WINNABLE_NANOS: u64 = 3;
pub const FULL_BACKWARD_NANOS: u64 = 20;
pub const NARROW_BACKWARD_NANOS: u64 = 6;
/// Time for each entry of the backward pass for a player who prefers some jumps.
pub const PREFERRING_NANOS: u64 = 8;
/// Time to build a sweep's index: for each pattern of pegs in the high holes, and a fixed part.
pub const INDEX_NANOS: u64 = 16;
pub const SETUP_NANOS: u64 = 4_000_000;
/// One position can have up to this many times as many games as the average position of its layer.
pub const GAMES_SPREAD: f64 = 1e3;

/// Time and memory for each position that `dfs` visits. The bytes include the empty slots of the hash table.
pub const SEARCH_NANOS: u64 = 250;
pub const SEARCH_BYTES: f64 = 110.0;
/// A survey by `dfs` keeps each position and its chance, and holds counts for two layers only.
pub const DESCENT_BYTES: f64 = 36.0;
/// The fewest bytes that `dfs` can need for a position, and the fixed size of its tables.
pub const LEAST_SEARCH_BYTES: f64 = 16.0;
pub const SEARCH_SETUP_BYTES: f64 = 1e6;
/// An origin can reach up to about this many times the lower bound that `probe::least_positions` gives.
pub const PROBE_SHORTFALL: f64 = 32.0;
/// If that lower bound passes this on a nearly full board, most of the position class is taken to be reachable.
pub const DENSE_POSITIONS: f64 = 2e7;
/// Up to this many holes a sweep takes seconds, however few positions can be reached.
pub const HOLES_ALWAYS_SWEPT: usize = 28;

/// Where random play reaches `n` positions, the player `most-jumps` reaches about `n` to this power. That held within
/// a factor of three for the widest start of each board that we measured, from 21 to 37 holes.
pub const MAXIMISING_REACH: f64 = 0.6;
/// A position class of up to this size is taken to be all reachable, with no probe.
pub const SMALL_CLASS: f64 = 3e5;
/// Time and memory for each position that such a player is guessed to reach. The bytes allow for a low guess.
pub const MAXIMISING_NANOS: u64 = 800;
pub const MAXIMISING_BYTES: f64 = 2.0 * SEARCH_BYTES;
/// Time and memory for each folded position in a count of the first jumps.
pub const DEPTH_NANOS: u64 = 150;
pub const DEPTH_BYTES: f64 = 36.0;

/// Time and memory for each winnable position: to find the fewest moves, and to count the wins by their moves.
pub const SHORTEST_NANOS: u64 = 500;
pub const SHORTEST_BYTES: f64 = 40.0;
pub const MOVES_NANOS: u64 = 1200;
pub const MOVES_BYTES_A_PEG: f64 = 22.0;
/// Time for each position in a list of winnable ones: to grow it from the goal, only to count it, or to sum its figures.
pub const LIST_GROWING_NANOS: f64 = 120.0;
pub const LIST_COUNTING_NANOS: f64 = 20.0;
pub const LIST_SUMMING_NANOS: f64 = 140.0;
/// Memory for each position of a list's layer while the engine hands it over, and what growing the layers from the
/// goal adds to that.
pub const LIST_HANDOVER_BYTES: f64 = 24.0;
pub const LIST_FRONTIER_BYTES: f64 = 8.0;
/// The guessed length of a list of winnable positions can be too high or too low by this factor.
pub const LIST_MARGIN: f64 = 2.0;

/// Time for a step of `meet`, for each position that it keeps.
pub const MEET_NANOS: u64 = 200;

/// What some work is expected to take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// The time on one core.
    pub seconds: f64,
    /// Memory that should be enough. A refusal gives this as the need.
    pub bytes: u64,
    /// With less memory than this, the work is not worth trying.
    pub least_bytes: u64,
}

impl Cost {
    /// Work whose need is known closely.
    pub fn new(nanos: f64, bytes: u64) -> Self {
        Self { seconds: nanos * 1e-9, bytes, least_bytes: bytes }
    }

    /// Work for which `bytes` is only a guess, and likely too high. `least_bytes` is 0, so the work is tried even if
    /// the budget is below the guess.
    pub fn guessed(nanos: f64, bytes: f64) -> Self {
        Self { least_bytes: 0, ..Self::new(nanos, bytes as u64) }
    }

    /// The cost of this work followed by `other`, which reuses the memory: times add, and the larger need counts.
    pub fn then(self, other: Self) -> Self {
        Self {
            seconds: self.seconds + other.seconds,
            bytes: self.bytes.max(other.bytes),
            least_bytes: self.least_bytes.max(other.least_bytes),
        }
    }

    /// The cost of this work and `other` when both hold their memory at once: times add, and so do needs.
    pub fn beside(self, other: Self) -> Self {
        Self {
            seconds: self.seconds + other.seconds,
            bytes: self.bytes.saturating_add(other.bytes),
            least_bytes: self.least_bytes.saturating_add(other.least_bytes),
        }
    }

    /// The cost of several pieces of work, one after another.
    pub fn in_turn(costs: impl IntoIterator<Item = Self>) -> Self {
        costs.into_iter().fold(Self::default(), Self::then)
    }
}
