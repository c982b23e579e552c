//! The caller's choice of engine.

/// A way to count. Every engine gives the same counts, and the same chances to ten digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest one that fits in memory.
    #[default]
    Auto,
    /// A search with hash tables. Its cost follows the positions that can be reached.
    Dfs,
    /// A sweep through dense arrays. Its cost follows the size of the board.
    Sweep,
    /// A search from the start and from the finish, which meet in the middle. It counts only [`Wins`](crate::Wins).
    Meet,
}

impl Engine {
    /// Whether this choice lets the planner use an engine.
    pub(super) fn allows(self, engine: Self) -> bool {
        self == Self::Auto || self == engine
    }
}
