//! The one place that writes files: each is written beside its place, then renamed into it.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::draft::{self, Draft};
use super::paths::{Destination, check_replaceable, check_writable, folder_of, or_here};
use crate::error::{Error, ErrorKind, Result};
use crate::resources::Context;

/// How long to wait for a folder's lock. A run holds it only while it checks the old files and renames the new.
const LOCK_PATIENCE: Duration = Duration::from_secs(30);

/// A folder that exists and takes new files.
pub(crate) struct Folder {
    path: PathBuf,
}

/// A file that is written and not yet in its place. A stream has no draft, and has its bytes already.
pub(crate) struct Pending(Option<Draft>);

impl Folder {
    /// Makes the folder if it is missing, and removes the drafts that killed runs left in it.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_keeping_drafts_for(Duration::ZERO, path)
    }

    fn open_keeping_drafts_for(age: Duration, path: &Path) -> Result<Self> {
        let path = or_here(path);
        check_writable(path)?;
        fs::create_dir_all(path).map_err(|cause| Error::cannot_write(path, &cause))?;
        draft::remove_abandoned(path, age);
        Ok(Self { path: path.to_owned() })
    }

    /// Writes a file for [`publish`].
    pub fn draft(
        &self,
        name: impl AsRef<Path>,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<Pending> {
        write(&self.path.join(name), fill)
    }

    /// Locks the folder until the result is dropped. Two runs take turns to publish, so their files never mix.
    pub fn lock(&self, context: &Context) -> Result<Option<File>> {
        self.lock_within(LOCK_PATIENCE, context)
    }

    /// None where the system cannot lock a folder. Each file is still replaced whole there.
    fn lock_within(&self, patience: Duration, context: &Context) -> Result<Option<File>> {
        const TRIES: u32 = 1000;
        const SILENT_TRIES: u32 = 30;
        let Ok(folder) = File::open(&self.path) else { return Ok(None) };
        let (path, seconds) = (self.path.display(), patience.as_secs());
        for attempt in 0..TRIES {
            context.check_cancelled()?;
            match folder.try_lock() {
                Ok(()) => return Ok(Some(folder)),
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) if attempt == SILENT_TRIES => {
                    context
                        .progress
                        .warn(&format!("another process has locked {path}; waiting up to {seconds} s"));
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
        // Machines that share a work folder may not see each other's locks, so recent drafts are kept.
        Folder::open_keeping_drafts_for(Duration::from_secs(60 * 60), folder_of(&file))?;
    }
    // One rename cannot mix with another run's, so this needs no lock.
    publish([write(path, fill)?])
}

/// Renames drafts into place, in order.
pub(crate) fn publish(files: impl IntoIterator<Item = Pending>) -> Result<()> {
    sync_folders(rename(files)?)
}

impl Pending {
    /// Renames the file that this one would replace to a free name: `a.csv` to `a.kept-1.csv`. Returns both paths.
    pub fn move_old_file_aside(&self) -> Result<Option<(PathBuf, PathBuf)>> {
        let Some(Draft { place, .. }) = self.0.as_ref().filter(|draft| draft.place.exists()) else {
            return Ok(None);
        };
        let extension = place.extension().unwrap_or_default();
        let names =
            (1_u64..).map(|n| place.with_extension(format!("kept-{n}")).with_added_extension(extension));
        for free in names {
            // Creating the file reserves its name, so the rename can replace nobody else's.
            match File::create_new(&free).map(drop).and_then(|()| fs::rename(place, &free)) {
                Ok(()) => return Ok(Some((place.clone(), free))),
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                Err(cause) => {
                    let _ = fs::remove_file(&free);
                    return Err(Error::cannot_write(place, &cause));
                }
            }
        }
        unreachable!("a folder cannot hold 2^64 files")
    }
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

/// Returns the folders that have changed.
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
        impl crate::Progress for Warnings {
            fn warn(&self, message: &str) {
                self.0.lock().unwrap().push(message.to_owned());
            }
        }
        let path = tempfile::tempdir().unwrap();
        let (folder, warnings) = (Folder::open(path.path()).unwrap(), Warnings(Vec::new().into()));
        let context = Context::new(crate::Resources::default().progress(&warnings));
        let _held = folder.lock_within(Duration::ZERO, &context).unwrap().unwrap();
        let failure = folder.lock_within(Duration::ZERO, &context).unwrap_err();
        assert_eq!(failure.kind(), ErrorKind::System);
        assert!(failure.to_string().contains("another process has kept it locked for 0 s"), "{failure}");
        let warning = format!("another process has locked {}; waiting up to 0 s", path.path().display());
        assert_eq!(*warnings.0.lock().unwrap(), [warning]);
    }
}
