//! Telling the pegs of a drawing from its empty holes.

use crate::board::{Board, Position, Target};
use crate::error::{Error, Result};
use crate::io::drawing::Mark;
use crate::message::{Setting, message};

const PEGS: &str = "x*#p+1●•◉⬤⚫×";
const EMPTIES: &str = ".-_·–—";
/// Empty holes beside a peg's mark, and pegs beside a dot or a dash.
const RINGS: &str = "o○◯◦⚪";
const ZERO: &str = "0";
/// Beside a ring, some programs draw a peg with it and others an empty hole.
const MIDDLE_DOT: &str = "·";
/// The marks that pegcount itself writes.
const OWN: &str = "x.";

/// What a position is read for, which decides whether its marks could be meant the other way round.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Play,
    /// To be reached from this position, or else from a full board with one empty hole.
    Reach(Option<Position>),
}

fn can_be_empty(mark: &Mark) -> bool {
    mark.is_in(EMPTIES) || mark.is_in(RINGS) || mark.text == ZERO
}

/// The position that a mark for each hole stands for. `peg` is the peg's mark, where the user has named it.
pub(super) fn position(board: &Board, marks: &[Mark], peg: Option<char>) -> Result<Position> {
    let pegs = match peg {
        Some(peg) => check_empties_alike(marks, peg).map(|()| peg.to_lowercase().to_string())?,
        None => peg_symbols(marks)?.to_owned(),
    };
    Ok(board.holes().iter().zip(marks).filter(|(_, mark)| mark.is_in(&pegs)).map(|(hole, _)| hole).collect())
}

/// Refuses a drawing that may be meant with its pegs and empty holes exchanged.
pub(super) fn check_not_reversed(
    board: &Board,
    marks: &[Mark],
    read: Position,
    purpose: Purpose,
) -> Result<()> {
    let reversed = Position::from(board.holes() - read.pegs());
    let (Some(peg), Some(empty)) = (read.pegs().first(), reversed.pegs().first()) else { return Ok(()) };
    let has = |symbols| marks.iter().any(|mark| mark.is_in(symbols));
    let is_undefined = has(RINGS) && has(MIDDLE_DOT);
    let (peg, empty) = (&marks[peg.index()], marks[empty.index()].quoted());
    let can_reach = |start: Option<Position>, target: Position| {
        target.peg_count() < start.map_or(board.hole_count() - 1, Position::peg_count)
            && start.is_none_or(|start| Target::Exactly(target).parity_allows(board, start))
    };
    let doubt = match purpose {
        Purpose::Play if read.peg_count() == 1 && has(RINGS) => {
            format!("could be the only peg, or the one empty hole among pegs like {empty}")
        }
        Purpose::Reach(start) if !can_reach(start, reversed) => return Ok(()),
        Purpose::Reach(start) if !can_reach(start, read) && !marks.iter().all(|mark| mark.is_in(OWN)) => {
            format!("is read as a peg, but the goal makes sense only if {empty} is")
        }
        _ if is_undefined => format!("or {empty} could be the pegs"),
        _ => return Ok(()),
    };
    Err(ask_for_peg(peg.fault(format!("{} {doubt}", peg.quoted()))))
}

/// The first mark that has no usual meaning.
pub(super) fn first_unknown<'m, 'a>(marks: &'m [Mark<'a>]) -> Option<&'m Mark<'a>> {
    marks.iter().find(|mark| !mark.is_in(PEGS) && !can_be_empty(mark))
}

pub(super) fn unknown(mark: &Mark) -> Error {
    mark.fault(format!("{} is neither a peg nor an empty hole", mark.quoted()))
}

/// Adds the ways out of a doubt about which mark is a peg.
pub(super) fn ask_for_peg(error: Error) -> Error {
    error
        .advise("draw pegs as x and empty holes as a dot")
        .advise(message!["say which mark is a peg with ", Setting::Peg])
}

fn check_empties_alike(marks: &[Mark], peg: char) -> Result<()> {
    let mut others = marks.iter().filter(|mark| !mark.is_in(&peg.to_lowercase().to_string()));
    let Some(first) = others.next() else { return Ok(()) };
    let is_alike = |mark: &Mark| mark.kind() == first.kind() || can_be_empty(mark) && can_be_empty(first);
    others.find(|mark| !is_alike(mark)).map_or(Ok(()), |odd| {
        let (first, other) = (first.quoted(), odd.quoted());
        Err(odd
            .fault(format!("the empty holes are drawn as both {first} and {other}"))
            .advise("use one mark for all of them"))
    })
}

/// The symbols that are pegs, by the usual meaning of the marks.
fn peg_symbols(marks: &[Mark]) -> Result<&'static str> {
    if let Some(mark) = first_unknown(marks) {
        return Err(ask_for_peg(unknown(mark)));
    }
    let first_in = |symbols: &str| marks.iter().find(|mark| mark.is_in(symbols));
    match (first_in(PEGS), first_in(RINGS), first_in(EMPTIES)) {
        (Some(peg), Some(ring), Some(empty)) => {
            let [symbol, peg, empty] = [ring, peg, empty].map(Mark::quoted);
            let fault = format!("{symbol} could be a peg like {peg} or an empty hole like {empty}");
            Err(ask_for_peg(ring.fault(fault)))
        }
        (None, Some(_), Some(_)) => Ok(RINGS),
        (Some(_), ..) if marks.iter().any(can_be_empty) => Ok(PEGS),
        // All the marks look like pegs, or all like empty holes. If they differ, one kind must be the opposite.
        _ => marks.iter().find(|mark| mark.kind() != marks[0].kind()).map_or(Ok(PEGS), |other| {
            let fault = format!("either {} or {} could be the pegs", marks[0].quoted(), other.quoted());
            Err(ask_for_peg(other.fault(fault)))
        }),
    }
}
