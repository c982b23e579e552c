//! `pegcount completions`

use std::io::Write;

use clap::Args;
use clap_complete::Shell;

use crate::cli::exit::{Answer, CliResult};
use crate::cli::shared::Cli;

const EXAMPLES: &str = "\
Examples:
  pegcount completions bash > ~/.local/share/bash-completion/completions/pegcount
  pegcount completions fish > ~/.config/fish/completions/pegcount.fish";

/// Print a script that completes commands and options in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: clap::Command, cli: &Cli) -> CliResult {
        // Into memory first, since the generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "pegcount", &mut script);
        let mut out = cli.screen.output();
        out.write_all(&script)?;
        out.flush()?;
        Ok(Answer::Yes)
    }
}
