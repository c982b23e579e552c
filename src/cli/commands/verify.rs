//! `pegcount verify`

use clap::Args;
use console::style;

use crate::cli::board_options::BoardOption;
use crate::cli::exit::{Answer, CliResult, Failure};
use crate::cli::flags::flag_outside_report;
use crate::cli::screen::{Format, Screen};
use crate::cli::shared::Cli;
use crate::verify::{Check, Status, Verification};
use crate::{Cell, Table};

const EXAMPLES: &str = "\
Examples:
  pegcount verify
  pegcount verify --board triangle6 --format json";

/// Check the counts: engine against engine, by identities, and against published figures
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    #[command(flatten)]
    board: BoardOption,
}

impl Verify {
    pub fn run(self, cli: &Cli) -> CliResult {
        let (board, _) = self.board.load(cli)?;
        let checks = cli.job(|resources| Verification::of(&board).resources(resources).run())?;
        let with = |status| checks.iter().filter(|check| check.status == status).count();
        let [passed, failed, skipped] = [Status::Passed, Status::Failed, Status::Skipped].map(with);
        if cli.format == Format::Table {
            show(&checks, &cli.screen)?;
            cli.screen
                .say(format!("{}: {passed} passed, {failed} failed, {skipped} skipped.", board.name()))?;
        } else {
            cli.screen.table(&table(&checks), cli.format)?;
        }
        match (passed, failed) {
            (0, 0) => Err(Failure::Usage(format!(
                "no check could be run: {}",
                checks[0].detail(flag_outside_report)
            ))),
            (_, 0) => Ok(Answer::Yes),
            _ => Ok(Answer::No),
        }
    }
}

fn table(checks: &[Check]) -> Table<'static> {
    let row = |check: &Check| {
        let (source, detail) =
            (check.source.clone().map_or(Cell::Empty, Cell::from), check.detail(flag_outside_report));
        vec![check.name.clone().into(), check.status.name().into(), detail.into(), source]
    };
    Table::new(&["check", "status", "detail", "source"], checks.iter().map(row).collect())
}

/// Prints the checks, grouped by their sources.
fn show(checks: &[Check], screen: &Screen) -> CliResult<()> {
    for group in checks.chunk_by(|a, b| a.source == b.source) {
        screen.say(
            group[0]
                .source
                .as_ref()
                .map_or("Against itself".to_owned(), |source| format!("Against {source}")),
        )?;
        let mut last_reason = None;
        for check in group {
            let detail = check.detail(flag_outside_report);
            let reason = (check.status == Status::Skipped).then(|| detail.clone());
            let detail = if reason.is_some() && reason == last_reason { "as above" } else { &detail };
            last_reason = reason;
            let mark = style(format!("{:7}", check.status.name()));
            let mark = if check.status == Status::Failed { mark.red().bold() } else { mark };
            screen.item(&format!("  {mark} "), &format!("{}: {detail}", check.name))?;
        }
    }
    Ok(screen.say("")?)
}
