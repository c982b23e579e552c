//! The commands, a file each.

mod boards;
mod completions;
mod goal;
mod hardest;
mod input;
mod listing;
mod man;
mod puzzles;
mod questions;
mod report;
mod tiles;
mod verify;
mod winnable;

use clap::Subcommand;

use crate::cli::exit::CliResult;
use crate::cli::shared::Cli;

#[derive(Subcommand)]
pub enum Command {
    Report(report::Report),
    Hardest(hardest::Hardest),
    #[command(flatten)]
    Question(questions::Question),
    Winnable(winnable::Winnable),
    Puzzles(puzzles::Puzzles),
    Tiles(tiles::Tiles),
    Verify(verify::Verify),
    Boards(boards::Boards),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    /// `program` gives the definition of all the arguments, which two commands describe.
    pub fn run(self, cli: &Cli, program: fn() -> clap::Command) -> CliResult {
        match self {
            Self::Report(command) => command.run(cli),
            Self::Hardest(command) => command.run(cli),
            Self::Question(command) => command.run(cli),
            Self::Winnable(command) => command.run(cli),
            Self::Puzzles(command) => command.run(cli),
            Self::Tiles(command) => command.run(cli),
            Self::Verify(command) => command.run(cli),
            Self::Boards(command) => command.run(cli),
            Self::Completions(command) => command.run(program(), cli),
            Self::Man(command) => command.run(program(), cli),
        }
    }
}
