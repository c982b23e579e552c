//! Tables as JSON, and the layout that serde_json writes them in.

use std::io::{self, Write};

use serde_core::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::{Cell, SHARE_DIGITS, Table, rounded};

/// A count is a string, since it can pass 2^53.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => serializer.serialize_none(),
            Self::Text(_) | Self::Count(_) => serializer.collect_str(self),
            Self::Number(number) => serializer.serialize_u64(*number),
            Self::Share(share) => serializer.serialize_f64(rounded(*share, SHARE_DIGITS)),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
        }
    }
}

/// An array with an object for each row.
impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows().map(|row| Record(&self.columns, row)))
    }
}

/// The cells of a row under the names of their columns.
pub(super) struct Record<'a, R>(pub &'a [&'static str], pub R);

impl<R: AsRef<[Cell]>> Serialize for Record<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1.as_ref()))
    }
}

/// Indents arrays and the outermost object, and keeps any other object, such as a table's row, on one line.
#[derive(Clone, Copy, Default)]
pub(crate) struct JsonLayout {
    depth: usize,
    has_entries: bool,
}

impl JsonLayout {
    /// Writes a whole value at the current depth. A stream writes the enclosing brackets itself, through
    /// the methods of [`Formatter`].
    pub fn write(self, out: impl Write, value: &impl Serialize) -> io::Result<()> {
        Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, self))?)
    }

    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: char) -> io::Result<()> {
        *self = Self { depth: self.depth + 1, has_entries: false };
        write!(out, "{bracket}")
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: char, is_inline: bool) -> io::Result<()> {
        self.depth -= 1;
        if std::mem::replace(&mut self.has_entries, true) && !is_inline {
            write!(out, "\n{:1$}", "", 2 * self.depth)?;
        }
        write!(out, "{bracket}")
    }
}

impl Formatter for JsonLayout {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, '[')
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, ']', false)
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.has_entries = true;
        write!(out, "{}\n{:2$}", if is_first { "" } else { "," }, "", 2 * self.depth)
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, '{')
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, '}', self.depth > 1)
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        match self.depth {
            1 => self.begin_array_value(out, is_first),
            _ => out.write_all(if is_first { b"" } else { b", " }),
        }
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, share: f64) -> io::Result<()> {
        write!(out, "{}", Cell::Share(share))
    }

    /// Also escapes DEL and the control characters above it. JSON allows them unescaped, but a terminal obeys some.
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        text.chars().try_for_each(|c| match c {
            _ if c.is_control() => write!(out, "\\u{:04x}", u32::from(c)),
            _ => out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}

impl Table<'_> {
    /// The table as JSON text: an array of objects, one a line.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        JsonLayout::default().write(&mut bytes, self).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }
}
