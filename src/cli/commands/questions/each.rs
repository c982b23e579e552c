//! `pegcount count --each` and `pegcount solve --each`

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::setup::SetupOptions;
use super::streams::printing_job;
use crate::cli::commands::goal::GoalOptions;
use crate::cli::commands::input::reader;
use crate::cli::exit::{Answer, CliResult, Failure};
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::io::input::{check_line_count, plain_lines, read_text};
use crate::io::pasted::unwrapped;
use crate::io::spreadsheet::{FileRow, rows};
use crate::io::words::plural;
use crate::notation::Reader;
use crate::resources::Context;
use crate::search::Verdict;
use crate::{Cell, Error, ErrorKind, Labels, Position, Query, Resources};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// The positions that are held outside the memory budget, in about 1 MB.
const UNCHARGED_POSITIONS: usize = 1 << 17;
/// A batch of this many positions takes next to nothing itself. If it does not fit, a position in it is too large.
const SMALL_BATCH: usize = 1024;

/// The positions of a file. All are read first, so that a bad line is refused before any row is printed.
pub struct PositionList {
    query: Query,
    labels: Labels,
    positions: Vec<Position>,
    /// What a long list leaves of the memory budget.
    memory_left: Option<u64>,
}

impl PositionList {
    pub fn read(path: &Path, setup: &SetupOptions, goal: &GoalOptions, cli: &Cli) -> CliResult<Self> {
        let (board, labels) = setup.board.load(cli)?;
        let (goal, reader) = (goal.load(&board, &labels, setup.peg)?, reader(&board, &labels, setup.peg));
        let (budget, mut positions) = (cli.job(|resources| Context::new(resources).budget), Vec::new());
        read_positions(reader, path, |position| {
            goal.starting_from(&board, position)?;
            if positions.len() >= UNCHARGED_POSITIONS {
                // Twice its size, since a vector doubles as it grows.
                budget.take(2 * size_of::<Position>() as u64)?;
            }
            positions.push(position);
            Ok(())
        })?;
        let memory_left = (budget.taken() > 0).then(|| budget.left());
        Ok(Self { query: Query::new(&board).goal(goal), labels, positions, memory_left })
    }

    /// Positions that are counted together share their work, so all go in one batch if the budget allows.
    pub fn count(&self, cli: &Cli) -> CliResult {
        let (mut rest, mut batch_size, mut printer) = (&self.positions[..], self.positions.len(), None);
        let mut refusal = None;
        while !rest.is_empty() && !cli.screen.is_closed() {
            let (batch, later) = rest.split_at(batch_size.min(rest.len()));
            let job = self.query.outlooks(batch.iter().copied());
            let outlooks = match cli.job(|resources| job.resources(self.limited(resources)).run()) {
                Ok(outlooks) => outlooks,
                Err(error) if error.kind() == ErrorKind::Memory && batch.len() > SMALL_BATCH => {
                    batch_size = batch.len() / 8;
                    continue;
                }
                Err(error) => {
                    refusal = Some(error);
                    break;
                }
            };
            let table = self.query.outlook_table(&self.labels, batch.to_vec(), outlooks);
            let rows = printer
                .get_or_insert_with(|| cli.screen.headed_rows(table.columns(), table.rows(), cli.format));
            table.rows().try_for_each(|row| rows.write(&row))?;
            rows.flush()?;
            rest = later;
        }
        printer.map(|rows| rows.finish()).transpose()?;
        refusal.map_or(Ok(Answer::Yes), |error| Err(error.into()))
    }

    pub fn solve(&self, shortest: bool, timeout: Duration, cli: &Cli) -> CliResult {
        let each = self.query.solve_each(&self.positions).shortest(shortest).timeout(timeout);
        let mut columns: Vec<&str> = each.columns().iter().map(|column| column.name).collect();
        if cli.format == Format::Table {
            columns = [&["position", "solvable"], &columns[5..], &["solution or reason"]].concat();
        }
        let mut sample = vec![Cell::Empty; each.columns().len()];
        sample[..3].clone_from_slice(&[
            self.query.board().notation(self.positions[0]).into(),
            true.into(),
            "".into(),
        ]);
        let mut rows = cli.screen.headed_rows(&columns, [for_people(sample)], cli.format);
        let (mut undecided, mut last_limit) = (0_u64, None);
        printing_job(cli, |resources| -> CliResult<()> {
            let findings = each.resources(self.limited(resources)).findings()?;
            for finding in findings {
                let finding = finding?;
                let row = each.row(&finding, &self.labels);
                rows.write(&if cli.format == Format::Table { for_people(row) } else { row })?;
                rows.flush()?;
                if let Verdict::Undecided(limit) = finding.verdict() {
                    (undecided, last_limit) = (undecided + 1, Some(limit.clone()));
                }
                if cli.screen.is_closed() {
                    break;
                }
            }
            Ok(rows.finish()?)
        })?;
        if let Some(limit) = last_limit {
            cli.note(limit.within(format!("no answer for {}", plural(undecided, "position"))).message());
        }
        Ok(Answer::Yes)
    }

    fn limited<'a>(&self, resources: Resources<'a>) -> Resources<'a> {
        self.memory_left.map_or(resources, |bytes| resources.memory(bytes))
    }
}

/// A row of `solve --each` without its goal, and with the long text last, where its width does not matter.
fn for_people(row: Vec<Cell>) -> Vec<Cell> {
    let [position, solvable, solution, reason, _goal, moves @ ..] = &row[..] else { return row };
    let text = format!("{reason} {solution}").trim().into();
    [&[position.clone(), solvable.clone()], moves, &[text]].concat()
}

fn read_positions(
    reader: Reader,
    path: &Path,
    mut visit: impl FnMut(Position) -> crate::Result<()>,
) -> CliResult<()> {
    let name = if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() };
    let entries = entries(&read_text(path)?, reader).map_err(|error| error.within(&name))?;
    if entries.is_empty() {
        return Err(Failure::Usage(format!("--each: {name} has no position; write one on each line")));
    }
    for (line, text) in entries {
        reader.position(&text).and_then(&mut visit).map_err(|error| {
            let column = error.column();
            error.placed(Some(line), column).within(&name)
        })?;
    }
    Ok(())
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
