//! `pegcount puzzles`

use std::path::PathBuf;

use clap::Args;

use super::input::{output_path, whole};
use super::listing::ListingOptions;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::screen::{Format, Screen};
use crate::cli::shared::Cli;
use crate::io::saving::{Kind, save_file};
use crate::io::words::one_in;
use crate::winnable::{self, NumberRange, PegPuzzle};
use crate::{Labels, Table};

const EXAMPLES: &str = "\
Without --peg-count, the puzzles have 5 to 10 pegs.

Examples:
  pegcount puzzles --worksheet lesson.html
  pegcount puzzles --count 30 --unique --format json
  pegcount puzzles --start 1 --one-first-jump --grade 3..
  pegcount puzzles --board english --finish 17 --peg-count 6..12 --symmetric";

/// Pick puzzles with their answers, from the easiest to the hardest
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Puzzles {
    /// How many to pick
    #[arg(long, value_name = "N", default_value_t = 12, allow_negative_numbers = true, value_parser = whole::<usize>)]
    count: usize,
    /// Only puzzles whose wins all play the same jumps, in whatever order
    #[arg(long)]
    unique: bool,
    /// Only puzzles where several jumps are legal, and just one keeps the win
    #[arg(long)]
    one_first_jump: bool,
    /// Only puzzles of grades A to B, where 1 is the easiest; A, A.. and ..B work too
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    grade: Option<NumberRange>,
    /// Another number gives other puzzles
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = whole::<u64>)]
    seed: u64,
    /// Also write an HTML page to print, with the answers on a sheet of their own
    #[arg(long, value_name = "FILE")]
    #[arg(value_parser = output_path(&["pdf", "doc", "docx", "png", "svg"], "the worksheet is a web page; end the name with .html, and print it from a browser"))]
    worksheet: Option<PathBuf>,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Puzzles {
    pub fn run(self, cli: &Cli) -> CliResult {
        let Self { count, unique, one_first_jump, grade, seed, worksheet, listing } = self;
        let (query, labels) = listing.load(cli)?;
        worksheet.iter().try_for_each(|path| listing.check_output(path))?;
        let job = query.puzzles().count(count).seed(seed);
        let job = job.unique(unique).one_first_jump(one_first_jump).symmetric(listing.symmetric);
        let job = listing.peg_count.map_or(job.clone(), |pegs| job.peg_count(pegs));
        let job = grade.map_or(job.clone(), |grades| job.grade(grades));
        let puzzles = cli.job(|resources| job.resources(resources).run())?;

        let (found, screen) = (puzzles.list().len(), &cli.screen);
        let mut notes = Vec::from_iter(puzzles.shortfall());
        if let Some(path) = worksheet.filter(|_| found > 0) {
            save_file(&path, Kind::Worksheet, puzzles.worksheet()?, |note| cli.tell(note))?;
            notes.push(format!("Wrote the worksheet to {}", path.display()));
        }
        if cli.format == Format::Table {
            show(&puzzles, &labels, screen)?;
            notes.iter().try_for_each(|note| screen.say(note))?;
        } else {
            screen.table(&puzzles.table(), cli.format)?;
            notes.iter().for_each(|note| cli.tell(note));
        }
        Ok(if found == 0 { Answer::No } else { Answer::Yes })
    }
}

fn show(puzzles: &winnable::Puzzles, labels: &Labels, screen: &Screen) -> CliResult<()> {
    let board = puzzles.board();
    if puzzles.list().is_empty() {
        return Ok(());
    }
    let goal = puzzles.goal().describe(board, labels);
    screen.say(format!("Puzzles on {}, easiest first. End with {goal}.", board.name()))?;
    screen.say("")?;
    let key = [vec!["holes".to_owned()], board.draw(|hole| labels.name(hole).to_owned())].concat();
    let drawing = |(number, puzzle): (usize, &PegPuzzle)| {
        let mark = |hole| if puzzle.figures.position.has_peg(hole) { "x" } else { "." }.to_owned();
        [vec![format!("{number}.")], board.draw(mark)].concat()
    };
    screen.side_by_side((1..).zip(puzzles.list()).map(drawing).chain([key]), 80)?;
    screen.say("")?;
    let row = |(number, PegPuzzle { figures, grade, solution, .. }): (usize, &PegPuzzle)| {
        let numbers = [number, figures.position.peg_count(), *grade].map(Into::into);
        let rest = [figures.wins.into(), one_in(figures.chance).into(), solution.notation(labels).into()];
        [numbers, rest].concat()
    };
    let columns = vec!["number", "pegs", "grade", "wins", "chance", "solution"];
    let rows = |block: usize| puzzles.block(block).into_iter().map(row).collect();
    Ok(screen.table(&Table::in_blocks(columns, puzzles.block_count(), rows), Format::Table)?)
}
