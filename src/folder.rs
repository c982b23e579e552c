//! The one place that writes files: each is written beside its place, then renamed into it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::error::{Error, Result};

/// A folder that exists and takes new files.
pub(crate) struct Folder {
    path: PathBuf,
}

/// A whole file that waits under a temporary name. Dropping it removes it.
pub(crate) struct Draft {
    file: TempPath,
    target: PathBuf,
}

impl Folder {
    /// Makes the folder if it is missing.
    pub fn open(path: &Path) -> Result<Self> {
        let path = or_here(path);
        check_writable(path)?;
        fs::create_dir_all(path).map_err(|cause| Error::cannot_write(path, &cause))?;
        Ok(Self { path: path.to_owned() })
    }

    pub fn draft(
        &self,
        name: impl AsRef<Path>,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<Draft> {
        let target = self.path.join(name);
        let write = || {
            // Found now, this leaves every old file in place; found while renaming, only some.
            if target.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let file = temporary_file(&self.path)?;
            let mut writer = BufWriter::with_capacity(1 << 16, file.as_file());
            fill(&mut writer)?;
            writer.into_inner()?.sync_data()?;
            Ok(file.into_temp_path())
        };
        let file = write().map_err(|cause| Error::cannot_write(&target, &cause))?;
        Ok(Draft { file, target })
    }

    /// Renames drafts into place. Two runs take turns at this, so their files never mix.
    pub fn publish(&self, drafts: impl IntoIterator<Item = Draft>) -> Result<()> {
        // Some systems cannot lock a folder. Each file is still replaced whole there.
        let _turn = File::open(&self.path).and_then(|folder| folder.lock().map(|()| folder));
        drafts.into_iter().try_for_each(|Draft { file, target }| {
            file.persist(&target).map_err(|failure| Error::cannot_write(&target, &failure.error))
        })
    }
}

/// Checks that files could be written in a folder, without making it. Call it before a long run.
pub fn check_writable(folder: impl AsRef<Path>) -> Result<()> {
    let folder = folder.as_ref();
    let nearest = folder.ancestors().map(or_here).find(|path| path.exists()).unwrap_or(folder);
    if !nearest.is_dir() {
        let (folder, file) = (folder.display(), nearest.display());
        return Err(Error::input(format!("cannot write in {folder}: {file} is a file; name a folder")));
    }
    let attempt = temporary_file(nearest).and_then(|mut file| file.write_all(b"\n"));
    attempt.map_err(|cause| Error::cannot_write(folder, &cause))
}

/// Writes a file whole or not at all: an older one stays until `fill` has succeeded.
pub fn replace_file(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    // A rename would replace a device or a pipe, such as /dev/stdout, rather than write to it.
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        let write = |device| {
            let mut writer = BufWriter::new(device);
            fill(&mut writer).and_then(|()| writer.flush())
        };
        let device = File::options().write(true).open(path);
        return device.and_then(write).map_err(|cause| Error::cannot_write(path, &cause));
    }
    // Through a link, it is the linked file that is replaced.
    let linked = path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten();
    let path = linked.as_deref().unwrap_or(path);
    let (Some(parent), Some(name), false) = (path.parent(), path.file_name(), path.is_dir()) else {
        return Err(Error::input(format!("cannot write {}: it is a folder; name a file", path.display())));
    };
    let folder = Folder::open(parent)?;
    folder.publish([folder.draft(name, fill)?])
}

fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand to get the user's usual permissions, where tempfile's own are private.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".pegcount-").suffix(".tmp").make_in(folder, create)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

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
}
