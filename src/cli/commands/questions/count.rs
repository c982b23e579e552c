//! `pegcount count`

use clap::Args;
use pegcount::{Cell, Hole, Jump, Outlook, Table};

use super::setup::{Setup, SetupOptions};
use super::view::{json_members, pegs};
use crate::context::Context;
use crate::exit::{Answer, Outcome};
use crate::screen::{Format, Screen};
use crate::words::{one_in, percent, plural};

const EXAMPLES: &str = "\
Examples:
  pegcount count --start 1 --moves \"4>1 6>4\"
  pegcount count --pegs 1,7,8,10,13 --format json
  pegcount count --start 1 --finish 1";

const FIGURES: [&str; 7] = [
    "games",
    "wins",
    "win_share",
    "random_win_probability",
    "finishes",
    "fewest_pegs_left",
    "most_pegs_left",
];

/// Count the games and wins from a position, and after each of its jumps
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// Let only a last peg in this hole win
    #[arg(long, value_name = "HOLE")]
    finish: Option<String>,
    #[command(flatten)]
    setup: SetupOptions,
}

impl Count {
    pub fn run(self, context: &Context) -> Outcome {
        let setup = self.setup.load(context)?;
        let finish = setup.finish(self.finish.as_deref())?;
        let outlook = context.job(|resources| {
            let job = Outlook::of(&setup.board, setup.position()).resources(resources);
            if let Some(hole) = finish { job.finish(hole) } else { job }.run()
        })?;
        let columns = [&["jump", "position"][..], &FIGURES].concat();
        let jumps = outlook.jumps().iter().map(|(jump, after)| row(&setup, Some(*jump), after));
        match context.format {
            Format::Table => show(&setup, finish, &outlook, &context.screen)?,
            Format::Csv => {
                let rows = [row(&setup, None, &outlook)].into_iter().chain(jumps).collect();
                context.screen.table(&Table::new(&columns, rows), Format::Csv)?;
            }
            Format::Json => {
                let mut members = setup.json_members(setup.position());
                members.extend(json_members([("finish", finish.map(|hole| setup.labels.name(hole)).into())]));
                members.extend(json_members(FIGURES.into_iter().zip(figures(&setup, &outlook))));
                members.push(("jumps", Table::new(&columns, jumps.collect()).to_json()));
                context.screen.json_object(&members)?;
            }
        }
        Ok(Answer::Yes)
    }
}

fn row(setup: &Setup, jump: Option<Jump>, outlook: &Outlook) -> Vec<Cell> {
    let position = jump.and_then(|jump| setup.position().after(jump)).unwrap_or(setup.position());
    let place = [jump.map(|jump| setup.labels.jump(jump)).into(), setup.board.notation(position).into()];
    place.into_iter().chain(figures(setup, outlook)).collect()
}

fn figures(setup: &Setup, outlook: &Outlook) -> [Cell; FIGURES.len()] {
    [
        outlook.games().into(),
        outlook.wins().into(),
        outlook.win_share().into(),
        outlook.chance().into(),
        setup.labels.list(outlook.finishes()).into(),
        outlook.fewest_pegs_left().into(),
        outlook.most_pegs_left().into(),
    ]
}

fn show(setup: &Setup, finish: Option<Hole>, outlook: &Outlook, screen: &Screen) -> Outcome<()> {
    setup.introduce(screen)?;
    let (games, wins) = (plural(outlook.games(), "game"), plural(outlook.wins(), "win"));
    let goal = finish.map_or(String::new(), |_| format!(" with {}", setup.goal(finish)));
    screen.say(format!("{games}, {wins}{goal}: a win share of {}.", percent(outlook.win_share())))?;
    if outlook.jumps().is_empty() {
        let left = pegs(outlook.most_pegs_left());
        return Ok(
            screen.say(format!("No jump is possible, so the one game has no jumps and leaves {left}."))?
        );
    }
    let chance = outlook.chance();
    screen.say(format!("The chance that random play wins is {} ({}).", percent(chance), one_in(chance)))?;
    screen.say(match outlook.finishes().len() {
        0 => format!("The best game leaves {}.", pegs(outlook.fewest_pegs_left())),
        1 => format!("A last peg can stand in hole {}.", setup.labels.list(outlook.finishes())),
        _ => format!("A last peg can stand in holes {}.", setup.labels.list(outlook.finishes())),
    })?;
    screen.say(format!("The worst game leaves {}.", pegs(outlook.most_pegs_left())))?;
    screen.say("")?;
    let row = |(jump, after): &(Jump, Outlook)| {
        vec![
            setup.labels.jump(*jump).into(),
            after.games().into(),
            after.wins().into(),
            after.win_share().into(),
            after.chance().into(),
            after.fewest_pegs_left().into(),
        ]
    };
    let columns = ["jump", "games", "wins", "win_share", "chance", "fewest_pegs_left"];
    Ok(screen.table(&Table::new(&columns, outlook.jumps().iter().map(row).collect()), Format::Table)?)
}
