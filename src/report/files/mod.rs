//! Which files a report has, and how they are written to memory or to a folder.

mod checksums;
mod folder_name;
pub(super) mod kind;
pub(super) mod replacing;
mod subject;
pub(super) mod writing;
