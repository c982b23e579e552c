//! Reading the values of options: positions, holes, jumps, numbers and paths.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::io::input::read_text;
use crate::message::message;
use crate::notation::Reader;
use crate::setup::{OptionReader, OptionValue};
use crate::{Board, Error, Labels, Result, Setting};

/// A reader that knows the peg's mark, if `--peg` gave one.
pub fn reader<'a>(board: &'a Board, labels: &'a Labels, peg: Option<char>) -> Reader<'a> {
    OptionReader::new(board, labels, peg).notation()
}

/// An option's value. A position or a list of jumps may also be the name of a file, or `-` for standard input.
#[derive(Clone, Default)]
pub struct Argument {
    value: String,
    /// A pipe can be read only once, and its text may be needed for several boards.
    contents: Arc<OnceLock<Result<String>>>,
}

impl From<String> for Argument {
    fn from(value: String) -> Self {
        Self { value, contents: Arc::default() }
    }
}

impl OptionValue for Argument {
    fn read<T>(&self, setting: Setting, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        let (value, path) = (&self.value, self.path());
        let takes_files = matches!(setting, Setting::Position | Setting::Moves | Setting::To);
        match value.read(setting, &parse) {
            _ if takes_files && value == "-" => self.read_file(
                setting,
                "standard input",
                "pipe the text in, and give - to one option only",
                parse,
            ),
            Ok(_) if takes_files && is_file(path) => {
                let fault = format!("\"{value}\" can be read as it stands or as the name of a file");
                let error = Error::input(fault).within(setting).advise("for the file, give its full path");
                Err(error.advise("for the text, put a space before it"))
            }
            Err(_) if value == "-" || is_file(path) || looks_like_file_name(path) => match setting {
                _ if takes_files => self.read_file(setting, value, "check that it is the right file", parse),
                _ => {
                    let drawing = if setting == Setting::Finish { Setting::To } else { Setting::Position };
                    let error = Error::input(message![setting, " takes holes, and not a file"]);
                    Err(error
                        .advise("type the holes")
                        .advise(message!["give a file with a drawing to ", drawing]))
                }
            },
            outcome => outcome,
        }
    }
}

impl Argument {
    pub fn path(&self) -> &Path {
        Path::new(&self.value)
    }

    fn read_file<T>(
        &self,
        setting: Setting,
        name: &str,
        advice_if_empty: &str,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<T> {
        let text = self.contents.get_or_init(|| read_text(self.path())).as_ref().map_err(Error::clone)?;
        if text.trim().is_empty() {
            return Err(Error::input(format!("{name} is empty")).advise(advice_if_empty).within(setting));
        }
        parse(text).map_err(|error| error.within(name))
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
