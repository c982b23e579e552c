//! The options that say what wins.

use std::path::Path;

use clap::Args;

use super::input::Argument;
use crate::cli::exit::CliResult;
use crate::setup::{self, OptionReader};
use crate::{Board, Goal, Labels};

#[derive(Args)]
#[command(next_help_heading = "The goal (one peg anywhere, unless one of these is given)")]
#[group(id = "goal", multiple = false)]
pub struct GoalOptions {
    /// End with one peg in this hole; "start" is the hole that was empty at first
    #[arg(long, value_name = "HOLE|start")]
    finish: Option<Argument>,
    /// End with at most K pegs
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = pegs)]
    leave: Option<usize>,
    /// Reach this position: a drawing, a bit mask, a file of either, or - for standard input
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    to: Option<Argument>,
}

impl GoalOptions {
    /// The goal for every start of a board. `peg` is the mark of a peg in the drawing of `--to`.
    pub fn load(&self, board: &Board, labels: &Labels, peg: Option<char>) -> CliResult<Goal> {
        Ok(OptionReader::new(board, labels, peg).goal(&self.values(), None)?)
    }

    pub fn values(&self) -> setup::GoalOptions<Argument> {
        setup::GoalOptions { finish: self.finish.clone(), leave: self.leave, to: self.to.clone() }
    }

    /// The value that may name a file to read.
    pub fn input(&self) -> Option<&Path> {
        self.to.as_ref().map(Argument::path)
    }
}

fn pegs(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number of pegs, from 1 up")
}
