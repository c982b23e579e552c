//! The options that `winnable` and `puzzles` share.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::goal::GoalOptions;
use crate::cli::board_options::BoardOption;
use crate::cli::exit::CliResult;
use crate::io::paths::{check_distinct, check_replaceable};
use crate::winnable::PegRange;

#[derive(Args)]
pub struct ListingOptions {
    #[command(flatten)]
    pub board: BoardOption,
    /// Only positions of A to B pegs; A, A.. and ..B work too
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    pub peg_count: Option<PegRange>,
    /// Only positions that a rotation or a reflection leaves unchanged
    #[arg(long)]
    pub symmetric: bool,
    #[command(flatten)]
    pub goal: GoalOptions,
}

impl ListingOptions {
    /// Refuses a file that cannot be written, or that is an input. Call it before the count.
    pub fn check_output(&self, path: &Path) -> CliResult<()> {
        check_distinct([self.board.path()].into_iter().chain(self.goal.input()), [path])?;
        Ok(check_replaceable(path)?)
    }
}

/// Parses the path of an output, and refuses the endings that promise another kind of file.
pub fn output_path(wrong: &'static [&str], refusal: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(move |path| if has_ending(&path, wrong) { Err(refusal) } else { Ok(path) })
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| path.extension().unwrap_or_default().eq_ignore_ascii_case(ending))
}
