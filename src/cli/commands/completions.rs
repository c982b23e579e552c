//! `pegcount completions`

use std::io::Write;

use clap::Args;
use clap_complete::Shell;

use crate::context::Context;
use crate::exit::{Answer, Outcome};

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
    pub fn run(self, mut program: clap::Command, context: &Context) -> Outcome {
        // Into memory first, since the generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "pegcount", &mut script);
        let mut out = context.screen.output();
        out.write_all(&script)?;
        out.flush()?;
        Ok(Answer::Yes)
    }
}
