//! The commands, a file each.

mod boards;
mod hardest;
mod questions;
mod report;
mod tiles;

use clap::Subcommand;

use crate::context::Context;
use crate::exit::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Report(report::Report),
    Hardest(hardest::Hardest),
    #[command(flatten)]
    Question(questions::Question),
    Tiles(tiles::Tiles),
    Boards(boards::Boards),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Report(command) => command.run(context),
            Self::Hardest(command) => command.run(context),
            Self::Question(command) => command.run(context),
            Self::Tiles(command) => command.run(context),
            Self::Boards(command) => command.run(context),
        }
    }
}
