//! Reading text as people save it.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, ErrorKind, Result, reason};

/// The limit on any input.
pub(crate) const MOST_BYTES: usize = 1_000_000;

/// Reads a text file of up to 1 MB, or standard input for `-`, in UTF-8, UTF-16 or Windows-1252.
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

/// The lines of standard input, decoded as by [`read_text`]. Each is given as soon as it has arrived.
#[derive(Debug)]
pub struct TextLines<R> {
    source: R,
    /// Known once the first bytes have arrived.
    encoding: Option<&'static Encoding>,
    waiting: VecDeque<String>,
}

impl<R: BufRead> TextLines<R> {
    /// Reads nothing yet.
    pub fn new(source: R) -> Self {
        Self { source, encoding: None, waiting: VecDeque::new() }
    }

    /// The next line, without its end, unless the input has ended.
    pub fn line(&mut self) -> Result<Option<String>> {
        const NAME: &str = "standard input";
        if self.waiting.is_empty() {
            let (bytes, encoding) = self.raw_line().map_err(|cause| cannot_read(NAME, &cause))?;
            // A line of plain ASCII does not tell UTF-8 from Windows-1252, so each line is judged anew.
            let is_wide = [UTF_16LE, UTF_16BE].contains(&encoding);
            let text = if is_wide { decode_as(encoding, &bytes) } else { decode(&bytes) };
            self.waiting = plain_lines(&text.map_err(|error| error.within(NAME))?).into();
            self.waiting.pop_back_if(|last| last.is_empty());
        }
        Ok(self.waiting.pop_front())
    }

    fn raw_line(&mut self) -> io::Result<(Vec<u8>, &'static Encoding)> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(encoding_of(self.source.fill_buf()?)),
        };
        let end: &[u8] = match encoding {
            wide if wide == UTF_16LE => b"\n\0",
            wide if wide == UTF_16BE => b"\0\n",
            _ => b"\n",
        };
        let mut line = Vec::new();
        for byte in self.source.by_ref().take(MOST_BYTES as u64 + 1).bytes() {
            line.push(byte?);
            if line.ends_with(end) && line.len() % end.len() == 0 {
                break;
            }
        }
        Ok((line, encoding))
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    decode_as(encoding_of(bytes), bytes)
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> Result<String> {
    if bytes.len() > MOST_BYTES {
        return Err(Error::input("it is larger than the limit of 1 MB; check that it is the right file"));
    }
    match encoding.decode_with_bom_removal(bytes) {
        (text, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Error::input("it is not plain text; save it as text, in UTF-8")),
    }
}

/// Tells UTF-16 from UTF-8, and takes anything else for Windows-1252.
///
/// chardetng is no help here. It does not know UTF-16, and it expects prose: it reads the drawing `××××/×·××`,
/// saved in Windows-1252, as Chinese.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // Spaces and line ends have a zero byte in UTF-16, and text has none otherwise.
    let zeros_from = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros_from(0), zeros_from(1)) {
        (0, 0) if str::from_utf8(bytes).is_ok() => UTF_8,
        (0, 0) => WINDOWS_1252,
        // A stray zero or two is damage, which `decode` then finds.
        (even, odd) if 16 * (even + odd) < bytes.len() && str::from_utf8(bytes).is_ok() => UTF_8,
        (even, odd) if odd >= even => UTF_16LE,
        _ => UTF_16BE,
    }
}

/// Invisible marks that shape emoji and the letters of some scripts.
pub(crate) const JOINERS: [char; 4] = ['\u{200c}', '\u{200d}', '\u{fe0e}', '\u{fe0f}'];

/// The lines of a text with any line ends, without invisible marks, and with odd spaces made plain.
pub(crate) fn plain_lines(text: &str) -> Vec<String> {
    lines_of_names(&text.replace(JOINERS, ""))
}

/// As [`plain_lines`], but with the [`JOINERS`] that a name needs to look right.
pub(crate) fn lines_of_names(text: &str) -> Vec<String> {
    let invisible = |c: char| matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}');
    let plain = |c: char| if c.is_whitespace() && c != '\t' { ' ' } else { c };
    let tidy = |line: &str| line.chars().filter(|&c| !invisible(c)).map(plain).collect();
    text.replace("\r\n", "\n").split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).map(tidy).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "é o\r\n\n4>1\r6>4";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [[&[0xff, 0xfe], &little[..]].concat(), format!("\u{feff}{text}").into_bytes()];
        for bytes in marked.into_iter().chain([little, big, text.into(), b"\xe9 o\r\n\n4>1\r6>4".to_vec()]) {
            assert_eq!(decode(&bytes).unwrap(), text);
            let mut lines = TextLines::new(&bytes[..]);
            let read: Vec<String> = std::iter::from_fn(|| lines.line().unwrap()).collect();
            assert_eq!(read, ["é o", "", "4>1", "6>4"]);
        }
    }

    #[test]
    fn marks_in_windows_1252_are_not_taken_for_another_script() {
        for text in ["××××/×·××", "holes: Ø\nØØØ\nØØØ\n", "holes: ¤\n¤¤¤¤\n"] {
            assert_eq!(decode(&WINDOWS_1252.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn binary_data_is_refused() {
        for bytes in [&[0; 64][..], b"top,right,bottom,left\0\n\n"] {
            assert!(decode(bytes).unwrap_err().to_string().contains("not plain text"));
        }
    }
}
