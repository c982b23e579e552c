//! The commands that ask about one position.

mod aim;
mod count;
mod lesson;
mod play;
mod prompt;
mod setup;
mod show;
mod simulate;
mod solve;
mod streams;
mod view;

use clap::Subcommand;

pub use self::setup::{blame, reader, text_or_file};
use crate::context::Context;
use crate::exit::Outcome;

#[derive(Subcommand)]
pub enum Question {
    Count(count::Count),
    Solve(solve::Solve),
    Play(play::Play),
    Simulate(simulate::Simulate),
    Show(show::Show),
}

impl Question {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Count(command) => command.run(context),
            Self::Solve(command) => command.run(context),
            Self::Play(command) => command.run(context),
            Self::Simulate(command) => command.run(context),
            Self::Show(command) => command.run(context),
        }
    }
}
