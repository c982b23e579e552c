//! Board files: settings, comments and a drawing.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::comments;
use super::drawing::{self, Row};
use super::{Board, Hole, Jump, Lattice, lattice_jumps};
use crate::error::{Error, Result, quoted};
use crate::io::input::{check_line_count, plain_lines};
use crate::io::pasted::unwrapped;

const LATTICES: &str = "triangular, square or square-diagonal";

/// A board file, taken apart.
#[derive(Default)]
struct Parts<'a> {
    lattice: Option<Lattice>,
    hole_marks: Option<&'a str>,
    changes: Vec<Change<'a>>,
    /// The lines that are no settings, with their comments.
    rows: Vec<Row<'a>>,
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
        let mut parts = Parts::default();
        for (line, text) in (1..).zip(&lines).filter(|(_, text)| !text.trim().is_empty()) {
            match text.split_once(':') {
                Some((key, value)) if !key.contains('#') => parts.set(line, key.trim(), value.trim())?,
                _ => parts.rows.push(Row { line, text }),
            }
        }
        let (rows, doubtful_line) = comments::strip(&parts.rows, parts.hole_marks)?;
        if rows.is_empty() {
            return Err(Error::input("there is no drawing; draw each hole as o, since # starts a comment"));
        }
        let no_lattice =
            || Error::input(format!("the lattice is not given; add a line \"lattice: \" and {LATTICES}"));
        let lattice = parts.lattice.ok_or_else(no_lattice)?;
        let (points, marks) = drawing::read(&rows, lattice, parts.hole_marks)?;
        let jumps = changed(lattice_jumps(lattice, &points), parts.changes, points.len())?;
        Ok(Self { doubtful_line, ..Self::new(name, lattice, points, marks, jumps) })
    }

    /// How the board's file was read, where its author may have meant something else.
    pub fn note(&self) -> Option<String> {
        let line = self.doubtful_line?;
        Some(format!(
            "line {line}: the # is read as the start of a comment; if it pads the row, pad with spaces"
        ))
    }

    /// The text of a board file for this board. Equal boards give the same text.
    pub fn to_drawing(&self) -> String {
        let mut text = format!("lattice: {}\n", self.lattice.name());
        let mut usual = lattice_jumps(self.lattice, &self.points);
        usual.sort_unstable();
        for (key, these, others) in
            [("remove-jump", &usual[..], self.jumps()), ("add-jump", self.jumps(), &usual[..])]
        {
            for jump in these.iter().filter(|jump| others.binary_search(jump).is_err()) {
                let _ = writeln!(text, "{key}: {} {} {}", jump.from(), jump.over(), jump.to());
            }
        }
        for line in self.draw(|_| "o".to_owned()) {
            text += if line.trim().is_empty() { "-" } else { line.trim_end() };
            text += "\n";
        }
        text
    }
}

impl<'a> Parts<'a> {
    fn set(&mut self, line: usize, key: &str, commented: &'a str) -> Result<()> {
        let value = comments::before_comment(commented).trim();
        let plain = |word: &str| word.to_lowercase().replace([' ', '\t', '_'], "-");
        let twice = || Err(Error::at_line(line, format!("{} is given twice; keep one", quoted(key))));
        match plain(key).as_str() {
            "lattice" => {
                let unknown =
                    || Error::at_line(line, format!("there is no lattice {}; use {LATTICES}", quoted(value)));
                let lattice = Lattice::ALL
                    .into_iter()
                    .find(|known| known.name() == plain(value))
                    .ok_or_else(unknown)?;
                if self.lattice.replace(lattice).is_some_and(|earlier| earlier != lattice) {
                    return twice();
                }
            }
            "holes" if self.hole_marks.is_some() => return twice(),
            "holes" => self.hole_marks = Some(comments::hole_marks(commented)),
            key @ ("add-jump" | "remove-jump" | "add-line" | "remove-line") => {
                let (adds, both_ways) = (key.starts_with("add"), key.ends_with("line"));
                self.changes.push(Change { line, adds, both_ways, holes: value });
            }
            _ => {
                let known = "lattice, holes, add-jump, remove-jump, add-line or remove-line";
                let fix = format!("use {known}, or put # before a comment");
                return Err(Error::at_line(line, format!("there is no setting {}; {fix}", quoted(key))));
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
            let fault = if change.adds {
                let earlier = by_ends.insert((from, to), jump);
                earlier.map(|_| format!("there is already a jump from {from} to {to}; remove one of the two"))
            } else {
                let missing = by_ends.remove(&(from, to)) != Some(jump);
                missing.then(|| {
                    format!("there is no jump from {from} over {over} to {to} to remove; check the holes")
                })
            };
            if let Some(fault) = fault {
                return Err(Error::at_line(change.line, fault));
            }
        }
    }
    Ok(by_ends.into_values().collect())
}

impl Change<'_> {
    fn jump(&self, hole_count: usize) -> Result<Jump> {
        let hole = |word: &str| match word.parse::<usize>() {
            Ok(number) if (1..=hole_count).contains(&number) => Ok(Hole::from_index(number - 1)),
            _ => Err(Error::at_line(
                self.line,
                format!("there is no hole {}; use 1 to {hole_count}", quoted(word)),
            )),
        };
        let words = self.holes.split([' ', '\t', ',']).filter(|word| !word.is_empty()).take(4);
        match words.map(hole).collect::<Result<Vec<_>>>()?[..] {
            [from, over, to] if from != over && over != to && to != from => Ok(Jump::new(from, over, to)),
            _ => Err(Error::at_line(self.line, "a jump is three different holes; write FROM OVER TO")),
        }
    }
}
