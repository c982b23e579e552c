//! The options that `winnable` and `puzzles` share.

use std::path::Path;

use clap::Args;

use super::goal::GoalOptions;
use super::input::Argument;
use crate::cli::board_options::BoardOption;
use crate::cli::exit::CliResult;
use crate::cli::shared::Cli;
use crate::io::paths::{check_distinct, check_replaceable};
use crate::setup::OptionReader;
use crate::winnable::PegRange;
use crate::{Labels, Query};

#[derive(Args)]
pub struct ListingOptions {
    #[command(flatten)]
    pub board: BoardOption,
    /// Only positions that can be reached from the full board with this hole empty
    #[arg(long, value_name = "HOLE")]
    start: Option<Argument>,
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
    /// The question that the options ask, and the labels of its board.
    pub fn load(&self, cli: &Cli) -> CliResult<(Query, Labels)> {
        let (board, labels) = self.board.load(cli)?;
        let reader = OptionReader::new(&board, &labels, self.peg);
        Ok((reader.query_from(self.start.as_ref(), &self.goal.values())?, labels))
    }

    /// Refuses a file that cannot be written, or that is an input. Call it before the count.
    pub fn check_output(&self, path: &Path) -> CliResult<()> {
        check_distinct([self.board.path()].into_iter().chain(self.goal.input()), [path])?;
        Ok(check_replaceable(path)?)
    }
}
