//! `pegcount simulate`

use std::path::PathBuf;

use clap::Args;
use pegcount::search::{Sample, Simulation};
use pegcount::{Cell, Count, Table, check_replaceable, replace_file};

use super::setup::{Setup, SetupOptions};
use super::view::json_members;
use crate::context::Context;
use crate::exit::{Answer, Outcome};
use crate::screen::{Format, Screen};
use crate::words::{percent, plural};

const EXAMPLES: &str = "\
Examples:
  pegcount simulate --start 1 --games 10000000 --seed 7
  pegcount simulate --start 4 --solutions found.txt";

const NOT_COUNTED: &str = "The exact chances would take long to count; --exact counts them anyway.";
const LONGEST_BAR: f64 = 20.0;

/// Play random games, and compare how they end with the exact chances
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Simulate {
    /// The number of games, such as 5000, 1,000,000 or 1e9
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = games)]
    games: u64,
    /// The same seed gives the same games, on any number of threads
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
}

impl Simulate {
    pub fn run(self, context: &Context) -> Outcome {
        let setup = self.setup.load(context)?;
        self.solutions.iter().try_for_each(check_replaceable)?;
        let (exact, sample) = context.job(|resources| -> Outcome<_> {
            let simulation = Simulation::new(&setup.board, setup.position())
                .games(self.games)
                .seed(self.seed)
                .resources(resources);
            let exact = if self.exact {
                Some(simulation.exact_chances()?)
            } else {
                simulation.quick_exact_chances()?
            };
            Ok((exact, simulation.run()?))
        })?;
        if let Some(path) = &self.solutions {
            replace_file(path, |out| {
                sample.solutions().try_for_each(|game| writeln!(out, "{}", game.notation(&setup.labels)))
            })?;
        }
        let histogram =
            Histogram { sample: &sample, exact: exact.as_deref(), most_pegs: setup.position().peg_count() };
        match context.format {
            Format::Table => self.show(&setup, &histogram, &context.screen)?,
            Format::Csv => {
                context.screen.table(&histogram.table(), Format::Csv)?;
                context.tell(&self.summary(&sample));
            }
            Format::Json => {
                let mut members = setup.json_members(setup.position());
                members.extend(json_members([
                    ("seed", self.seed.to_string().into()),
                    ("games", Count::from(self.games).into()),
                    ("wins", sample.games_leaving(1).into()),
                    ("distinct_solutions", Count::from(sample.solutions().len() as u64).into()),
                ]));
                members.push(("pegs_left", histogram.table().to_json()));
                context.screen.json_object(&members)?;
            }
        }
        if exact.is_none() {
            context.tell(NOT_COUNTED);
        }
        Ok(Answer::Yes)
    }

    fn summary(&self, sample: &Sample) -> String {
        let (games, wins) = (plural(self.games, "random game"), plural(sample.games_leaving(1), "win"));
        format!(
            "{games} with seed {}: {wins}, {}.",
            self.seed,
            plural(sample.solutions().len() as u64, "distinct solution")
        )
    }

    fn show(&self, setup: &Setup, histogram: &Histogram, screen: &Screen) -> Outcome<()> {
        setup.introduce(screen)?;
        screen.say(self.summary(histogram.sample))?;
        screen.say("")?;
        Ok(screen.table(&histogram.table_for_people(), Format::Table)?)
    }
}

struct Histogram<'a> {
    sample: &'a Sample,
    exact: Option<&'a [f64]>,
    most_pegs: usize,
}

impl Histogram<'_> {
    fn chance(&self, pegs: usize) -> Option<f64> {
        self.exact.map(|chances| chances[pegs])
    }

    /// From one peg up to the most that any game left, or could have.
    fn peg_counts(&self) -> impl Iterator<Item = usize> {
        let occurs = |&pegs: &usize| self.sample.share(pegs) > 0.0 || self.chance(pegs) > Some(0.0);
        1..=(1..=self.most_pegs).rfind(occurs).unwrap_or(1)
    }

    fn table(&self) -> Table<'static> {
        let row = |pegs: usize| {
            let (games, share, (low, high)) =
                (self.sample.games_leaving(pegs), self.sample.share(pegs), self.sample.interval(pegs));
            vec![pegs.into(), games.into(), share.into(), low.into(), high.into(), self.chance(pegs).into()]
        };
        let columns = ["pegs", "games", "estimate", "interval_low", "interval_high", "random_probability"];
        Table::new(&columns, self.peg_counts().map(row).collect())
    }

    fn table_for_people(&self) -> Table<'static> {
        let commonest = self.peg_counts().map(|pegs| self.sample.share(pegs)).fold(0.0, f64::max);
        let row = |pegs: usize| {
            let (share, (low, high)) = (self.sample.share(pegs), self.sample.interval(pegs));
            let interval = format!("{} to {}", percent(low), percent(high));
            let mut row =
                vec![pegs.into(), self.sample.games_leaving(pegs).into(), share.into(), interval.into()];
            row.extend(self.chance(pegs).map(Cell::from));
            row.push("#".repeat((LONGEST_BAR * share / commonest).round() as usize).into());
            row
        };
        let mut columns = vec!["pegs", "games", "estimate", "95% interval"];
        columns.extend(self.exact.map(|_| "exact_chance"));
        columns.push("histogram");
        Table::new(&columns, self.peg_counts().map(row).collect())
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
