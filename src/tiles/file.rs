//! Tile files, as spreadsheets save them.

use std::cmp::Reverse;

use super::grid::SIDE_NAMES;
use super::names::folded;
use crate::error::{Error, Result, quoted};
use crate::io::input::{JOINERS, check_line_count, encoding_fault, lines_of_names};
use crate::io::pasted::unwrapped;

pub(super) const MOST_TILES: usize = 256;

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

const DELIMITERS: [u8; 5] = *b",;\t| ";
const COMPASS_NAMES: [&str; 4] = ["north", "east", "south", "west"];
const HEADER: &str = "the header needs top, right, bottom and left";

/// What Excel, in its common languages, and other spreadsheets save after running `-sun` as a formula.
const FAILED_FORMULAS: [&str; 7] = ["#name?", "#nom?", "#nome?", "#¿nombre?", "#naam?", "#имя?", "#error!"];

/// A tile as the file has it.
#[derive(Clone, Debug)]
pub(super) struct TileEntry {
    pub line: usize,
    pub face: Option<String>,
    pub edges: [String; 4],
}

/// The fields of a row, trimmed.
struct FileRow {
    line: usize,
    fields: Vec<String>,
    /// The most delimiters in a field of several lines. A stray quote makes one field of whole rows.
    swallowed: usize,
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
    let header = rows.next().ok_or_else(|| Error::input(HEADER))?;
    let columns = Columns::of(&header)?;
    let mut entries = Vec::new();
    for row in
        rows.filter(|row| row.fields != header.fields && !(row.line == header.line + 1 && row.is_rule()))
    {
        // Spaces cannot show which field is missing.
        if delimiter == b' ' && row.fields.len() != header.fields.len() {
            let (fields, headings) = (row.fields.len(), header.fields.len());
            let fault = format!(
                "spaces split this row into {fields} fields and the header into {headings}; \
                 use commas, or quote each name that has a space"
            );
            return Err(Error::at_line(row.line, fault));
        }
        let entry = columns.entry(&row)?;
        if entries.len() == MOST_TILES {
            let fault = format!("this tile is past the limit of {MOST_TILES}; use a smaller puzzle");
            return Err(Error::at_line(row.line, fault));
        }
        entries.push(entry);
    }
    if entries.is_empty() {
        return Err(Error::at_line(header.line, "no tile follows the header; add a row for each tile"));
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
            Some(index) => Error::at_line(index + 1, format!("there is no header; {fix}")),
            None => Error::input(format!("it is empty; {fix}, and add a row for each tile")),
        }
    })
}

fn names_side(heading: &str, side: usize) -> bool {
    let heading = heading.trim_matches([' ', '\t', '"', '*', '`']);
    [SIDE_NAMES[side], COMPASS_NAMES[side]].iter().any(|name| heading.eq_ignore_ascii_case(name))
}

/// The rows that hold anything.
fn rows(text: &str, first_line: usize, delimiter: u8) -> impl Iterator<Item = FileRow> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = move |record: &csv::StringRecord| {
        // A record's position is that of the blank lines before it.
        let start = record.position()?;
        let blanks = text.as_bytes()[start.byte() as usize..].iter().take_while(|&&byte| byte == b'\n');
        let line = first_line + start.line() as usize - 1 + blanks.count();
        let is_field = |field: &&str| delimiter != b' ' || !field.is_empty();
        let fields: Vec<String> = record.iter().filter(is_field).take(MOST_COLUMNS + 1).map(tidy).collect();
        let long_fields = record.iter().filter(|field| field.contains('\n'));
        let swallowed =
            long_fields.map(|field| field.matches(char::from(delimiter)).count()).max().unwrap_or(0);
        let is_filled = fields.len() > MOST_COLUMNS || fields.iter().any(|field| !field.is_empty());
        is_filled.then_some(FileRow { line, fields, swallowed })
    };
    // Reading cannot fail: the text is in memory and valid, and rows may have any length.
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || reader.read_record(&mut record).ok()?.then(|| row(&record))).flatten()
}

/// A field without spare spaces or Markdown, and without the marks that keep a spreadsheet from running it.
fn tidy(field: &str) -> String {
    let field = field.trim().trim_start_matches(JOINERS);
    let in_quotes =
        field.strip_prefix("=\"").or(field.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
    let field = in_quotes.unwrap_or(field);
    let within = |mark: &str| {
        field.strip_prefix(mark)?.strip_suffix(mark).filter(|name| name.contains(char::is_alphanumeric))
    };
    let field = within("**").or(within("`")).unwrap_or(field);
    let guarded = field.strip_prefix('\'').filter(|rest| rest.starts_with(['+', '-', '=', '@']));
    let formula = field.strip_prefix('=').filter(|rest| rest.starts_with(['+', '-']));
    guarded.or(formula).unwrap_or(field).split_whitespace().collect::<Vec<_>>().join(" ")
}

impl FileRow {
    /// Whether it is the line under a table's headings, such as `| --- | :-: |`.
    fn is_rule(&self) -> bool {
        let is_dashes = |field: &String| field.len() > 1 && field.chars().all(|c| "-:".contains(c));
        self.fields.iter().all(|field| field.is_empty() || is_dashes(field))
    }
}

impl Columns {
    fn of(FileRow { line, fields, .. }: &FileRow) -> Result<Self> {
        let find = |name: &str, is_it: &dyn Fn(&str) -> bool| {
            let mut found = (0..fields.len()).filter(|&column| is_it(&fields[column]));
            match (found.next(), found.next()) {
                (first, None) => Ok(first),
                _ => Err(Error::at_line(*line, format!("there are two columns for {name}; keep one"))),
            }
        };
        let mut edges = [0; 4];
        for (side, name) in SIDE_NAMES.into_iter().enumerate() {
            let missing = || Error::at_line(*line, format!("there is no column \"{name}\"; {HEADER}"));
            edges[side] = find(name, &|heading| names_side(heading, side))?.ok_or_else(missing)?;
        }
        let face = find("face", &|heading| heading.eq_ignore_ascii_case("face"))?;
        Ok(Self { face, edges, count: fields.len() })
    }

    fn entry(&self, FileRow { line, fields, swallowed }: &FileRow) -> Result<TileEntry> {
        let fault = |message: String| Err(Error::at_line(*line, message));
        if fields.len().max(self.count) > MOST_COLUMNS {
            return fault(format!(
                "there are more than {MOST_COLUMNS} columns; check that it is the right file"
            ));
        }
        if swallowed + 1 >= self.count {
            return fault("a quote opens here and takes in the next rows; close it or remove it".to_owned());
        }
        if let Some(extra) = fields.iter().skip(self.count).find(|field| !field.is_empty()) {
            let extra = quoted(extra);
            return fault(format!(
                "{extra} is under no heading; remove it, or quote a name that has a separator"
            ));
        }
        let field = |column: usize| fields.get(column).cloned().unwrap_or_default();
        let (face, edges) = (self.face.map(field).filter(|face| !face.is_empty()), self.edges.map(field));
        if let Some(unreadable) = face.iter().chain(&edges).find_map(|name| encoding_fault(name)) {
            return fault(unreadable);
        }
        for (edge, side) in edges.iter().zip(SIDE_NAMES) {
            if edge.is_empty() {
                return fault(format!("the {side} edge is empty; give every edge a name"));
            }
            if FAILED_FORMULAS.contains(&folded(edge).as_str()) {
                return fault(format!(
                    "the {side} edge is {}, as a spreadsheet took a name for a formula; \
                     format the cells as text and type it again",
                    quoted(edge)
                ));
            }
        }
        Ok(TileEntry { line: *line, face, edges })
    }
}
