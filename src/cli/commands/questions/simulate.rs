//! `pegcount simulate`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::aim::Aim;
use super::histogram::Histogram;
use super::setup::{Setup, SetupOptions};
use crate::cli::commands::goal::GoalOptions;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::io::paths::{check_distinct, check_replaceable};
use crate::io::saving::{Kind, NewFile};
use crate::io::words::plural;
use crate::search::{Sample, Simulation};
use crate::{Cell, Error};

const EXAMPLES: &str = "\
Examples:
  pegcount simulate --start 1 --games 10000000 --seed 7
  pegcount simulate --start 5 --leave 3
  pegcount simulate --start 4 --solutions found.txt";

const NOT_COUNTED: &str =
    "The exact chances are left out, since counting them would take a while. --exact counts them.";
const NOT_KEPT: &str = "The number of distinct solutions is left out, since they did not fit in memory. Raise --memory to count them.";

/// Play random games, and compare how they end with the exact chances
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Simulate {
    /// The number of games, such as 5000, 1,000,000 or 1e9
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = games)]
    games: u64,
    /// The random seed; the same one gives the same games, on any number of threads
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Save the distinct solutions that were found, sorted, one a line
    #[arg(long, value_name = "FILE")]
    solutions: Option<PathBuf>,
    /// Count the exact chances even where that takes long
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    setup: SetupOptions,
    #[command(flatten)]
    goal: GoalOptions,
}

impl Simulate {
    pub fn run(self, cli: &Cli) -> CliResult {
        let setup = self.setup.load(cli)?;
        let aim = Aim::new(&self.goal, &setup)?;
        if let Some(path) = &self.solutions {
            check_distinct(
                setup.inputs.iter().map(PathBuf::as_path).chain(self.goal.input()),
                [path.as_path()],
            )?;
            check_replaceable(path)?;
        }
        let (exact, sample) = cli.job(|resources| -> CliResult<_> {
            let simulation = Simulation::new(&setup.board, setup.position())
                .goal(aim.goal)
                .games(self.games)
                .seed(self.seed)
                .needs_solutions(self.solutions.is_some())
                .resources(resources);
            let exact = if self.exact {
                Some(simulation.exact_chances()?)
            } else {
                simulation.quick_exact_chances()?
            };
            Ok((exact, simulation.run()?))
        })?;
        if let Some(path) = &self.solutions {
            let mut file = NewFile::create(path, Kind::Games)?;
            for game in sample.solutions() {
                let written = writeln!(file, "{}", game.notation(&setup.labels));
                written.map_err(|cause| Error::cannot_write(path, &cause))?;
            }
            file.finish(|note| cli.tell(note))?;
        }
        self.print(&setup, &aim, &sample, Histogram::new(&sample, exact.as_deref()), cli)?;
        if exact.is_none() {
            cli.tell(NOT_COUNTED);
        }
        if sample.distinct_solutions().is_none() {
            cli.tell(NOT_KEPT);
        }
        Ok(Answer::Yes)
    }

    fn print(
        &self,
        setup: &Setup,
        aim: &Aim,
        sample: &Sample,
        histogram: Histogram,
        cli: &Cli,
    ) -> CliResult<()> {
        let screen = &cli.screen;
        match cli.format {
            Format::Table => {
                setup.introduce(screen)?;
                screen.say(self.summary(aim, sample))?;
                aim.say_obstacle(screen)?;
                screen.say("")?;
                screen.table(&histogram.table_for_people(), Format::Table)?;
            }
            Format::Csv => {
                screen.table(&histogram.table(), Format::Csv)?;
                cli.tell(&self.summary(aim, sample));
            }
            Format::Json => {
                screen.json(setup.answers().position_members(setup.position()).into_iter().chain([
                    ("seed", self.seed.to_string().into()),
                    ("games", self.games.to_string().into()),
                    ("wins", sample.wins().to_string().into()),
                    ("distinct_solutions", json!(Cell::from(sample.distinct_solutions()))),
                    ("pegs_left", json!(histogram.table())),
                    ("goal", aim.asked.name(&setup.board).into()),
                ]))?
            }
        }
        Ok(())
    }

    fn summary(&self, aim: &Aim, sample: &Sample) -> String {
        let (games, wins) = (plural(self.games, "random game"), aim.wins(sample.wins()));
        let distinct =
            sample.distinct_solutions().map(|count| format!(", {}", plural(count, "distinct solution")));
        format!("{games} with seed {}: {wins}{}.", self.seed, distinct.unwrap_or_default())
    }
}

fn games(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_lowercase();
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let parse = || {
        // "1,5" is not fifteen.
        digits.split([',', '_']).skip(1).all(|group| group.len() == 3).then_some(())?;
        10_u64.checked_pow(exponent.parse().ok()?)?.checked_mul(digits.replace([',', '_'], "").parse().ok()?)
    };
    parse().filter(|&games| games > 0).ok_or("write a whole number from 1 to 1e19")
}
