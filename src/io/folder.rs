//! The one place that writes files: each is written beside its place, then renamed into it.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::draft::{self, Draft};
use super::paths::{Destination, check_replaceable, check_writable, folder_of, or_here};
use crate::error::{Error, ErrorKind, Result};
use crate::resources::Progress;

/// How long to wait for a folder's lock. A run holds it only while it renames its files.
const LOCK_PATIENCE: Duration = Duration::from_secs(30);

/// A folder that exists and takes new files.
pub(crate) struct Folder {
    path: PathBuf,
}

/// A file that is written and not yet in its place. A stream has no draft, and has its bytes already.
pub(crate) struct Pending(Option<Draft>);

impl Folder {
    /// Makes the folder if it is missing.
    pub fn open(path: &Path) -> Result<Self> {
        let path = or_here(path);
        check_writable(path)?;
        fs::create_dir_all(path).map_err(|cause| Error::cannot_write(path, &cause))?;
        draft::remove_abandoned(path);
        Ok(Self { path: path.to_owned() })
    }

    /// Writes a file for [`publish`](Self::publish).
    pub fn draft(
        &self,
        name: impl AsRef<Path>,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<Pending> {
        let path = self.path.join(name);
        // Found now, this leaves every old file in place; found while renaming, only some.
        if path.is_dir() {
            return Err(Error::cannot_write(&path, &io::ErrorKind::IsADirectory.into()));
        }
        write(&path, fill)
    }

    /// Renames drafts into place. Two runs take turns at this, so their files never mix.
    pub fn publish(&self, files: impl IntoIterator<Item = Pending>, progress: &dyn Progress) -> Result<()> {
        let lock = self.lock(LOCK_PATIENCE, progress)?;
        let folders = rename(files)?;
        drop(lock);
        sync_folders(folders)
    }

    /// None where the system cannot lock a folder. Each file is still replaced whole there.
    fn lock(&self, patience: Duration, progress: &dyn Progress) -> Result<Option<File>> {
        const TRIES: u32 = 1000;
        const SILENT_TRIES: u32 = 30;
        let Ok(folder) = File::open(&self.path) else { return Ok(None) };
        let (path, seconds) = (self.path.display(), patience.as_secs());
        for attempt in 0..TRIES {
            match folder.try_lock() {
                Ok(()) => return Ok(Some(folder)),
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) if attempt == SILENT_TRIES => {
                    progress.warn(&format!("another process has locked {path}; waiting up to {seconds} s"));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(patience / TRIES),
            }
        }
        let cause = format!("another process has kept it locked for {seconds} s");
        let message = format!("cannot write in {path}: {cause}; end that process, or write elsewhere");
        Err(Error::new(ErrorKind::System, message))
    }
}

/// Writes a file whole or not at all: an older one stays until `fill` has succeeded.
pub fn replace_file(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    check_replaceable(path)?;
    if let Destination::File(file) = Destination::of(path)? {
        Folder::open(folder_of(&file))?;
    }
    // One rename cannot mix with another run's, so this needs no lock.
    sync_folders(rename([write(path, fill)?])?)
}

/// Writes through any links, so that a link stays a link.
fn write(path: &Path, fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<Pending> {
    let draft = match Destination::of(path)? {
        Destination::File(file) => Draft::write(folder_of(&file), &file, fill).map(Some),
        Destination::Stream => File::options().append(true).open(path).and_then(|stream| {
            let mut writer = BufWriter::new(stream);
            fill(&mut writer)?;
            writer.flush().map(|()| None)
        }),
    };
    draft.map(Pending).map_err(|cause| Error::cannot_write(path, &cause))
}

/// Gives the folders that have changed.
fn rename(files: impl IntoIterator<Item = Pending>) -> Result<BTreeSet<PathBuf>> {
    let rename = |draft: Draft| {
        let place = draft.place.clone();
        draft.rename().map_err(|cause| Error::cannot_write(&place, &cause))?;
        Ok(folder_of(&place).to_owned())
    };
    files.into_iter().filter_map(|Pending(draft)| draft).map(rename).collect()
}

/// A rename outlasts a power cut only once its folder is synced.
fn sync_folders(folders: BTreeSet<PathBuf>) -> Result<()> {
    folders.iter().try_for_each(|path| {
        // Windows cannot open a folder in this way, nor can a user who may only write in it.
        let synced = File::open(path).map_or(Ok(()), |folder| draft::sync(&folder));
        synced.map_err(|cause| Error::cannot_write(path, &cause))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        replace_file(&path, |out| out.write_all(b"old")).unwrap();
        let full_disk = replace_file(&path, |out| {
            out.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(full_disk.unwrap_err().kind(), ErrorKind::System);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_though_its_file_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        let [link, circle] = ["link", "circle"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &link).unwrap();
        std::os::unix::fs::symlink("circle", &circle).unwrap();
        replace_file(&link, |out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read(folder.path().join("file")).unwrap(), b"new");
        assert_eq!(replace_file(&circle, |_| Ok(())).unwrap_err().kind(), ErrorKind::Input);
        assert!(link.is_symlink() && circle.is_symlink());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_open_stream_is_added_to_and_never_replaced() {
        use std::os::fd::AsRawFd;
        let folder = tempfile::tempdir().unwrap();
        let [log, link] = ["log", "link"].map(|name| folder.path().join(name));
        fs::write(&log, "old ").unwrap();
        let stream = File::options().append(true).open(&log).unwrap();
        std::os::unix::fs::symlink(format!("/proc/self/fd/{}", stream.as_raw_fd()), &link).unwrap();
        replace_file(&link, |out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read(&log).unwrap(), b"old new");
    }

    #[cfg(unix)]
    #[test]
    fn a_lock_that_is_never_released_is_told_and_then_given_up() {
        struct Warnings(std::sync::Mutex<Vec<String>>);
        impl Progress for Warnings {
            fn warn(&self, message: &str) {
                self.0.lock().unwrap().push(message.to_owned());
            }
        }
        let path = tempfile::tempdir().unwrap();
        let (folder, warnings) = (Folder::open(path.path()).unwrap(), Warnings(Vec::new().into()));
        let _held = folder.lock(Duration::ZERO, &warnings).unwrap().unwrap();
        let failure = folder.lock(Duration::ZERO, &warnings).unwrap_err();
        assert_eq!(failure.kind(), ErrorKind::System);
        assert!(failure.to_string().contains("another process has kept it locked for 0 s"), "{failure}");
        let warning = format!("another process has locked {}; waiting up to 0 s", path.path().display());
        assert_eq!(warnings.0.into_inner().unwrap(), [warning]);
    }
}
