//! The one place that writes files: each is written beside its place, then renamed into it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::iter::successors;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use crate::error::{Error, Result};

const DRAFT_PREFIX: &str = ".pegcount-";
const DRAFT_SUFFIX: &str = ".tmp";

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
        remove_abandoned_drafts(path);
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
    // Only a folder that exists can say how long a name may be.
    let is_too_long = |path: PathBuf| {
        path.symlink_metadata().is_err_and(|cause| cause.kind() == io::ErrorKind::InvalidFilename)
    };
    let missing = folder.strip_prefix(nearest).unwrap_or(folder);
    if is_too_long(folder.to_owned()) || missing.iter().any(|name| is_too_long(nearest.join(name))) {
        let folder = folder.display();
        return Err(Error::input(format!(
            "cannot write in {folder}: the name is too long; use a shorter one"
        )));
    }
    let attempt = temporary_file(nearest).and_then(|mut file| file.write_all(b"\n"));
    attempt.map_err(|cause| Error::cannot_write(folder, &cause))
}

/// Where [`replace_file`] writes for a path.
enum Target {
    /// A device, a pipe or an open stream such as `/dev/stdout`, which a rename would destroy.
    InPlace,
    /// The path itself, or the end of its links, whether or not a file is there yet.
    File { folder: PathBuf, name: OsString },
}

impl Target {
    fn of(path: &Path) -> Result<Self> {
        const MOST_LINKS: usize = 40;
        let refusal =
            |fault: &str| Error::input(format!("cannot write {}: {fault}; name a file", path.display()));
        let parent = |path: &Path| or_here(path.parent().unwrap_or(path)).to_owned();
        let next = |link: &PathBuf| Some(parent(link).join(fs::read_link(link).ok()?));
        let hops: Vec<PathBuf> = successors(Some(path.to_owned()), next).take(MOST_LINKS).collect();
        let is_stream = |hop: &PathBuf| {
            fs::canonicalize(parent(hop))
                .is_ok_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
        };
        match hops
            .last()
            .filter(|last| !last.is_dir())
            .and_then(|last| Some((parent(last), last.file_name()?)))
        {
            None => Err(refusal("it is a folder")),
            Some(_) if path == Path::new("-") => Err(refusal("this is not printed")),
            Some(_) if hops.len() == MOST_LINKS => Err(refusal("its links go round in a circle")),
            Some(_) if path.exists() && !path.is_file() || hops.iter().any(is_stream) => Ok(Self::InPlace),
            Some((folder, name)) => Ok(Self::File { folder, name: name.to_owned() }),
        }
    }
}

/// Checks that [`replace_file`] could write a file. Call it before a long run.
pub fn check_replaceable(path: impl AsRef<Path>) -> Result<()> {
    match Target::of(path.as_ref())? {
        Target::InPlace => Ok(()),
        Target::File { folder, .. } => check_writable(folder),
    }
}

/// Refuses outputs of which one would replace an input or another output. Call it before any work.
///
/// The input `-` is standard input, and an input that is no file is passed over.
pub fn check_distinct<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    // Opening a named pipe would wait for its writer.
    let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = |path: &Path| if path == Path::new("-") { Handle::stdin().ok() } else { file(path) };
    let inputs: Vec<Handle> = inputs.into_iter().filter_map(input).collect();
    let mut places = Vec::new();
    for output in outputs {
        let Target::File { folder, name } = Target::of(output)? else { continue };
        let place = resolved(&folder).join(name);
        let role = match file(&place) {
            Some(file) if inputs.contains(&file) => "an input",
            _ if places.contains(&place) => "another output",
            _ => {
                places.push(place);
                continue;
            }
        };
        let output = output.display();
        return Err(Error::input(format!("cannot write {output}: it is also {role}; name another file")));
    }
    Ok(())
}

/// The one spelling of a folder's path, whether or not the folder has been made yet.
fn resolved(folder: &Path) -> PathBuf {
    let mut path = PathBuf::new();
    for part in std::path::absolute(folder).as_deref().unwrap_or(folder).components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
        path = fs::canonicalize(&path).unwrap_or(path);
    }
    path
}

/// Writes a file whole or not at all: an older one stays until `fill` has succeeded.
pub fn replace_file(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    match Target::of(path)? {
        Target::InPlace => {
            let write = |stream| {
                let mut writer = BufWriter::new(stream);
                fill(&mut writer).and_then(|()| writer.flush())
            };
            File::options()
                .append(true)
                .open(path)
                .and_then(write)
                .map_err(|cause| Error::cannot_write(path, &cause))
        }
        Target::File { folder, name } => {
            let folder = Folder::open(&folder)?;
            folder.publish([folder.draft(name, fill)?])
        }
    }
}

/// Removes the drafts of runs that were killed. A running job touches its own far more often than this.
fn remove_abandoned_drafts(folder: &Path) {
    const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_draft && age() > Some(ABANDONED_AFTER) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand to get the user's usual permissions, where tempfile's own are private.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX).make_in(folder, create)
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

    #[test]
    fn only_old_drafts_are_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let paths =
            [".pegcount-old.tmp", "mine.tmp", ".pegcount-new.tmp"].map(|name| folder.path().join(name));
        let files = paths.each_ref().map(|path| File::create(path).unwrap());
        files[..2].iter().for_each(|file| file.set_modified(std::time::UNIX_EPOCH).unwrap());
        Folder::open(folder.path()).unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }
}
