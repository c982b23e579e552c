//! The answer in each format. `--all` prints solutions as they come, so its counts follow them.

use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str};
use pegcount::tiles::{Placement, Puzzle, Solution, Tally};
use pegcount::{Cell, Table};

use super::{Tiles, list};
use crate::context::Context;
use crate::screen::{Format, Screen, printable};
use crate::words::plural;

/// The width within which faces and tiles stand side by side, where there is no terminal to ask.
const USUAL_WIDTH: usize = 100;

pub struct Printer<'a> {
    arguments: &'a Tiles,
    puzzle: &'a Puzzle,
    format: Format,
    screen: &'a Screen,
}

impl<'a> Printer<'a> {
    pub fn new(arguments: &'a Tiles, puzzle: &'a Puzzle, context: &'a Context) -> Self {
        Self { arguments, puzzle, format: context.format, screen: &context.screen }
    }

    /// Prints the next solution of `--all`.
    pub fn next(&self, solution: &Solution) -> io::Result<()> {
        let is_first = solution.number() == 1;
        match self.format {
            Format::Table => {
                self.screen.say(format!("Solution {}:", solution.number()))?;
                self.grids(solution)?;
                self.screen.say("")
            }
            Format::Csv if is_first => solution.table().write_csv(io::stdout()),
            Format::Csv => solution.table().write_csv_rows(io::stdout()),
            Format::Json => {
                let before = if is_first { "{\n  \"all\": [" } else { "," };
                let rows = format!("\n{}", solution.table().to_json()).replace('\n', "\n    ");
                io::stdout().write_all(format!("{before}{rows}").as_bytes())
            }
        }
    }

    /// Prints the rest of the answer. A search that stopped at the first solution has no tally.
    pub fn finish(&self, first: Option<&Solution>, tally: Option<&Tally>) -> io::Result<()> {
        let Tiles { all, first: only_first, .. } = *self.arguments;
        match (self.format, first) {
            (Format::Table, _) => {
                self.screen.say(self.rules())?;
                self.screen.say(verdict(first, tally))?;
                let Some(first) = first.filter(|_| !all) else { return Ok(()) };
                self.screen.say("")?;
                self.grids(first)
            }
            (Format::Csv, None) if all || only_first => list::write_header(io::stdout()),
            (Format::Csv, Some(_)) if all => Ok(()),
            (Format::Csv, Some(first)) if only_first => self.screen.table(&first.table(), Format::Csv),
            (Format::Csv, _) => {
                let (columns, row): (Vec<_>, _) = self.summary(tally).into_iter().unzip();
                self.screen.table(&Table::new(&columns, vec![row]), Format::Csv)
            }
            (Format::Json, _) => {
                let mut members = self.summary(tally).map(|(name, cell)| (name, cell.to_json())).to_vec();
                members.push(("first", first.map_or("null".to_owned(), |first| first.table().to_json())));
                match (all, first) {
                    (true, Some(_)) => return self.screen.json_members("\n  ],", &members),
                    (true, None) => members.insert(0, ("all", "[]".to_owned())),
                    (false, _) => {}
                }
                self.screen.json_object(&members)
            }
        }
    }

    fn summary(&self, tally: Option<&Tally>) -> [(&'static str, Cell); 7] {
        [
            ("puzzle", self.puzzle.name().into()),
            ("rows", self.puzzle.rows().into()),
            ("columns", self.puzzle.columns().into()),
            ("latin", self.arguments.latin.into()),
            ("rotate", self.arguments.rotate.into()),
            ("solutions", tally.map(Tally::solutions).into()),
            ("up_to_rotation", tally.and_then(Tally::up_to_rotation).into()),
        ]
    }

    fn rules(&self) -> String {
        let (name, rows, columns) = (self.puzzle.name(), self.puzzle.rows(), self.puzzle.columns());
        let turning = if self.arguments.rotate { "tiles may turn" } else { "tiles do not turn" };
        let faces = if self.arguments.latin { ", no face repeats in a row or a column" } else { "" };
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
        let heading = if self.arguments.rotate { "tiles (↻ quarter turns)" } else { "tiles" };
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

fn verdict(first: Option<&Solution>, tally: Option<&Tally>) -> String {
    let Some(tally) = tally.filter(|_| first.is_some()) else {
        return if first.is_some() { "Stopped at the first solution." } else { "0 solutions." }.to_owned();
    };
    let solutions = plural(tally.solutions(), "solution");
    match tally.up_to_rotation() {
        Some(distinct) => format!("{solutions}, {distinct:#} up to rotation."),
        None => format!("{solutions}."),
    }
}
