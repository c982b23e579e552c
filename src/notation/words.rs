//! Cutting text into labels and the punctuation between them.

use std::borrow::Cow;
use std::ops::Range;

use crate::board::{Hole, Holes, Labels};
use crate::error::{Error, Result, quoted};
use crate::io::input::plain_lines;
use crate::io::pasted::unwrapped;
use crate::message::Message;

const ARROWS: &str = ">-*=→⟶⇒➔➜➡–—−";
const BREAKS: &str = ";/|.()[]{}";
const SPACING: &str = " \t,:\"'`";
/// Spaces and punctuation count as words.
const MOST_TITLE_WORDS: usize = 100;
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
    pub fn fault(self, message: impl Into<Message>) -> Error {
        match self.line {
            Some(line) => Error::at(line, self.column, message),
            None if self.column > 1 => Error::input(message).within(format!("column {}", self.column)),
            None => Error::input(message),
        }
    }
}

/// A run of letters and digits, a row and a column run together, or any one other character.
struct Word<'a> {
    text: Cow<'a, str>,
    place: Place,
}

/// The words of a text, without Markdown or a title. A `;` ends each line.
fn words<'a>(labels: &Labels, lines: &'a [String]) -> Vec<Word<'a>> {
    let is_one_line = lines[1..].iter().all(|line| line.trim().is_empty());
    let mut words = Vec::new();
    for (number, line) in (1..).zip(lines) {
        let (mut rest, mut place) =
            (line.as_str(), Place { line: (!is_one_line).then_some(number), column: 1 });
        let mut in_line = Vec::new();
        // Semicolons between single holes are a spreadsheet's, and end no jump.
        let is_cell = |cell: &str| cell.trim().is_empty() || labels.find(cell.trim_matches('"')).is_some();
        let is_in_cells = line.split(';').all(is_cell);
        while let Some(first) = rest.chars().next() {
            let run = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
            let (text, after) = rest.split_at(run.max(first.len_utf8()));
            in_line.push(Word { text: if is_in_cells && text == ";" { "," } else { text }.into(), place });
            place.column += text.chars().count();
            rest = after;
        }
        words.extend(without_emphasis(in_line));
        words.push(Word { text: ";".into(), place });
    }
    words.drain(..title_length(labels, &words));
    if labels.reads_pairs() { with_pairs_joined(words) } else { words }
}

/// A line without the `*` and `_` that Markdown sets around bold or italic text. Any other `*` is an arrow.
fn without_emphasis(words: Vec<Word>) -> impl Iterator<Item = Word> {
    let mut is_emphasis = vec![false; words.len()];
    let mut opening: Option<Range<usize>> = None;
    let mut end = 0;
    for run in words.chunk_by(|a, b| a.text == b.text && a.is_one_of("*_")) {
        let start = end;
        end += run.len();
        if !run[0].is_one_of("*_") {
            continue;
        }
        let (before, after) = (words[..start].last(), words.get(end));
        let is_text = |word: Option<&Word>| word.is_some_and(|word| !word.is_one_of(" \t"));
        let is_hole = |word: Option<&Word>, brackets| {
            word.is_some_and(|word| word.is_name() || word.is_one_of(brackets))
        };
        match &opening {
            Some(first) if first.len() == run.len() && is_text(before) && !is_hole(after, "([") => {
                is_emphasis[first.clone()].fill(true);
                is_emphasis[start..end].fill(true);
                opening = None;
            }
            None if is_text(after) && !is_hole(before, ")]") => opening = Some(start..end),
            _ => {}
        }
    }
    words.into_iter().zip(is_emphasis).filter_map(|(word, is_emphasis)| (!is_emphasis).then_some(word))
}

/// How many words make a title such as `Solution:`, which has no digit and no label, and is not the whole text.
fn title_length(labels: &Labels, words: &[Word]) -> usize {
    let first = words.iter().position(Word::is_name).unwrap_or(0);
    let length = first
        + words[first..].iter().take(MOST_TITLE_WORDS).position(|word| word.is_one_of(":;")).unwrap_or(0);
    let names = || words[..length].iter().filter(|word| word.is_name() && word.link().is_none());
    let is_title = names().any(|word| word.text.chars().count() > 3)
        && names().all(|word| word.text.chars().all(char::is_alphabetic) && word.holes(labels).is_err())
        && words[length..].iter().any(Word::is_name);
    if is_title { length } else { 0 }
}

/// Joins each row and column, such as `(2, 0)` or `2,0`, into the one label `20`.
fn with_pairs_joined(words: Vec<Word>) -> Vec<Word> {
    let mut joined: Vec<Word> = Vec::new();
    let mut words = words.into_iter().filter(|word| !word.is_one_of("\"'")).peekable();
    while let Some(word) = words.next() {
        let last = word.is_digit().then(|| joined.iter().rposition(|word| !word.is_one_of(" \t,"))).flatten();
        let Some(row) = last.filter(|&row| joined[row].is_digit()) else {
            joined.push(word);
            continue;
        };
        let pair =
            Word { text: format!("{}{}", joined[row].text, word.text).into(), place: joined[row].place };
        joined.truncate(row);
        // The pair's own brackets end no jump.
        while words.next_if(|word| word.is(" ")).is_some() {}
        if let Some(opening) = joined.iter().rposition(|word| !word.is(" "))
            && joined[opening].is_one_of("([{")
            && words.next_if(|word| word.is_one_of(")]}")).is_some()
        {
            joined.truncate(opening);
        }
        joined.push(pair);
    }
    joined
}

impl Word<'_> {
    fn is_one_of(&self, symbols: &str) -> bool {
        self.text.chars().all(|symbol| symbols.contains(symbol))
    }

    fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    fn is_name(&self) -> bool {
        self.text.starts_with(char::is_alphanumeric)
    }

    fn is_digit(&self) -> bool {
        matches!(self.text.as_bytes(), [b'0'..=b'9'])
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
        labels.hole(&self.text).map_err(|error| self.place.fault(error.message().clone()))
    }

    /// One label, or two or three run together where all are equally long: `DA`, `d2d4`.
    fn holes(&self, labels: &Labels) -> Result<Vec<Hole>> {
        let run_together = || {
            let width = labels.width().filter(|width| [2 * width, 3 * width].contains(&self.text.len()))?;
            let label = |start: usize| labels.find(self.text.get(start..start + width)?);
            (0..self.text.len()).step_by(width).map(label).collect::<Option<Vec<_>>>()
        };
        run_together().map_or_else(|| self.hole(labels).map(|hole| vec![hole]), Ok)
    }
}

/// Reads a list of holes.
pub(super) fn holes(labels: &Labels, text: &str) -> Result<Holes> {
    let mut holes = Holes::default();
    let lines = unwrapped(plain_lines(text));
    let words = words(labels, &lines);
    if let Some(first) = words.iter().find(|word| word.is_name()).filter(|_| is_list_of_pairs(&words)) {
        return Err(first.place.fault("these are pairs of row and column; name each hole by its label"));
    }
    for word in words {
        match word.link() {
            Some(Link::Loose | Link::Break) => continue,
            Some(Link::Arrow | Link::Over) => {
                let word_text = quoted(&word.text);
                return Err(word
                    .place
                    .fault(format!("{word_text} has no place in a list of holes; name each one")));
            }
            None => {}
        }
        let hole = word.hole(labels)?;
        if holes.contains(hole) {
            return Err(word
                .place
                .fault(format!("hole {} is listed twice; check the list", labels.name(hole))));
        }
        holes = holes | hole.into();
    }
    Ok(holes)
}

/// Whether the words are several bracketed pairs of digits and nothing else, such as `(2, 1) (4, 3)`.
fn is_list_of_pairs(words: &[Word]) -> bool {
    let words: Vec<&Word> = words.iter().filter(|word| !word.is_one_of(SPACING)).collect();
    let pairs = words.array_windows().filter(|[open, row, column, close]| {
        open.is_one_of("([{") && row.is_digit() && column.is_digit() && close.is_one_of(")]}")
    });
    let names = words.iter().filter(|word| word.is_name()).count();
    names > 2 && 2 * pairs.count() == names
}

/// The holes of a list of jumps, each with what stands before it.
pub(super) fn stops(labels: &Labels, text: &str) -> Result<Vec<Stop>> {
    let lines = unwrapped(plain_lines(text));
    let words = words(labels, &lines);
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
