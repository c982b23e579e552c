//! Reading text as people save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use crate::error::{Error, ErrorKind, Result, quoted, reason};

/// The limit on any input.
pub(crate) const MOST_BYTES: usize = 1_000_000;
/// Each line takes some memory, however short it is.
const MOST_FILLED_LINES: usize = 100_000;

/// Stands in decoded text for bytes that could not be read.
pub(crate) const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// Reads a text file of up to 1 MB, or standard input for `-`, and [`decode`]s it.
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    let path = path.as_ref();
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    let (name, outcome) = if path == Path::new("-") {
        ("standard input".to_owned(), read(&mut io::stdin()))
    } else {
        (path.display().to_string(), File::open(path).and_then(|mut file| read(&mut file)))
    };
    outcome.map_err(|cause| cannot_read(&name, &cause))?;
    decode(&bytes).map_err(|error| error.within(name))
}

fn cannot_read(name: &str, cause: &io::Error) -> Error {
    use io::ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};
    let (kind, fix) = match cause.kind() {
        NotFound | IsADirectory | NotADirectory | InvalidFilename => (ErrorKind::Input, "check the path"),
        _ => (ErrorKind::System, "check that you may read it"),
    };
    Error::new(kind, format!("cannot read {name}: {}; {fix}", reason(cause)))
}

/// The text of UTF-8, or of UTF-16 with its byte-order mark. Other bytes become [`UNREADABLE`].
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MOST_BYTES {
        return Err(Error::input("it is larger than the limit of 1 MB; check that it is the right file"));
    }
    decode_any_length(bytes)
}

/// As [`decode`], for the files that pegcount saves itself.
pub(crate) fn decode_any_length(bytes: &[u8]) -> Result<String> {
    let mut decoded = Vec::new();
    DecodeReaderBytes::new(bytes).read_to_end(&mut decoded).map_err(|cause| cannot_read("it", &cause))?;
    if decoded.contains(&0) {
        return Err(Error::input(
            "it is not plain text, or is UTF-16 with no byte-order mark; save it as UTF-8",
        ));
    }
    Ok(String::from_utf8_lossy(&decoded).into_owned())
}

/// Why a mark or a name cannot be used, if it has unreadable bytes: two that differ would look the same.
pub(crate) fn encoding_fault(text: &str) -> Option<String> {
    let fault = || format!("{} has bytes that are not Unicode; save it as UTF-8", quoted(text.trim()));
    text.contains(UNREADABLE).then(fault)
}

/// Refuses a text with more lines than any board or puzzle needs.
pub(crate) fn check_line_count(text: &str) -> Result<()> {
    if text.split(LINE_ENDS).filter(|line| !line.is_empty()).count() > MOST_FILLED_LINES {
        let fault = format!("it has more than {MOST_FILLED_LINES} lines; check that it is the right file");
        return Err(Error::input(fault));
    }
    Ok(())
}

/// The lines of standard input, [`decode`]d. Each is given as soon as it has arrived.
#[cfg(feature = "cli")]
pub struct TextLines<R> {
    source: io::BufReader<Box<DecodeReaderBytes<R, Vec<u8>>>>,
    waiting: std::collections::VecDeque<String>,
}

#[cfg(feature = "cli")]
impl<R: Read> TextLines<R> {
    pub fn new(source: R) -> Self {
        Self { source: io::BufReader::new(DecodeReaderBytes::new(source).into()), waiting: [].into() }
    }

    /// The next line, without its end, unless the input has ended.
    pub fn line(&mut self) -> Result<Option<String>> {
        const NAME: &str = "standard input";
        if self.waiting.is_empty() {
            let (mut source, mut bytes) = (self.source.by_ref().take(MOST_BYTES as u64 + 1), Vec::new());
            io::BufRead::read_until(&mut source, b'\n', &mut bytes)
                .map_err(|cause| cannot_read(NAME, &cause))?;
            self.waiting = plain_lines(&decode(&bytes).map_err(|error| error.within(NAME))?).into();
            self.waiting.pop_back_if(|last| last.is_empty());
        }
        Ok(self.waiting.pop_front())
    }
}

const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Invisible marks that shape emoji and the letters of some scripts.
pub(crate) const JOINERS: [char; 4] = ['\u{200c}', '\u{200d}', '\u{fe0e}', '\u{fe0f}'];

/// The lines of a text with any line ends, without invisible marks, and with Unicode's other spaces made plain.
pub(crate) fn plain_lines(text: &str) -> Vec<String> {
    lines_of_names(&text.replace(JOINERS, ""))
}

/// As [`plain_lines`], but with the [`JOINERS`] that a name needs to look right.
pub(crate) fn lines_of_names(text: &str) -> Vec<String> {
    let invisible = |c: char| matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}');
    let plain = |c: char| if c.is_whitespace() && c != '\t' { ' ' } else { c };
    let tidy = |line: &str| line.chars().filter(|&c| !invisible(c)).map(plain).collect();
    text.replace("\r\n", "\n").split(LINE_ENDS).map(tidy).collect()
}

#[cfg(all(test, feature = "cli"))]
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
