//! The command line: arguments in, an answer and an exit status out. It needs the feature `cli`.

mod board_options;
mod commands;
mod exit;
mod flags;
mod options;
mod output;
mod progress;
mod screen;
mod shared;

use std::ffi::OsString;
use std::io;

use clap::{CommandFactory, Parser};

use crate::cli::commands::Command;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::options::Options;
use crate::cli::shared::Cli;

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

/// Runs the program, and returns its exit status. The first argument is the program's name.
///
/// `--threads` sizes rayon's global pool, unless that is running already.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let arguments = Arguments::try_parse_from(arguments);
    let is_report = matches!(arguments, Ok(Arguments { command: Command::Report(_), .. }));
    let outcome = match arguments {
        Ok(arguments) => answer(arguments),
        // Help and the version are answers, so failing to print them is a failure, unless the reader has left.
        Err(help) if !help.use_stderr() => match help.print() {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(Answer::Yes),
        },
        Err(error) => {
            let _ = error.print();
            return 2;
        }
    };
    exit::status(outcome, if is_report { flags::flag } else { flags::flag_outside_report })
}

fn answer(Arguments { command, options }: Arguments) -> CliResult {
    let cli = Cli::new(options)?;
    let answer = command.run(&cli, Arguments::command)?;
    cli.screen.flush()?;
    Ok(answer)
}
