//! `pegcount count --each` and `pegcount solve --each`

use std::path::Path;
use std::time::Duration;

use super::setup::SetupOptions;
use super::streams::printing_job;
use crate::cli::commands::goal::GoalOptions;
use crate::cli::commands::input::reader;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::io::words::plural;
use crate::resources::Context;
use crate::search::Verdict;
use crate::{Cell, ErrorKind, Labels, Position, Query, Resources};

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
        reader.read_positions(path, |position| {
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
        let mut rows = if cli.format == Format::Table {
            let moves = shortest.then_some("moves");
            let columns = [&["position", "solvable"], moves.as_slice(), &["solution or reason"]].concat();
            let position = self.query.board().notation(Position::default());
            let sample =
                [&[position.into(), true.into()], moves.map(|_| Cell::Empty).as_slice(), &["".into()]]
                    .concat();
            cli.screen.headed_rows(&columns, [sample], cli.format)
        } else {
            cli.screen.rows(&Vec::from_iter(each.columns().iter().map(|column| column.name)), cli.format)
        };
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
