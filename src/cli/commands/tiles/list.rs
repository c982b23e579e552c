//! `solutions.csv`, which is written as the search goes.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::cli::exit::{CliResult, Failure};
use crate::io::folder::replace_file;
use crate::io::table::{RowWriter, Syntax};
use crate::tiles::Solution;

pub struct ListFile<'a> {
    rows: RowWriter<&'a mut dyn Write>,
    /// Kept for `replace_file`, whose message names the file and the fix.
    failure: Option<io::Error>,
}

impl ListFile<'_> {
    pub fn add(&mut self, solution: &Solution) -> CliResult<()> {
        solution
            .table()
            .rows()
            .try_for_each(|row| self.rows.write(&row))
            .map_err(|error| Failure::Output(self.failure.insert(error).kind().into()))
    }
}

/// Replaces the file with what `search` adds to it, unless either fails.
pub fn write<T>(path: &Path, search: impl FnOnce(&mut ListFile) -> CliResult<T>) -> CliResult<T> {
    if path.is_file() && !begins_as_a_list(path) {
        let fault = "it is not a list that pegcount wrote; move it, or name another folder";
        return Err(Failure::Usage(format!("cannot write {}: {fault}", path.display())));
    }
    let mut outcome = None;
    let written = replace_file(path, |out| {
        let mut file = ListFile { rows: RowWriter::new(out, Syntax::Csv, Solution::COLUMNS), failure: None };
        let searched = search(&mut file);
        file.failure.map_or(Ok(()), Err)?;
        if outcome.insert(searched).is_ok() {
            file.rows.finish()
        } else {
            Err(io::ErrorKind::Interrupted.into())
        }
    });
    match (outcome, written) {
        (Some(Err(failure)), _) => Err(failure),
        (_, Err(error)) => Err(error.into()),
        (outcome, Ok(())) => outcome.expect("the file is whole only once the search has run"),
    }
}

fn begins_as_a_list(path: &Path) -> bool {
    let (header, mut first) = (Solution::COLUMNS.join(",") + "\n", Vec::new());
    let read = File::open(path).and_then(|file| file.take(header.len() as u64).read_to_end(&mut first));
    read.is_ok() && header.as_bytes().starts_with(&first)
}
