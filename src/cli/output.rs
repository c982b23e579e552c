//! Standard output as a stream of bytes or of rows, whose reader may leave at any time.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Cell;
use crate::cli::screen::printable;
use crate::io::table::{RowWriter, Syntax};

/// How long a row may wait in the buffer while others follow it.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Standard output, where a closed pipe is no error: what follows is dropped.
#[derive(Clone, Default)]
pub struct Output {
    is_closed: Arc<AtomicBool>,
}

impl Output {
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    pub fn buffered(&self) -> BufWriter<Self> {
        BufWriter::with_capacity(1 << 16, self.clone())
    }

    fn unless_closed(&self, print: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        match (!self.is_closed()).then(print) {
            Some(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed.store(true, Relaxed)
            }
            Some(outcome) => outcome?,
            None => {}
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|| io::stdout().flush())
    }
}

/// A table that is printed a row at a time.
pub struct Rows {
    writer: RowWriter<BufWriter<Output>>,
    is_terminal: bool,
    /// JSON and Markdown escape control characters themselves.
    keeps_controls: bool,
    /// None before the first row.
    flushed: Option<Instant>,
}

impl Rows {
    pub fn new(output: &Output, syntax: Syntax, columns: &[&'static str]) -> Self {
        Self {
            writer: RowWriter::new(output.buffered(), syntax, columns),
            is_terminal: io::stdout().is_terminal(),
            keeps_controls: matches!(syntax, Syntax::Lines | Syntax::Csv),
            flushed: None,
        }
    }

    pub fn write(&mut self, row: &[Cell]) -> io::Result<()> {
        if self.is_terminal && self.keeps_controls {
            self.writer.write(&row.iter().map(|cell| cell.map_text(printable)).collect::<Vec<_>>())?;
        } else {
            self.writer.write(row)?;
        }
        if self.is_terminal || self.flushed.is_none_or(|flushed| flushed.elapsed() > FLUSH_EVERY) {
            self.flushed = Some(Instant::now());
            self.writer.flush()?;
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.writer.finish()
    }
}
