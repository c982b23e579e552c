//! Standard output: prose, tables and drawings that fit the terminal.

use std::io::{self, IsTerminal, Write};

use console::{Alignment, Term, measure_text_width, pad_str};
use serde_json::Value;

use crate::cli::output::{JsonObject, Layout, Output, RowPrinter, printable};
use crate::io::table::Syntax;
use crate::{Cell, Table};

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

    /// The characters that fit on a line.
    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// Whether the reader has gone, as with `| head`. Printing then succeeds and does nothing, so that a
    /// command still reaches its true exit status. A command that could print for ever must check this.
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

    /// Prints a paragraph after a mark such as a bullet, with its later lines indented to match.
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

    /// Prints blocks of lines side by side. A block that does not fit the width begins a new band, below.
    pub fn side_by_side(
        &self,
        blocks: impl IntoIterator<Item = impl AsRef<[String]>>,
        width_if_unknown: usize,
    ) -> io::Result<()> {
        const GUTTER: &str = "    ";
        let width_of =
            |block: &[String]| block.iter().map(|line| measure_text_width(line)).max().unwrap_or(0);
        let mut band: Vec<String> = Vec::new();
        for block in blocks {
            let block = block.as_ref();
            let indent = if band.is_empty() { 0 } else { width_of(&band) + GUTTER.len() };
            if indent > 0 && indent + width_of(block) > self.width.unwrap_or(width_if_unknown) {
                band.push(String::new());
                self.lines(std::mem::replace(&mut band, block.to_vec()))?;
                continue;
            }
            band.resize(band.len().max(block.len()), String::new());
            for (line, addition) in band.iter_mut().zip(block) {
                *line = format!("{}{addition}", pad_str(line, indent, Alignment::Left, None));
            }
        }
        self.lines(band)
    }

    /// Prints a table, and holds only one block of its rows at a time.
    pub fn table(&self, table: &Table, format: Format) -> io::Result<()> {
        match self.syntax(format) {
            None => {
                let mut rows = self.headed_rows(table.columns(), table.rows(), format);
                table.rows().try_for_each(|row| rows.write(&row))?;
                rows.finish()
            }
            // Faster than a row at a time, since it works in parallel.
            Some(Syntax::Csv) if !io::stdout().is_terminal() => table.write_csv(self.output.clone()),
            Some(syntax) => RowPrinter::print(&self.output, syntax, table),
        }
    }

    /// Begins a table whose rows are printed as they come. For people, a row is a bare line with no heading.
    pub fn rows(&self, columns: &[&'static str], format: Format) -> RowPrinter {
        RowPrinter::new(&self.output, self.syntax(format), columns)
    }

    /// As [`rows`](Self::rows), but people get headings, over columns that are wide enough for the `sample` rows.
    pub fn headed_rows(
        &self,
        columns: &[&'static str],
        sample: impl IntoIterator<Item = Vec<Cell>>,
        format: Format,
    ) -> RowPrinter {
        match format {
            Format::Table => RowPrinter::aligned(&self.output, Layout::new(columns, sample, self.width)),
            _ => self.rows(columns, format),
        }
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

    /// The lines of a short table for people, to put [`side_by_side`](Self::side_by_side) with other blocks.
    pub fn layout(&self, table: &Table) -> Vec<String> {
        let mut layout = Layout::new(table.columns(), table.rows(), self.width);
        let lines: Vec<String> = table.rows().flat_map(|row| layout.row(&row)).collect();
        lines.into_iter().chain(layout.pending_headings()).collect()
    }
}
