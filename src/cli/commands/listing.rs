//! The options that `winnable` and `puzzles` share.

use std::path::Path;

use clap::Args;

use super::goal::GoalOptions;
use super::input::{holes_not_file, reader};
use crate::cli::board_options::BoardOption;
use crate::cli::exit::CliResult;
use crate::cli::shared::Cli;
use crate::io::paths::{check_distinct, check_replaceable};
use crate::winnable::PegRange;
use crate::{Hole, Labels, Query};

#[derive(Args)]
pub struct ListingOptions {
    #[command(flatten)]
    pub board: BoardOption,
    /// Only positions that can be reached from the full board with this hole empty
    #[arg(long, value_name = "HOLE")]
    start: Option<String>,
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
    /// The question that the options ask, the labels of its board, and its start if it has one.
    pub fn load(&self, cli: &Cli) -> CliResult<(Query, Labels, Option<Hole>)> {
        let (board, labels) = self.board.load(cli)?;
        let read_hole =
            |text| holes_not_file("--start", text, |text| reader(&board, &labels, None).hole(text));
        let start = self.start.as_deref().map(read_hole).transpose()?;
        let goal = self.goal.load_from(start.map(|hole| board.start(hole)), &board, &labels, self.peg)?;
        let query = Query::new(&board).goal(goal);
        Ok((start.map_or(query.clone(), |hole| query.starts([hole])), labels, start))
    }

    /// Refuses a file that cannot be written, or that is an input. Call it before the count.
    pub fn check_output(&self, path: &Path) -> CliResult<()> {
        check_distinct([self.board.path()].into_iter().chain(self.goal.input()), [path])?;
        Ok(check_replaceable(path)?)
    }
}
