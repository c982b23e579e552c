//! The length and the CRC-32 of a file, which show whether it has changed.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

/// As the record spells it: `1204-9be1c0de`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Checksum(pub String);

impl Checksum {
    /// Whether a file has this checksum. Only a plain file of the right length is read.
    pub fn is_of(&self, path: &Path) -> bool {
        let has_length =
            |file: std::fs::Metadata| file.is_file() && self.0.starts_with(&format!("{}-", file.len()));
        let mut sum = Summing::new(io::sink());
        let mut read = |file| io::copy(&mut BufReader::with_capacity(1 << 16, file), &mut sum);
        path.metadata().is_ok_and(has_length)
            && File::open(path).and_then(&mut read).is_ok()
            && sum.checksum() == *self
    }
}

/// A writer that keeps the checksum of what passes through it.
pub(super) struct Summing<W> {
    pub out: W,
    length: u64,
    crc: crc32fast::Hasher,
}

impl<W> Summing<W> {
    pub fn new(out: W) -> Self {
        Self { out, length: 0, crc: crc32fast::Hasher::new() }
    }

    pub fn checksum(&self) -> Checksum {
        Checksum(format!("{}-{:08x}", self.length, self.crc.clone().finalize()))
    }
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.crc.update(&bytes[..written]);
        self.length += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
