//! The old call, until its callers use `saving`.

use std::io::{self, Write};
use std::path::Path;

use super::saving::{Kind, NewFile};
use crate::error::{Error, Result};

pub fn replace_file(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Result<()> {
    let mut file = NewFile::create(path.as_ref(), Kind::Any)?;
    fill(&mut file).map_err(|cause| Error::cannot_write(path.as_ref(), &cause))?;
    file.finish(|_| {})
}
