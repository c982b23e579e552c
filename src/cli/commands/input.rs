//! Reading the values of options that hold a position, holes or jumps.

use std::path::Path;

use crate::cli::exit::{CliResult, Failure};
use crate::io::input::read_text;
use crate::notation::Reader;
use crate::{Board, Labels};

/// A reader that knows the peg's mark, if `--peg` gave one.
pub fn reader<'a>(board: &'a Board, labels: &'a Labels, peg: Option<char>) -> Reader<'a> {
    let reader = Reader::new(board, labels);
    peg.map_or(reader, |mark| reader.peg(mark))
}

/// Reads an option's value, or else the file that it names.
pub fn text_or_file<T>(option: &str, value: &str, read: impl Fn(&str) -> crate::Result<T>) -> CliResult<T> {
    let path = Path::new(value);
    let is_file = path.exists() && !path.is_dir();
    let read_file = |name: &str, fix: &str| match read_text(path)? {
        text if text.trim().is_empty() => Err(Failure::Usage(format!("{option}: {name} is empty; {fix}"))),
        text => read(&text).map_err(blame(name)),
    };
    match read(value) {
        _ if value == "-" => read_file("standard input", "pipe the text in, and give - to one option only"),
        Ok(_) if is_file => Err(Failure::Usage(format!(
            "{option}: \"{value}\" can be read as it stands or as the name of a file; \
             give the file's full path, or put a space before the text"
        ))),
        Err(_) if is_file || looks_like_file_name(path) => {
            read_file(value, "check that it is the right file")
        }
        outcome => outcome.map_err(blame(option)),
    }
}

/// A drawing has dots and slashes too, but no ending such as `.txt`.
fn looks_like_file_name(path: &Path) -> bool {
    let is_word = |ending: &str| {
        ending.chars().all(|c| c.is_ascii_alphabetic()) && ending.contains(|c| !"xopXOP".contains(c))
    };
    path.extension().and_then(|ending| ending.to_str()).is_some_and(is_word)
}

/// Names the option or the file that an error is about.
pub fn blame(source: &str) -> impl Fn(crate::Error) -> Failure {
    move |error| error.within(source).into()
}
