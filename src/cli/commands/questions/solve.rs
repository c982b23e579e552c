//! `pegcount solve`

use std::num::NonZeroU64;
use std::time::Duration;

use clap::{ArgGroup, Args};

use super::aim::Aim;
use super::setup::{Setup, SetupOptions};
use super::streams;
use super::view::{length, pegs};
use crate::cli::commands::goal::GoalOptions;
use crate::cli::exit::CliResult;
use crate::cli::flags::flag;
use crate::cli::screen::{Format, Screen};
use crate::cli::shared::Cli;
use crate::search::{Finding, Solver, Verdict};
use crate::{Game, Jump, Labels};

const EXAMPLES: &str = "\
Examples:
  pegcount solve --board english --start 17 --finish 17
  pegcount solve --start 1 --all --limit 10
  pegcount solve --start 1 --to x/../.x./..../x...x
  pegcount solve --start 4 --shortest
  pegcount solve --start 5 --worst

Exit status: 0 solved, 1 there is no solution, 2 undecided at the limit of time or memory.";

/// Find a solution, all of them, the shortest, or the worst game
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("kind"))]
pub struct Solve {
    /// List every solution, one a line, sorted by hole number
    #[arg(long, group = "kind")]
    all: bool,
    /// With --all, stop after so many solutions
    #[arg(long, value_name = "N", requires = "all", conflicts_with_all = ["shortest", "worst", "trace"], value_parser = limit)]
    limit: Option<NonZeroU64>,
    /// Find the fewest moves, where a move is one or more jumps in a row by the same peg
    #[arg(long, group = "kind")]
    shortest: bool,
    /// Find a game that strands the most pegs; it takes no goal
    #[arg(long, group = "kind", conflicts_with = "goal")]
    worst: bool,
    /// Print each jump and each retreat of plain backtracking
    #[arg(long, group = "kind")]
    trace: bool,
    /// Give up after searching for so long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    setup: SetupOptions,
    #[command(flatten)]
    goal: GoalOptions,
}

impl Solve {
    pub fn run(self, cli: &Cli) -> CliResult {
        let setup = self.setup.load(cli)?;
        let aim = Aim::new(&self.goal, &setup)?;
        let solver = Solver::new(&setup.board, setup.position()).goal(aim.goal).timeout(self.timeout);
        if self.all {
            return streams::solutions(&setup, &aim, solver, self.limit, cli);
        }
        if self.trace {
            return streams::trace(&setup, solver, self.timeout, cli);
        }
        let finding = cli.job(|resources| match solver.resources(resources) {
            solver if self.shortest => solver.shortest(),
            solver if self.worst => solver.worst(),
            solver => solver.first(),
        })?;
        self.print(&setup, &aim, &finding, cli)?;
        streams::answer(&finding)
    }

    fn print(&self, setup: &Setup, aim: &Aim, finding: &Finding, cli: &Cli) -> CliResult<()> {
        let (game, answers, screen) = (finding.game(), setup.answers(), &cli.screen);
        let (verdict, reason) = match finding.verdict() {
            Verdict::Impossible(obstacle) => ("impossible", Some(aim.no_solution(*obstacle))),
            Verdict::Undecided(limit) => ("undecided", Some(limit.worded(flag))),
            _ => ("solved", None),
        };
        let refusal = reason.as_ref().filter(|_| matches!(finding.verdict(), Verdict::Impossible(_)));
        match cli.format {
            Format::Table => {
                setup.introduce(screen)?;
                refusal.map_or(Ok(()), |refusal| screen.say(refusal))?;
                self.show(setup, finding, screen)?;
            }
            Format::Csv => {
                screen.table(&answers.steps(game), Format::Csv)?;
                refusal.inspect(|refusal| cli.tell(refusal));
            }
            Format::Json => {
                let outcome = vec![
                    ("verdict", verdict.into()),
                    ("reason", reason.into()),
                    ("proven_best", finding.is_proven_best().into()),
                ];
                let position = answers.position_members(game.first_position());
                screen.json([position, outcome, answers.game_members(game)].concat())?;
            }
        }
        Ok(())
    }

    fn show(&self, setup: &Setup, finding: &Finding, screen: &Screen) -> CliResult<()> {
        let game = finding.game();
        let (length, left) = (length(game), pegs(game.end().peg_count()));
        if game.jumps().is_empty() {
            return Ok(match finding.verdict() {
                Verdict::Solved if !self.worst => screen.say("The position is solved as it stands."),
                _ if setup.board.legal_jumps(game.end()).next().is_some() => Ok(()),
                _ => screen.say(format!("No jump is possible, which leaves {left}.")),
            }?);
        }
        let found = if finding.is_proven_best() { "" } else { " found" };
        screen.say(if self.worst {
            format!("The worst game{found} leaves {left}:")
        } else if !finding.is_solution() {
            format!("The best game{found} leaves {left}:")
        } else if self.shortest {
            format!("The shortest solution{found} has {length}:")
        } else {
            format!("A solution, of {length}:")
        })?;
        screen.say(game.notation(&setup.labels))?;
        if self.shortest && finding.is_solution() {
            screen.say(format!("As moves: {}", chains(game, &setup.labels)))?;
        }
        screen.say("")?;
        Ok(setup.draw_jumps(game, screen)?)
    }
}

/// A game with each move as one chain: `4>1>6`.
fn chains(game: &Game, labels: &Labels) -> String {
    let chain = |jumps: &[Jump]| {
        let holes = [jumps[0].from()].into_iter().chain(jumps.iter().map(|jump| jump.to()));
        holes.map(|hole| labels.name(hole)).collect::<Vec<_>>().join(">")
    };
    game.moves().map(chain).collect::<Vec<_>>().join(" ")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.trim().trim_end_matches('s').trim_end().parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err("write a number of seconds above 0, or inf for no limit"),
    }
}

fn limit(text: &str) -> Result<NonZeroU64, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number from 1 up")
}
