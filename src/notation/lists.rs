//! The holes that a list names: on their own, or as the stops of some jumps.

use super::words::{Link, Place, SPACING, Word, words};
use crate::board::{Hole, Holes, Labels};
use crate::error::{Error, Result, quoted};
use crate::io::input::plain_lines;
use crate::io::pasted::unwrapped;

/// A hole that a list of jumps names.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub link: Link,
    pub hole: Hole,
    pub place: Place,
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
