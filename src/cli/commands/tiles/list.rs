//! `solutions.csv`, which is written as the search goes.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::io::table::{RowWriter, Syntax};
use crate::tiles::Solution;
use crate::{Error, Result};

pub const NAME: &str = "solutions.csv";

pub struct ListFile<'a> {
    rows: RowWriter<&'a mut dyn Write>,
    path: PathBuf,
}

impl<'a> ListFile<'a> {
    pub fn new(file: &'a mut dyn Write, folder: &Path) -> Self {
        Self { rows: RowWriter::new(file, Syntax::Csv, Solution::COLUMNS), path: folder.join(NAME) }
    }

    pub fn add(&mut self, solution: &Solution) -> Result<()> {
        let written = solution.table().rows().try_for_each(|row| self.rows.write(&row));
        written.map_err(|cause| Error::cannot_write(&self.path, &cause))
    }

    pub fn finish(self) -> Result<()> {
        self.rows.finish().map_err(|cause| Error::cannot_write(&self.path, &cause))
    }
}
