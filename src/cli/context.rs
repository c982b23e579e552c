//! The options that commands share, and what they set up.

use std::io::{self, Write};
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pegcount::{Board, Labelling, Labels, Resources};

use crate::exit::{Failure, Outcome};
use crate::progress::Bar;
use crate::screen::{Format, Screen, printable};

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// The shape of what is printed
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    format: Format,
    /// How holes are named, in and out
    #[arg(long, global = true, ignore_case = true, default_value = "one", value_parser = labelling())]
    labels: Labelling,
    /// The number of threads; 0 is one for each core
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// The memory budget, such as 500MB or 12GB [default: most of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
    /// Show no progress bar, and no notes beside CSV or JSON
    #[arg(long, short, global = true)]
    quiet: bool,
}

#[derive(Args)]
pub struct BoardOption {
    /// A built-in board, or the path of a drawing
    #[arg(long, value_name = "BOARD", default_value = "triangle5")]
    board: PathBuf,
}

impl BoardOption {
    pub fn load(&self, context: &Context) -> Outcome<(Board, Labels)> {
        let board = Board::load(&self.board)?;
        let labels = board.labels(context.labelling)?;
        Ok((board, labels))
    }
}

/// What every command runs with.
pub struct Context {
    pub format: Format,
    pub labelling: Labelling,
    pub screen: Screen,
    memory: Option<u64>,
    quiet: bool,
}

impl Context {
    pub fn new(Options { format, labels, threads, memory, quiet }: Options) -> Outcome<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // Far more threads than cores would only spin and take memory.
        let threads = if threads == 0 { cores } else { threads.min(4 * cores) };
        // The main thread is one of them, which spares small jobs a hand-over.
        rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global().map_err(
            |cause| Failure::System(format!("cannot start {threads} threads: {cause}; lower --threads")),
        )?;
        Ok(Self { format, labelling: labels, screen: Screen::new(), memory, quiet })
    }

    /// Says something on standard error, where it stays out of a CSV or JSON answer.
    pub fn tell(&self, message: &str) {
        if !self.quiet {
            let _ = writeln!(io::stderr(), "{}", printable(message));
        }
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
