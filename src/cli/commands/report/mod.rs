//! `pegcount report`

mod files;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Args, ValueEnum};
use indicatif::HumanDuration;

use self::files::FileOptions;
use super::goal::GoalOptions;
use crate::cli::board_options::BoardsOption;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::io::words::plural;
use crate::report::{FileKind, Report as Files, Scope, check_folder, foresee_workbook};
use crate::resources::memory::enough;
use crate::setup::{OptionReader, ReportOptions};
use crate::{Board, Count, Engine, Error, Forecast, Holes, Job, Labels, Query, Results, Table, Wins};

const EXAMPLES: &str = "\
Examples:
  pegcount report
  pegcount report --board english --start 17 --finish 17
  pegcount report --board my-board.txt --out results --tables all
  pegcount report --board french --dry-run
  pegcount report --board triangle8 --totals --memory 12GB --work passes
  pegcount report --board diamond41 --wins";

/// Count every game from every start, and write the reports
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("scope"))]
pub struct Report {
    #[command(flatten)]
    boards: BoardsOption,
    /// Count only this start; repeat it for several
    #[arg(long, value_name = "HOLE")]
    start: Vec<String>,
    /// The folder for the files, or for the folders of several boards [default: reports/<board>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Count only games, wins and chances, which is much quicker and takes less memory
    #[arg(long, group = "scope")]
    totals: bool,
    /// Count only the wins from each start to each finish, which works on the largest boards
    #[arg(long, group = "scope", conflicts_with_all = ["engine", "leave", "to"])]
    wins: bool,
    /// Only say how much memory and time the count would take
    #[arg(long, conflicts_with = "part")]
    dry_run: bool,
    #[command(flatten)]
    files: FileOptions,
    #[command(flatten)]
    goal: GoalOptions,
    /// The character that stands for a peg in the drawing of --to [default: inferred from the drawing]
    #[arg(long, value_name = "CHAR", requires = "to", help_heading = "Advanced options")]
    peg: Option<char>,
    /// The way to count
    #[arg(long, value_enum, ignore_case = true, default_value_t, help_heading = "Advanced options")]
    engine: EngineName,
    /// With --wins: check a count by pruning from another random sample; the wins must be the same
    #[arg(
        long,
        value_name = "N",
        requires = "wins",
        conflicts_with = "totals",
        help_heading = "Advanced options"
    )]
    seed: Option<u64>,
    /// Save progress in this folder, so that a stopped count can go on where it was
    #[arg(long, value_name = "DIR", help_heading = "Advanced options")]
    work: Option<PathBuf>,
    /// With --work: count only part I of N, to share a count among machines; a last run without --part writes the report
    #[arg(long, value_name = "I/N", requires = "work", value_parser = part, help_heading = "Advanced options")]
    part: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum EngineName {
    /// The quickest that fits in memory
    #[default]
    Auto,
    /// Store only the positions that games reach; best for small or sparse boards
    Dfs,
    /// Go through every position of the board; best for large boards
    Sweep,
}

/// The options as they apply to one board.
struct BoardRequest {
    board: Board,
    labels: Labels,
    starts: Holes,
    query: Query,
    folder: PathBuf,
}

impl Report {
    pub fn run(self, cli: &Cli) -> CliResult {
        // Every board's options are checked before the first count begins.
        let boards = self.boards.load(cli)?;
        if self.start.is_empty() {
            boards.iter().filter_map(|(board, _)| board.gap_note()).for_each(|note| cli.note(note));
        }
        let is_alone = boards.len() == 1;
        let requests = boards.into_iter().map(|(board, labels)| self.request(board, labels, is_alone));
        let requests: Vec<BoardRequest> = requests.collect::<CliResult<_>>()?;
        if self.dry_run {
            return self.dry_run(&requests, cli);
        }
        // A board that will be refused is refused before any is counted.
        requests.iter().skip(1).try_for_each(|request| self.forecast(request, cli).map(drop))?;
        if let Some(share) = self.part {
            return self.run_part(&requests, share, cli);
        }
        let mut tables = Vec::new();
        for (index, request) in requests.iter().enumerate() {
            let (table, notes) = self.count(request, cli)?;
            if cli.format == Format::Table {
                cli.screen.lines((index > 0).then_some(""))?;
                if !is_alone {
                    cli.screen.say(format!("{}:", request.board.name()))?;
                }
                let numbered = request.board.draw(|hole| request.labels.name(hole).to_string());
                cli.screen.side_by_side(&[numbered, cli.screen.layout(&table)], 120)?;
                cli.screen.say("")?;
                notes.iter().try_for_each(|note| cli.screen.say(note))?;
            } else {
                tables.push(table);
                if tables.len() == requests.len() {
                    cli.screen.table(&Table::joined(tables.drain(..)), cli.format)?;
                }
                let board = if is_alone { String::new() } else { format!("{}: ", request.board.name()) };
                notes.iter().for_each(|note| cli.tell(&format!("{board}{note}")));
            }
        }
        Ok(Answer::Yes)
    }

    fn scope(&self) -> Scope {
        match (self.totals, self.wins) {
            (true, _) => Scope::Totals,
            (_, true) => Scope::Wins,
            _ => Scope::Census,
        }
    }

    fn options(&self) -> ReportOptions {
        self.files.of_scope(self.scope())
    }

    fn engine(&self) -> Engine {
        match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Dfs => Engine::Dfs,
            EngineName::Sweep => Engine::Sweep,
        }
    }

    fn request(&self, board: Board, labels: Labels, is_alone: bool) -> CliResult<BoardRequest> {
        let options = self.options();
        options.check()?;
        let chosen = OptionReader::new(&board, &labels, self.peg).starts(&self.start)?;
        let starts = if chosen.is_empty() { board.holes() } else { chosen };
        let goal = self.goal.load(&board, &labels, self.peg)?;
        let folder = match self.out.as_deref() {
            Some(out) if is_alone => out.to_owned(),
            out => out.unwrap_or(Path::new("reports")).join(self.scope().folder_name(&board, chosen, goal)),
        };
        if self.part.is_none() {
            let advise = |error: Error| {
                if self.out.is_none() { error.advise("name another folder with --out") } else { error }
            };
            check_folder(&folder, &options.file_kinds(), &options.table_kinds(&board)).map_err(advise)?;
        }
        Ok(BoardRequest {
            query: Query::new(&board).starts(starts).goal(goal),
            board,
            labels,
            starts,
            folder,
        })
    }

    fn job<'a>(&self, request: &BoardRequest) -> Job<'a, Results> {
        self.work
            .iter()
            .fold(request.query.report(self.scope()), Job::work)
            .details(self.options().details(&request.board))
            .engine(self.engine())
            .seed(self.seed.unwrap_or_default())
    }

    fn forecast(&self, request: &BoardRequest, cli: &Cli) -> crate::Result<Forecast> {
        cli.job(|resources| self.job(request).resources(resources).forecast())
    }

    /// A workbook that was asked for by name must fit. The default one would only be left out.
    fn foresee_workbook(
        &self,
        BoardRequest { board, starts, .. }: &BoardRequest,
        cli: &Cli,
    ) -> crate::Result<()> {
        let options = self.options();
        if options.scope != Scope::Census || !options.files.contains(&FileKind::Workbook) {
            return Ok(());
        }
        let (tables, limit) =
            (options.table_kinds(board), options.dead_ends.unwrap_or(Files::DEAD_END_LIMIT));
        cli.job(|resources| foresee_workbook((board, *starts), &tables, limit, resources))
    }

    fn dry_run(&self, requests: &[BoardRequest], cli: &Cli) -> CliResult {
        let is_for_people = cli.format == Format::Table;
        let row = |request: &BoardRequest| {
            let Forecast { method, memory_bytes, time, tasks, .. } = self.forecast(request, cli)?;
            self.foresee_workbook(request, cli)?;
            let (memory, time) = if is_for_people {
                (
                    enough(memory_bytes).into(),
                    format!("about {}", HumanDuration(time.max(Duration::from_secs(1)))).into(),
                )
            } else {
                (Count::from(memory_bytes).into(), (time.as_secs_f64().ceil() as usize).into())
            };
            Ok(vec![request.board.name().into(), method.into(), memory, time, tasks.into()])
        };
        let [memory, time] = if is_for_people { ["memory", "time"] } else { ["memory_bytes", "seconds"] };
        let rows = requests.iter().map(row).collect::<CliResult<_>>()?;
        cli.screen.table(&Table::new(&["board", "method", memory, time, "tasks"], rows), cli.format)?;
        Ok(Answer::Yes)
    }

    fn run_part(&self, requests: &[BoardRequest], (part, parts): (usize, usize), cli: &Cli) -> CliResult {
        let mut passes = 0;
        for request in requests {
            passes += cli.job(|resources| self.job(request).resources(resources).run_part(part, parts))?;
        }
        let row = vec![part.into(), parts.into(), passes.into()];
        cli.screen.table(&Table::new(&["part", "parts", "passes_saved"], vec![row]), cli.format)?;
        Ok(Answer::Yes)
    }

    /// Counts one board and writes its files. Returns the table to print, and the notes that go with it.
    fn count(&self, request: &BoardRequest, cli: &Cli) -> CliResult<(Table<'static>, Vec<String>)> {
        let BoardRequest { board, labels, folder, .. } = request;
        let results = cli.job(|resources| self.job(request).resources(resources).run())?;
        let last_note = match &results {
            Results::Census(_) => files::offer(&self.options(), board),
            Results::Wins(wins) if cli.format == Format::Table => pairs_not_shown(wins, labels),
            _ => None,
        };
        let files = self.options().apply(Files::of_results(&results));
        let written = cli.job(|resources| files.clone().resources(resources).write(folder))?;
        let mut notes =
            [vec![files.goal_line(labels)], files.remarks(labels), files::notes(&written, folder)].concat();
        notes.extend(last_note);
        // Joining copies the rows, so that they outlive the count.
        let table = if cli.format == Format::Table {
            files.overview(labels)
        } else {
            Table::joined([files.starts_table()])
        };
        Ok((table, notes))
    }
}

/// The overview has one pair for all its images, so a reader might take the others to have no wins.
fn pairs_not_shown(wins: &Wins, labels: &Labels) -> Option<String> {
    let with_wins = wins.pairs().iter().filter(|pair| pair.wins > Count::ZERO).count();
    let hidden = with_wins.saturating_sub(Files::of_wins(wins).overview(labels).rows().count());
    (hidden > 0).then(|| {
        format!("Not shown above: {} with the same wins by symmetry.", plural(hidden as u64, "more pair"))
    })
}

fn part(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, parts)| part.trim().parse().ok().zip(parts.trim().parse().ok()));
    numbers.ok_or("write the part and the number of parts, such as 2/4")
}
