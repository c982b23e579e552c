//! The one list of tables.

use crate::board::Board;
use crate::census::Detail;
use crate::error::{Error, Result};
use crate::message::{Setting, message};

macro_rules! table_kinds {
    ($($kind:ident $name:literal, key [$($key:literal),+], $about:literal;)*) => {
        /// A table that a [`Report`](crate::report::Report) can have.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum TableKind {
            $(#[doc = $about] $kind,)*
        }

        impl TableKind {
            /// The tables of a census, and then those that are a report by themselves.
            pub(crate) const EVERY: &[Self] = &[$(Self::$kind),*];

            /// The name of its worksheet, and the stem of its CSV file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            /// What the table holds, in a sentence.
            pub fn about(self) -> &'static str {
                match self { $(Self::$kind => $about,)* }
            }

            /// The columns that together tell the rows apart.
            pub(crate) fn key(self) -> &'static [&'static str] {
                match self { $(Self::$kind => &[$($key),+],)* }
            }
        }
    };
}

table_kinds! {
    SolutionCounts "solution_counts", key ["start"], "The games and positions from each start.";
    PegCounts "peg_counts", key ["start", "pegs"], "The positions with each number of pegs, and the games that end there.";
    DeadEnds "dead_ends", key ["start", "pegs", "position"], "The positions where games are lost: by pegs, then the commonest first.";
    Finishes "finishes", key ["start", "finish"], "The holes where a winning last peg can stand.";
    SymmetryClasses "symmetry_classes", key ["symmetry_class"], "The starts that are alike by symmetry, and how hard they are.";
    FirstJumps "first_jumps", key ["start", "jump"], "The games that begin with each first jump.";
    Survival "survival", key ["start", "jumps"], "The chance that random play can still win after each number of jumps.";
    Shortest "shortest", key ["start", "finish"], "The fewest moves and the longest sweep of the wins that end in each hole.";
    Players "players", key ["start", "player"], "The chance of a win for random play, and for each player with a rule of thumb.";
    Moves "moves", key ["start", "finish", "moves"], "The wins that end in each hole, by their number of moves.";
    Positions "positions", key ["position"], "The games from each position that a counted start can reach.";
    Totals "totals", key ["start"], "The games from each start.";
    Wins "wins", key ["start", "finish"], "The wins for each pair of start and finish.";
}

/// On boards of up to this many holes, the details that explain a start take a fraction of a second.
const MOST_HOLES_FOR_QUICK_DETAILS: usize = 21;

impl TableKind {
    /// The five tables that every census has.
    pub const CORE: &[Self] = Self::FirstJumps.those_before();

    /// Every table that a census can have.
    pub const ALL: &[Self] = Self::Totals.those_before();

    /// The core tables, and on a small board all the others but [`Moves`](Self::Moves) and [`Positions`](Self::Positions).
    pub fn usual(board: &Board) -> &'static [Self] {
        if board.hole_count() <= MOST_HOLES_FOR_QUICK_DETAILS {
            Self::Moves.those_before()
        } else {
            Self::CORE
        }
    }

    /// The tables of a census that a user's word stands for: `core`, `all`, or the name of a table or of its file.
    ///
    /// ```
    /// use pegcount::report::TableKind;
    ///
    /// assert_eq!(TableKind::parse("First-jumps.csv")?, [TableKind::FirstJumps]);
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn parse(word: &str) -> Result<&'static [Self]> {
        let alone = |setting| Error::input("that table has its own option").advise(message!["use ", setting]);
        match word.trim().to_lowercase().replace(['-', ' '], "_").trim_end_matches(".csv") {
            "core" => Ok(Self::CORE),
            "all" => Ok(Self::ALL),
            "totals" => Err(alone(Setting::Totals)),
            "wins" => Err(alone(Setting::Wins)),
            name => Self::ALL.chunks(1).find(|kind| kind[0].name() == name).ok_or_else(|| {
                let names: Vec<&str> = Self::ALL.iter().map(|kind| kind.name()).collect();
                Error::input("there is no such table")
                    .advise(format!("write core, all, or any of {}", names.join(", ")))
            }),
        }
    }

    /// What a census must be asked for to have this table.
    pub fn detail(self) -> Option<Detail> {
        match self {
            Self::FirstJumps => Some(Detail::FirstJumps),
            Self::Survival => Some(Detail::Survival),
            Self::Shortest => Some(Detail::Shortest),
            Self::Players => Some(Detail::Players),
            Self::Moves => Some(Detail::Moves),
            Self::Positions => Some(Detail::Positions),
            _ => None,
        }
    }

    pub(crate) fn file(self) -> String {
        format!("{}.csv", self.name())
    }

    /// The tables above this one in the list, whose order is: core, quick details, slow details, whole reports.
    const fn those_before(self) -> &'static [Self] {
        Self::EVERY.split_at(self as usize).0
    }
}
