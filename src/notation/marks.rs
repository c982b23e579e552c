//! Telling the pegs of a drawing from its empty holes.

use crate::error::{Error, Result, quoted};

const PEGS: &str = "x*#p+1●•◉⬤⚫×";
const EMPTIES: &str = ".-_·–—";
/// Empty holes beside a peg's mark, and pegs beside a dot or a dash.
const RINGS: &str = "o○◯◦⚪";
const ZERO: char = '0';

/// A character of a drawing, at its line and column.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub symbol: char,
    pub line: usize,
    pub column: usize,
}

impl Mark {
    pub fn fault(&self, message: String) -> Error {
        Error::at(self.line, self.column, message)
    }

    pub fn kind(&self) -> char {
        lower(self.symbol)
    }

    fn is_in(&self, kinds: &str) -> bool {
        kinds.contains(self.kind())
    }

    fn can_be_empty(&self) -> bool {
        self.is_in(EMPTIES) || self.is_in(RINGS) || self.symbol == ZERO
    }

    fn quoted(&self) -> String {
        quoted(&self.symbol.to_string())
    }
}

fn lower(symbol: char) -> char {
    symbol.to_lowercase().next().unwrap_or(symbol)
}

/// Refuses the first mark that is neither a peg nor an empty hole.
pub(super) fn check_known(marks: &[Mark], peg: Option<char>) -> Result<()> {
    let Some(peg) = peg else {
        let unknown = marks.iter().find(|mark| !mark.is_in(PEGS) && !mark.can_be_empty());
        return unknown.map_or(Ok(()), |mark| {
            let fix = if mark.symbol.is_ascii_digit() {
                "give a list of holes with --pegs or --empty"
            } else {
                "draw pegs as x and holes as . or name the peg's mark with --peg"
            };
            Err(mark.fault(format!("{} is neither a peg nor an empty hole; {fix}", mark.quoted())))
        });
    };
    let mut others = marks.iter().filter(|mark| mark.kind() != lower(peg));
    let Some(first) = others.next() else { return Ok(()) };
    let is_alike = |mark: &Mark| mark.kind() == first.kind() || mark.can_be_empty() && first.can_be_empty();
    others.find(|mark| !is_alike(mark)).map_or(Ok(()), |odd| {
        let (first, other) = (first.quoted(), odd.quoted());
        Err(odd.fault(format!("beside the pegs there are both {first} and {other}; draw empty holes alike")))
    })
}

/// The kinds of mark that are pegs.
pub(super) fn peg_kinds(marks: &[Mark], peg: Option<char>) -> Result<String> {
    if let Some(peg) = peg {
        return Ok(lower(peg).into());
    }
    let first_in = |kinds: &str| marks.iter().find(|mark| mark.is_in(kinds));
    let two_ways = |a: &Mark, b: &Mark| {
        let (first, other) = (a.quoted(), b.quoted());
        Err(b.fault(format!("either {first} or {other} could be the pegs; say which with --peg")))
    };
    match (first_in(PEGS), first_in(RINGS), first_in(EMPTIES)) {
        (Some(peg), Some(ring), Some(empty)) => Err(ring.fault(format!(
            "{} could be a peg like {} or an empty hole like {}; draw with two marks, or use --peg",
            ring.quoted(),
            peg.quoted(),
            empty.quoted()
        ))),
        (None, Some(_), Some(_)) => Ok(RINGS.to_owned()),
        (Some(_), ..) if marks.iter().any(Mark::can_be_empty) => Ok(PEGS.to_owned()),
        // All the marks are of one sort, so if they differ, some stand for the other sort.
        _ => match marks.iter().find(|mark| mark.kind() != marks[0].kind()) {
            Some(other) => two_ways(&marks[0], other),
            None => Ok(PEGS.to_owned()),
        },
    }
}
