//! The options that `winnable` and `puzzles` share.

use std::path::Path;

use clap::Args;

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
    /// The mark that is a peg in the drawing of --to [default: inferred from the drawing]
    #[arg(long, value_name = "CHAR", requires = "to")]
    pub peg: Option<char>,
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
