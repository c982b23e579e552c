//! Standard output as a stream of bytes, rows or JSON, whose reader may leave at any time.

mod layout;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::Value;
use serde_json::ser::Formatter;

pub use self::layout::Layout;
use crate::io::table::{JsonLayout, RowWriter, Syntax};
use crate::{Cell, Table};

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
pub struct RowPrinter {
    target: RowTarget,
    is_terminal: bool,
    /// When rows were last passed on to standard output, if any have been.
    flushed: Option<Instant>,
}

enum RowTarget {
    /// For people: bare cells, with no header.
    Lines(BufWriter<Output>),
    /// For people: under headings.
    Columns(BufWriter<Output>, Layout),
    Table(RowWriter<BufWriter<Output>>, Syntax),
}

impl RowPrinter {
    /// With no syntax, each row is a bare line.
    pub fn new(output: &Output, syntax: Option<Syntax>, columns: &[&'static str]) -> Self {
        Self::to(match syntax {
            Some(syntax) => RowTarget::Table(RowWriter::new(output.buffered(), syntax, columns), syntax),
            None => RowTarget::Lines(output.buffered()),
        })
    }

    /// A table for people.
    pub fn aligned(output: &Output, layout: Layout) -> Self {
        Self::to(RowTarget::Columns(output.buffered(), layout))
    }

    /// Prints a whole table.
    pub fn print(output: &Output, syntax: Syntax, table: &Table) -> io::Result<()> {
        let mut rows =
            Self::to(RowTarget::Table(RowWriter::for_table(output.buffered(), syntax, table)?, syntax));
        table.rows().try_for_each(|row| rows.write(&row))?;
        rows.finish()
    }

    fn to(target: RowTarget) -> Self {
        Self { target, is_terminal: io::stdout().is_terminal(), flushed: None }
    }

    pub fn write(&mut self, row: &[Cell]) -> io::Result<()> {
        let for_terminal = |cell: &Cell| match cell {
            Cell::Text(text) => printable(text).into(),
            _ => cell.clone(),
        };
        match &mut self.target {
            RowTarget::Lines(out) => (1..).zip(row).try_for_each(|(column, cell)| {
                write!(out, "{}{}", for_terminal(cell), if column < row.len() { "  " } else { "\n" })
            }),
            RowTarget::Columns(out, layout) => {
                layout.row(row).iter().try_for_each(|line| writeln!(out, "{line}"))
            }
            // JSON and Markdown escape control characters themselves.
            RowTarget::Table(writer, Syntax::Csv) if self.is_terminal => {
                writer.write(&row.iter().map(for_terminal).collect::<Vec<_>>())
            }
            RowTarget::Table(writer, _) => writer.write(row),
        }?;
        if self.is_terminal || self.flushed.is_none_or(|flushed| flushed.elapsed() > FLUSH_EVERY) {
            self.flush()?;
        }
        Ok(())
    }

    /// Shows the rows so far. Call it when the next row may be long in coming.
    pub fn flush(&mut self) -> io::Result<()> {
        self.flushed = Some(Instant::now());
        match &mut self.target {
            RowTarget::Lines(out) | RowTarget::Columns(out, _) => out.flush(),
            RowTarget::Table(writer, _) => writer.flush(),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.target {
            RowTarget::Lines(mut out) => out.flush(),
            RowTarget::Columns(mut out, layout) => {
                layout.pending_headings().iter().try_for_each(|line| writeln!(out, "{line}"))?;
                out.flush()
            }
            RowTarget::Table(writer, _) => writer.finish(),
        }
    }
}

/// A JSON object whose first member may be a list too long to hold.
pub struct JsonObject {
    out: BufWriter<Output>,
    layout: JsonLayout,
    list: Option<&'static str>,
    has_items: bool,
}

impl JsonObject {
    /// Prints nothing yet. A list that is named is printed even if it stays empty.
    pub fn new(output: &Output, list: Option<&'static str>) -> Self {
        Self { out: output.buffered(), layout: JsonLayout::default(), list, has_items: false }
    }

    /// Prints the next item of the list.
    pub fn item(&mut self, item: &Table) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_items, true);
        if is_first {
            self.begin()?;
        }
        self.layout.begin_array_value(&mut self.out, is_first)?;
        self.layout.write(&mut self.out, item)?;
        self.out.flush()
    }

    /// Prints the other members, and ends the object.
    pub fn finish<'a>(mut self, members: impl IntoIterator<Item = (&'a str, Value)>) -> io::Result<()> {
        if !self.has_items {
            self.begin()?;
        }
        if self.list.is_some() {
            self.layout.end_array(&mut self.out)?;
        }
        for (index, (name, value)) in members.into_iter().enumerate() {
            self.key(name, index == 0 && self.list.is_none())?;
            self.layout.write(&mut self.out, &value)?;
        }
        self.layout.end_object(&mut self.out)?;
        writeln!(self.out)?;
        self.out.flush()
    }

    fn begin(&mut self) -> io::Result<()> {
        self.layout.begin_object(&mut self.out)?;
        let Some(name) = self.list else { return Ok(()) };
        self.key(name, true)?;
        self.layout.begin_array(&mut self.out)
    }

    fn key(&mut self, name: &str, is_first: bool) -> io::Result<()> {
        self.layout.begin_object_key(&mut self.out, is_first)?;
        write!(self.out, "{}: ", Value::from(name))
    }
}

/// Text with its control characters spelt out, so that a file's name cannot drive the terminal.
pub fn printable(text: &str) -> String {
    if text.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte)) {
        return text.to_owned();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}
