//! A single file, at a path that the user named.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::draft::{self, Draft};
use super::kind::Kind;
use super::renames::{Renames, SYSTEM_RENAME, kept_note};
use super::signals;
use crate::error::{Error, Result};
use crate::io::paths::{Destination, check_replaceable, folder_of};

/// A file that is being written. Any old file stays as it is until [`finish`](Self::finish).
pub(crate) struct NewFile<'a> {
    path: &'a Path,
    kind: Kind<'a>,
    draft: Draft,
}

impl<'a> NewFile<'a> {
    pub fn create(path: &'a Path, kind: Kind<'a>) -> Result<Self> {
        check_replaceable(path)?;
        if let Destination::File(file) = Destination::of(path)? {
            // Machines that share a work folder may not see each other's locks, so recent drafts are kept.
            draft::prepare_folder(folder_of(&file), Duration::from_secs(60 * 60))?;
        }
        Ok(Self { path, kind, draft: Draft::create(path)? })
    }

    /// Puts the file in place. If an old file has to be moved aside, `tell` gets a sentence that says so.
    pub fn finish(mut self, tell: impl FnOnce(&str)) -> Result<()> {
        self.draft.complete().map_err(|cause| Error::cannot_write(self.path, &cause))?;
        let Some((draft, place)) = self.draft.paths() else { return Ok(()) };
        let is_in_the_way = place.exists() && !self.kind.fits(place) && !self.draft.checksum().is_of(place);
        signals::held_off(|| {
            let moved = Renames::all_or_none(SYSTEM_RENAME, |renames| {
                let moved = is_in_the_way.then(|| renames.move_aside(place)).transpose()?;
                renames.rename(draft, place, place).map(|()| moved)
            })?;
            moved.inspect(|moved| tell(&kept_note(moved)));
            Ok(())
        })
    }
}

impl Write for NewFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// Writes a [`NewFile`] whose bytes are all at hand.
pub(crate) fn save_file(
    path: &Path,
    kind: Kind,
    bytes: impl AsRef<[u8]>,
    tell: impl FnOnce(&str),
) -> Result<()> {
    let mut file = NewFile::create(path, kind)?;
    file.write_all(bytes.as_ref()).map_err(|cause| Error::cannot_write(path, &cause))?;
    file.finish(tell)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::ErrorKind;

    fn save(path: &Path, text: &str) -> Result<()> {
        save_file(path, Kind::Games, text, |note| panic!("{note}"))
    }

    #[test]
    fn an_unfinished_file_leaves_the_old_one_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        fs::write(&path, "old").unwrap();
        NewFile::create(&path, Kind::Games).unwrap().write_all(b"half").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_is_empty_or_has_the_new_bytes_is_not_kept() {
        let folder = tempfile::tempdir().unwrap();
        for text in ["", "[]\n", "[]\n"] {
            save(&folder.path().join("a.json"), text).unwrap();
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_though_its_file_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        let [link, circle] = ["link", "circle"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &link).unwrap();
        std::os::unix::fs::symlink("circle", &circle).unwrap();
        save(&link, "new").unwrap();
        assert_eq!(fs::read(folder.path().join("file")).unwrap(), b"new");
        assert_eq!(save(&circle, "").unwrap_err().kind(), ErrorKind::Input);
        assert!(link.is_symlink() && circle.is_symlink());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_open_stream_is_added_to_and_never_replaced() {
        use std::os::fd::AsRawFd;
        let folder = tempfile::tempdir().unwrap();
        let [log, link] = ["log", "link"].map(|name| folder.path().join(name));
        fs::write(&log, "old ").unwrap();
        let stream = fs::File::options().append(true).open(&log).unwrap();
        std::os::unix::fs::symlink(format!("/proc/self/fd/{}", stream.as_raw_fd()), &link).unwrap();
        save(&link, "new").unwrap();
        assert_eq!(fs::read(&log).unwrap(), b"old new");
    }
}
