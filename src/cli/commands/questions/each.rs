//! `pegcount count --each`

use std::collections::BTreeSet;
use std::path::Path;

use super::answers::Answers;
use super::setup::SetupOptions;
use crate::cli::commands::goal::GoalOptions;
use crate::cli::commands::input::reader;
use crate::cli::exit::{Answer, CliResult, Failure};
use crate::cli::flags::flag;
use crate::cli::shared::Cli;
use crate::io::input::{check_line_count, plain_lines, read_text};
use crate::io::pasted::unwrapped;
use crate::io::spreadsheet::{FileRow, rows};
use crate::notation::Reader;
use crate::{Error, Position, Query};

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
    let entries = entries(&read_text(path)?, reader).map_err(|error| error.within(&name))?;
    let positions: Vec<Position> = entries.into_iter().map(read).collect::<CliResult<_>>()?;
    if positions.is_empty() {
        return Err(Failure::Usage(format!("--each: {name} has no position; write one on each line")));
    }
    let job = Query::new(&board).goal(goal).outlooks(positions.iter().copied());
    let outlooks = cli.job(|resources| job.resources(resources).run())?;
    cli.screen.table(&Answers::new(&board, &labels).outlooks(&positions, goal, &outlooks), cli.format)?;
    Ok(Answer::Yes)
}

/// The text of each position, with the number of its line: the cells under the heading `position` of a table, or
/// else the lines that are not blank, below any title.
fn entries(text: &str, reader: Reader) -> crate::Result<Vec<(usize, String)>> {
    check_line_count(text)?;
    let lines = unwrapped(plain_lines(text));
    let body = lines.join("\n");
    let table = SEPARATORS.into_iter().find_map(|separator| {
        let mut rows = rows(&body, 1, separator as u8);
        let column = |row: &FileRow| row.fields.iter().position(|it| it.eq_ignore_ascii_case("position"));
        Some((rows.find_map(|row| Some((column(&row)?, row)))?, rows))
    });
    let is_filled = |line: &str| line.contains(|c: char| c != ' ' && !SEPARATORS.contains(&c));
    let lines = (1..).zip(lines).filter(|(_, line)| is_filled(line));
    let Some(((column, header), rows)) = table else {
        return Ok(lines.skip_while(|(_, line)| is_title(line)).collect());
    };
    let mut above = lines.take_while(|(number, _)| *number < header.line);
    if let Some((line, _)) = above.find(|(_, text)| reader.position(text).is_ok()) {
        return Err(Error::at_line(line, "this position is above the heading \"position\"; move it below"));
    }
    let cell = |row: FileRow| {
        row.check(header.fields.len())?;
        let empty = || Error::at_line(row.line, "this row has no position; give it one, or remove the row");
        Ok((row.line, row.fields.get(column).filter(|cell| !cell.is_empty()).ok_or_else(empty)?.clone()))
    };
    rows.filter(|row| row.fields != header.fields).map(cell).collect()
}

/// Words have more kinds of letter than a drawing has marks, and a bit mask begins with a digit.
fn is_title(line: &str) -> bool {
    let letters: BTreeSet<char> = line.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    letters.len() > 3 && !line.contains('/') && !line.trim_start().starts_with(char::is_numeric)
}
