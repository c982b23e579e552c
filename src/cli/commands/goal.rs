//! The options that say what wins.

use std::path::Path;

use clap::Args;

use super::input::{TextOrFile, blame, reader};
use crate::cli::exit::CliResult;
use crate::{Board, Goal, Labels, Position};

#[derive(Args)]
#[command(next_help_heading = "The goal (one peg anywhere, unless one of these is given)")]
#[group(id = "goal", multiple = false)]
pub struct GoalOptions {
    /// End with one peg in this hole; "start" is the hole that was empty at first
    #[arg(long, value_name = "HOLE|start")]
    finish: Option<String>,
    /// End with at most K pegs
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = pegs)]
    leave: Option<usize>,
    /// Reach this position: a drawing, a bit mask, a file of either, or - for standard input
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    to: Option<TextOrFile>,
}

impl GoalOptions {
    /// The goal for every start of a board. `peg` is the mark of a peg in the drawing of `--to`.
    pub fn load(&self, board: &Board, labels: &Labels, peg: Option<char>) -> CliResult<Goal> {
        self.load_from(None, board, labels, peg)
    }

    /// The goal for the games from one position, if that is given.
    pub fn load_from(
        &self,
        start: Option<Position>,
        board: &Board,
        labels: &Labels,
        peg: Option<char>,
    ) -> CliResult<Goal> {
        let reader = reader(board, labels, peg);
        if let Some(label) = &self.finish {
            reader.finish(label).map_err(blame("--finish"))
        } else if let Some(pegs) = self.leave {
            Goal::leave(pegs).map_err(blame("--leave"))
        } else if let Some(to) = &self.to {
            to.read("--to", |text| reader.target(text, start)).map(Goal::to)
        } else {
            Ok(Goal::ONE_PEG)
        }
    }

    /// The value that may name a file to read.
    pub fn input(&self) -> Option<&Path> {
        self.to.as_ref().map(TextOrFile::path)
    }
}

fn pegs(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number of pegs, from 1 up")
}
