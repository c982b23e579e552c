//! The one reader of drawings, for board files and positions alike: it turns lines of text into rows of marks.
//!
//! `named` is always the marks that the user has named, in lower case. They are never punctuation or drawn lines.

use std::collections::BTreeSet;

use super::input::UNREADABLE;
use crate::error::{Error, Result, quoted};
use crate::message::Message;

/// What programs and spreadsheets put around cells, and between them.
const WRAPPING: &str = "[](){}\"'“”‘’";
pub(crate) const SEPARATORS: &str = ",;|│┃║";
const BARS: [char; 4] = ['|', '│', '┃', '║'];
pub(crate) const DASHES: &str = "-=~─━═";
const NULLS: [&str; 5] = ["none", "null", "nil", "nan", "na"];
const MOST_TITLES: usize = 16;

/// Indexes of [`Mark::places`]: by the cells of a table, by characters, and by tab stops, the widest first.
pub(crate) const BY_CELLS: usize = 0;
pub(crate) const BY_CHARACTERS: usize = 1;
pub(crate) const BY_TAB_STOPS: [usize; 4] = [4, 3, 2, BY_CHARACTERS];
const TAB_WIDTHS: [i32; 4] = [1, 2, 4, 8];

/// One character of a drawing, or one word such as `-1`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark<'a> {
    pub text: &'a str,
    /// Its line and column in the text, from 1.
    pub line: usize,
    pub column: usize,
    /// Its row, and how far right it stands: as a cell, and then with each of the [`TAB_WIDTHS`]. All count from 0.
    pub row: i32,
    pub places: [i32; 5],
    /// Whether it begins a row, or a comma or the like stands before it.
    pub follows_separator: bool,
}

/// A mark without its letter case: the first character in lower case, and the rest.
pub(crate) type MarkKind<'a> = (char, &'a str);

impl<'a> Mark<'a> {
    pub fn fault(&self, fault: impl Into<Message>) -> Error {
        Error::at(self.line, self.column, fault)
    }

    pub fn kind(&self) -> MarkKind<'a> {
        let mut characters = self.text.chars();
        (characters.next().map_or(' ', lower), characters.as_str())
    }

    pub fn quoted(&self) -> String {
        quoted(self.text)
    }

    /// Whether it is one of some lower-case symbols, in either case.
    pub fn is_in(&self, symbols: &str) -> bool {
        matches!(self.kind(), (symbol, "") if symbols.contains(symbol))
    }
}

fn lower(symbol: char) -> char {
    symbol.to_lowercase().next().unwrap_or(symbol)
}

fn has_named(text: &str, named: &str) -> bool {
    text.contains(|c| named.contains(lower(c)))
}

/// The marks in reading order. A row ends with its line, or at one of `row_ends`, and a blank line is no row.
/// With `by_words`, characters that touch make one mark.
pub(crate) fn cut<'a>(lines: &'a [String], named: &str, row_ends: &str, by_words: bool) -> Vec<Mark<'a>> {
    let separators = if has_tabs(lines) { "\t" } else { SEPARATORS };
    let (mut marks, mut row) = (Vec::<Mark>::new(), 0);
    for (line, whole) in (1..).zip(lines).filter(|(_, text)| !text.trim().is_empty()) {
        let (mut word_start, mut places, mut follows_separator) = (None, [0; 5], true);
        for (column, (start, symbol)) in (1..).zip(whole.char_indices()) {
            let (end, is_named) =
                (start + symbol.len_utf8(), !symbol.is_whitespace() && named.contains(symbol));
            if !is_named && row_ends.contains(symbol) {
                (word_start, places[BY_CELLS], follows_separator, row) = (None, 0, true, row + 1);
            } else if !is_named && is_punctuation(symbol) {
                word_start = None;
                follows_separator |= separators.contains(symbol);
                places[BY_CELLS] += i32::from(separators.contains(symbol));
            } else if let (Some(word_start), Some(word)) = (word_start, marks.last_mut()) {
                word.text = &whole[word_start..end];
            } else {
                places[BY_CELLS] += i32::from(!follows_separator);
                marks.push(Mark { text: &whole[start..end], line, column, row, places, follows_separator });
                (word_start, follows_separator) = (by_words.then_some(start), false);
            }
            for (place, width) in places[1..].iter_mut().zip(TAB_WIDTHS) {
                *place += if symbol == '\t' { width - *place % width } else { 1 };
            }
        }
        row += 1;
    }
    marks.iter_mut().for_each(|mark| mark.text = as_digit(mark.text).unwrap_or(mark.text));
    marks
}

/// Whether tabs stand between marks, and not only around the rows.
pub(crate) fn has_tabs(lines: &[String]) -> bool {
    lines.iter().any(|line| line.trim().contains('\t'))
}

pub(crate) fn is_punctuation(symbol: char) -> bool {
    symbol.is_whitespace() || WRAPPING.contains(symbol) || SEPARATORS.contains(symbol)
}

/// The digit that a word such as `1.0` or `True` stands for.
fn as_digit(word: &str) -> Option<&'static str> {
    const DIGITS: &str = "0123456789";
    // Several digits alone are a row of marks, and no number.
    let value = match word {
        "True" | "true" | "TRUE" => 1.0,
        "False" | "false" | "FALSE" => 0.0,
        _ => word.parse::<f64>().ok().filter(|_| word.contains(['.', 'e', 'E']))?,
    };
    (0..10).find(|&digit| value == digit as f64).map(|digit| &DIGITS[digit..=digit])
}

/// Turns the lines that are drawn between holes, or the rules of a table, into spaces.
pub(crate) fn erase_strokes(lines: &mut [String], named: &str) {
    let is_stroke = |c: char, more: &str| {
        c.is_whitespace() || (('─'..='╿').contains(&c) || more.contains(c)) && !named.contains(c)
    };
    let has_only = |line: &str, more| line.chars().all(|c| is_stroke(c, more));
    let is_table = lines.iter().any(|line| line.contains(BARS) && !has_only(line, "|/\\-=+:"));
    let is_table_rule = |line: &str| {
        has_only(line, "|-=+:") && ["--", ":-", "==", "─", "═"].iter().any(|rule| line.contains(rule))
    };
    let joins_rows = |line: &str| has_only(line, "|/\\") && !line.trim().is_empty();
    let is_between_rows = |line: &str| if is_table { is_table_rule(line) } else { joins_rows(line) };
    let has_strokes = !is_table && lines.iter().any(|line| is_between_rows(line));
    for line in lines {
        if is_between_rows(line) {
            line.clear();
        } else if has_strokes {
            *line = line.replace(|c| c != '\t' && is_stroke(c, "-=\\"), " ");
        }
    }
}

/// Blanks out what stands above a drawing or before it: titles and their underlines, the board's size, or
/// `board =`. It gives the line of the first title. Only the `visible` start of each line is looked at.
pub(crate) fn drop_heading(lines: &mut [String], named: &str, visible: fn(&str) -> &str) -> Option<usize> {
    let mut filled: Vec<_> = (1..).zip(lines).filter(|(_, text)| !visible(text).trim().is_empty()).collect();
    let mut title_width = None;
    for index in 0..filled.len().min(MOST_TITLES) {
        let (text, below) = (visible(filled[index].1).trim_end(), &filled[index + 1..]);
        let is_new =
            |c: char| !named.contains(lower(c)) && !below.iter().any(|(_, row)| visible(row).contains(c));
        let underlines = |width: usize| {
            is_rule(text) && !has_named(text, named) && (text.len() >= width.min(8) || text.ends_with(is_new))
        };
        let numbers: Vec<&str> =
            text.split(|c| is_punctuation(c) || "xX×".contains(c)).filter(|it| !it.is_empty()).collect();
        let is_size = numbers.len() < 3
            && text.split('x').all(|side| side.contains(char::is_numeric) && !has_named(side, named))
            && text.contains(|c| ('3'..='9').contains(&c) && is_new(c))
            && numbers.iter().all(|number| matches!(number.parse(), Ok(2..=64)));
        // Such as `No 1`, which has too few letters to be told from a row by those.
        let is_numbered = text.trim().split_once(' ').is_some_and(|(word, number)| {
            word.len() > 1
                && word.starts_with(|c: char| c.is_uppercase() && is_new(c))
                && number.parse::<u16>().is_ok()
                && number.contains(is_new)
        });
        let is_title = !below.is_empty()
            && (is_text(text, named) || is_size || is_numbered || title_width.is_some_and(underlines));
        let is_remark =
            |rest: &str| is_text(rest, named) || rest.contains(|c| ('2'..='9').contains(&c) && is_new(c));
        let is_label = |(name, rest): &(&str, &str)| {
            name.contains(char::is_alphabetic) && rest.trim_start().starts_with(['[', '{'])
                || is_text(name, named) && !rest.is_empty() && !(is_title && is_remark(rest))
        };
        if let Some((name, rest)) = text.split_once(['=', ':']).filter(is_label) {
            *filled[index].1 = " ".repeat(name.chars().count() + 1) + rest;
        } else if is_title {
            title_width = Some(text.len());
            filled[index].1.clear();
            continue;
        }
        break;
    }
    title_width.map(|_| filled[0].0)
}

/// Refuses a line of words among the rows, such as `Score: 31`, unless it has none of the `named` marks.
pub(crate) fn check_no_text(lines: &[String], named: &str) -> Result<()> {
    let is_stray = |text: &str| is_text(text, named) && (named.is_empty() || has_named(text, named));
    (1..).zip(lines).find(|(_, text)| is_stray(text)).map_or(Ok(()), |(line, text)| {
        let fault = format!("{} is text, and no row of the drawing", quoted(text.trim()));
        Err(Error::at_line(line, fault).advise("remove it"))
    })
}

/// Whether a line is a rule, such as `---` or `=====`.
pub(crate) fn is_rule(text: &str) -> bool {
    text.trim().chars().count() > 2 && text.trim().trim_start_matches(|c| DASHES.contains(c)).is_empty()
}

/// Whether a word can be one cell of an array: a character, `-1`, `None`, or a number with no named mark in it.
pub(crate) fn is_cell(word: &str, named: &str) -> bool {
    let is_padding = |number| (-9.0..0.0).contains(&number) || number > 9.0 && !has_named(word, named);
    as_digit(word).unwrap_or(word).chars().count() == 1
        || word.replace('−', "-").parse().is_ok_and(is_padding)
        || NULLS.contains(&word.to_lowercase().as_str())
}

/// Tells words from a row of marks. A row has at most three letters: for a peg, an empty hole and padding. If it has
/// more, then it repeats a word such as `wall`, or has only cells, or has a remark that stands apart.
pub(crate) fn is_text(text: &str, named: &str) -> bool {
    let letters = |text: &str| BTreeSet::from_iter(text.chars().filter(|c| c.is_alphabetic()).map(lower));
    let is_row = |part: &str| {
        has_named(part, named) && letters(part).into_iter().filter(|&c| !named.contains(lower(c))).count() < 2
    };
    let is_capitalised =
        text.trim().starts_with(char::is_uppercase) && text.matches(char::is_uppercase).count() == 1;
    let mut seen = BTreeSet::new();
    letters(text).len() + text.matches(UNREADABLE).count() + usize::from(is_capitalised) > 3
        && words(text).all(|word| word.contains(UNREADABLE) || seen.insert(word))
        && words(text).any(|word| !is_cell(word, named))
        && !text.replace('\t', "  ").replace("//", "//  ").split("  ").any(is_row)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_punctuation).filter(|word| !word.is_empty())
}
