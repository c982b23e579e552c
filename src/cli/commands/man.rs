//! `pegcount man`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::exit::{Answer, CliResult};
use crate::cli::shared::Cli;
use crate::io::saving::Folder;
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
        let Some(path) = self.out else {
            let mut out = cli.screen.output();
            page(&program).render(&mut out)?;
            out.flush()?;
            return Ok(Answer::Yes);
        };
        let pages: Vec<_> = [&program].into_iter().chain(program.get_subcommands()).map(page).collect();
        let names: Vec<String> = pages.iter().map(|page| page.get_filename()).collect();
        let folder = Folder::open(&path, &names)?;
        let files = names.iter().zip(&pages).map(|(name, page)| folder.write(name, |out| page.render(out)));
        folder.save(files.collect::<crate::Result<_>>()?, |note| cli.tell(note))?;
        cli.tell(&format!("Wrote {} to {}", plural(pages.len() as u64, "page"), path.display()));
        Ok(Answer::Yes)
    }
}
