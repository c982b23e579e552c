//! A file that is written under a temporary name, and then renamed into its place.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".pegcount-";
const SUFFIX: &str = ".tmp";

/// A whole file that waits beside its place. Dropping it removes it.
pub(super) struct Draft {
    /// Kept open, since its lock tells other runs that it is in use.
    file: NamedTempFile,
    pub place: PathBuf,
}

impl Draft {
    /// `folder` is that of `place`, since a rename cannot cross file systems.
    pub fn write(
        folder: &Path,
        place: &Path,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> io::Result<Self> {
        let file = temporary_file(folder)?;
        #[cfg(unix)]
        if let Ok(old) = fs::metadata(place) {
            inherit_access(file.as_file(), &old);
        }
        let mut writer = BufWriter::with_capacity(1 << 16, file.as_file());
        fill(&mut writer)?;
        sync(writer.into_inner()?)?;
        Ok(Self { file, place: place.to_owned() })
    }

    pub fn rename(self) -> io::Result<()> {
        self.file.persist(self.place).map(drop).map_err(|failure| failure.error)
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

/// A new file, which is locked for as long as it is open.
pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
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

/// Removes the drafts of runs that were killed: those that nobody has locked, and that are at least `least_age` old.
pub(super) fn remove_abandoned(folder: &Path, least_age: Duration) {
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
        crate::io::folder::replace_file(folder.path().join("new"), |_| Ok(())).unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn a_live_draft_is_never_removed_however_old() {
        let folder = tempfile::tempdir().unwrap();
        let place = folder.path().join("list.csv");
        let draft = Draft::write(folder.path(), &place, |out| out.write_all(b"list")).unwrap();
        draft.file.as_file().set_modified(std::time::UNIX_EPOCH).unwrap();
        remove_abandoned(folder.path(), Duration::ZERO);
        draft.rename().unwrap();
        assert_eq!(fs::read(place).unwrap(), b"list");
    }
}
