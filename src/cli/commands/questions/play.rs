//! `pegcount play`

use clap::Args;

use super::aim::Aim;
use super::lesson::{HELP, Lesson};
use super::prompt::Prompt;
use super::setup::SetupOptions;
use crate::cli::commands::goal::GoalOptions;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::shared::Cli;

const EXAMPLES: &str = "\
Examples:
  pegcount play --start 1
  pegcount play --board english --labels grid --start d4 --finish start
  pegcount play --pegs 1,7,8,10,13 < jumps.txt

With --format csv, markdown or json the coach speaks on standard error, and the game is printed at the end.";

/// Play with a coach who knows which jumps still win
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    #[command(flatten)]
    setup: SetupOptions,
    #[command(flatten)]
    goal: GoalOptions,
}

impl Play {
    pub fn run(self, cli: &Cli) -> CliResult {
        let setup = self.setup.load(cli)?;
        let aim = Aim::new(&self.goal, &setup)?;
        let mut lesson = Lesson::new(&setup, &aim, cli);
        let mut prompt = Prompt::open()?;
        lesson.show_position()?;
        lesson.say(HELP)?;
        while !cli.screen.is_closed()
            && let Some(line) = prompt.line()?
        {
            if line.is_empty() {
                continue;
            }
            if !prompt.echoes() {
                lesson.say("")?;
                lesson.say(format!("> {line}"))?;
            }
            match line.to_lowercase().as_str() {
                "quit" | "exit" | "q" => break,
                "help" | "?" => lesson.say(HELP),
                "hint" => lesson.hint(),
                "undo" => lesson.undo(1),
                "restart" => lesson.undo(usize::MAX),
                "redo" => lesson.redo(),
                "history" => lesson.history(),
                _ => lesson.enter(&line),
            }?;
        }
        lesson.print_record()?;
        Ok(Answer::Yes)
    }
}
