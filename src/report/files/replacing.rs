//! Puts a new report in the place of a folder's old one, and loses no file of the user's.

use std::fs;
use std::path::{Path, PathBuf};

use super::checksums;
use super::subject::Subject;
use crate::count::Count;
use crate::error::{Error, Result};
use crate::io::folder::{Folder, Pending, publish};
use crate::io::paths::{check_distinct, check_replaceable, check_writable, is_read_only};
use crate::report::pictures::heat_map;
use crate::report::tables::datapackage;
use crate::report::{FileKind, TableKind, page, workbook};
use crate::resources::Context;

/// What [`Report::write`](crate::report::Report::write) did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The names of the files that it wrote.
    pub files: Vec<String>,
    /// The old and the new path of each file that was in the way, and that pegcount did not write or that was
    /// changed since.
    pub moved_aside: Vec<(PathBuf, PathBuf)>,
    /// The files that it removed: pegcount's own, unchanged, of another board, goal or set of starts.
    pub removed_files: Vec<String>,
    /// Files in the folder that have a report's name, and that it neither wrote nor removed.
    pub stale_files: Vec<String>,
    /// What the folder's earlier report was of, if that was another board, goal or set of starts:
    /// `another goal (finish 13)`.
    pub earlier_subject: Option<String>,
    /// Why the default files have no workbook, if they have none.
    pub workbook_left_out: Option<Error>,
    /// The dead ends that are past the limit, and so only summed in the CSV file and the workbook.
    pub dead_ends_left_out: Count,
    /// The digits of the longest count, if they are more than the 15 that a spreadsheet keeps.
    pub long_count_digits: Option<usize>,
}

/// Puts drafts, each with its checksum, in the place of a locked folder's old files, and adds to `written` what
/// became of those.
pub(crate) fn replace_report(
    (path, folder): (&Path, &Folder),
    drafts: Vec<(Pending, String)>,
    subject: &Subject,
    mut written: Written,
    context: &Context,
) -> Result<Written> {
    let stored = checksums::read(path);
    let has_own_record = stored.is_some();
    let mut records = stored.or_else(|| checksums::of_format_1(path, context)).unwrap_or_default();
    let (mut in_the_way, mut outdated) = (Vec::new(), Vec::new());
    for name in file_names(FileKind::ALL, TableKind::EVERY) {
        let found = checksums::of_file(&path.join(&name), context);
        records.retain(|recorded, (checksum, _)| *recorded != name || found.as_ref() == Some(checksum));
        let difference = records.get(&name).and_then(|(_, earlier)| earlier.difference(subject));
        if let Some(index) = written.files.iter().position(|file| *file == name) {
            let (draft, checksum) = &drafts[index];
            let is_own = records.insert(name, (checksum.clone(), subject.clone())).is_some();
            // A file that already has the new bytes loses nothing, whoever wrote it.
            in_the_way.extend((!is_own && found.as_ref() != Some(checksum)).then_some(draft));
        } else if difference.is_some() && !path.join(&name).is_symlink() && !is_read_only(&path.join(&name)) {
            records.remove(&name);
            outdated.push(name);
        } else if path.join(&name).exists() {
            written.stale_files.push(name);
            continue;
        }
        written.earlier_subject = written.earlier_subject.or(difference);
    }
    let record = folder.draft(checksums::FILE, |out| checksums::write(&records, out))?;
    // Nothing has changed so far. From here on the job runs to its end.
    context.check_cancelled()?;
    for file in outdated.iter().map(|name| path.join(name)) {
        fs::remove_file(&file).map_err(|cause| Error::cannot_write(&file, &cause))?;
    }
    for draft in in_the_way.into_iter().chain((!has_own_record).then_some(&record)) {
        written.moved_aside.extend(draft.move_old_file_aside()?);
    }
    // The record goes last: if the run is killed before that, the next one keeps too much, and never too little.
    publish(drafts.into_iter().map(|(draft, _)| draft).chain([record]))?;
    Ok(Written { removed_files: outdated, ..written })
}

/// Checks that a report of these kinds and tables could be written in a folder. Call it before the count.
#[cfg(feature = "cli")]
pub(crate) fn check_folder(folder: &Path, kinds: &[FileKind], tables: &[TableKind]) -> Result<()> {
    check_files(folder, &file_names(kinds, tables))
}

pub(crate) fn check_files(folder: &Path, names: &[String]) -> Result<()> {
    check_writable(folder)?;
    let names = names.iter().map(String::as_str).chain([checksums::FILE]);
    let paths: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
    // A missing file, or a plain and writable one, needs no more checks than its folder has had.
    let mut doubtful = paths.iter().filter(|path| path.is_symlink() || path.is_dir() || is_read_only(path));
    doubtful.try_for_each(check_replaceable)?;
    // Only a link can make two of the names one file.
    let has_link = paths.iter().any(|path| path.is_symlink());
    check_distinct([], paths.iter().map(PathBuf::as_path).filter(|_| has_link))
}

fn file_names(kinds: &[FileKind], tables: &[TableKind]) -> Vec<String> {
    let names = |kind: &FileKind| match kind {
        FileKind::Csv => {
            tables.iter().map(|table| table.file()).chain([datapackage::FILE.to_owned()]).collect()
        }
        FileKind::Workbook => vec![workbook::FILE.to_owned()],
        FileKind::Page => vec![page::FILE.to_owned()],
        FileKind::HeatMap => vec![heat_map::FILE.to_owned()],
    };
    kinds.iter().flat_map(names).collect()
}
