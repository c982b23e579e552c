//! Cutting text into labels and the punctuation between them.

use std::borrow::Cow;

use crate::board::{Hole, Labels};
use crate::error::{Error, Result, quoted};
use crate::io::input::UNREADABLE;
use crate::message::Message;

const ARROWS: &str = ">-*=→⟶⇒➔➜➡–—−";
const BREAKS: &str = ";/|.()[]{}";
pub(super) const SPACING: &str = " \t,:\"'`";
const FILLERS: [&str; 7] = ["jump", "jumps", "move", "then", "and", "peg", "hole"];

/// What stands before a hole in a list of jumps. Where several stand together, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Separator {
    /// A space or a comma, which people put both within jumps and between them.
    Loose,
    /// The end of a line, a semicolon, a bracket or the word "from".
    Break,
    Arrow,
    /// The word "over".
    Over,
}

#[derive(Clone, Copy)]
pub(super) struct TextPlace {
    /// Left out where the text has only one.
    line: Option<usize>,
    column: usize,
}

impl TextPlace {
    pub fn fault(self, message: impl Into<Message>) -> Error {
        match self.line {
            Some(line) => Error::at(line, self.column, message),
            None => Error::at_column(self.column, message),
        }
    }
}

/// A run of letters and digits, a row and a column run together, or any one other character.
pub(super) struct Word<'a> {
    pub text: Cow<'a, str>,
    pub place: TextPlace,
}

/// The words of a text, without Markdown or a title. A `;` ends each line.
/// With `bare_pairs`, a row and a column need no brackets around them.
pub(super) fn words<'a>(labels: &Labels, lines: &'a [String], bare_pairs: bool) -> Vec<Word<'a>> {
    let is_one_line = lines[1..].iter().all(|line| line.trim().is_empty());
    let mut words = Vec::new();
    for (number, line) in (1..).zip(lines) {
        let (mut rest, mut place) =
            (line.as_str(), TextPlace { line: (!is_one_line).then_some(number), column: 1 });
        let mut in_line = Vec::new();
        // Semicolons between single holes are a spreadsheet's, and end no jump.
        let is_cell = |cell: &str| cell.trim().is_empty() || labels.find(cell.trim_matches('"')).is_some();
        let is_in_cells = line.split(';').all(is_cell);
        while let Some(first) = rest.chars().next() {
            let run = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
            let (text, after) = rest.split_at(run.max(first.len_utf8()));
            in_line.push(Word { text: if is_in_cells && text == ";" { "," } else { text }.into(), place });
            place.column += text.chars().count();
            rest = after;
        }
        words.extend(without_emphasis(in_line));
        words.push(Word { text: ";".into(), place });
    }
    words.drain(..title_length(labels, &words));
    if labels.reads_pairs() { with_pairs_joined(words, bare_pairs) } else { words }
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == UNREADABLE
}

/// A line without the `*` and `_` of Markdown. One `*` between two holes, or between two spaces, is an arrow.
fn without_emphasis(words: Vec<Word>) -> impl Iterator<Item = Word> {
    let is_arrow = |[before, star, after]: &[Word; 3]| {
        let joins_holes =
            (before.is_name() || before.is_one_of(")]")) && (after.is_name() || after.is_one_of("(["));
        star.is("*") && (joins_holes || before.is_one_of(" \t") && after.is_one_of(" \t"))
    };
    let arrows: Vec<bool> =
        [false].into_iter().chain(words.array_windows().map(is_arrow)).chain([false]).collect();
    words
        .into_iter()
        .zip(arrows)
        .filter_map(|(word, is_arrow)| (is_arrow || !word.is_one_of("*_")).then_some(word))
}

/// How many words make a title such as `Solution:`, which has no digit and no label, and is not the whole text.
fn title_length(labels: &Labels, words: &[Word]) -> usize {
    let first = words.iter().position(Word::is_name).unwrap_or(0);
    let length = first + words[first..].iter().position(|word| word.is_one_of(":;")).unwrap_or(0);
    let names = || words[..length].iter().filter(|word| word.is_name() && word.separator().is_none());
    let is_title = names().any(|word| word.text.chars().count() > 3)
        && names().all(|word| !word.text.contains(char::is_numeric) && word.holes(labels).is_err())
        && words[length..].iter().any(Word::is_name);
    if is_title { length } else { 0 }
}

/// Joins each row and column, such as `(2, 0)` or `2,0`, into the one label `20`.
fn with_pairs_joined(words: Vec<Word>, bare_pairs: bool) -> Vec<Word> {
    let mut joined: Vec<Word> = Vec::new();
    let mut words = words.into_iter().filter(|word| !word.is_one_of("\"'")).peekable();
    while let Some(word) = words.next() {
        let last = word.is_digit().then(|| joined.iter().rposition(|word| !word.is_one_of(" \t,"))).flatten();
        let Some(row) = last.filter(|&row| joined[row].is_digit()) else {
            joined.push(word);
            continue;
        };
        // The pair's own brackets end no jump.
        while words.next_if(|word| word.is(" ")).is_some() {}
        let opening = joined[..row].iter().rposition(|word| !word.is(" ")).filter(|&opening| {
            joined[opening].is_one_of("([{") && words.next_if(|word| word.is_one_of(")]}")).is_some()
        });
        let pair = Word { text: format!("{}{}", joined[row].text, word.text).into(), ..joined[row] };
        match opening.or(bare_pairs.then_some(row)) {
            Some(start) => drop(joined.splice(start.., [pair])),
            None => joined.push(word),
        }
    }
    joined
}

impl Word<'_> {
    pub fn is_one_of(&self, symbols: &str) -> bool {
        self.text.chars().all(|symbol| symbols.contains(symbol))
    }

    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(is_in_name)
    }

    pub fn is_digit(&self) -> bool {
        matches!(self.text.as_bytes(), [b'0'..=b'9'])
    }

    pub fn separator(&self) -> Option<Separator> {
        if self.is_one_of(SPACING) || FILLERS.iter().any(|filler| self.is(filler)) {
            Some(Separator::Loose)
        } else if self.is_one_of(BREAKS) || self.is("from") {
            Some(Separator::Break)
        } else if self.is_one_of(ARROWS) || self.is("to") || self.is("into") {
            Some(Separator::Arrow)
        } else {
            self.is("over").then_some(Separator::Over)
        }
    }

    pub fn hole(&self, labels: &Labels) -> Result<Hole> {
        labels.hole(&self.text).map_err(|error| error.placed(self.place.line, Some(self.place.column)))
    }

    /// The error for a word of a jump that is too long to be meant as a hole.
    pub fn as_prose(&self) -> Option<Error> {
        let is_prose = self.text.chars().count() > 3 && self.text.chars().all(char::is_alphabetic);
        let error = self.place.fault(format!("the word {} is not understood here", quoted(&self.text)));
        (is_prose && !self.is("centre") && !self.is("center"))
            .then(|| error.advise("write each jump as FROM>TO"))
    }

    /// One label, or two or three run together where all are equally long: `DA`, `d2d4`.
    pub fn holes(&self, labels: &Labels) -> Result<Vec<Hole>> {
        let run_together = || {
            let width = labels.width().filter(|width| [2 * width, 3 * width].contains(&self.text.len()))?;
            let label = |start: usize| labels.find(self.text.get(start..start + width)?);
            (0..self.text.len()).step_by(width).map(label).collect::<Option<Vec<_>>>()
        };
        run_together().map_or_else(|| self.hole(labels).map(|hole| vec![hole]), Ok)
    }
}
