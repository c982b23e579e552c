//! Board files: settings, comments and a drawing.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::comments;
use super::{Board, Hole, Jump, Lattice, MOST_HOLES, Point, lattice_jumps};
use super::{drawing, placing};
use crate::error::{Error, Result, quoted};
use crate::io::drawing::drop_heading;
use crate::io::input::{check_line_count, plain_lines};
use crate::io::pasted::unwrapped;

const LATTICES: &str = "triangular, square or square-diagonal";

/// The lines of a board file that have a colon.
#[derive(Default)]
struct Settings<'a> {
    lattice: Option<Lattice>,
    hole_marks: Option<&'a str>,
    changes: Vec<Change<'a>>,
}

/// A line that adds or removes a jump.
struct Change<'a> {
    line: usize,
    adds: bool,
    /// Whether the jump's reverse is meant too.
    both_ways: bool,
    holes: &'a str,
}

impl Board {
    /// Reads the text of a board file.
    ///
    /// ```
    /// let board = pegcount::Board::from_drawing("line", "lattice: square\no o o o")?;
    /// assert_eq!(board.jumps().len(), 4);
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn from_drawing(name: &str, text: &str) -> Result<Self> {
        check_line_count(text)?;
        let lines = unwrapped(plain_lines(text));
        let (mut settings, mut rows) = (Settings::default(), lines.clone());
        // A spreadsheet pads a setting's line with empty cells. Elsewhere a comma may be a mark: `holes: o,`.
        let is_sheet = lines.iter().any(|line| {
            line.to_lowercase().contains("lattice:") && !line.contains('#') && line.ends_with([',', ';', '"'])
        });
        for (line, text) in (1..).zip(&lines) {
            let text = text.trim_matches(|c| is_sheet && ",;\"".contains(c));
            if let Some((key, value)) = text.split_once(':').filter(|_| is_setting(text)) {
                settings.set(line, key.trim(), value.trim())?;
                rows[line - 1].clear();
            }
        }
        let Settings { lattice, hole_marks, changes } = settings;
        // The commas of `holes: 1, 0` are no marks.
        let is_list =
            hole_marks.is_some_and(|marks| marks.split(',').all(|mark| mark.trim().chars().count() == 1));
        let named = &hole_marks.unwrap_or_default().to_lowercase().replace(|c| c == ',' && is_list, "");
        let visible =
            if named.contains('#') { comments::before_worded_comment } else { comments::before_comment };
        let title = drop_heading(&mut rows, named, visible);
        let (rows, doubtful_line) = comments::strip(&rows, hole_marks)?;
        if rows.iter().all(|row| row.trim().is_empty()) {
            return Err(
                Error::input("there is no drawing").advise("draw each hole as o, since # starts a comment")
            );
        }
        let advice = format!("add a line \"lattice: \" and {LATTICES}");
        let lattice = lattice.ok_or_else(|| Error::input("the lattice is not given").advise(advice))?;
        let drawing = drawing::read(rows, lattice, named, changes.iter().any(|change| change.adds))?;
        let jumps = changed(lattice_jumps(lattice, &drawing.points), changes, drawing.points.len())?;
        let comment_note = doubtful_line.map(|line| {
            format!(
                "line {line}: the # is read as the start of a comment; if it pads the row, pad with spaces"
            )
        });
        let title_note = title.map(|line| {
            let title = quoted(lines[line - 1].trim());
            format!("line {line}: {title} is read as a title; put # before it to make it a comment")
        });
        let is_meant_apart =
            lattice == Lattice::SquareDiagonal || lines.iter().any(|line| line.trim() == "-");
        let spacing_note = (!is_meant_apart && has_only_gaps(&drawing.points)).then(|| {
            "no two holes of a row are read as neighbours; if they are, put one space between them".to_owned()
        });
        let note = spacing_note.or(comment_note).or(title_note).map(Into::into);
        Ok(Self { note, ..Self::new(name, text, lattice, drawing, jumps) })
    }

    /// The text that the board was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How the board's file was read, where its author may have meant something else.
    pub fn note(&self) -> Option<String> {
        self.note.as_deref().map(String::from)
    }

    /// How the one gap in the drawing was read, where its author may have meant it as the empty hole.
    /// It is worth showing only to a user who has given no start.
    pub fn gap_note(&self) -> Option<String> {
        let width = |[a, b]: &[Point; 2]| if a.row == b.row { (b.column - a.column) / 2 - 1 } else { 0 };
        let gaps: Vec<i32> = self.points.array_windows().map(width).collect();
        let is_doubtful = self.is_plain && gaps.iter().sum::<i32>() == 1 && self.added_jumps().is_empty();
        let (mark, line, _) = &self.drawn_marks[gaps.iter().position(|&gap| gap > 0 && is_doubtful)?];
        let name = &self.name;
        let (holes, empty) = (self.hole_count(), if mark == "." { "o" } else { "." });
        Some(format!(
            "the gap in line {line} is read as no hole, so {name} has {holes} holes; \
             if it is the empty hole, draw it as {empty} and add the line \"holes: {mark}{empty}\""
        ))
    }

    /// The text of a board file for this board. Equal boards give the same text.
    pub fn to_drawing(&self) -> String {
        let mut text = format!("lattice: {}\n", self.lattice.name());
        for (key, jumps) in [("remove-jump", self.removed_jumps()), ("add-jump", self.added_jumps())] {
            for jump in jumps {
                let _ = writeln!(text, "{key}: {} {} {}", jump.from(), jump.over(), jump.to());
            }
        }
        for line in self.draw(|_| "o".to_owned()) {
            text += if line.trim().is_empty() { "-" } else { line.trim_end() };
            text += "\n";
        }
        // Without this row, holes that all stand far apart would be read back as neighbours.
        let is_staggered = self.lattice == Lattice::Triangular && placing::is_staggered(&self.points);
        if placing::common_step(&self.points) > 2 - i32::from(is_staggered) {
            text += "-\n";
        }
        text
    }

    /// The jumps that the board has and its lattice does not, in order.
    pub(crate) fn added_jumps(&self) -> Vec<Jump> {
        let usual = lattice_jumps(self.lattice, &self.points);
        self.jumps.iter().copied().filter(|jump| !usual.contains(jump)).collect()
    }

    /// The jumps that the lattice has and the board does not, in order.
    pub(crate) fn removed_jumps(&self) -> Vec<Jump> {
        let mut jumps = lattice_jumps(self.lattice, &self.points);
        jumps.retain(|jump| self.jumps.binary_search(jump).is_err());
        jumps.sort_unstable();
        jumps
    }
}

/// Whether several rows are long enough for a jump, but no hole has a neighbour in its row.
fn has_only_gaps(points: &[Point]) -> bool {
    points.chunk_by(|a, b| a.row == b.row).filter(|row| row.len() > 2).count() > 1
        && points.array_windows().all(|[a, b]| a.row != b.row || b.column - a.column > 2)
}

/// A colon makes a setting, unless it is in a comment or in a table's rule, such as `|:-:|`.
fn is_setting(line: &str) -> bool {
    comments::before_comment(line).split_once(':').is_some_and(|(key, _)| !key.trim().starts_with('|'))
}

impl<'a> Settings<'a> {
    fn set(&mut self, line: usize, key: &str, commented: &'a str) -> Result<()> {
        let value = comments::before_comment(commented).trim();
        let plain = |word: &str| word.to_lowercase().replace([' ', '\t', '_'], "-");
        let twice =
            || Err(Error::at_line(line, format!("{} is given twice", quoted(key))).advise("keep one"));
        match plain(key).as_str() {
            "lattice" => {
                let unknown = || {
                    Error::at_line(line, format!("there is no lattice {}", quoted(value)))
                        .advise(format!("use {LATTICES}"))
                };
                let lattice = Lattice::ALL
                    .into_iter()
                    .find(|known| known.name() == plain(value))
                    .ok_or_else(unknown)?;
                if self.lattice.replace(lattice).is_some_and(|earlier| earlier != lattice) {
                    return twice();
                }
            }
            "holes" if self.hole_marks.is_some() => return twice(),
            "holes" if comments::hole_marks(commented).chars().count() > 4 * MOST_HOLES => {
                return Err(Error::at_line(line, "this names more marks than a board has holes")
                    .advise("name each once"));
            }
            "holes" => self.hole_marks = Some(comments::hole_marks(commented)),
            key @ ("add-jump" | "remove-jump" | "add-line" | "remove-line") => {
                let (adds, both_ways) = (key.starts_with("add"), key.ends_with("line"));
                self.changes.push(Change { line, adds, both_ways, holes: value });
            }
            _ => {
                return Err(Error::at_line(line, format!("there is no setting {}", quoted(key)))
                    .advise("use lattice, holes, add-jump, remove-jump, add-line or remove-line")
                    .advise("put # before a title or a comment"));
            }
        }
        Ok(())
    }
}

/// Applies the changes, removals first, so that a jump can be replaced with the lines in either order.
fn changed(jumps: Vec<Jump>, mut changes: Vec<Change>, hole_count: usize) -> Result<Vec<Jump>> {
    let mut by_ends: BTreeMap<(Hole, Hole), Jump> =
        jumps.iter().map(|&jump| ((jump.from(), jump.to()), jump)).collect();
    changes.sort_by_key(|change| change.adds);
    for change in changes {
        let jump = change.jump(hole_count)?;
        let reverse = change.both_ways.then(|| Jump::new(jump.to(), jump.over(), jump.from()));
        for jump in std::iter::once(jump).chain(reverse) {
            let (from, over, to) = (jump.from(), jump.over(), jump.to());
            if change.adds && by_ends.insert((from, to), jump).is_some() {
                let fault = format!("there is already a jump from {from} to {to}");
                return Err(Error::at_line(change.line, fault).advise("remove one of the two"));
            }
            if !change.adds && by_ends.remove(&(from, to)) != Some(jump) {
                let fault = format!("there is no jump from {from} over {over} to {to} to remove");
                return Err(Error::at_line(change.line, fault).advise("check the holes"));
            }
        }
    }
    Ok(by_ends.into_values().collect())
}

impl Change<'_> {
    fn jump(&self, hole_count: usize) -> Result<Jump> {
        let hole = |word: &str| match word.parse::<usize>() {
            Ok(number) if (1..=hole_count).contains(&number) => Ok(Hole::from_index(number - 1)),
            _ => Err(Error::at_line(self.line, format!("there is no hole {}", quoted(word)))
                .advise(format!("use 1 to {hole_count}"))),
        };
        let words = self.holes.split([' ', '\t', ',']).filter(|word| !word.is_empty()).take(4);
        match words.map(hole).collect::<Result<Vec<_>>>()?[..] {
            [from, over, to] if from != over && over != to && to != from => Ok(Jump::new(from, over, to)),
            _ => {
                Err(Error::at_line(self.line, "a jump is three different holes").advise("write FROM OVER TO"))
            }
        }
    }
}
