//! The answers of `solve` that are printed as they are found: `--all` and `--trace`.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use pegcount::search::{Obstacle, Solver, Step, Trace};
use pegcount::{Cell, Progress};

use super::setup::Setup;
use crate::context::Context;
use crate::exit::{Answer, Failure, Outcome};
use crate::screen::Format;
use crate::words::plural;

/// How long a line may wait in the buffer while others follow it.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// A bar would be drawn among the lines.
struct NoBar;

impl Progress for NoBar {}

pub fn undecided(limit: impl Display) -> Failure {
    Failure::Usage(format!("undecided: {limit}"))
}

/// Prints the solutions, or gives the reason that there is none.
pub fn solutions(
    setup: &Setup,
    solver: Solver,
    limit: Option<NonZeroU64>,
    context: &Context,
) -> Outcome<Option<Obstacle>> {
    context.job(|resources| {
        let mut solutions = solver.resources(resources.progress(&NoBar)).all()?;
        let mut rows = Rows::begin(&["game"], context)?;
        let mut cut_short = None;
        for (_, solution) in (0..limit.map_or(u64::MAX, u64::from)).zip(&mut solutions) {
            match solution {
                Ok(game) => rows.write(&[game.notation(&setup.labels).into()])?,
                Err(limit) => cut_short = Some(undecided(limit)),
            }
        }
        rows.end()?;
        cut_short.map_or(Ok(solutions.obstacle()), Err)
    })
}

pub fn trace(setup: &Setup, mut trace: Trace, timeout: Duration, context: &Context) -> Outcome {
    if context.format == Format::Table {
        setup.introduce(&context.screen)?;
    }
    let began = Instant::now();
    let mut rows = Rows::begin(&["step", "action", "jump", "position"], context)?;
    let (mut jumps, mut retreats) = (0, 0);
    while let Some(step) = trace.next() {
        if began.elapsed() >= timeout {
            rows.end()?;
            let seconds = timeout.as_secs_f64();
            return Err(undecided(format!(
                "the trace stopped at the time limit of {seconds} s; raise --timeout"
            )));
        }
        let (action, jump, count) = match step {
            Step::Jump(jump) => ("jump", jump, &mut jumps),
            Step::Retreat(jump) => ("retreat", jump, &mut retreats),
            _ => continue,
        };
        *count += 1;
        let (number, jump, position) =
            (jumps + retreats, setup.labels.jump(jump), setup.board.notation(trace.position()));
        if context.format == Format::Table {
            rows.write(&[format!("{number:>6}  {action:7}  {jump:7}  {position}").into()])?;
        } else {
            rows.write(&[Cell::Number(number), action.into(), jump.into(), position.into()])?;
        }
    }
    rows.end()?;
    let effort = format!("{} and {}", plural(jumps, "jump"), plural(retreats, "retreat"));
    let (answer, summary) = match trace.solution() {
        Some(game) => (Answer::Yes, format!("Solved after {effort}: {}", game.notation(&setup.labels))),
        None => (Answer::No, format!("No solution: the search was exhaustive, after {effort}.")),
    };
    if context.format == Format::Table {
        context.screen.say("")?;
        context.screen.say(summary)?;
    } else {
        context.tell(&summary);
    }
    Ok(answer)
}

/// A table printed a row at a time. Its cells hold only our own words and labels, which CSV need not quote.
struct Rows {
    out: Box<dyn Write>,
    columns: &'static [&'static str],
    format: Format,
    is_watched: bool,
    /// None before the first row.
    flushed: Option<Instant>,
}

impl Rows {
    fn begin(columns: &'static [&'static str], context: &Context) -> io::Result<Self> {
        let mut out = Box::new(context.screen.stream());
        match context.format {
            Format::Table => {}
            Format::Csv => writeln!(out, "{}", columns.join(","))?,
            Format::Json => write!(out, "[")?,
        }
        Ok(Self {
            out,
            columns,
            format: context.format,
            is_watched: io::stdout().is_terminal(),
            flushed: None,
        })
    }

    fn write(&mut self, row: &[Cell]) -> io::Result<()> {
        if self.format == Format::Json {
            let member = |(name, cell): (&&str, &Cell)| format!("\"{name}\": {}", cell.to_json());
            let members: Vec<String> = self.columns.iter().zip(row).map(member).collect();
            let comma = if self.flushed.is_some() { "," } else { "" };
            write!(self.out, "{comma}\n  {{{}}}", members.join(", "))?;
        } else {
            for (column, cell) in (1..).zip(row) {
                write!(self.out, "{cell}{}", if column < row.len() { "," } else { "\n" })?;
            }
        }
        if self.is_watched || self.flushed.is_none_or(|flushed| flushed.elapsed() > FLUSH_EVERY) {
            self.flushed = Some(Instant::now());
            self.out.flush()?;
        }
        Ok(())
    }

    fn end(mut self) -> io::Result<()> {
        if self.format == Format::Json {
            writeln!(self.out, "{}]", if self.flushed.is_some() { "\n" } else { "" })?;
        }
        self.out.flush()
    }
}
