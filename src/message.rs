//! Messages that refer to a setting, which a library user and a program's user know by different names.

use std::fmt::Display;

macro_rules! settings {
    ($($setting:ident $keyword:literal $phrase:literal,)*) => {
        /// Something that the user can choose. An [`Error`](crate::Error) refers to the settings that would help,
        /// and each front end has its own names for them: see [`Error::worded`](crate::Error::worded).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = $phrase] $setting,)*
        }

        impl Setting {
            /// Its name as an identifier, such as `dead_ends`.
            pub fn keyword(self) -> &'static str {
                match self { $(Self::$setting => $keyword,)* }
            }

            /// Its name in the library's own messages, such as "the limit on dead ends".
            pub fn phrase(self) -> &'static str {
                match self { $(Self::$setting => $phrase,)* }
            }
        }
    };
}

settings! {
    Board "board" "the board",
    Boards "boards" "`Board::builtin_names`",
    By "by" "the measure",
    PuzzleCount "count" "the number of puzzles",
    DeadEnds "dead_ends" "the limit on dead ends",
    DecimalComma "decimal_comma" "the decimal comma",
    Depth "depth" "the number of jumps",
    Empty "empty" "the list of empty holes",
    Engine "engine" "the engine",
    Files "files" "the choice of files",
    Finish "finish" "the finish",
    First "first" "the search for a first solution",
    Grade "grade" "the range of grades",
    Halves "halves" "the names of the halves",
    Labels "labels" "the labelling",
    Latin "latin" "the Latin rule",
    Leave "leave" "the number of pegs to leave",
    Memory "memory" "the memory budget",
    Moves "moves" "the jumps played",
    Out "out" "the place to write",
    Peg "peg" "the peg mark",
    PegCount "peg_count" "the range of peg counts",
    Pegs "pegs" "the list of pegs",
    Player "player" "the player",
    Position "position" "the position",
    Size "size" "the grid size",
    Start "start" "the start",
    Tables "tables" "the choice of tables",
    Timeout "timeout" "the time limit",
    To "to" "the target position",
    Totals "totals" "a count of totals",
    Wins "wins" "a count of wins",
    Work "work" "the work folder",
}

/// A line of text that may refer to settings, such as the fault of an [`Error`](crate::Error) or a piece of its advice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting(Setting),
}

impl Message {
    /// The text, with each setting in the library's own words.
    pub fn plain(&self) -> String {
        self.worded(|_| None)
    }

    /// The text, with each setting under the name that a front end has for it, or else in the library's words.
    pub fn worded<N: Into<Option<String>>>(&self, name: impl Fn(Setting) -> N) -> String {
        let texts = self.0.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting) => name(*setting).into().unwrap_or_else(|| setting.phrase().to_owned()),
        });
        texts.collect()
    }

    /// The settings that it refers to.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.0.iter().filter_map(|part| if let Part::Setting(setting) = part { Some(*setting) } else { None })
    }
}

impl<T: Display> From<T> for Message {
    fn from(text: T) -> Self {
        Self(vec![Part::Text(text.to_string())])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}

impl<T: Into<Message>> std::ops::Add<T> for Message {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

/// Joins texts and settings: `message!["use ", Setting::Labels, " one"]`.
macro_rules! message {
    ($first:expr $(, $rest:expr)* $(,)?) => { $crate::message::Message::from($first) $(+ $rest)* };
}
pub(crate) use message;
