//! The commands that ask about one position.

use clap::Subcommand;

use crate::context::Context;
use crate::exit::Outcome;

#[derive(Subcommand)]
pub enum Question {}

impl Question {
    pub fn run(self, _context: &Context) -> Outcome {
        match self {}
    }
}
