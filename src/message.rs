//! Messages that refer to a setting, which a library user and a program's user know by different names.

use std::fmt::Display;

/// Something that the user can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`name` describes each")]
pub enum Setting {
    Board,
    Boards,
    DeadEnds,
    Empty,
    Engine,
    First,
    Halves,
    Labels,
    Latin,
    Memory,
    Peg,
    Pegs,
    Size,
    Start,
    Tables,
    Timeout,
    Totals,
    Wins,
    Work,
}

impl Setting {
    /// The setting in the library's own words. Each is a noun phrase, so that it can stand where a flag would.
    fn name(self) -> &'static str {
        match self {
            Self::Board => "the board",
            Self::Boards => "`Board::builtin_names`",
            Self::DeadEnds => "the limit on dead ends",
            Self::Empty => "the list of empty holes",
            Self::Engine => "the engine",
            Self::First => "the search for a first solution",
            Self::Halves => "the names of the halves",
            Self::Labels => "the labelling",
            Self::Latin => "the Latin rule",
            Self::Memory => "the memory budget",
            Self::Peg => "the peg mark",
            Self::Pegs => "the list of pegs",
            Self::Size => "the grid size",
            Self::Start => "the start",
            Self::Tables => "the choice of tables",
            Self::Timeout => "the time limit",
            Self::Totals => "a count of totals",
            Self::Wins => "a count of wins",
            Self::Work => "the work folder",
        }
    }
}

/// A line of text and settings. Join its parts with `+`: `Message::from("raise ") + Setting::Memory`.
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
        self.naming(Setting::name)
    }

    /// The text, with each setting under the name that a program has for it.
    pub fn naming(&self, name: impl Fn(Setting) -> &'static str) -> String {
        let texts = self.0.iter().map(|part| match part {
            Part::Text(text) => text.as_str(),
            Part::Setting(setting) => name(*setting),
        });
        texts.collect()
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
