//! Which files `pegcount report` writes, and what it says of them.

use std::path::Path;

use clap::Args;
use pegcount::Count;
use pegcount::report::{Report, Written};

use crate::exit::{Failure, Outcome};
use crate::words::plural;

#[derive(Args)]
pub struct FileOptions {
    /// The dead ends to list for each start and number of pegs [default: 100]
    #[arg(long, value_name = "N|all", value_parser = limit)]
    dead_ends: Option<usize>,
}

impl FileOptions {
    /// Refuses, before the count begins, what a report of totals cannot give.
    pub fn check(&self, totals_only: bool) -> Outcome<()> {
        if totals_only && self.dead_ends.is_some() {
            return Err(Failure::Usage(
                "--totals lists no dead ends; leave out --totals or --dead-ends".to_owned(),
            ));
        }
        Ok(())
    }

    pub fn apply<'a>(&self, report: Report<'a>) -> Report<'a> {
        report.dead_ends(self.dead_ends.unwrap_or(Report::DEAD_END_LIMIT))
    }
}

/// Where the files are, and anything that their reader might miss.
pub fn notes(written: &Written, folder: &Path) -> Vec<String> {
    let mut notes = vec![format!("Wrote to {}: {}", folder.display(), written.files.join(", "))];
    if written.dead_ends_left_out > Count::ZERO {
        let left_out = plural(written.dead_ends_left_out, "rarer dead end");
        notes.push(format!("Left out {left_out}; --dead-ends all lists every one."));
    }
    if !written.stale_files.is_empty() {
        notes.push(format!("Not refreshed, from an earlier run: {}", written.stale_files.join(", ")));
    }
    notes
}

fn limit(text: &str) -> Result<usize, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        Ok(usize::MAX)
    } else {
        text.parse().map_err(|_| "write a whole number, or all")
    }
}
