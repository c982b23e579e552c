//! The holes that a list names: on their own, or as the stops of some jumps.

use super::lines_of;
use super::words::{SPACING, Separator, TextPlace, Word, words};
use crate::board::{Hole, Holes, Labels};
use crate::error::{Error, Result, quoted};

/// Words that name the jumped hole after the landing, as in `13 to 4, remove 8`.
const REMOVALS: [&str; 6] = ["remove", "removes", "removing", "capturing", "taking", "takes"];

/// A hole that a list of jumps names.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub separator: Separator,
    /// Whether the arrows before this hole and the last are written differently, as in `4-1 >> 6`.
    pub changes_arrow: bool,
    pub hole: Hole,
    pub place: TextPlace,
}

/// Reads a list of holes.
pub(super) fn holes(labels: &Labels, text: &str) -> Result<Holes> {
    let mut holes = Holes::default();
    let lines = lines_of(text)?;
    // In a list, 2,3 could be two holes as well as a row and a column.
    let words = words(labels, &lines, false);
    if let Some(first) = words.iter().find(|word| word.is_name()).filter(|_| is_list_of_pairs(&words)) {
        return Err(first
            .place
            .fault("these are pairs of row and column")
            .advise("name each hole by its label"));
    }
    for word in words {
        match word.separator() {
            Some(Separator::Loose | Separator::Break) => continue,
            Some(Separator::Arrow | Separator::Over) => {
                let fault = format!("{} has no place in a list of holes", quoted(&word.text));
                return Err(word.place.fault(fault).advise("name each one"));
            }
            None => {}
        }
        let hole = word.hole(labels)?;
        if holes.contains(hole) {
            let fault = format!("hole {} is listed twice", labels.name(hole));
            return Err(word.place.fault(fault).advise("check the list"));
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
    let lines = lines_of(text)?;
    let words = words(labels, &lines, true);
    let mut stops: Vec<Stop> = Vec::new();
    let mut separator = Separator::Break;
    let (mut items, mut in_brackets) = (0, false);
    let (mut gap, mut last_arrow) = (String::new(), None);
    let mut names_jumped = false;
    for (index, word) in words.iter().enumerate() {
        // A numbered list has its first number before any hole, unlike "4,1. 6,4."
        let may_be_number = separator <= Separator::Break && !in_brackets && (items > 0 || stops.is_empty());
        if let Some(stronger) = word.separator() {
            gap += &word.text;
            in_brackets = word.is("(") || in_brackets && !word.is(")");
            // A dash before the first hole of a line is a bullet.
            let is_bullet = separator == Separator::Break && word.is_one_of("-*");
            separator = if is_bullet { separator } else { separator.max(stronger) };
        } else if REMOVALS.iter().any(|removal| word.is(removal)) && stops.len() > 1 {
            names_jumped = true;
        } else if std::mem::take(&mut names_jumped) {
            let landing = stops.len() - 1;
            stops[landing].separator = Separator::Arrow;
            let (hole, place) = (word.hole(labels)?, word.place);
            stops.insert(landing, Stop { separator: Separator::Over, changes_arrow: false, hole, place });
            (separator, gap, last_arrow) = (Separator::Loose, String::new(), None);
        } else if may_be_number && numbers_item(&words[index..], items + 1) {
            items += 1;
            separator = Separator::Break;
        } else {
            for hole in word.holes(labels).map_err(|error| word.as_prose().unwrap_or(error))? {
                if separator == Separator::Loose && gap.to_lowercase().contains("jumps") {
                    separator = Separator::Over;
                }
                let arrow = Some(std::mem::take(&mut gap)).filter(|_| separator == Separator::Arrow);
                let changes_arrow = arrow.is_some() && last_arrow.is_some() && arrow != last_arrow;
                stops.push(Stop { separator, changes_arrow, hole, place: word.place });
                (separator, last_arrow) = (Separator::Loose, arrow);
            }
        }
    }
    match stops.last() {
        Some(last) if separator > Separator::Break || names_jumped => {
            Err(last.place.fault("the last jump is cut short").advise("say where it lands"))
        }
        None if text.contains(char::is_alphanumeric) => {
            Err(Error::input(format!("{} names no hole", quoted(text.trim())))
                .advise("write each jump as FROM>TO"))
        }
        _ => Ok(stops),
    }
}

/// Whether the words begin with this number of a numbered list: `3.`, `3)` or `3:`, and a space.
fn numbers_item(words: &[Word], item: usize) -> bool {
    matches!(words, [number, stop, space, ..]
        if number.text.parse() == Ok(item) && stop.is_one_of(".):") && space.is_one_of(" \t"))
}
