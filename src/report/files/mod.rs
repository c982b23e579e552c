//! Which files a report has, and how they are written to memory or to a folder.

mod folder_name;
pub(super) mod kind;
mod subject;
pub(super) mod writing;
