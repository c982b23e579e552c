//! The one place that writes files, by one rule: a file that pegcount cannot show to be its own is moved aside.
//!
//! In a [`Folder`], recorded checksums show which files are pegcount's. A [`NewFile`], which the user named, replaces
//! an old file that begins as pegcount's files of its [`Kind`] do. Either way, the bytes go to a draft first, and
//! renames put them in place.

mod checksum;
mod draft;
mod file;
mod folder;
mod kind;
mod lock;
mod record;
mod renames;
mod signals;

pub(super) use self::draft::temporary_file;
pub(crate) use self::file::NewFile;
pub(crate) use self::file::save_file;
pub(crate) use self::folder::Folder;
pub(crate) use self::kind::Kind;
pub(crate) use self::record::Subject;
pub(crate) use self::renames::kept_note;
