//! Writes a report's files, to memory or to a folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::subject;
use crate::count::Count;
use crate::error::{Error, ErrorKind, Result};
use crate::io::saving::Folder;
use crate::message::{Setting, message};
use crate::parallel;
use crate::report::pictures::heat_map;
use crate::report::tables::datapackage;
use crate::report::tables::sheet::Sheet;
use crate::report::wording::hardness;
use crate::report::{FileKind, Report, TableKind, page, workbook};
use crate::resources::Context;
use crate::resources::memory::Budget;

/// What [`Report::write`] did.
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

/// The result of [`Report::write_to_memory`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InMemory {
    /// The name and the bytes of each file.
    pub files: Vec<(String, Vec<u8>)>,
    /// Why the default files have no workbook, if they have none.
    pub workbook_left_out: Option<Error>,
}

/// Writes the bytes of one file.
type Fill<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Sync + 'a>;

/// The files that a report is about to write.
struct Contents<'a> {
    names: Vec<String>,
    fills: Vec<Fill<'a>>,
    workbook_left_out: Option<Error>,
}

impl Report<'_> {
    /// Makes the same files as [`write`](Self::write), with no file system.
    ///
    /// ```
    /// use pegcount::{Board, Census, report::Report};
    ///
    /// let census = Census::of(&Board::triangle(4)?).run()?;
    /// let (name, bytes) = &Report::of(&census).write_to_memory()?.files[0];
    /// assert!(name == "solution_counts.csv" && bytes.starts_with(b"board,start,"));
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn write_to_memory(&self) -> Result<InMemory> {
        let (context, sheets) = (Context::new(self.resources), self.sheets()?);
        let contents = self.contents(&sheets, &context)?;
        let left = context.budget.left().saturating_sub(self.counted.bytes());
        let for_files = context.with_budget(left).with_allowance();
        let files = contents.write_each(&context, |name, fill| {
            let mut file = MemoryFile { bytes: Vec::new(), budget: &for_files.budget };
            fill(&mut Cancellable { out: &mut file, context: &context }).map_err(|cause| {
                match cause.kind() {
                    io::ErrorKind::OutOfMemory => context.budget.stop(&format!("making {name}")),
                    _ => Error::new(ErrorKind::System, format!("cannot make {name}: {cause}")),
                }
            })?;
            Ok((name.to_owned(), file.bytes))
        })?;
        Ok(InMemory { files, workbook_left_out: contents.workbook_left_out })
    }

    /// Writes the files into a folder. If that fails or is cancelled, the folder keeps all its old files.
    ///
    /// A file that pegcount did not write, or that was changed since, is moved aside and never replaced. A read-only
    /// one is an error. To tell which are its own, pegcount keeps `.pegcount-checksums` in the folder.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Written> {
        let (path, context, sheets) = (folder.as_ref(), Context::new(self.resources), self.sheets()?);
        let contents = self.contents(&sheets, &context)?;
        let folder = Folder::open(path, &contents.names)?;
        let files = contents.write_each(&context, |name, fill| {
            folder.write(name, |out| fill(&mut Cancellable { out, context: &context }))
        })?;
        let mut related = file_names(FileKind::ALL, TableKind::EVERY);
        related.retain(|name| !contents.names.contains(name));
        let subject = subject::of(self.counted);
        let replaced = folder.publish(files, &subject, &related, &context)?;
        Ok(Written {
            files: contents.names,
            moved_aside: replaced.moved_aside,
            removed_files: replaced.removed,
            stale_files: replaced.left,
            earlier_subject: replaced.earlier_subject.and_then(|it| subject::difference(&it, &subject)),
            workbook_left_out: contents.workbook_left_out,
            dead_ends_left_out: self.dead_ends_left_out(),
            long_count_digits: self.long_count_digits(),
        })
    }

    fn contents<'s>(&'s self, sheets: &'s [Sheet], context: &'s Context) -> Result<Contents<'s>> {
        context.check_cancelled()?;
        let is_missing = |kinds: &[FileKind]| kinds.iter().any(|&kind| !self.has(kind));
        let is_all = |kinds: &[FileKind]| FileKind::ALL.iter().all(|kind| kinds.contains(kind));
        if self.kinds.as_deref().is_some_and(|kinds| is_missing(kinds) && !is_all(kinds)) {
            let fact = "a count of wins has no page and no heat map, since those show chances";
            return Err(Error::input(fact)
                .advise(message!["choose only csv or xlsx in ", Setting::Files])
                .advise(message!["count the chances too, with ", Setting::Totals]));
        }
        let (mut names, mut fills, mut workbook_left_out) = (Vec::new(), Vec::new(), None);
        let mut add = |name: &str, fill: Fill<'s>| {
            names.push(name.to_owned());
            fills.push(fill);
        };
        if self.has(FileKind::Csv) {
            for sheet in sheets {
                add(&sheet.kind.file(), Box::new(move |out| sheet.table.write_csv(out)));
            }
            add(datapackage::FILE, Box::new(move |out| datapackage::write(self, sheets, out)));
        }
        if self.has(FileKind::Workbook) {
            let is_default = self.kinds.is_none();
            let sheets: Vec<_> =
                sheets.iter().filter(|it| !is_default || it.kind != TableKind::Positions).collect();
            match workbook::admit(self, &sheets, context) {
                Ok(()) => {
                    add(workbook::FILE, Box::new(move |out| workbook::write(self, &sheets, context, out)))
                }
                Err(refusal) if is_default => workbook_left_out = Some(refusal),
                Err(refusal) => return Err(refusal),
            }
        }
        if let Some(totals) = self.counted.totals().filter(|_| self.has(FileKind::Page)) {
            let census = self.counted.census();
            let why = move || census.and_then(hardness::why_hardest);
            add(
                page::FILE,
                Box::new(move |out| page::write(totals, census, why(), self.dead_ends_note(), out)),
            );
        }
        if let Some(totals) = self.counted.totals().filter(|_| self.has(FileKind::HeatMap)) {
            add(heat_map::FILE, Box::new(move |out| heat_map::write(totals, out)));
        }
        Ok(Contents { names, fills, workbook_left_out })
    }
}

impl Contents<'_> {
    fn write_each<T: Send>(
        &self,
        context: &Context,
        write: impl Fn(&str, &Fill) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        context.progress.begin("Writing the files", None);
        let results = parallel::try_map(self.names.iter().zip(&self.fills), |(name, fill)| write(name, fill));
        // Cancelling makes a write fail with an I/O error, so report the cancellation first.
        context.check_cancelled()?;
        results
    }
}

/// A writer whose next write fails once the job is cancelled.
struct Cancellable<'a> {
    out: &'a mut dyn Write,
    context: &'a Context<'a>,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.context.check_cancelled().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A file in memory, which grows only as far as the budget allows.
struct MemoryFile<'a> {
    bytes: Vec<u8>,
    budget: &'a Budget,
}

impl Write for MemoryFile<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let (length, capacity) = (self.bytes.len(), self.bytes.capacity());
        if length + more.len() > capacity {
            let room = more.len() + length / 2;
            self.budget.take((length + room - capacity) as u64).map_err(|_| io::ErrorKind::OutOfMemory)?;
            self.bytes.reserve_exact(room);
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Checks that a report of these kinds and tables could be written in a folder. Call it before the count.
#[cfg(feature = "cli")]
pub(crate) fn check_folder(folder: &Path, kinds: &[FileKind], tables: &[TableKind]) -> Result<()> {
    Folder::check(folder, &file_names(kinds, tables))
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
