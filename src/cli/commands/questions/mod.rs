//! The commands that ask about one position.

mod aim;
mod answers;
mod count;
mod depth;
mod each;
mod histogram;
mod lesson;
mod play;
mod prompt;
mod setup;
mod show;
mod simulate;
mod solve;
mod streams;
mod svg;
mod view;

use clap::Subcommand;

use crate::cli::exit::CliResult;
use crate::cli::shared::Cli;

#[derive(Subcommand)]
pub enum Question {
    Count(count::Count),
    Solve(solve::Solve),
    Play(play::Play),
    Simulate(simulate::Simulate),
    Show(show::Show),
}

impl Question {
    pub fn run(self, cli: &Cli) -> CliResult {
        match self {
            Self::Count(command) => command.run(cli),
            Self::Solve(command) => command.run(cli),
            Self::Play(command) => command.run(cli),
            Self::Simulate(command) => command.run(cli),
            Self::Show(command) => command.run(cli),
        }
    }
}
