//! `pegcount verify`

use clap::Args;
use console::style;

use crate::cli::board_options::BoardOption;
use crate::cli::exit::{Answer, CliResult, Failure};
use crate::cli::flags::flag_outside_report;
use crate::cli::screen::{Format, Screen};
use crate::cli::shared::Cli;
use crate::verify::{Check, Status, Verification};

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
        let mut checks = cli.job(|resources| Verification::of(&board).resources(resources).run())?;
        checks.iter_mut().for_each(|check| check.detail = check.message.worded(flag_outside_report));
        let with = |status| checks.iter().filter(|check| check.status == status).count();
        let [passed, failed, skipped] = [Status::Passed, Status::Failed, Status::Skipped].map(with);
        if cli.format == Format::Table {
            show(&checks, &cli.screen)?;
            cli.screen
                .say(format!("{}: {passed} passed, {failed} failed, {skipped} skipped.", board.name()))?;
        } else {
            cli.screen.table(&Check::table(&checks), cli.format)?;
        }
        match (passed, failed) {
            (0, 0) => Err(Failure::Usage(format!("no check could be run: {}", checks[0].detail))),
            (_, 0) => Ok(Answer::Yes),
            _ => Ok(Answer::No),
        }
    }
}

/// The checks under their sources, which come in runs.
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
            let reason = (check.status == Status::Skipped).then_some(&check.detail);
            let detail = if reason.is_some() && reason == last_reason { "as above" } else { &check.detail };
            last_reason = reason;
            let mark = style(format!("{:7}", check.status.name()));
            let mark = if check.status == Status::Failed { mark.red().bold() } else { mark };
            screen.item(&format!("  {mark} "), &format!("{}: {detail}", check.name))?;
        }
    }
    Ok(screen.say("")?)
}
