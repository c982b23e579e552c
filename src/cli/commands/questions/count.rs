//! `pegcount count`

use std::path::PathBuf;

use clap::Args;

use super::aim::Aim;
use super::depth;
use super::each::PositionList;
use super::setup::{Setup, SetupOptions};
use super::view::pegs;
use crate::cli::commands::goal::GoalOptions;
use crate::cli::commands::input::whole;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::screen::{Format, Screen};
use crate::cli::shared::Cli;
use crate::io::words::{one_in, percent, plural};
use crate::{Goal, Outlook};

const EXAMPLES: &str = "\
Examples:
  pegcount count --start 1 --moves \"4>1 6>4\"
  pegcount count --pegs 1,7,8,10,13 --format json
  pegcount count --start 1 --finish start
  pegcount count --start 5 --leave 3
  pegcount count --each positions.txt --format csv
  pegcount count --board french --start centre --depth 8";

/// Count the games and wins from a position, and after each of its jumps
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    #[command(flatten)]
    setup: SetupOptions,
    /// Count from each position in a file, or in standard input with -
    #[arg(long, value_name = "FILE", group = "given", conflicts_with = "moves")]
    each: Option<PathBuf>,
    /// Count only the first N jumps, on a board of any size: the positions after each; it takes no goal
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<usize>)]
    #[arg(conflicts_with_all = ["each", "goal"])]
    depth: Option<usize>,
    #[command(flatten)]
    goal: GoalOptions,
}

impl Count {
    pub fn run(self, cli: &Cli) -> CliResult {
        if let Some(path) = &self.each {
            return PositionList::read(path, &self.setup, &self.goal, cli)?.count(cli);
        }
        let setup = self.setup.load(cli)?;
        if let Some(most_jumps) = self.depth {
            return depth::run(&setup, most_jumps, cli);
        }
        let aim = Aim::new(&self.goal, &setup)?;
        let job = Outlook::of(&setup.board, setup.position()).goal(aim.goal);
        let outlook = cli.job(|resources| job.resources(resources).run())?;
        let (answers, screen) = (setup.answers(), &cli.screen);
        match cli.format {
            Format::Table => show(&setup, &aim, &outlook, screen)?,
            Format::Csv => screen.table(&answers.outlook(&setup.game, aim.asked, &outlook), Format::Csv)?,
            Format::Json => screen.json(answers.outlook_members(&setup.game, aim.asked, &outlook)?)?,
        }
        Ok(Answer::Yes)
    }
}

fn show(setup: &Setup, aim: &Aim, outlook: &Outlook, screen: &Screen) -> CliResult<()> {
    setup.introduce(screen)?;
    let (games, wins) = (plural(outlook.games(), "game"), aim.wins(outlook.wins()));
    screen.say(format!("{games}, {wins}: a win share of {}.", percent(outlook.win_share())))?;
    if outlook.jumps().is_empty() {
        let is_goal = aim.goal == Goal::to(setup.position());
        let why = if is_goal { "This is the goal" } else { "No peg can jump" };
        let left = pegs(outlook.most_pegs_left());
        return Ok(screen.say(format!("{why}, so the one game has no jumps and leaves {left}."))?);
    }
    aim.say_obstacle(screen)?;
    let chance = outlook.chance();
    screen.say(format!("The chance that random play wins is {} ({}).", percent(chance), one_in(chance)))?;
    screen.say(match outlook.finishes().len() {
        0 => format!("The best game leaves {}.", pegs(outlook.fewest_pegs_left())),
        1 => format!("A last peg can stand in hole {}.", setup.labels.list(outlook.finishes())),
        _ => format!("A last peg can stand in holes {}.", setup.labels.list(outlook.finishes())),
    })?;
    screen.say(format!("The worst game leaves {}.", pegs(outlook.most_pegs_left())))?;
    screen.say("")?;
    Ok(screen.table(&setup.answers().jumps_for_people(outlook), Format::Table)?)
}
