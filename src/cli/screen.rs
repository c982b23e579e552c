//! Standard output: prose, tables and drawings that fit the terminal.

use std::io::{self, IsTerminal, Write};

use console::{Alignment, Term, measure_text_width, pad_str};
use serde_json::Value;

use crate::cli::output::{JsonObject, Output, RowPrinter, printable};
use crate::io::table::Syntax;
use crate::io::words::percent;
use crate::{Cell, Table};

const GAP: &str = "  ";

/// The shapes that a command gives its answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Prose, drawings and aligned columns.
    Table,
    /// One table and nothing else. The screen writes it as Markdown where that was asked for.
    Csv,
    Json,
}

pub struct Screen {
    /// Unknown for a file or a pipe, where nothing is wrapped.
    width: Option<usize>,
    /// How a table of [`Format::Csv`] is written.
    syntax: Syntax,
    output: Output,
}

impl Screen {
    pub fn new(syntax: Syntax) -> Self {
        if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            console::set_colors_enabled(false);
            console::set_colors_enabled_stderr(false);
        }
        let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured = || Term::stdout().size_checked().map(|(_, columns)| columns.into());
        Self {
            width: asked.filter(|&columns| columns > 0).or_else(measured),
            syntax,
            output: Output::default(),
        }
    }

    /// The columns that a line may take.
    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// Whether the reader has gone, as with `| head`. Printing then succeeds and does nothing, so that a
    /// command still reaches its true exit status. One that could print for ever must look here.
    pub fn is_closed(&self) -> bool {
        self.output.is_closed()
    }

    /// Standard output, for text that is laid out already. Flush it.
    pub fn output(&self) -> impl Write + use<> {
        self.output.buffered()
    }

    pub fn flush(&self) -> io::Result<()> {
        self.output.clone().flush()
    }

    /// Prints a paragraph, wrapped between words. An empty one is a blank line.
    pub fn say(&self, text: impl AsRef<str>) -> io::Result<()> {
        self.item("", text.as_ref())
    }

    /// Prints a paragraph that hangs beside a mark.
    pub fn item(&self, mark: &str, text: &str) -> io::Result<()> {
        let indent = " ".repeat(measure_text_width(mark));
        let options = textwrap::Options::new(self.width.unwrap_or(usize::MAX))
            .initial_indent(mark)
            .subsequent_indent(&indent)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.lines(textwrap::wrap(&printable(text), options))
    }

    /// Prints lines as they are, but for trailing spaces.
    pub fn lines(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        let mut out = self.output.buffered();
        lines.into_iter().try_for_each(|line| writeln!(out, "{}", line.as_ref().trim_end()))?;
        out.flush()
    }

    /// Prints blocks of lines side by side, in as many bands as the width calls for.
    pub fn side_by_side(&self, blocks: &[Vec<String>], width_if_unknown: usize) -> io::Result<()> {
        const GUTTER: &str = "    ";
        let width_of =
            |block: &[String]| block.iter().map(|line| measure_text_width(line)).max().unwrap_or(0);
        let mut band: Vec<String> = Vec::new();
        for block in blocks {
            let indent = if band.is_empty() { 0 } else { width_of(&band) + GUTTER.len() };
            if indent > 0 && indent + width_of(block) > self.width.unwrap_or(width_if_unknown) {
                band.push(String::new());
                self.lines(std::mem::replace(&mut band, block.clone()))?;
                continue;
            }
            band.resize(band.len().max(block.len()), String::new());
            for (line, addition) in band.iter_mut().zip(block) {
                *line = format!("{}{addition}", pad_str(line, indent, Alignment::Left, None));
            }
        }
        self.lines(band)
    }

    pub fn table(&self, table: &Table, format: Format) -> io::Result<()> {
        match self.syntax(format) {
            None => self.lines(self.layout(table)),
            // Faster than a row at a time, since it works in parallel.
            Some(Syntax::Csv) if !io::stdout().is_terminal() => table.write_csv(self.output.clone()),
            Some(syntax) => RowPrinter::print(&self.output, syntax, table),
        }
    }

    /// Begins a table whose rows are printed as they come. For people, a row is a bare line with no heading.
    pub fn rows(&self, columns: &[&'static str], format: Format) -> RowPrinter {
        RowPrinter::new(&self.output, self.syntax(format), columns)
    }

    /// The syntax of a format, unless it is the one for people.
    pub fn syntax(&self, format: Format) -> Option<Syntax> {
        match format {
            Format::Table => None,
            Format::Csv => Some(self.syntax),
            Format::Json => Some(Syntax::Json),
        }
    }

    /// Prints a JSON object.
    pub fn json<'a>(&self, members: impl IntoIterator<Item = (&'a str, Value)>) -> io::Result<()> {
        self.json_object(None).finish(members)
    }

    /// Begins a JSON object. The list of this name comes first, and is printed as its items come.
    pub fn json_object(&self, list: Option<&'static str>) -> JsonObject {
        JsonObject::new(&self.output, list)
    }

    /// A table for people: in aligned columns, or a record at a time where those would not fit.
    pub fn layout(&self, table: &Table) -> Vec<String> {
        let cells: Vec<Vec<Cell>> = table.rows().collect();
        let headings: Vec<String> = table.columns().iter().map(|name| name.replace('_', " ")).collect();
        let rows: Vec<Vec<String>> = cells.iter().map(|row| row.iter().map(shown).collect()).collect();
        let widest =
            |column: usize| rows.iter().chain([&headings]).map(|row| measure_text_width(&row[column])).max();
        let widths: Vec<usize> = (0..headings.len()).filter_map(widest).collect();
        let total = widths.iter().map(|width| width + GAP.len()).sum::<usize>().saturating_sub(GAP.len());
        if self.width.is_some_and(|width| total > width) {
            let record = |row: &Vec<String>| -> Vec<String> {
                let fields = headings.iter().zip(row).filter(|(_, value)| !value.is_empty());
                let wrapped = |(heading, value)| {
                    let options = textwrap::Options::new(self.width.unwrap_or(total)).break_words(false);
                    textwrap::fill(&format!("{heading}: {value}"), options.subsequent_indent(GAP))
                };
                fields.map(wrapped).collect::<Vec<_>>().join("\n").lines().map(str::to_owned).collect()
            };
            return rows.iter().map(record).collect::<Vec<_>>().join(&String::new());
        }
        let alignment = |column: usize| {
            let is_text = cells.iter().any(|row| matches!(row[column], Cell::Text(_) | Cell::Flag(_)));
            if is_text { Alignment::Left } else { Alignment::Right }
        };
        let alignments: Vec<Alignment> = (0..headings.len()).map(alignment).collect();
        let line = |row: &Vec<String>| {
            let padded =
                |column: usize| pad_str(&row[column], widths[column], alignments[column], None).into_owned();
            (0..row.len()).map(padded).collect::<Vec<_>>().join(GAP).trim_end().to_owned()
        };
        std::iter::once(console::style(line(&headings)).bold().to_string())
            .chain(rows.iter().map(line))
            .collect()
    }
}

fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Count(count) => format!("{count:#}"),
        Cell::Share(share) => percent(*share),
        Cell::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        _ => printable(&cell.to_string()),
    }
}
