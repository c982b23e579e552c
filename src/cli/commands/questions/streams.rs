//! The answers of `solve` that are printed as they are found: `--all` and `--trace`.

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use super::aim::Aim;
use super::setup::Setup;
use crate::cli::exit::{Answer, CliResult, Failure};
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::io::words::plural;
use crate::search::{Finding, Obstacle, Solver, Step, Verdict, out_of_time};
use crate::{Cell, Progress, Resources};

/// Passes on notes and warnings, and draws no progress bar.
struct NoBar<'a>(&'a dyn Progress);

impl Progress for NoBar<'_> {
    fn warn(&self, message: &str) {
        self.0.warn(message);
    }

    fn forecast(&self, time: Duration, work_would_help: bool) {
        self.0.forecast(time, work_would_help);
    }
}

/// Runs a job that prints rows as it goes. If they go to the terminal, no progress bar is drawn among them.
pub fn printing_job<T>(cli: &Cli, job: impl FnOnce(Resources) -> T) -> T {
    cli.job(|resources| {
        let no_bar = NoBar(resources.progress);
        job(if io::stdout().is_terminal() { resources.progress(&no_bar) } else { resources })
    })
}

/// Prints the solutions, or the reason that there is none.
pub fn solutions(
    setup: &Setup,
    aim: &Aim,
    solver: Solver,
    only_shortest: bool,
    limit: Option<NonZeroU64>,
    cli: &Cli,
) -> CliResult {
    printing_job(cli, |resources| {
        let solver = solver.resources(resources);
        let mut solutions =
            if only_shortest { solver.all_shortest().map_err(undecided)? } else { solver.all()? };
        let mut rows = cli.screen.rows(&["game"], cli.format);
        let mut cut_short = None;
        for (_, solution) in (0..limit.map_or(u64::MAX, u64::from)).zip(&mut solutions) {
            match solution {
                Ok(game) => rows.write(&[game.notation(&setup.labels).into()])?,
                Err(limit) => cut_short = Some(undecided(limit)),
            }
            if cli.screen.is_closed() {
                break;
            }
        }
        rows.finish()?;
        cut_short.map_or(Ok(()), Err)?;
        let Some(obstacle) = solutions.obstacle() else { return Ok(Answer::Yes) };
        cli.tell(&obstacle.sentence(&aim.words));
        Ok(Answer::No)
    })
}

/// Prints each step of plain backtracking, and how it ended.
pub fn trace(setup: &Setup, aim: &Aim, solver: Solver, timeout: Duration, cli: &Cli) -> CliResult {
    let (mut trace, screen) = (solver.trace()?, &cli.screen);
    if cli.format == Format::Table {
        setup.introduce(screen)?;
    }
    let began = Instant::now();
    let mut rows = screen.rows(&["step", "action", "jump", "position"], cli.format);
    let (mut jumps, mut retreats) = (0, 0);
    while let Some(step) = trace.next() {
        if screen.is_closed() {
            // Nobody reads the steps any more. Only the exit status matters, and the usual search finds it far sooner.
            return answer(&cli.job(|resources| solver.resources(resources).first())?);
        }
        if began.elapsed() >= timeout {
            rows.finish()?;
            return Err(undecided(out_of_time(timeout)));
        }
        let (action, jump, count) = match step {
            Step::Jump(jump) => ("jump", jump, &mut jumps),
            Step::Retreat(jump) => ("retreat", jump, &mut retreats),
        };
        *count += 1;
        let (number, jump, position) =
            (jumps + retreats, setup.labels.jump(jump), setup.board.notation(trace.position()));
        if cli.format == Format::Table {
            rows.write(&[format!("{number:>6}  {action:7}  {jump:7}  {position}").into()])?;
        } else {
            rows.write(&[Cell::Number(number), action.into(), jump.into(), position.into()])?;
        }
    }
    rows.finish()?;
    let effort = format!("{} and {}", plural(jumps, "jump"), plural(retreats, "retreat"));
    let (answer, summary) = match trace.solution() {
        Some(game) => (Answer::Yes, format!("Solved after {effort}: {}", game.notation(&setup.labels))),
        None if setup.board.legal_jumps(setup.position()).next().is_none() => {
            (Answer::No, Obstacle::NoJump.sentence(&aim.words))
        }
        None => (
            Answer::No,
            format!("No order of jumps can end with {}. Trying them all took {effort}.", aim.words),
        ),
    };
    if cli.format == Format::Table {
        screen.say("")?;
        screen.say(summary)?;
    } else {
        cli.tell(&summary);
    }
    Ok(answer)
}

/// How the program ends after a search.
pub fn answer(finding: &Finding) -> CliResult {
    match finding.verdict() {
        Verdict::Impossible(_) => Ok(Answer::No),
        Verdict::Undecided(limit) => Err(undecided(limit.clone())),
        _ => Ok(Answer::Yes),
    }
}

fn undecided(limit: crate::Error) -> Failure {
    limit.within("undecided").into()
}
