//! Where a path leads, and the checks that refuse an output before any work is done.

use std::fs;
use std::io::{self, Write};
use std::iter::successors;
use std::path::{Component, Path, PathBuf, is_separator};

use same_file::Handle;

use super::saving::temporary_file;
use crate::error::{Error, ErrorKind, Result};

/// Where writing to a path puts the bytes.
pub(super) enum Destination {
    /// A device, a pipe or an open stream such as `/dev/stdout`, which a rename would destroy.
    Stream,
    /// The path itself, or the end of its links, whether or not a file is there yet.
    File(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> Result<Self> {
        const MOST_LINKS: usize = 40;
        let refusal = |fault: &str| cannot_write(path, fault).advise("name a file");
        let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
        let hops: Vec<PathBuf> = successors(Some(path.to_owned()), next).take(MOST_LINKS).collect();
        let is_stream = |hop: &PathBuf| {
            fs::canonicalize(folder_of(hop))
                .is_ok_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
        };
        let last =
            hops.last().filter(|last| !last.is_dir() && !last.to_string_lossy().ends_with(is_separator));
        match last.and_then(|last| Some(last.with_file_name(last.file_name()?))) {
            None => Err(refusal("it is a folder")),
            Some(_) if path == Path::new("-") => Err(refusal("this output cannot go to standard output")),
            Some(_) if hops.len() == MOST_LINKS => Err(refusal("its links go round in a circle")),
            Some(_) if path.exists() && !path.is_file() || hops.iter().any(is_stream) => Ok(Self::Stream),
            Some(file) => Ok(Self::File(file)),
        }
    }
}

/// Checks that files could be written in a folder, without making it. Call it before a long run.
pub fn check_writable(folder: impl AsRef<Path>) -> Result<()> {
    let folder = folder.as_ref();
    let nearest = nearest_existing(folder);
    if !nearest.is_dir() {
        let fact = format!("cannot write in {}: {} is a file", folder.display(), nearest.display());
        return Err(Error::file(ErrorKind::Input, fact).advise("name a folder"));
    }
    if is_too_long(folder) {
        return Err(too_long(folder));
    }
    let attempt = temporary_file(nearest).and_then(|mut file| file.write_all(b"\n"));
    attempt.map_err(|cause| Error::cannot_write(folder, &cause))
}

/// Checks that a file could be written at a path. Call it before a long run.
pub fn check_replaceable(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    match Destination::of(path)? {
        Destination::Stream => Ok(()),
        Destination::File(file) if is_too_long(&file) => Err(too_long(path)),
        Destination::File(file) if is_read_only(&file) => {
            Err(cannot_write(path, "it is read-only").advise("make it writable").advise("write elsewhere"))
        }
        Destination::File(file) => check_writable(folder_of(&file)),
    }
}

/// A rename would replace a read-only file without complaint, so its permissions are checked here.
pub(crate) fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.permissions().readonly())
}

fn cannot_write(path: &Path, fault: &str) -> Error {
    Error::file(ErrorKind::Input, format!("cannot write {}: {fault}", path.display()))
}

fn too_long(path: &Path) -> Error {
    cannot_write(path, "the name is too long").advise("use a shorter one")
}

/// The limit on a name depends on the file system, so each part of the path that does not exist yet is tried in the
/// nearest folder that does.
fn is_too_long(path: &Path) -> bool {
    let nearest = nearest_existing(path);
    let missing = path.strip_prefix(nearest).unwrap_or(path);
    let mut paths = missing.iter().map(|name| nearest.join(name)).chain([path.to_owned()]);
    paths.any(|path| {
        path.symlink_metadata().is_err_and(|cause| cause.kind() == io::ErrorKind::InvalidFilename)
    })
}

fn nearest_existing(path: &Path) -> &Path {
    path.ancestors().map(or_here).find(|path| path.exists()).unwrap_or(path)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    or_here(path.parent().unwrap_or(path))
}

pub(super) fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// Refuses outputs of which one would replace an input or another output. Call it before any work.
///
/// The input `-` is standard input, and an input that is not a file is ignored.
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
        let Destination::File(place) = Destination::of(output)? else { continue };
        let place = resolved(&place);
        let role = match file(&place) {
            Some(file) if inputs.contains(&file) => "an input",
            _ if places.contains(&place) => "another output",
            _ => {
                places.push(place);
                continue;
            }
        };
        return Err(cannot_write(output, &format!("it is also {role}")).advise("name another file"));
    }
    Ok(())
}

/// The canonical form of a path, whether or not its folders have been made yet.
fn resolved(given: &Path) -> PathBuf {
    let mut path = PathBuf::new();
    for part in std::path::absolute(given).as_deref().unwrap_or(given).components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
        path = fs::canonicalize(&path).unwrap_or(path);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn one_file_is_known_under_all_its_names() {
        let folder = tempfile::tempdir().unwrap();
        let [input, soft, hard, new, roundabout, other] =
            ["in", "soft", "hard", "out/new", "out/../out/./new", "out/other"]
                .map(|name| folder.path().join(name));
        fs::write(&input, "x").unwrap();
        std::os::unix::fs::symlink("in", &soft).unwrap();
        fs::hard_link(&input, &hard).unwrap();
        let check =
            |outputs: [&Path; 2]| check_distinct([&*input], outputs).map_err(|error| error.to_string());
        for name in [&input, &soft, &hard] {
            assert!(check([&new, name]).unwrap_err().contains("also an input"));
        }
        assert!(check([&new, &roundabout]).unwrap_err().contains("also another output"));
        assert_eq!(check([&new, &other]), Ok(()));
        assert_eq!(check([Path::new("/dev/null"); 2]), Ok(()));
    }

    #[test]
    fn a_name_that_is_too_long_is_refused_though_its_folder_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("missing").join("x".repeat(300));
        for refusal in [check_writable(&path), check_replaceable(&path)].map(Result::unwrap_err) {
            assert_eq!(refusal.kind(), ErrorKind::Input);
            assert!(refusal.to_string().ends_with("too long; use a shorter one"), "{refusal}");
        }
    }
}
