//! `pegcount count --each`

use std::path::Path;

use super::answers::Answers;
use super::setup::SetupOptions;
use crate::cli::commands::goal::GoalOptions;
use crate::cli::commands::input::reader;
use crate::cli::exit::{Answer, CliResult, Failure};
use crate::cli::flags::flag;
use crate::cli::shared::Cli;
use crate::io::input::{plain_lines, read_text};
use crate::{Position, Query};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub fn run(path: &Path, setup: &SetupOptions, goal: &GoalOptions, cli: &Cli) -> CliResult {
    let (board, labels) = setup.board.load(cli)?;
    let (goal, reader) = (goal.load(&board, &labels, setup.peg)?, reader(&board, &labels, setup.peg));
    let name = if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() };
    let read = |(line, text): (usize, String)| {
        let position = reader.position(&text).and_then(|it| goal.starting_from(&board, it).map(|_| it));
        position.map_err(|error| {
            // The reader saw one line, and calls it the first.
            let fault = error.worded(flag);
            let rest = fault.strip_prefix("line 1").map_or(format!(": {fault}"), str::to_owned);
            Failure::Usage(format!("{name}: line {line}{rest}"))
        })
    };
    let positions: Vec<Position> =
        entries(&read_text(path)?).into_iter().map(read).collect::<CliResult<_>>()?;
    if positions.is_empty() {
        return Err(Failure::Usage(format!("--each: {name} has no position; write one on each line")));
    }
    let job = Query::new(&board).goal(goal).outlooks(positions.iter().copied());
    let outlooks = cli.job(|resources| job.resources(resources).run())?;
    cli.screen.table(&Answers::new(&board, &labels).outlooks(&positions, goal, &outlooks), cli.format)?;
    Ok(Answer::Yes)
}

/// The text of each position, with the number of its line: the lines that are not blank, or else the cells under the
/// heading `position` of a CSV table.
fn entries(text: &str) -> Vec<(usize, String)> {
    let is_filled = |line: &str| line.contains(|c: char| c != ' ' && !SEPARATORS.contains(&c));
    let lines: Vec<(usize, String)> =
        (1..).zip(plain_lines(text)).filter(|(_, line)| is_filled(line)).collect();
    let is_heading = |cell: &str| cell.trim_matches([' ', '"']).eq_ignore_ascii_case("position");
    let header = lines.iter().enumerate().find_map(|(at, (_, line))| {
        let separator = SEPARATORS.into_iter().find(|&it| line.contains(it)).unwrap_or(',');
        Some((at, separator, line.split(separator).position(is_heading)?))
    });
    let Some((at, separator, column)) = header else { return lines };
    let (numbers, rows): (Vec<usize>, Vec<String>) = lines.into_iter().skip(at + 1).unzip();
    let rows = rows.join("\n");
    let mut format = csv::ReaderBuilder::new();
    let table =
        format.has_headers(false).flexible(true).delimiter(separator as u8).from_reader(rows.as_bytes());
    let cell = |row: csv::Result<csv::StringRecord>| Some(row.ok()?.get(column)?.to_owned());
    numbers.into_iter().zip(table.into_records().map(|row| cell(row).unwrap_or_default())).collect()
}
