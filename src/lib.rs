//! Counts every game of peg solitaire, exactly.

#![allow(dead_code, unused_imports)] // Until every module has its caller.

mod board;
mod census;
mod count;
mod error;
mod folder;
mod hash;
mod input;
mod memory;
pub mod notation;
pub mod picture;
pub mod report;
mod resources;
pub mod search;
mod table;
pub mod tiles;
// The program shares it, so that both say a figure alike. It is no part of the API.
#[doc(hidden)]
pub mod words;

pub use crate::board::{Board, Hole, Holes, Jump, Labelling, Labels, Position};
pub use crate::census::{
    Census, CensusJob, Ending, Engine, Outlook, OutlookJob, PegCount, Start, SymmetryClass, Totals, TotalsJob,
};
pub use crate::count::Count;
pub use crate::error::{Error, ErrorKind, Result};
pub use crate::folder::{check_writable, replace_file};
pub use crate::input::read_text;
pub use crate::resources::{Progress, Resources};
pub use crate::table::{Cell, Table};
