//! What every command runs with: the screen, the threads and the memory budget.

use std::io::{self, Write};

use crate::cli::exit::{CliResult, Failure};
use crate::cli::flags::flag;
use crate::cli::options::{FormatName, Options};
use crate::cli::output::printable;
use crate::cli::progress::Bar;
use crate::cli::screen::{Format, Screen};
use crate::io::table::Syntax;
use crate::message::Message;
use crate::{Labelling, Resources};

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
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global();
        // An error with no source says only that the pool is running already, as it may be in a host program.
        if let Some(cause) = pool.err().filter(|error| std::error::Error::source(error).is_some()) {
            return Err(Failure::System(format!("cannot start {threads} threads: {cause}; lower --threads")));
        }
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
