//! `pegcount solve`

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};

use super::aim::Aim;
use super::each::PositionList;
use super::setup::{Setup, SetupOptions};
use super::streams;
use super::svg::SvgOptions;
use super::view::{length, pegs};
use crate::cli::commands::goal::GoalOptions;
use crate::cli::exit::CliResult;
use crate::cli::flags::flag;
use crate::cli::screen::{Format, Screen};
use crate::cli::shared::Cli;
use crate::io::words::plural;
use crate::search::{Finding, Solver, Verdict};

const EXAMPLES: &str = "\
Examples:
  pegcount solve --board english --start 17 --finish 17
  pegcount solve --start 1 --all --limit 10
  pegcount solve --start 1 --to x/../.x./..../x...x
  pegcount solve --start 4 --shortest --svg game.svg --plain
  pegcount solve --start 5 --shortest --all
  pegcount solve --start 4 --longest-sweep
  pegcount solve --start 5 --worst
  pegcount solve --each levels.txt --shortest --format csv

Exit status: 0 solved, 1 there is no solution, 2 undecided at the limit of time or memory.
With --each it is 0 whatever the answers.";

/// Find a solution, all of them, the shortest, the longest sweep, or the worst game
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("kind"))]
pub struct Solve {
    /// List every solution, one a line, sorted by hole number; with --shortest, every shortest one
    #[arg(long, conflicts_with_all = ["longest_sweep", "worst", "trace", "svg", "plain"])]
    all: bool,
    /// With --all, stop after N solutions
    #[arg(long, value_name = "N", requires = "all", value_parser = limit)]
    #[arg(conflicts_with_all = ["longest_sweep", "worst", "trace", "svg", "plain"])]
    limit: Option<NonZeroU64>,
    /// Find the fewest moves, where a move is one or more jumps in a row by the same peg
    #[arg(long, group = "kind")]
    shortest: bool,
    /// Find a solution with the most jumps in a row by one peg
    #[arg(long, group = "kind")]
    longest_sweep: bool,
    /// Find a game that leaves the most pegs; it takes no goal
    #[arg(long, group = "kind", conflicts_with = "goal")]
    worst: bool,
    /// Show a search by trial and error: each jump that it plays or takes back
    #[arg(long, group = "kind", conflicts_with_all = ["svg", "plain"])]
    trace: bool,
    #[command(flatten)]
    picture: SvgOptions,
    #[command(flatten)]
    setup: SetupOptions,
    /// Solve each position in a file, or in standard input with -
    #[arg(long, value_name = "FILE", group = "given")]
    #[arg(conflicts_with_all = ["moves", "all", "limit", "longest_sweep", "worst", "trace", "svg", "plain"])]
    each: Option<PathBuf>,
    #[command(flatten)]
    goal: GoalOptions,
    /// Give up on a position after this many seconds; inf for no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    #[arg(allow_negative_numbers = true, help_heading = "Advanced options")]
    timeout: Duration,
}

impl Solve {
    pub fn run(self, cli: &Cli) -> CliResult {
        if let Some(path) = &self.each {
            return PositionList::read(path, &self.setup, &self.goal, cli)?.solve(
                self.shortest,
                self.timeout,
                cli,
            );
        }
        let setup = self.setup.load(cli)?;
        let aim = Aim::new(&self.goal, &setup)?;
        let solver = Solver::new(&setup.board, setup.position()).goal(aim.goal).timeout(self.timeout);
        if self.all {
            return streams::solutions(&setup, &aim, solver, self.shortest, self.limit, cli);
        }
        if self.trace {
            return streams::trace(&setup, &aim, solver, self.timeout, cli);
        }
        self.picture.check(setup.inputs.iter().map(PathBuf::as_path).chain(self.goal.input()))?;
        let finding = cli.job(|resources| match solver.resources(resources) {
            solver if self.shortest => solver.shortest(),
            solver if self.longest_sweep => solver.longest_sweep(),
            solver if self.worst => solver.worst(),
            solver => solver.first(),
        })?;
        self.picture.save_game(&setup, finding.game(), cli)?;
        self.print(&setup, &aim, &finding, cli)?;
        streams::answer(&finding)
    }

    fn print(&self, setup: &Setup, aim: &Aim, finding: &Finding, cli: &Cli) -> CliResult<()> {
        let (game, answers, screen) = (finding.game(), setup.answers(), &cli.screen);
        let (verdict, reason) = match finding.verdict() {
            Verdict::Impossible(obstacle) => ("impossible", Some(obstacle.sentence(&aim.words))),
            Verdict::Undecided(limit) => ("undecided", Some(limit.worded(flag))),
            _ => ("solved", None),
        };
        let refusal = reason.as_ref().filter(|_| matches!(finding.verdict(), Verdict::Impossible(_)));
        match cli.format {
            _ if self.picture.is_whole_answer() => refusal.into_iter().for_each(|refusal| cli.tell(refusal)),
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
                let goal = vec![("goal", (!self.worst).then(|| aim.asked.name(&setup.board)).into())];
                screen.json([position, outcome, answers.game_members(game), goal].concat())?;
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
                Verdict::Solved => screen.say(format!("No peg can jump, which leaves {left}.")),
                _ => Ok(()),
            }?);
        }
        let found = if finding.is_proven_best() { "" } else { " found" };
        screen.say(if self.worst {
            format!("The worst game{found} leaves {left}:")
        } else if !finding.is_solution() {
            let holes = if game.end().peg_count() == 1 { "hole" } else { "holes" };
            format!(
                "The best game{found} leaves {left}, in {holes} {}:",
                setup.labels.list(game.end().pegs())
            )
        } else if self.longest_sweep {
            let sweep = plural(game.longest_sweep() as u64, "jump");
            format!("The longest sweep{found} has {sweep}, in a solution of {length}:")
        } else if self.shortest {
            format!("The shortest solution{found} has {length}:")
        } else {
            format!("A solution, of {length}:")
        })?;
        screen.say(game.notation(&setup.labels))?;
        if (self.shortest || self.longest_sweep) && finding.is_solution() {
            screen.say(format!("As moves: {}", game.chains(&setup.labels)))?;
        }
        screen.say("")?;
        Ok(setup.draw_jumps(game, screen)?)
    }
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
