//! Reading text, replacing files, and writing typed tables. Nothing here knows about boards.

pub(crate) mod drawing;
pub(crate) mod input;
pub(crate) mod pasted;
pub(crate) mod paths;
pub(crate) mod saving;
pub(crate) mod spreadsheet;
pub(crate) mod table;
pub(crate) mod words;
