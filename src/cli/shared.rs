//! The options that commands share, and what they set up.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::cli::exit::{CliResult, Failure};
use crate::cli::flags::flag;
use crate::cli::progress::Bar;
use crate::cli::screen::{Format, Screen, printable};
use crate::io::table::Syntax;
use crate::message::Message;
use crate::{Board, Labelling, Labels, Resources};

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// The shape of what is printed
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    format: FormatName,
    /// How holes are named, in and out
    #[arg(long, global = true, ignore_case = true, default_value = "one", value_parser = labelling())]
    labels: Labelling,
    /// The number of threads; 0 is one for each core
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// The memory budget, such as 500MB or 12GB [default: most of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
    /// Show no progress bar, and no notes on standard error
    #[arg(long, short, global = true)]
    quiet: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FormatName {
    #[default]
    Table,
    Csv,
    Json,
    Markdown,
}

#[derive(Args)]
pub struct BoardOption {
    /// A built-in board, or the path of a drawing
    #[arg(long, value_name = "BOARD", default_value = "triangle5")]
    board: PathBuf,
}

impl BoardOption {
    pub fn load(&self, cli: &Cli) -> CliResult<(Board, Labels)> {
        load_board(&self.board, cli)
    }

    /// The name or path as it was given.
    pub fn path(&self) -> &Path {
        &self.board
    }
}

#[derive(Args)]
pub struct BoardsOption {
    /// A built-in board, or the path of a drawing; repeat it for several
    #[arg(long, value_name = "BOARD", default_value = "triangle5")]
    board: Vec<PathBuf>,
}

impl BoardsOption {
    /// Every board, in the order given. Their names differ, since rows and folders go by the name.
    pub fn load(&self, cli: &Cli) -> CliResult<Vec<(Board, Labels)>> {
        let mut boards: Vec<(Board, Labels)> = Vec::new();
        for path in &self.board {
            let (board, labels) = load_board(path, cli)?;
            let name = board.name();
            // Some file systems ignore case.
            if boards.iter().any(|(other, _)| other.name().to_lowercase() == name.to_lowercase()) {
                let fault = format!("two boards are named {name}; give each --board once, or rename a file");
                return Err(Failure::Usage(fault));
            }
            boards.push((board, labels));
        }
        Ok(boards)
    }

    /// The names or paths as they were given.
    pub fn paths(&self) -> &[PathBuf] {
        &self.board
    }
}

fn load_board(path: &Path, cli: &Cli) -> CliResult<(Board, Labels)> {
    let board = Board::load(path)?;
    let labels = board.labels(cli.labelling)?;
    if let Some(note) = board.note() {
        cli.note(format!("{}: {note}", path.display()));
    }
    Ok((board, labels))
}

/// What every command runs with.
pub struct Cli {
    pub format: Format,
    pub labelling: Labelling,
    pub screen: Screen,
    memory: Option<u64>,
    quiet: bool,
}

impl Cli {
    pub fn new(Options { format, labels, threads, memory, quiet }: Options) -> CliResult<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // Far more threads than cores would only spin and take memory.
        let threads = if threads == 0 { cores } else { threads.min(4 * cores) };
        // The main thread is one of them, which spares small jobs a hand-over.
        rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global().map_err(
            |cause| Failure::System(format!("cannot start {threads} threads: {cause}; lower --threads")),
        )?;
        let (format, syntax) = match format {
            FormatName::Table => (Format::Table, Syntax::Csv),
            FormatName::Csv => (Format::Csv, Syntax::Csv),
            FormatName::Json => (Format::Json, Syntax::Csv),
            FormatName::Markdown => (Format::Csv, Syntax::Markdown),
        };
        Ok(Self { format, labelling: labels, screen: Screen::new(syntax), memory, quiet })
    }

    /// Says something on standard error, where it stays out of a CSV or JSON answer.
    pub fn tell(&self, message: &str) {
        if !self.quiet {
            let _ = writeln!(io::stderr(), "{}", printable(message));
        }
    }

    /// Tells how an input was read, where the user may have meant something else.
    pub fn note(&self, message: impl Into<Message>) {
        self.tell(&format!("note: {}", message.into().worded(flag)));
    }

    /// Runs a job under the memory budget, with a progress bar that is gone when the job returns.
    pub fn job<T>(&self, job: impl FnOnce(Resources) -> T) -> T {
        let bar = Bar::new(self.quiet);
        let resources = Resources::default().progress(&bar);
        job(self.memory.map_or(resources, |bytes| resources.memory(bytes)))
    }
}

fn labelling() -> impl TypedValueParser<Value = Labelling> {
    PossibleValuesParser::new(Labelling::ALL.iter().map(|labelling| labelling.name()))
        .try_map(|name| name.parse())
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map(|ByteSize(bytes)| bytes).map_err(|_| "write a size such as 500MB or 12GB")
}
