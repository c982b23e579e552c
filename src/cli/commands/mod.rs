//! The commands, a file each.

mod boards;
mod completions;
mod goal;
mod hardest;
mod man;
mod questions;
mod report;
mod tiles;
mod verify;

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
    Verify(verify::Verify),
    Boards(boards::Boards),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    /// `program` gives the definition of all the arguments, which two commands describe.
    pub fn run(self, context: &Context, program: fn() -> clap::Command) -> Outcome {
        match self {
            Self::Report(command) => command.run(context),
            Self::Hardest(command) => command.run(context),
            Self::Question(command) => command.run(context),
            Self::Tiles(command) => command.run(context),
            Self::Verify(command) => command.run(context),
            Self::Boards(command) => command.run(context),
            Self::Completions(command) => command.run(program(), context),
            Self::Man(command) => command.run(program(), context),
        }
    }
}
