//! A file that is written under a temporary name, and then renamed into its place.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

use super::checksum::{Checksum, Summing};
use crate::error::{Error, Result};
use crate::io::paths::{Destination, folder_of};

const PREFIX: &str = ".pegcount-";
const SUFFIX: &str = ".tmp";

/// The bytes of a file, on their way to its place. Dropping a draft removes it.
pub(super) struct Draft {
    out: BufWriter<Summing<File>>,
    /// The temporary file, and the place that it is meant for. A stream has neither, and gets the bytes at once.
    paths: Option<(TempPath, PathBuf)>,
    needs_sync: bool,
}

impl Draft {
    /// Follows any links, so that a link stays a link.
    pub fn create(path: &Path) -> Result<Self> {
        let open = |destination| -> io::Result<_> {
            let Destination::File(place) = destination else {
                return Ok((File::options().append(true).open(path)?, None));
            };
            // A rename cannot cross file systems, so the draft goes in the same folder.
            let (file, temporary) = temporary_file(folder_of(&place))?.into_parts();
            #[cfg(unix)]
            if let Ok(old) = fs::metadata(&place) {
                inherit_access(&file, &old);
            }
            Ok((file, Some((temporary, place))))
        };
        let (file, paths) =
            open(Destination::of(path)?).map_err(|cause| Error::cannot_write(path, &cause))?;
        Ok(Self {
            out: BufWriter::with_capacity(1 << 16, Summing::new(file)),
            needs_sync: paths.is_some(),
            paths,
        })
    }

    /// Waits until every byte is on disk. Nothing may be written afterwards.
    pub fn complete(&mut self) -> io::Result<()> {
        self.out.flush()?;
        if std::mem::take(&mut self.needs_sync) { sync(&self.out.get_ref().out) } else { Ok(()) }
    }

    /// Call it once the draft is complete.
    pub fn checksum(&self) -> Checksum {
        self.out.get_ref().checksum()
    }

    /// Where the draft is, and where it is to go.
    pub fn paths(&self) -> Option<(&Path, &Path)> {
        self.paths.as_ref().map(|(temporary, place)| (&**temporary, &**place))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Keeps the owner, group and mode of the file that is replaced, as far as the user and the file system may.
#[cfg(unix)]
fn inherit_access(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(old.gid()));
    let _ = file.set_permissions(old.permissions());
    // Only root may give a file away.
    let _ = fchown(file, Some(old.uid()), None);
}

/// Waits until a file or a folder is on disk.
pub(super) fn sync(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_all())
}

/// Some network and virtual file systems have no `fsync`. Their refusal is no failure to write.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        // The first two are one number on Linux, and two on macOS.
        const REFUSALS: [Errno; 4] = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY];
        if synced.as_ref().err().and_then(Errno::from_io_error).is_some_and(|code| REFUSALS.contains(&code)) {
            return Ok(());
        }
    }
    synced
}

/// A new file. It is locked for as long as it is open, which tells other runs that it is in use.
pub(in crate::io) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| {
        // Opened by hand to get the user's usual permissions, where tempfile's own are private.
        let file = File::options().write(true).create_new(true).open(path)?;
        // Another run may have removed it just before it was locked. This error makes tempfile try again.
        if file.lock().is_ok() && !path.exists() {
            Err(io::ErrorKind::AlreadyExists.into())
        } else {
            Ok(file)
        }
    };
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)
}

/// Makes a folder if it is missing, and clears it of abandoned drafts that are at least `least_age` old.
pub(super) fn prepare_folder(folder: &Path, least_age: Duration) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::cannot_write(folder, &cause))?;
    remove_abandoned(folder, least_age);
    Ok(())
}

/// A draft that nobody has locked was left by a run that was killed.
fn remove_abandoned(folder: &Path, least_age: Duration) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let age = || entry.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?.elapsed().ok();
        if is_draft
            && age() >= Some(least_age)
            && let Ok(file) = File::open(entry.path())
            && file.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::io::saving::{Kind, save_file};

    #[cfg(unix)]
    #[test]
    fn only_a_missing_fsync_is_forgiven() {
        use rustix::io::Errno;
        let is_forgiven = |code: Errno| unless_unsupported(Err(code.into())).is_ok();
        assert_eq!([Errno::NOTSUP, Errno::INVAL, Errno::NOTTY].map(is_forgiven), [true; 3]);
        assert_eq!([Errno::IO, Errno::NOSPC, Errno::DQUOT, Errno::BADF].map(is_forgiven), [false; 4]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_really_has_no_fsync_is_forgiven() {
        let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
        assert_eq!(pipe.sync_all().unwrap_err().kind(), io::ErrorKind::InvalidInput);
        sync(&pipe).unwrap();
    }

    #[test]
    fn only_old_drafts_are_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let paths =
            [".pegcount-old.tmp", "mine.tmp", ".pegcount-new.tmp"].map(|name| folder.path().join(name));
        let files = paths.each_ref().map(|path| File::create(path).unwrap());
        files[..2].iter().for_each(|file| file.set_modified(std::time::UNIX_EPOCH).unwrap());
        save_file(&folder.path().join("new"), Kind::Pass, b"", |_| {}).unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn a_live_draft_is_never_removed_however_old() {
        let folder = tempfile::tempdir().unwrap();
        let draft = Draft::create(&folder.path().join("list.csv")).unwrap();
        draft.out.get_ref().out.set_modified(std::time::UNIX_EPOCH).unwrap();
        remove_abandoned(folder.path(), Duration::ZERO);
        assert!(draft.paths().unwrap().0.exists());
    }
}
