//! The `pegcount` program: arguments in, an answer and an exit status out.

mod commands;
mod context;
mod exit;
mod flags;
mod output;
mod progress;
mod screen;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use pegcount::words;

use crate::commands::Command;
use crate::context::{Context, Options};
use crate::exit::{Answer, Outcome};

const EXAMPLES: &str = "\
Examples:
  pegcount report
  pegcount hardest --board triangle6
  pegcount count --start 1 --moves \"4>1 6>4\"
  pegcount solve --board english --start 17
  pegcount tiles tropical-fish --latin

Exit status: 0 answered, 1 the answer is no, 2 bad input or a job past a limit, 3 the system failed.";

/// Counts every game of peg solitaire, exactly
#[derive(Parser)]
#[command(name = "pegcount", version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let arguments = Arguments::try_parse();
    let is_report = matches!(arguments, Ok(Arguments { command: Command::Report(_), .. }));
    let outcome = match arguments {
        Ok(arguments) => run(arguments),
        // Help and the version are answers, so failing to print them is a failure, unless the reader has left.
        Err(help) if !help.use_stderr() => match help.print() {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(Answer::Yes),
        },
        Err(error) => error.exit(),
    };
    exit::status(outcome, if is_report { flags::worded } else { flags::worded_outside_report })
}

fn run(Arguments { command, options }: Arguments) -> Outcome {
    let context = Context::new(options)?;
    let answer = command.run(&context, Arguments::command)?;
    context.screen.flush()?;
    Ok(answer)
}
