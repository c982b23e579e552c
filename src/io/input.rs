//! Reading text as people save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use crate::error::{Error, ErrorKind, Result, quoted, reason};
use crate::message::Message;

/// The limit on any input.
pub(crate) const MOST_BYTES: usize = 1_000_000;
/// Each line takes some memory, however short it is.
const MOST_FILLED_LINES: usize = 100_000;

const STANDARD_INPUT: &str = "standard input";
const SAVE_AS_UTF8: &str = "save it as UTF-8";

/// Stands in decoded text for bytes that could not be read.
pub(crate) const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// Reads a text file of up to 1 MB, or standard input for `-`, and [`decode`]s it.
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    let ((name, source), mut bytes) = (open(path.as_ref())?, Vec::new());
    source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|cause| cannot_read(&name, &cause))?;
    decode(&bytes).map_err(|error| error.within(name))
}

/// Opens a file, or standard input for `-`, and gives its name for messages.
pub(crate) fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == Path::new("-") {
        return Ok((STANDARD_INPUT.to_owned(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| cannot_read(&name, &cause))?;
    Ok((name, Box::new(file)))
}

fn cannot_read(name: &str, cause: &io::Error) -> Error {
    use io::ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};
    let (kind, fix) = match cause.kind() {
        NotFound | IsADirectory | NotADirectory | InvalidFilename => (ErrorKind::Input, "check the path"),
        _ => (ErrorKind::System, "check that you may read it"),
    };
    Error::file(kind, format!("cannot read {name}: {}", reason(cause))).advise(fix)
}

/// The error for an input that is far larger than any real one.
pub(crate) fn too_large(fault: impl Into<Message>) -> Error {
    Error::input(fault).advise("check that it is the right file")
}

/// The text of UTF-8, or of UTF-16 with its byte-order mark. Other bytes become [`UNREADABLE`].
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MOST_BYTES {
        return Err(too_large("it is larger than the limit of 1 MB"));
    }
    decode_any_length(bytes)
}

/// As [`decode`], for the files that pegcount saves itself.
pub(crate) fn decode_any_length(bytes: &[u8]) -> Result<String> {
    let mut decoded = Vec::new();
    DecodeReaderBytes::new(bytes).read_to_end(&mut decoded).map_err(|cause| cannot_read("it", &cause))?;
    if decoded.contains(&0) {
        return Err(Error::input("it is not plain text in an encoding that can be read").advise(SAVE_AS_UTF8));
    }
    Ok(String::from_utf8_lossy(&decoded).into_owned())
}

/// Refuses a mark or a name that has unreadable bytes: two that differ would look the same.
pub(crate) fn check_encoding(text: &str, line: Option<usize>) -> Result<()> {
    if text.contains(UNREADABLE) {
        let fault = format!("{} has characters that cannot be read", quoted(text.trim()));
        return Err(line
            .map_or(Error::input(&fault), |line| Error::at_line(line, &fault))
            .advise(SAVE_AS_UTF8));
    }
    Ok(())
}

/// Refuses a text with more lines than any board or puzzle needs.
pub(crate) fn check_line_count(text: &str) -> Result<()> {
    if text.split(LINE_ENDS).filter(|line| !line.is_empty()).count() > MOST_FILLED_LINES {
        return Err(too_large(format!("it has more than {MOST_FILLED_LINES} lines")));
    }
    Ok(())
}

/// The lines of a text of any length, [`decode`]d. Each is given as soon as it has arrived.
pub struct TextLines<R> {
    name: String,
    source: io::BufReader<Box<DecodeReaderBytes<R, Vec<u8>>>>,
    waiting: std::collections::VecDeque<String>,
}

impl<R: Read> TextLines<R> {
    /// The lines of standard input.
    #[cfg(any(test, feature = "cli"))]
    pub fn new(source: R) -> Self {
        Self::named(STANDARD_INPUT, source)
    }

    pub fn named(name: &str, source: R) -> Self {
        let source = io::BufReader::new(DecodeReaderBytes::new(source).into());
        Self { name: name.to_owned(), source, waiting: [].into() }
    }

    /// The next line, without its end, unless the input has ended.
    pub fn line(&mut self) -> Result<Option<String>> {
        if self.waiting.is_empty() {
            let (mut source, mut bytes) = (self.source.by_ref().take(MOST_BYTES as u64 + 1), Vec::new());
            io::BufRead::read_until(&mut source, b'\n', &mut bytes)
                .map_err(|cause| cannot_read(&self.name, &cause))?;
            self.waiting = plain_lines(&decode(&bytes).map_err(|error| error.within(&self.name))?).into();
            self.waiting.pop_back_if(|last| last.is_empty());
        }
        Ok(self.waiting.pop_front())
    }
}

const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Invisible marks that shape emoji and the letters of some scripts.
pub(crate) const JOINERS: [char; 4] = ['\u{200c}', '\u{200d}', '\u{fe0e}', '\u{fe0f}'];

/// The lines of a text with any line ends, without invisible marks, and with wide digits and odd spaces made plain.
pub(crate) fn plain_lines(text: &str) -> Vec<String> {
    lines_of_names(&text.replace(JOINERS, ""))
}

/// As [`plain_lines`], but with the [`JOINERS`] that a name needs to look right.
pub(crate) fn lines_of_names(text: &str) -> Vec<String> {
    let invisible = |c: char| matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}');
    let plain = |c: char| match c {
        '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
        _ if c.is_whitespace() && c != '\t' => ' ',
        _ => c,
    };
    let tidy = |line: &str| line.chars().filter(|&c| !invisible(c)).map(plain).collect();
    text.replace("\r\n", "\n").split(LINE_ENDS).map(tidy).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "é o\r\n\n4>1\r6>4";
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into(), text.into()] {
            assert_eq!(decode(&bytes).unwrap(), text);
            let mut lines = TextLines::new(&bytes[..]);
            let read: Vec<String> = std::iter::from_fn(|| lines.line().unwrap()).collect();
            assert_eq!(read, ["é o", "", "4>1", "6>4"]);
        }
    }

    #[test]
    fn binary_data_and_utf16_without_its_mark_are_refused() {
        for bytes in [&[0; 64][..], b"top,right,bottom,left\0\n\n", b"4\0>\x001\0"] {
            assert!(decode(bytes).unwrap_err().to_string().contains("not plain text"));
        }
    }
}
