//! `pegcount puzzles`

use std::path::PathBuf;

use clap::Args;

use super::input::{output_path, whole};
use super::listing::ListingOptions;
use crate::cli::exit::{Answer, CliResult, Failure};
use crate::cli::screen::{Format, Screen};
use crate::cli::shared::Cli;
use crate::io::folder::replace_file;
use crate::io::words::{one_in, plural};
use crate::winnable::{self, PegPuzzle};
use crate::{Goal, Labels, Query, Table};

const EXAMPLES: &str = "\
Without --peg-count, the puzzles have 5 to 10 pegs.

Examples:
  pegcount puzzles --worksheet lesson.html
  pegcount puzzles --count 30 --unique --format json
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
    /// Another number gives another choice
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
        let Self { count, unique, seed, worksheet, listing } = self;
        let (board, labels) = listing.board.load(cli)?;
        let goal = listing.goal.load(&board, &labels, listing.peg)?;
        if goal == Goal::FINISH_AT_START {
            return Err(Failure::Usage(
                "--finish: a puzzle has no start hole; name the hole to finish in".into(),
            ));
        }
        worksheet.iter().try_for_each(|path| listing.check_output(path))?;
        let job = Query::new(&board).goal(goal).puzzles().count(count).unique(unique).seed(seed);
        let job =
            listing.peg_count.map_or(job.clone(), |pegs| job.peg_count(pegs)).symmetric(listing.symmetric);
        let puzzles = cli.job(|resources| job.resources(resources).run())?;

        let (found, screen) = (puzzles.list().len(), &cli.screen);
        let mut notes = Vec::from_iter((found < count).then(|| {
            let puzzles = if found == 0 {
                "no puzzle".to_owned()
            } else {
                format!("only {}", plural(found as u64, "puzzle"))
            };
            format!("These options allow {puzzles}; another --peg-count or goal may allow more.")
        }));
        if let Some(path) = worksheet.filter(|_| found > 0) {
            replace_file(&path, |out| out.write_all(puzzles.worksheet().as_bytes()))?;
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
    let (board, numbered) = (puzzles.board(), || (1_usize..).zip(puzzles.list()));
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
    screen.side_by_side(&numbered().map(drawing).chain([key]).collect::<Vec<_>>(), 80)?;
    screen.say("")?;
    let row = |(number, PegPuzzle { figures, grade, solution, .. }): (usize, &PegPuzzle)| {
        let numbers = [number, figures.position.peg_count(), *grade].map(Into::into);
        let rest = [figures.wins.into(), one_in(figures.chance).into(), solution.notation(labels).into()];
        [numbers, rest].concat()
    };
    let columns = ["number", "pegs", "grade", "wins", "chance", "solution"];
    Ok(screen.table(&Table::new(&columns, numbered().map(row).collect()), Format::Table)?)
}
