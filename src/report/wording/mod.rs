//! What a report says in words, shared by the screen, the workbook and the page.

pub(super) mod formats;
pub(super) mod hardness;
pub(super) mod headline;
mod outcome;
pub(super) mod remarks;
mod summary;
