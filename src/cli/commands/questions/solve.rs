//! `pegcount solve`

use std::num::NonZeroU64;
use std::time::Duration;

use clap::{ArgGroup, Args};
use pegcount::notation::Game;
use pegcount::search::{Finding, Obstacle, Solver, Verdict};
use pegcount::{Jump, Labels};

use super::setup::{Setup, SetupOptions, text_or_file};
use super::streams::{self, undecided};
use super::view::{json_members, length, pegs};
use crate::context::Context;
use crate::exit::{Answer, Outcome};
use crate::screen::{Format, Screen};

const EXAMPLES: &str = "\
Examples:
  pegcount solve --board english --start 17 --finish 17
  pegcount solve --start 1 --all --limit 10
  pegcount solve --start 4 --shortest
  pegcount solve --start 5 --worst

Exit status: 0 solved, 1 there is no solution, 2 undecided at the limit of time or memory.";

/// Find a solution, all of them, the shortest, or the worst game
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("kind"))]
pub struct Solve {
    /// End with one peg in this hole
    #[arg(long, value_name = "HOLE", conflicts_with_all = ["to", "worst"])]
    finish: Option<String>,
    /// End in this position, given as for --position
    #[arg(long, value_name = "POSITION", conflicts_with = "worst", allow_hyphen_values = true)]
    to: Option<String>,
    /// List every solution, one a line, sorted by hole number
    #[arg(long, group = "kind")]
    all: bool,
    /// With --all, stop after so many solutions
    #[arg(long, value_name = "N", requires = "all", conflicts_with_all = ["shortest", "worst", "trace"], value_parser = limit)]
    limit: Option<NonZeroU64>,
    /// Find the fewest moves, where a move is one or more jumps in a row by the same peg
    #[arg(long, group = "kind")]
    shortest: bool,
    /// Find a game that strands the most pegs
    #[arg(long, group = "kind")]
    worst: bool,
    /// Print each jump and each retreat of plain backtracking
    #[arg(long, group = "kind")]
    trace: bool,
    /// Give up after searching for so long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    setup: SetupOptions,
}

impl Solve {
    pub fn run(self, context: &Context) -> Outcome {
        let setup = self.setup.load(context)?;
        let finish = setup.finish(self.finish.as_deref())?;
        let mut solver = Solver::new(&setup.board, setup.position()).timeout(self.timeout);
        let mut goal = setup.goal(finish);
        if let Some(hole) = finish {
            solver = solver.finish(hole);
        } else if let Some(text) = &self.to {
            let target = text_or_file("--to", text, |text| setup.reader().target(text))?;
            (solver, goal) = (solver.target(target), format!("\"{}\"", setup.board.notation(target)));
        }
        if self.all {
            let obstacle = streams::solutions(&setup, solver, self.limit, context)?;
            obstacle.inspect(|&obstacle| context.tell(&no_solution(obstacle, &goal)));
            return Ok(obstacle.map_or(Answer::Yes, |_| Answer::No));
        }
        if self.trace {
            return streams::trace(&setup, solver.trace()?, self.timeout, context);
        }
        let finding = context.job(|resources| match solver.resources(resources) {
            solver if self.shortest => solver.shortest(),
            solver if self.worst => solver.worst(),
            solver => solver.first(),
        })?;
        self.print(&setup, &finding, &goal, context)?;
        match finding.verdict() {
            Verdict::Impossible(_) => Ok(Answer::No),
            Verdict::Undecided(limit) => Err(undecided(limit)),
            _ => Ok(Answer::Yes),
        }
    }

    fn print(&self, setup: &Setup, finding: &Finding, goal: &str, context: &Context) -> Outcome<()> {
        let (game, screen) = (finding.game(), &context.screen);
        let (verdict, reason) = match finding.verdict() {
            Verdict::Impossible(obstacle) => ("impossible", Some(no_solution(*obstacle, goal))),
            Verdict::Undecided(limit) => ("undecided", Some(limit.to_string())),
            _ => ("solved", None),
        };
        let refusal = reason.as_ref().filter(|_| matches!(finding.verdict(), Verdict::Impossible(_)));
        match context.format {
            Format::Table => {
                setup.introduce(screen)?;
                refusal.map_or(Ok(()), |refusal| screen.say(refusal))?;
                self.show(setup, finding, screen)?;
            }
            Format::Csv => {
                screen.table(&setup.steps_table(game), Format::Csv)?;
                refusal.inspect(|refusal| context.tell(refusal));
            }
            Format::Json => {
                let outcome = json_members([
                    ("verdict", verdict.into()),
                    ("reason", reason.into()),
                    ("proven_best", finding.is_proven_best().into()),
                ]);
                screen.json_object(
                    &[setup.json_members(game.first_position()), outcome, setup.game_members(game)].concat(),
                )?;
            }
        }
        Ok(())
    }

    fn show(&self, setup: &Setup, finding: &Finding, screen: &Screen) -> Outcome<()> {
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

fn no_solution(obstacle: Obstacle, goal: &str) -> String {
    let why = match obstacle {
        Obstacle::TooFewPegs => format!("every jump removes a peg, and there is none to spare for {goal}"),
        Obstacle::PositionClass => {
            format!("the position class, a parity that no jump changes, forbids {goal}")
        }
        Obstacle::SeparatePieces => {
            format!("the board is in pieces that no jump joins, which forbids {goal}")
        }
        _ => format!("the search was exhaustive, and no game reaches {goal}"),
    };
    format!("No solution: {why}.")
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
