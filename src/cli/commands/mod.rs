//! The commands, a file each.

mod boards;
mod questions;
mod tiles;

use clap::Subcommand;

use crate::context::Context;
use crate::exit::Outcome;

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Question(questions::Question),
    Tiles(tiles::Tiles),
    Boards(boards::Boards),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Question(command) => command.run(context),
            Self::Tiles(command) => command.run(context),
            Self::Boards(command) => command.run(context),
        }
    }
}
