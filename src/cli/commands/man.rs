//! `pegcount man`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::exit::{Answer, CliResult};
use crate::cli::shared::Cli;
use crate::io::words::plural;

const EXAMPLES: &str = "\
Examples:
  pegcount man | man -l -
  pegcount man --out ~/.local/share/man/man1";

/// Print the manual page, or write one for each command
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Man {
    /// Write pegcount.1, pegcount-report.1 and the others into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub fn run(self, program: clap::Command, cli: &Cli) -> CliResult {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let source = format!("{} {}", program.get_name(), program.get_version().unwrap_or_default());
        // An empty date must be quoted, or the source moves into its place.
        let page =
            |command: &clap::Command| clap_mangen::Man::new(command.clone()).date("\"\"").source(&source);
        let Some(folder) = self.out else {
            let mut out = cli.screen.output();
            page(&program).render(&mut out)?;
            out.flush()?;
            return Ok(Answer::Yes);
        };
        let pages: Vec<_> = [&program].into_iter().chain(program.get_subcommands()).map(page).collect();
        for page in &pages {
            crate::io::folder::replace_file(folder.join(page.get_filename()), |out| page.render(out))?;
        }
        cli.tell(&format!("Wrote {} to {}", plural(pages.len() as u64, "page"), folder.display()));
        Ok(Answer::Yes)
    }
}
