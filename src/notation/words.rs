//! Cutting text into labels and the punctuation between them.

use crate::board::{Hole, Holes, Labels};
use crate::error::{Error, Result, quoted};
use crate::io::input::plain_lines;

const ARROWS: &str = ">-*=→⇒➔➜–—−";
const BREAKS: &str = ";/|.()[]{}";
const SPACING: &str = " \t,:\"'";
const FILLERS: [&str; 8] = ["from", "jump", "jumps", "move", "then", "and", "peg", "hole"];

/// What stands before a hole in a list of jumps. Of several, the last in this order counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    /// A space or a comma, which people put both within jumps and between them.
    Loose,
    /// The end of a line, a semicolon or a bracket.
    Break,
    Arrow,
    /// The word "over".
    Over,
}

/// A hole that a list of jumps names.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub link: Link,
    pub hole: Hole,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Left out where the text has only one.
    line: Option<usize>,
    column: usize,
}

impl Place {
    pub fn fault(self, message: impl std::fmt::Display) -> Error {
        match self.line {
            Some(line) => Error::at(line, self.column, message),
            None if self.column > 1 => Error::input(format!("column {}: {message}", self.column)),
            None => Error::input(message),
        }
    }
}

/// A run of letters and digits, or any one other character.
struct Word<'a> {
    text: &'a str,
    place: Place,
}

fn words(lines: &[String]) -> Vec<Word<'_>> {
    let is_one_line = lines[1..].iter().all(|line| line.trim().is_empty());
    let mut words = Vec::new();
    for (number, line) in (1..).zip(lines) {
        let (mut rest, mut place) =
            (line.as_str(), Place { line: (!is_one_line).then_some(number), column: 1 });
        while let Some(first) = rest.chars().next() {
            let run = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
            let (text, after) = rest.split_at(run.max(first.len_utf8()));
            words.push(Word { text, place });
            place.column += text.chars().count();
            rest = after;
        }
        words.push(Word { text: ";", place });
    }
    words
}

impl Word<'_> {
    fn is_one_of(&self, symbols: &str) -> bool {
        self.text.chars().all(|symbol| symbols.contains(symbol))
    }

    fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    fn link(&self) -> Option<Link> {
        if self.is_one_of(SPACING) || FILLERS.iter().any(|filler| self.is(filler)) {
            Some(Link::Loose)
        } else if self.is_one_of(BREAKS) {
            Some(Link::Break)
        } else if self.is_one_of(ARROWS) || self.is("to") || self.is("into") {
            Some(Link::Arrow)
        } else {
            self.is("over").then_some(Link::Over)
        }
    }

    fn hole(&self, labels: &Labels) -> Result<Hole> {
        labels.hole(self.text).map_err(|error| self.place.fault(error))
    }

    /// One label, or two or three run together where all are equally long: `DA`, `d2d4`.
    fn holes(&self, labels: &Labels) -> Result<Vec<Hole>> {
        let run_together = || {
            let width = labels.width().filter(|width| [2 * width, 3 * width].contains(&self.text.len()))?;
            let label = |start: usize| labels.hole(self.text.get(start..start + width)?).ok();
            (0..self.text.len()).step_by(width).map(label).collect::<Option<Vec<_>>>()
        };
        run_together().map_or_else(|| self.hole(labels).map(|hole| vec![hole]), Ok)
    }
}

/// Reads a list of holes.
pub(super) fn holes(labels: &Labels, text: &str) -> Result<Holes> {
    let mut holes = Holes::default();
    for word in words(&plain_lines(text)) {
        match word.link() {
            Some(Link::Loose | Link::Break) => continue,
            Some(Link::Arrow | Link::Over) => {
                let word_text = quoted(word.text);
                return Err(word
                    .place
                    .fault(format!("{word_text} has no place in a list of holes; name each one")));
            }
            None => {}
        }
        let hole = word.hole(labels)?;
        if holes.0 & hole.bit() != 0 {
            return Err(word
                .place
                .fault(format!("hole {} is listed twice; check the list", labels.name(hole))));
        }
        holes.0 |= hole.bit();
    }
    Ok(holes)
}

/// The holes of a list of jumps, each with what stands before it.
pub(super) fn stops(labels: &Labels, text: &str) -> Result<Vec<Stop>> {
    let lines = plain_lines(text);
    let words = words(&lines);
    let mut stops: Vec<Stop> = Vec::new();
    let mut link = Link::Break;
    let mut items = 0;
    let mut in_brackets = false;
    for (index, word) in words.iter().enumerate() {
        // A numbered list has its first number before any hole, unlike "4,1. 6,4."
        let may_be_number = link <= Link::Break && !in_brackets && (items > 0 || stops.is_empty());
        if let Some(stronger) = word.link() {
            in_brackets = word.is("(") || in_brackets && !word.is(")");
            // A dash before the first hole of a line is a bullet.
            let is_bullet = link == Link::Break && word.is_one_of("-*");
            link = if is_bullet { link } else { link.max(stronger) };
        } else if may_be_number && numbers_item(&words[index..], items + 1) {
            items += 1;
            link = Link::Break;
        } else {
            for hole in word.holes(labels)? {
                stops.push(Stop { link: std::mem::replace(&mut link, Link::Loose), hole, place: word.place });
            }
        }
    }
    match stops.last() {
        Some(last) if link > Link::Break => {
            Err(last.place.fault("the last jump is cut short; say where it lands"))
        }
        None if text.contains(char::is_alphanumeric) => {
            Err(Error::input(format!("{} names no hole; write each jump as FROM>TO", quoted(text.trim()))))
        }
        _ => Ok(stops),
    }
}

/// Whether the words begin with this number of a numbered list: `3.`, `3)` or `3:`, and a space.
fn numbers_item(words: &[Word], item: usize) -> bool {
    matches!(words, [number, stop, space, ..]
        if number.text.parse() == Ok(item) && stop.is_one_of(".):") && space.is_one_of(" \t"))
}
