//! `pegcount winnable`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::input::{has_ending, output_path};
use super::listing::ListingOptions;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::screen::{Format, Screen};
use crate::cli::shared::Cli;
use crate::io::saving::{Kind, NewFile};
use crate::io::table::{RowWriter, Syntax};
use crate::io::words::plural;
use crate::winnable::{LayerSize, WinnableJob, WinnableLayer};
use crate::{Count, Error, ErrorKind, Progress, Table};

const EXAMPLES: &str = "\
Examples:
  pegcount winnable
  pegcount winnable --symmetric --format csv
  pegcount winnable --board english --finish 17 --peg-count ..10 --out endgames.csv
  pegcount winnable --board english --start 17 --finish 17 --out hints.csv";

/// List the positions that can be won, each with its wins and its winning jumps
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Winnable {
    /// Write the rows to a file: as CSV, unless --format or the ending .json or .md says otherwise
    #[arg(long, value_name = "FILE")]
    #[arg(value_parser = output_path(&["xlsx", "xls", "ods"], "the list cannot be written as a workbook; end the name with .csv, which a spreadsheet opens"))]
    out: Option<PathBuf>,
    #[command(flatten)]
    listing: ListingOptions,
}

/// The size of each layer. The outer error comes from writing, and the inner one from the count.
type Streamed = io::Result<crate::Result<Vec<LayerSize>>>;

impl Winnable {
    pub fn run(self, cli: &Cli) -> CliResult {
        let Self { out, listing } = &self;
        let (query, labels) = listing.load(cli)?;
        let job = query.winnable().symmetric(listing.symmetric);
        let job = listing.peg_count.map_or(job.clone(), |pegs| job.peg_count(pegs));

        let (screen, syntax) = (&cli.screen, cli.screen.syntax(cli.format));
        let sizes = match out.as_deref() {
            None if syntax.is_none() => cli.job(|resources| job.resources(resources).summary())?,
            Some(path) if path != Path::new("-") => {
                listing.check_output(path)?;
                let syntax = syntax.unwrap_or_else(|| syntax_of(path));
                save(job, path, syntax, cli)?
            }
            _ => return print(job, cli),
        };
        if cli.format == Format::Table {
            let kind = if listing.symmetric { "symmetric positions" } else { "positions" };
            let start =
                query.chosen_origin()?.and_then(|it| (query.board.holes() - it.position.pegs()).first());
            let reached = start.map(|hole| format!(" that start {} reaches and", labels.name(hole)));
            let (name, goal) = (query.board.name(), query.goal.describe(&query.board, &labels));
            screen.say(format!(
                "The {kind} of {name}{} that can end with {goal}:",
                reached.unwrap_or_default()
            ))?;
            summarise(&sizes, screen)?;
            screen.say(match out {
                Some(path) => format!("Wrote the rows to {}", path.display()),
                None => "To list the rows, add --format csv or --out FILE.".to_owned(),
            })?;
        }
        Ok(Answer::Yes)
    }
}

fn syntax_of(path: &Path) -> Syntax {
    match path {
        _ if has_ending(path, &["json"]) => Syntax::Json,
        _ if has_ending(path, &["md"]) => Syntax::Markdown,
        _ => Syntax::Csv,
    }
}

fn summarise(sizes: &[LayerSize], screen: &Screen) -> CliResult<()> {
    let filled = sizes.iter().filter(|size| size.rows > Count::ZERO);
    let rows: Vec<_> =
        filled.map(|size| vec![size.pegs.into(), size.positions.into(), size.rows.into()]).collect();
    if rows.is_empty() {
        return Ok(screen.say("There are none.")?);
    }
    screen.say("")?;
    screen.table(&Table::new(&["pegs", "positions", "rows"], rows), Format::Table)?;
    screen.say("")?;
    let positions = plural(Count::sum(sizes.iter().map(|size| size.positions))?, "position");
    let rows = plural(Count::sum(sizes.iter().map(|size| size.rows))?, "row");
    Ok(screen.say(format!(
        "{positions} in {rows}. A row stands for a position and its rotations and reflections."
    ))?)
}

fn print(job: WinnableJob, cli: &Cli) -> CliResult {
    /// A progress bar would be drawn among the rows.
    struct NoBar;
    impl Progress for NoBar {}

    let (screen, format) = (&cli.screen, if cli.format == Format::Json { Format::Json } else { Format::Csv });
    let streamed =
        cli.job(|resources| match screen.syntax(format).filter(|_| !io::stdout().is_terminal()) {
            Some(syntax) => write(&job.resources(resources), screen.output(), syntax, screen),
            None => {
                let mut rows = screen.rows(&WinnableLayer::column_names(), format);
                let job = job.resources(resources.progress(&NoBar));
                let sizes =
                    stream(&job, screen, |table, _| table.rows().try_for_each(|row| rows.write(&row)))?;
                if sizes.is_ok() { rows.finish().map(|()| sizes) } else { Ok(sizes) }
            }
        })?;
    match streamed {
        Err(error) if error.kind() != ErrorKind::Cancelled => Err(error.into()),
        _ => Ok(Answer::Yes),
    }
}

/// Replaces the file once the list is whole.
fn save(job: WinnableJob, path: &Path, syntax: Syntax, cli: &Cli) -> crate::Result<Vec<LayerSize>> {
    let columns = WinnableLayer::column_names();
    let mut file = NewFile::create(path, Kind::Table(&columns))?;
    let written = cli.job(|resources| write(&job.resources(resources), &mut file, syntax, &cli.screen));
    let sizes = written.map_err(|cause| Error::cannot_write(path, &cause))??;
    file.finish(|note| cli.tell(note)).map(|()| sizes)
}

/// Writes nothing before the first layer, so a refusal leaves no header behind.
fn write(job: &WinnableJob, mut out: impl Write, syntax: Syntax, screen: &Screen) -> Streamed {
    if syntax == Syntax::Csv {
        // A table formats its own CSV on every thread, which a `RowWriter` cannot.
        return stream(job, screen, |table, is_first| {
            if is_first { table.write_csv(&mut out) } else { table.write_csv_rows(&mut out) }?;
            out.flush()
        });
    }
    let mut rows = RowWriter::new(out, syntax, &WinnableLayer::column_names());
    let sizes = stream(job, screen, |table, _| {
        table.rows().take_while(|_| !screen.is_closed()).try_for_each(|row| rows.write(&row))?;
        rows.flush()
    })?;
    if sizes.is_ok() { rows.finish().map(|()| sizes) } else { Ok(sizes) }
}

/// Hands each layer's table to `write`, with whether it is the first. The job is cancelled if the output is closed.
fn stream(
    job: &WinnableJob,
    screen: &Screen,
    mut write: impl FnMut(&Table, bool) -> io::Result<()>,
) -> Streamed {
    let (mut sizes, mut written) = (Vec::new(), Ok(()));
    let listed = job.stream(|layer| {
        written = write(&layer.table(), sizes.is_empty());
        sizes.push(layer.size());
        if written.is_err() || screen.is_closed() {
            return Err(Error::new(ErrorKind::Cancelled, "the output has closed"));
        }
        Ok(())
    });
    written.map(|()| listed.map(|()| sizes))
}
