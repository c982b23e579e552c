//! The options that every command takes.

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::Labelling;

#[derive(Args)]
#[command(next_display_order = 900)]
pub struct Options {
    /// The format of the output
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    pub format: FormatName,
    /// How holes are named, in input and output
    #[arg(long, global = true, ignore_case = true, default_value = "one", value_parser = labelling())]
    pub labels: Labelling,
    /// The number of threads; 0 is one for each core
    #[arg(long, global = true, value_name = "N", default_value_t = 0, help_heading = "Advanced options")]
    pub threads: usize,
    /// The memory budget, such as 500MB or 12GB [default: most of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes, help_heading = "Advanced options")]
    pub memory: Option<u64>,
    /// Show no progress bar, and no notes on standard error
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum FormatName {
    #[default]
    Table,
    Csv,
    Json,
    Markdown,
}

fn labelling() -> impl TypedValueParser<Value = Labelling> {
    PossibleValuesParser::new(Labelling::ALL.iter().map(|labelling| labelling.name()))
        .try_map(|name| name.parse())
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map(|ByteSize(bytes)| bytes).map_err(|_| "write a size such as 500MB or 12GB")
}
