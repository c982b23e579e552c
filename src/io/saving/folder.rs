//! Files that belong together, such as a report's: a folder gets all the new ones, or keeps all the old ones.
//!
//! Publishing has three steps, each a series of renames:
//!
//! 1. **Stage.** Each draft becomes `.pegcount-new-NAME`. The new record is staged last, so once it is there, all are.
//! 2. **Clear.** Each old file becomes `.pegcount-old-NAME` if it is pegcount's own, or else is moved aside.
//! 3. **Install.** Each staged file takes its name, and the record comes last. The cleared files are then deleted.
//!
//! All the old files leave before the first new one comes, so the two never stand side by side. If a rename fails,
//! those before it are undone. Ctrl-C waits until the end. If the process is killed outright, the next run finds the
//! staged record, and begins with steps 2 and 3.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::draft::{self, Draft};
use super::lock::lock;
use super::record::{self, Record, Subject};
use super::renames::{Rename, Renames, SYSTEM_RENAME};
use super::signals;
use crate::error::{Error, Result};
use crate::io::paths::{
    Destination, check_distinct, check_replaceable, check_writable, is_read_only, or_here,
};
use crate::resources::Context;

const STAGED: &str = ".pegcount-new-";
const CLEARED: &str = ".pegcount-old-";

/// A folder that exists and takes new files.
pub(crate) struct Folder<'a> {
    path: &'a Path,
    rename: Rename<'a>,
}

/// A file that is being written for [`Folder::publish`]. Dropping it leaves the folder as it was.
pub(crate) struct FolderFile {
    name: String,
    draft: Draft,
}

/// What became of the files that a folder held before.
#[derive(Debug, Default)]
pub(crate) struct Replaced {
    /// The old and the new path of each file that was in the way and was not pegcount's own.
    pub moved_aside: Vec<(PathBuf, PathBuf)>,
    /// The related files that were pegcount's own and of another subject.
    pub removed: Vec<String>,
    /// The related files that are still there.
    pub left: Vec<String>,
    /// The subject of the replaced or removed files, if it was another.
    pub earlier_subject: Option<Subject>,
}

impl<'a> Folder<'a> {
    /// Checks that files of these names could be written, and changes nothing. Call it before a long count.
    pub fn check(path: &Path, names: &[impl AsRef<str>]) -> Result<()> {
        check_writable(path)?;
        let names = names.iter().map(AsRef::as_ref).chain([record::FILE]);
        let paths: Vec<PathBuf> = names.map(|name| path.join(name)).collect();
        // A missing file, or a plain and writable one, needs no more checks than its folder has had.
        let mut doubtful =
            paths.iter().filter(|path| path.is_symlink() || path.is_dir() || is_read_only(path));
        doubtful.try_for_each(check_replaceable)?;
        // Only a link can make two of the names one file.
        let has_link = paths.iter().any(|path| path.is_symlink());
        check_distinct([], paths.iter().map(PathBuf::as_path).filter(|_| has_link))
    }

    /// Makes the folder if it is missing, after a [`check`](Self::check) of the names.
    pub fn open(path: &'a Path, names: &[impl AsRef<str>]) -> Result<Self> {
        let path = or_here(path);
        Self::check(path, names)?;
        draft::prepare_folder(path, Duration::ZERO)?;
        Ok(Self { path, rename: SYSTEM_RENAME })
    }

    /// Begins a file, for the caller to write to.
    pub fn create(&self, name: &str) -> Result<FolderFile> {
        Ok(FolderFile { name: name.to_owned(), draft: Draft::create(&self.path.join(name))? })
    }

    /// Writes a whole file, and waits until it is on disk.
    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut FolderFile) -> io::Result<()>,
    ) -> Result<FolderFile> {
        let mut file = self.create(name)?;
        let written = fill(&mut file).and_then(|()| file.draft.complete());
        written.map(|()| file).map_err(|cause| Error::cannot_write(&self.path.join(name), &cause))
    }

    /// Puts files that are no part of a report in place. `tell` gets a sentence for each file that is moved aside.
    #[cfg(feature = "cli")]
    pub fn save(&self, files: Vec<FolderFile>, tell: impl Fn(&str)) -> Result<()> {
        let replaced =
            self.publish(files, &Subject::default(), &[], &Context::new(crate::Resources::default()))?;
        replaced.moved_aside.iter().for_each(|moved| tell(&super::kept_note(moved)));
        Ok(())
    }

    /// Puts the files in place. `related` has the other names that would pass for a part of them: such a file is
    /// removed if it is pegcount's own and of another subject.
    pub fn publish(
        &self,
        mut files: Vec<FolderFile>,
        subject: &Subject,
        related: &[String],
        context: &Context,
    ) -> Result<Replaced> {
        for FolderFile { name, draft } in &mut files {
            draft.complete().map_err(|cause| Error::cannot_write(&self.path.join(name), &cause))?;
        }
        let _lock = lock(self.path, context)?;
        let mut replaced = Replaced { moved_aside: self.finish_killed_run()?, ..Replaced::default() };

        let old = record::read(&self.path.join(record::FILE)).unwrap_or_default();
        let mut new = old.clone();
        for FolderFile { name, draft } in &files {
            new.insert(name.clone(), (draft.checksum(), subject.clone()));
            if replaced.earlier_subject.is_none()
                && old.get(name).is_some_and(|(_, earlier)| earlier != subject)
            {
                replaced.earlier_subject = self.own_subject(&old, name).cloned();
            }
        }
        for name in related {
            let path = self.path.join(name);
            match self.own_subject(&old, name) {
                Some(earlier) if earlier != subject && !path.is_symlink() && !is_read_only(&path) => {
                    replaced.earlier_subject.get_or_insert_with(|| earlier.clone());
                    new.remove(name);
                    replaced.removed.push(name.clone());
                }
                _ if path.exists() => replaced.left.push(name.clone()),
                _ => drop(new.remove(name)),
            }
        }
        files.push(self.write(record::FILE, |out| record::write(&new, out))?);

        let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
        let steps = self.plan(&old, &new, &names, &replaced.removed);
        // Nothing has changed so far. From here on the job runs to its end.
        context.check_cancelled()?;
        let moved_aside = self.run(&steps, |renames| {
            let mut drafts = files.iter().filter_map(|file| file.draft.paths());
            drafts.try_for_each(|(draft, place)| renames.rename(draft, &hidden(STAGED, place), place))
        })?;
        replaced.moved_aside.extend(moved_aside);
        Ok(replaced)
    }

    /// Completes the publishing of a run that was killed after it had staged all its files, and deletes whatever
    /// else such a run left. Returns the files that it moved aside.
    fn finish_killed_run(&self) -> Result<Vec<(PathBuf, PathBuf)>> {
        let old = record::read(&self.path.join(record::FILE)).unwrap_or_default();
        let staged = |name: &str| Some(hidden(STAGED, &self.place(name)?)).filter(|path| path.exists());
        let mut moved_aside = Vec::new();
        if let Some(new) = staged(record::FILE).and_then(|path| record::read(&path)) {
            let names = new.keys().map(String::as_str).chain([record::FILE]);
            let incoming: Vec<&str> = names.filter(|name| staged(name).is_some()).collect();
            let is_outdated =
                |name: &&String| !new.contains_key(*name) && self.own_subject(&old, name).is_some();
            let outdated: Vec<String> = old.keys().filter(is_outdated).cloned().collect();
            moved_aside = self.run(&self.plan(&old, &new, &incoming, &outdated), |_| Ok(()))?;
        }
        let is_leftover = |name: &str| name.starts_with(STAGED) || name.starts_with(CLEARED);
        let entries = fs::read_dir(self.path).into_iter().flatten().flatten();
        let here = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_leftover));
        let linked =
            old.keys().filter(|name| self.path.join(name).is_symlink()).filter_map(|it| self.place(it));
        let elsewhere = linked.flat_map(|place| [STAGED, CLEARED].map(|prefix| hidden(prefix, &place)));
        here.map(|entry| entry.path()).chain(elsewhere).for_each(|path| drop(fs::remove_file(path)));
        Ok(moved_aside)
    }

    /// Decides the fate of each old file. `incoming` ends with the record's own name.
    fn plan(&self, old: &Record, new: &Record, incoming: &[&str], outdated: &[String]) -> Steps {
        let mut steps = Steps::default();
        steps.clear.extend(outdated.iter().map(|name| self.path.join(name)));
        for &name in incoming {
            let Some(place) = self.place(name) else { continue };
            // A file that already has the new bytes loses nothing, whoever wrote it.
            let mut checksums = [old, new].into_iter().filter_map(|record| Some(&record.get(name)?.0));
            if checksums.any(|checksum| checksum.is_of(&place)) {
                steps.clear.push(place.clone());
            } else if place.exists() && !(name == record::FILE && record::read(&place).is_some()) {
                steps.move_aside.push(place.clone());
            }
            steps.install.push(place);
        }
        steps
    }

    /// Runs `stage`, and then clears and installs. Returns the files that it moved aside.
    fn run(
        &self,
        steps: &Steps,
        stage: impl FnOnce(&mut Renames) -> Result<()>,
    ) -> Result<Vec<(PathBuf, PathBuf)>> {
        signals::held_off(|| {
            let moved_aside = Renames::all_or_none(self.rename, |renames| {
                stage(renames)?;
                for place in &steps.clear {
                    renames.rename(place, &hidden(CLEARED, place), place)?;
                }
                let moved_aside =
                    steps.move_aside.iter().map(|it| renames.move_aside(it)).collect::<Result<_>>()?;
                for place in &steps.install {
                    renames.rename(&hidden(STAGED, place), place, place)?;
                }
                Ok(moved_aside)
            })?;
            steps.clear.iter().for_each(|place| drop(fs::remove_file(hidden(CLEARED, place))));
            Ok(moved_aside)
        })
    }

    /// The subject of a file, if the file is still as the record has it.
    fn own_subject<'r>(&self, record: &'r Record, name: &str) -> Option<&'r Subject> {
        record
            .get(name)
            .filter(|(checksum, _)| checksum.is_of(&self.path.join(name)))
            .map(|(_, subject)| subject)
    }

    /// The file that a name leads to through any links. A device or a pipe has none.
    fn place(&self, name: &str) -> Option<PathBuf> {
        match Destination::of(&self.path.join(name)) {
            Ok(Destination::File(place)) => Some(place),
            _ => None,
        }
    }
}

/// The paths that steps 2 and 3 deal with.
#[derive(Default)]
struct Steps {
    clear: Vec<PathBuf>,
    move_aside: Vec<PathBuf>,
    install: Vec<PathBuf>,
}

/// The path beside `place` that has a prefix on its name.
fn hidden(prefix: &str, place: &Path) -> PathBuf {
    let mut name = OsString::from(prefix);
    name.push(place.file_name().unwrap_or_default());
    place.with_file_name(name)
}

impl Write for FolderFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

#[cfg(test)]
#[path = "folder_tests.rs"]
mod tests;
