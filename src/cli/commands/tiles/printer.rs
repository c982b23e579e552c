//! The answer in each format. `--all` prints solutions as they come, so its counts follow them.

use std::io;

use console::{Alignment, measure_text_width, pad_str};
use serde_json::json;

use crate::cli::output::{JsonObject, RowPrinter, printable};
use crate::cli::screen::{Format, Screen};
use crate::cli::shared::Cli;
use crate::io::words::plural;
use crate::tiles::{Placement, Puzzle, Solution, SolutionCount};

/// The width within which faces and tiles stand side by side, where there is no terminal to ask.
const USUAL_WIDTH: usize = 100;

/// The options that change what is printed.
#[derive(Clone, Copy)]
pub struct Asked {
    pub all: bool,
    pub first: bool,
    pub rotate: bool,
    pub latin: bool,
}

pub struct Printer<'a> {
    asked: Asked,
    puzzle: &'a Puzzle,
    screen: &'a Screen,
    sink: Listing,
}

/// Where the solutions of `--all` go.
enum Listing {
    Grids,
    Csv(RowPrinter),
    Json(JsonObject),
}

impl<'a> Printer<'a> {
    pub fn new(asked: Asked, puzzle: &'a Puzzle, cli: &'a Cli) -> Self {
        let screen = &cli.screen;
        let sink = match cli.format {
            Format::Table => Listing::Grids,
            Format::Csv => Listing::Csv(screen.rows(Solution::COLUMNS, Format::Csv)),
            Format::Json => Listing::Json(screen.json_object(asked.all.then_some("all"))),
        };
        Self { asked, puzzle, screen, sink }
    }

    /// Whether the pipe has closed, as with `| head`.
    pub fn is_unread(&self) -> bool {
        self.screen.is_closed()
    }

    /// Prints the next solution of `--all`.
    pub fn next(&mut self, solution: &Solution) -> io::Result<()> {
        match &mut self.sink {
            Listing::Grids => {
                self.screen.say(format!("Solution {}:", solution.number()))?;
                self.grids(solution)?;
                self.screen.say("")
            }
            Listing::Csv(rows) => solution.table().rows().try_for_each(|row| rows.write(&row)),
            Listing::Json(writer) => writer.item(&solution.table()),
        }
    }

    /// Prints the rest of the answer. A search that stopped at the first solution has no counts.
    pub fn finish(self, first: Option<&Solution>, counts: Option<&SolutionCount>) -> io::Result<()> {
        let Asked { all, first: only_first, .. } = self.asked;
        let (summary, unprinted) = (self.puzzle.summary(counts), first.filter(|_| !all));
        match self.sink {
            Listing::Grids => {
                self.screen.say(self.rules())?;
                self.screen.say(verdict(first, counts))?;
                unprinted.map_or(Ok(()), |first| self.screen.say("").and_then(|()| self.grids(first)))
            }
            Listing::Csv(_) if only_first && let Some(first) = first => {
                self.screen.table(&first.table(), Format::Csv)
            }
            Listing::Csv(rows) if all || only_first => rows.finish(),
            Listing::Csv(_) => self.screen.table(&summary, Format::Csv),
            Listing::Json(writer) => {
                let members =
                    summary.columns().iter().copied().zip(summary.rows().flatten().map(|cell| json!(cell)));
                let first = json!(first.map(Solution::table));
                writer.finish(members.chain([("first", first)]))
            }
        }
    }

    fn rules(&self) -> String {
        let (name, rows, columns) = (self.puzzle.name(), self.puzzle.rows(), self.puzzle.columns());
        let turning = if self.asked.rotate { "tiles may turn" } else { "tiles do not turn" };
        let faces = if self.asked.latin { ", no face repeats in a row or a column" } else { "" };
        format!("{name}: {rows}x{columns} grid, {turning}{faces}.")
    }

    /// The faces, if there are any, beside the tiles' numbers and turns.
    fn grids(&self, solution: &Solution) -> io::Result<()> {
        let cells = solution.placements();
        let digits = cells.len().to_string().len();
        let face = |placed: &Placement| printable(placed.face().unwrap_or("-"));
        let tile = |placed: &Placement| match placed.turns() {
            0 => format!("{:digits$}", placed.tile()),
            turns => format!("{:digits$}↻{turns}", placed.tile()),
        };
        let mut blocks = Vec::new();
        if cells.iter().any(|placed| placed.face().is_some()) {
            blocks.push(self.grid("faces", &cells.iter().map(face).collect::<Vec<_>>()));
        }
        let heading = if self.asked.rotate { "tiles (↻ quarter turns)" } else { "tiles" };
        blocks.push(self.grid(heading, &cells.iter().map(tile).collect::<Vec<_>>()));
        self.screen.side_by_side(&blocks, USUAL_WIDTH)
    }

    /// Cells in aligned columns, or a row at a time where those would not fit.
    fn grid(&self, heading: &str, cells: &[String]) -> Vec<String> {
        let columns = self.puzzle.columns();
        let widest =
            |column| cells.iter().skip(column).step_by(columns).map(|cell| measure_text_width(cell)).max();
        let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
        let aligned = |row: &[String]| {
            let padded =
                row.iter().zip(&widths).map(|(cell, &width)| pad_str(cell, width, Alignment::Left, None));
            padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        let mut lines: Vec<String> = cells.chunks(columns).map(aligned).collect();
        let is_too_narrow = |&width: &usize| lines.iter().any(|line| measure_text_width(line) > width);
        if let Some(width) = self.screen.width().filter(is_too_narrow) {
            lines.clear();
            for (row, number) in cells.chunks(columns).zip(1..) {
                let names: Vec<&str> = row.iter().map(|cell| cell.trim_start()).collect();
                let text = format!("row {number}: {}", names.join(", "));
                let options = textwrap::Options::new(width).subsequent_indent("  ");
                lines.extend(textwrap::wrap(&text, options).into_iter().map(String::from));
            }
        }
        lines.insert(0, console::style(heading).bold().to_string());
        lines
    }
}

fn verdict(first: Option<&Solution>, counts: Option<&SolutionCount>) -> String {
    let Some(counts) = counts.filter(|_| first.is_some()) else {
        return if first.is_some() { "Stopped at the first solution." } else { "0 solutions." }.to_owned();
    };
    let solutions = plural(counts.solutions(), "solution");
    match counts.up_to_rotation() {
        Some(distinct) => format!("{solutions}, {distinct:#} up to rotation."),
        None => format!("{solutions}."),
    }
}
