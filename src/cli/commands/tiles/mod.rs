//! `pegcount tiles`

mod list;
mod printer;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use self::list::ListFile;
use self::printer::{Asked, Printer};
use super::input::svg_path;
use crate::cli::exit::{Answer, CliResult, Failure};
use crate::cli::progress::Bar;
use crate::cli::shared::Cli;

use crate::io::paths::{check_distinct, check_replaceable};
use crate::io::saving::{Folder, Kind, save_file};
use crate::tiles::{Halves, Puzzle, Rules, Solution, SolutionCount};
use crate::{Progress, Resources};

const EXAMPLES: &str = "\
Examples:
  pegcount tiles tropical-fish --latin
  pegcount tiles tropical-fish --out results --svg fish.svg
  pegcount tiles my-tiles.csv --size 3x4 --rotate --all
  pegcount tiles animals.csv --rotate --halves head,tail

The file has a row for each tile, under the headings top, right, bottom, left and perhaps face.
Equal edges match; but if -sun occurs anywhere, then sun or +sun matches only -sun.";

/// Count the solutions of an edge-matching tile puzzle
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Tiles {
    /// A CSV file of tiles, - for standard input, or the built-in tropical-fish
    file: PathBuf,
    /// The rows and columns of the grid, such as 3x4 [default: a square]
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Let no face repeat in a row or a column
    #[arg(long)]
    latin: bool,
    /// Let tiles turn, and count up to rotation of the whole grid too
    #[arg(long)]
    rotate: bool,
    /// How names show a picture's halves: two words such as head,tail or H,T; case for SUN and sun; or none
    #[arg(long, value_name = "WORD,WORD|case|none", value_parser = halves, allow_hyphen_values = true)]
    halves: Option<HalvesOption>,
    /// Stop at the first solution, without counting
    #[arg(long, conflicts_with = "all")]
    first: bool,
    /// Print every solution
    #[arg(long)]
    all: bool,
    /// Draw the first solution in this file
    #[arg(long, value_name = "FILE", value_parser = svg_path())]
    svg: Option<PathBuf>,
    /// Write every solution to solutions.csv in this folder; with --first, only that one
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone)]
enum HalvesOption {
    Rule(Halves),
    Words(String, String),
}

impl Tiles {
    pub fn run(self, cli: &Cli) -> CliResult {
        let puzzle = self.puzzle()?;
        let list = self.out.as_ref().map(|folder| folder.join(list::NAME));
        let outputs = || self.svg.iter().chain(&list).map(PathBuf::as_path);
        outputs().try_for_each(check_replaceable)?;
        check_distinct([self.file.as_path()], outputs())?;
        let Self { all, first, rotate, latin, .. } = self;
        let mut printer = Printer::new(Asked { all, first, rotate, latin }, &puzzle, cli);
        let folder = self.out.as_ref().map(|folder| Folder::open(folder, &[list::NAME])).transpose()?;
        let mut file = folder.as_ref().map(|folder| folder.create(list::NAME)).transpose()?;
        let mut list = file.as_mut().zip(self.out.as_ref()).map(|(file, folder)| ListFile::new(file, folder));
        let outcome = cli.job(|resources| {
            // A bar would cut into the solutions as they are printed.
            let shares_screen = self.all && io::stdout().is_terminal();
            let resources = if shares_screen { resources.progress(&WarningsOnly) } else { resources };
            self.solve(&puzzle, resources, &mut printer, list.as_mut(), cli)
        });
        let (first, counts) = match outcome {
            // The pipe closed while solutions were being printed, so there are some.
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Ok(Answer::Yes);
            }
            outcome => outcome?,
        };
        list.map(ListFile::finish).transpose()?;
        if let Some((folder, file)) = folder.zip(file) {
            folder.save(vec![file], |note| cli.tell(note))?;
        }
        if let (Some(path), None) = (&self.svg, &first) {
            WarningsOnly
                .warn(&format!("there is no solution to draw, so {} was not written", path.display()));
        }
        printer.finish(first.as_ref(), counts.as_ref())?;
        Ok(if first.is_some() { Answer::Yes } else { Answer::No })
    }

    fn puzzle(&self) -> CliResult<Puzzle> {
        let rules = Rules::default().latin(self.latin).rotate(self.rotate);
        let rules = self.size.map_or(rules, |(rows, columns)| rules.size(rows, columns));
        let load = |halves| Puzzle::load(&self.file, rules.halves(halves));
        let puzzle = match &self.halves {
            Some(HalvesOption::Rule(halves)) => return Ok(load(*halves)?),
            Some(HalvesOption::Words(one, other)) => return Ok(load(Halves::None)?.halves(one, other)?),
            None => load(Halves::Signs)?,
        };
        puzzle.check_halves()?;
        Ok(puzzle)
    }

    /// Runs the cheapest search that gives what was asked for, and writes solutions as they come.
    /// It returns the first solution, and the counts unless it stopped there.
    fn solve<'a>(
        &self,
        puzzle: &'a Puzzle,
        resources: Resources,
        printer: &mut Printer,
        mut list: Option<&mut ListFile>,
        cli: &Cli,
    ) -> CliResult<(Option<Solution<'a>>, Option<SolutionCount<'a>>)> {
        let needs_each = self.all || list.is_some();
        let mut take = |solution: &Solution| -> CliResult<()> {
            if let (Some(path), 1) = (&self.svg, solution.number()) {
                save_file(path, Kind::Picture, solution.to_svg(), |note| cli.tell(note))?;
            }
            if self.all {
                printer.next(solution)?;
            }
            match &mut list {
                // The file is still wanted when the pipe has closed, as with `| head`.
                Some(list) => Ok(list.add(solution)?),
                None if printer.is_unread() => Err(Failure::Output(io::ErrorKind::BrokenPipe.into())),
                None => Ok(()),
            }
        };
        if needs_each && !self.first {
            let counts = puzzle.list(resources, take)?;
            return Ok((counts.first().cloned(), Some(counts)));
        }
        let counts = (!self.first).then(|| puzzle.count(resources)).transpose()?;
        let first =
            counts.as_ref().map_or_else(|| puzzle.first(resources), |counts| Ok(counts.first().cloned()))?;
        first.iter().try_for_each(&mut take)?;
        Ok((first, counts))
    }
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |side: &str| side.trim().parse().ok();
    let sides = text.split_once(['x', 'X', '×', '*', ',']);
    sides
        .and_then(|(rows, columns)| number(rows).zip(number(columns)))
        .ok_or("write rows and columns, such as 3x4")
}

fn halves(text: &str) -> Result<HalvesOption, &'static str> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [word] if word.eq_ignore_ascii_case("case") => Ok(HalvesOption::Rule(Halves::Case)),
        [word] if word.eq_ignore_ascii_case("none") => Ok(HalvesOption::Rule(Halves::None)),
        [one, other] => Ok(HalvesOption::Words(one.to_owned(), other.to_owned())),
        _ => Err("write case, none, or two words with a comma between, such as head,tail"),
    }
}

struct WarningsOnly;

impl Progress for WarningsOnly {
    fn warn(&self, message: &str) {
        Bar::new(true).warn(message);
    }
}
