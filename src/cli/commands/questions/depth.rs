//! `pegcount count --depth`

use super::setup::Setup;
use super::streams::printing_job;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::{Cell, Count, Depth, Error, ErrorKind, Query};

/// Prints each row as soon as it is known. If the memory runs out, the table is ended before the refusal.
pub fn run(setup: &Setup, most_jumps: usize, cli: &Cli) -> CliResult {
    let (board, screen) = (&setup.board, &cli.screen);
    let is_for_people = cli.format == Format::Table;
    if is_for_people {
        setup.introduce(screen)?;
    }
    // People have the drawing in place of the first column, which names the board.
    let first = usize::from(is_for_people);
    let sample = large_row(most_jumps.min(setup.position().peg_count()));
    let mut rows = screen.headed_rows(&Depth::table(board, &[]).columns()[first..], [sample], cli.format);
    let mut printed = Ok(());
    let job = Query::new(board).position(setup.position()).depths(most_jumps);
    let counted = printing_job(cli, |resources| {
        job.resources(resources).stream(|&depth| {
            printed =
                rows.write(&Depth::table(board, &[depth]).block(0)[0][first..]).and_then(|()| rows.flush());
            let is_unread = printed.is_err() || screen.is_closed();
            if is_unread { Err(Error::new(ErrorKind::Cancelled, "nobody reads the rows")) } else { Ok(()) }
        })
    });
    printed?;
    rows.finish()?;
    match counted {
        Err(error) if error.kind() != ErrorKind::Cancelled => Err(error.into()),
        _ => Ok(Answer::Yes),
    }
}

/// A row for people that should be as wide as any: counts gain about a digit a jump, until memory ends them.
fn large_row(jumps: usize) -> Vec<Cell> {
    let count = |most_digits: usize| Count(10_u128.pow((jumps + 1).min(most_digits - 1) as u32)).into();
    vec![Cell::Empty, Cell::Empty, count(11), count(11), count(24)]
}
