//! Tile files, as spreadsheets save them.

use std::cmp::Reverse;

use super::grid::SIDE_NAMES;
use super::names::folded;
use crate::error::{Error, Result, quoted};
use crate::io::input::{check_encoding, check_line_count, lines_of_names};
use crate::io::pasted::unwrapped;
use crate::io::spreadsheet::{FileRow, rows};

pub(super) const MOST_TILES: usize = 256;

const DELIMITERS: [u8; 5] = *b",;\t| ";
const COMPASS_NAMES: [&str; 4] = ["north", "east", "south", "west"];
const HEADER: &str = "give the header top, right, bottom and left";

/// What Excel, in its common languages, and other spreadsheets save after running `-sun` as a formula.
const FAILED_FORMULAS: [&str; 7] = ["#name?", "#nom?", "#nome?", "#¿nombre?", "#naam?", "#имя?", "#error!"];

/// A tile as the file has it.
#[derive(Clone, Debug)]
pub(super) struct TileEntry {
    pub line: usize,
    pub face: Option<String>,
    pub edges: [String; 4],
}

/// Which field of a row holds what.
struct Columns {
    face: Option<usize>,
    edges: [usize; 4],
    count: usize,
}

/// The tiles of a file, of which there is at least one.
pub(super) fn entries(text: &str) -> Result<Vec<TileEntry>> {
    check_line_count(text)?;
    let lines = unwrapped(lines_of_names(text));
    let (titles, delimiter) = find_header(&lines)?;
    let body = lines[titles..].join("\n");
    let body = if delimiter == b' ' { body.replace('\t', " ") } else { body };
    let mut rows = rows(&body, titles + 1, delimiter);
    let header = rows.next().ok_or_else(|| Error::input("there is no header").advise(HEADER))?;
    let columns = Columns::of(&header)?;
    let mut entries = Vec::new();
    for row in
        rows.filter(|row| row.fields != header.fields && !(row.line == header.line + 1 && row.is_rule()))
    {
        // Spaces cannot show which field is missing.
        if delimiter == b' ' && row.fields.len() != header.fields.len() {
            let (fields, headings) = (row.fields.len(), header.fields.len());
            let fault = format!("spaces split this row into {fields} fields and the header into {headings}");
            return Err(Error::at_line(row.line, fault)
                .advise("use commas")
                .advise("quote each name that has a space"));
        }
        let entry = columns.entry(&row)?;
        if entries.len() == MOST_TILES {
            let fault = format!("this tile is past the limit of {MOST_TILES}");
            return Err(Error::at_line(row.line, fault).advise("use a smaller puzzle"));
        }
        entries.push(entry);
    }
    if entries.is_empty() {
        return Err(
            Error::at_line(header.line, "no tile follows the header").advise("add a row for each tile")
        );
    }
    Ok(entries)
}

/// The index of the first line that names the most sides, and the delimiter with which it does so.
fn find_header(lines: &[String]) -> Result<(usize, u8)> {
    let score = |(index, delimiter): (usize, u8)| {
        let parts = |c: char| c == char::from(delimiter) || delimiter == b' ' && c == '\t';
        let sides =
            (0..4).filter(|&side| lines[index].split(parts).any(|field| names_side(field, side))).count();
        // A title has spaces too, so they count only where they do better, and name most sides.
        let is_header = sides > if delimiter == b' ' { 2 } else { 0 };
        is_header.then_some(((Reverse(sides), delimiter == b' '), (index, delimiter)))
    };
    let filled = (0..lines.len()).filter(|&index| !lines[index].is_empty());
    let candidates = filled.flat_map(|index| DELIMITERS.map(|delimiter| (index, delimiter)));
    let best = candidates.filter_map(score).min_by_key(|&(rank, _)| rank);
    best.map(|(_, header)| header).ok_or_else(|| {
        let fix = "begin with the line top,right,bottom,left, or face,top,right,bottom,left if the tiles have faces";
        match lines.iter().position(|line| !line.trim().is_empty()) {
            Some(index) => Error::at_line(index + 1, "there is no header").advise(fix),
            None => Error::input("it is empty").advise(format!("{fix}, and add a row for each tile")),
        }
    })
}

fn names_side(heading: &str, side: usize) -> bool {
    let heading = heading.trim_matches([' ', '\t', '"', '*', '`']);
    [SIDE_NAMES[side], COMPASS_NAMES[side]].iter().any(|name| heading.eq_ignore_ascii_case(name))
}

impl Columns {
    fn of(FileRow { line, fields, .. }: &FileRow) -> Result<Self> {
        let find = |name: &str, is_it: &dyn Fn(&str) -> bool| {
            let mut found = (0..fields.len()).filter(|&column| is_it(&fields[column]));
            match (found.next(), found.next()) {
                (first, None) => Ok(first),
                _ => {
                    Err(Error::at_line(*line, format!("there are two columns for {name}")).advise("keep one"))
                }
            }
        };
        let mut edges = [0; 4];
        for (side, name) in SIDE_NAMES.into_iter().enumerate() {
            let missing = || Error::at_line(*line, format!("there is no column \"{name}\"")).advise(HEADER);
            edges[side] = find(name, &|heading| names_side(heading, side))?.ok_or_else(missing)?;
        }
        let face = find("face", &|heading| heading.eq_ignore_ascii_case("face"))?;
        Ok(Self { face, edges, count: fields.len() })
    }

    fn entry(&self, row @ FileRow { line, fields, .. }: &FileRow) -> Result<TileEntry> {
        row.check(self.count)?;
        let fault = |fault: String, advice| Err(Error::at_line(*line, fault).advise(advice));
        let field = |column: usize| fields.get(column).cloned().unwrap_or_default();
        let (face, edges) = (self.face.map(field).filter(|face| !face.is_empty()), self.edges.map(field));
        face.iter().chain(&edges).try_for_each(|name| check_encoding(name, Some(*line)))?;
        for (edge, side) in edges.iter().zip(SIDE_NAMES) {
            if edge.is_empty() {
                return fault(format!("the {side} edge is empty"), "give every edge a name");
            }
            if FAILED_FORMULAS.contains(&folded(edge).as_str()) {
                return fault(
                    format!(
                        "the {side} edge is {}, as a spreadsheet took a name for a formula",
                        quoted(edge)
                    ),
                    "format the cells as text and type it again",
                );
            }
        }
        Ok(TileEntry { line: *line, face, edges })
    }
}
