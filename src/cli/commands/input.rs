//! Reading the values of options: positions, holes, jumps, numbers and paths.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::cli::exit::{CliResult, Failure};
use crate::io::input::read_text;
use crate::notation::Reader;
use crate::{Board, Labels};

/// A reader that knows the peg's mark, if `--peg` gave one.
pub fn reader<'a>(board: &'a Board, labels: &'a Labels, peg: Option<char>) -> Reader<'a> {
    let reader = Reader::new(board, labels);
    peg.map_or(reader, |mark| reader.peg(mark))
}

/// An option's value: the text itself, the name of a file, or `-` for standard input.
#[derive(Clone)]
pub struct TextOrFile {
    value: String,
    /// A pipe can be read only once, and its text may be needed for several boards.
    contents: Box<OnceLock<crate::Result<String>>>,
}

impl From<String> for TextOrFile {
    fn from(value: String) -> Self {
        Self { value, contents: Box::default() }
    }
}

impl TextOrFile {
    pub fn path(&self) -> &Path {
        Path::new(&self.value)
    }

    /// Parses the value, or else the file that it names.
    pub fn read<T>(&self, option: &str, parse: impl Fn(&str) -> crate::Result<T>) -> CliResult<T> {
        let (value, path) = (&self.value, self.path());
        let read_file = |name: &str, fix: &str| match self.contents.get_or_init(|| read_text(path)).clone()? {
            text if text.trim().is_empty() => {
                Err(Failure::Usage(format!("{option}: {name} is empty; {fix}")))
            }
            text => parse(&text).map_err(blame(name)),
        };
        match parse(value) {
            _ if value == "-" => {
                read_file("standard input", "pipe the text in, and give - to one option only")
            }
            Ok(_) if is_file(path) => Err(Failure::Usage(format!(
                "{option}: \"{value}\" can be read as it stands or as the name of a file; \
                 give the file's full path, or put a space before the text"
            ))),
            Err(_) if is_file(path) || looks_like_file_name(path) => {
                read_file(value, "check that it is the right file")
            }
            outcome => outcome.map_err(blame(option)),
        }
    }
}

/// Parses the value of an option that names holes, and never a file.
pub fn holes_not_file<T>(
    option: &str,
    value: &str,
    parse: impl Fn(&str) -> crate::Result<T>,
) -> CliResult<T> {
    match parse(value) {
        Err(_) if value == "-" || is_file(value.as_ref()) || looks_like_file_name(value.as_ref()) => {
            Err(Failure::Usage(format!(
                "{option} takes holes, and not a file; type the holes, or give a file with a drawing to --position"
            )))
        }
        outcome => outcome.map_err(blame(option)),
    }
}

/// Parses the value of `--svg`, and refuses an ending that promises another kind of picture.
pub fn svg_path() -> impl TypedValueParser<Value = PathBuf> {
    let other_kinds = &["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf"];
    output_path(other_kinds, "the picture is always SVG; end the name with .svg")
}

/// Parses the path of an output, and refuses the endings that promise another kind of file.
pub fn output_path(wrong: &'static [&str], refusal: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(move |path| if has_ending(&path, wrong) { Err(refusal) } else { Ok(path) })
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| path.extension().unwrap_or_default().eq_ignore_ascii_case(ending))
}

/// Parses a whole number, with a plainer refusal than clap's own.
pub fn whole<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number, with no sign and at most 19 digits")
}

/// Pipes and devices count as files.
fn is_file(path: &Path) -> bool {
    path.exists() && !path.is_dir()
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
