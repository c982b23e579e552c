//! Renames that succeed together, or are undone together.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::draft;
use crate::error::{Error, ErrorKind, Result, reason};
use crate::io::paths::folder_of;

/// `fs::rename`, or in tests a stand-in that fails.
pub(super) type Rename<'a> = &'a (dyn Fn(&Path, &Path) -> io::Result<()> + Sync);

pub(super) const SYSTEM_RENAME: Rename = &|from, to| fs::rename(from, to);

pub(super) struct Renames<'a> {
    rename: Rename<'a>,
    done: Vec<(PathBuf, PathBuf)>,
}

impl<'a> Renames<'a> {
    /// Runs `steps`. If one fails, the renames before it are undone, last first.
    pub fn all_or_none<T>(rename: Rename<'a>, steps: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut renames = Self { rename, done: Vec::new() };
        let outcome = steps(&mut renames);
        if outcome.is_ok() {
            renames.sync_folders()?;
        } else {
            // Stopping at a failure leaves the files as they were after some step, just as a kill would.
            let _ = renames.done.iter().rev().try_for_each(|(from, to)| rename(to, from));
        }
        outcome
    }

    /// Renames a file. A failure is reported for `place`, the name that the user knows.
    pub fn rename(&mut self, from: &Path, to: &Path, place: &Path) -> Result<()> {
        (self.rename)(from, to).map_err(|cause| cannot_replace(place, &cause))?;
        self.done.push((from.to_owned(), to.to_owned()));
        Ok(())
    }

    /// Renames a file to a free name, `a.csv` to `a.kept-1.csv`, and returns both paths.
    pub fn move_aside(&mut self, place: &Path) -> Result<(PathBuf, PathBuf)> {
        let extension = place.extension().unwrap_or_default();
        for number in 1_u64.. {
            let free = place.with_extension(format!("kept-{number}")).with_added_extension(extension);
            // Creating the file reserves its name, so the rename can replace nobody else's.
            match File::create_new(&free).map(drop) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => continue,
                created => created.map_err(|cause| Error::cannot_write(&free, &cause))?,
            }
            self.rename(place, &free, place).inspect_err(|_| drop(fs::remove_file(&free)))?;
            return Ok((place.to_owned(), free));
        }
        unreachable!("a folder cannot hold 2^64 files")
    }

    /// A rename outlasts a power cut only once its folder is synced.
    fn sync_folders(&self) -> Result<()> {
        let folders: BTreeSet<&Path> = self.done.iter().map(|(_, to)| folder_of(to)).collect();
        folders.into_iter().try_for_each(|path| {
            // Windows cannot open a folder in this way, nor can a user who may only write in it.
            let synced = File::open(path).map_or(Ok(()), |folder| draft::sync(&folder));
            synced.map_err(|cause| Error::cannot_write(path, &cause))
        })
    }
}

/// What the user is told of a file that was moved aside.
pub(crate) fn kept_note((old, new): &(PathBuf, PathBuf)) -> String {
    format!("Kept the old {} as {}, since it may hold your own work.", old.display(), new.display())
}

fn cannot_replace(place: &Path, cause: &io::Error) -> Error {
    Error::file(ErrorKind::System, format!("cannot replace {}: {}", place.display(), reason(cause)))
        .advise("if another program has it open, close it there and try again")
}
