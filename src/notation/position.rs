//! Reading a position: a drawing or a bit mask.

use super::marks::{self, Mark};
use crate::board::{Board, Position};
use crate::error::{Error, Result, quoted};
use crate::io::input::plain_lines;

const ROW_ENDS: &str = "/;";
/// What a program or a spreadsheet leaves between marks.
const SPACING: &str = " \t,|[](){}\"'";

pub(super) fn read(board: &Board, text: &str, peg: Option<char>) -> Result<Position> {
    // A shell passes on a typed \n as it is.
    let lines = plain_lines(&text.replace("\\n", "\n"));
    let drawing = drawing(board, &lines, peg);
    let word = lines.join(" ").trim().to_lowercase();
    let is_binary_drawing = word.len() == board.hole_count() && word.chars().all(|c| "01".contains(c));
    let Some(mask) = mask(board, &word).filter(|_| !is_binary_drawing) else { return drawing };
    match (drawing, mask) {
        (Ok(drawn), Ok(masked)) if drawn != masked && peg.is_none() => {
            let (drawn, masked) = (board.notation(drawn), board.notation(masked));
            let word = quoted(&word);
            Err(Error::input(format!(
                "{word} is {drawn} as a drawing and {masked} as a bit mask; give one of those"
            )))
        }
        (Ok(drawn), _) => Ok(drawn),
        // Too many 0s and 1s for a number are a drawing with a mark too many or too few.
        (Err(miscounted), Err(_)) if word.chars().all(|c| "01".contains(c)) => Err(miscounted),
        (Err(_), mask) => mask,
    }
}

/// The position that a number stands for, if the word is a number.
fn mask(board: &Board, word: &str) -> Option<Result<Position>> {
    let (radix, digits) = match word.split_at_checked(2) {
        Some(("0b", digits)) => (2, digits.replace('_', "")),
        Some(("0x", digits)) => (16, digits.replace('_', "")),
        _ if word.starts_with('0') => return None,
        _ => (10, word.to_owned()),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    Some(match u64::from_str_radix(&digits, radix) {
        Ok(bits) if bits <= board.full().0 => board.check_position(Position(bits)).map(|()| Position(bits)),
        _ => {
            let (word, name, holes) = (quoted(word), board.name(), board.hole_count());
            let most = board.full().0;
            Err(Error::input(format!(
                "the bit mask {word} is too large for the {holes} holes of {name}; the largest is {most:#x}"
            )))
        }
    })
}

fn drawing(board: &Board, lines: &[String], peg: Option<char>) -> Result<Position> {
    let rows = rows(lines, peg);
    let marks = rows.concat();
    if marks.is_empty() {
        return Err(Error::input("there is no drawing; draw pegs as x and empty holes as ."));
    }
    marks::check_known(&marks, peg)?;
    check_shape(board, &rows)?;
    let pegs = marks::peg_kinds(&marks, peg)?;
    let position: Position = board
        .holes()
        .iter()
        .zip(&marks)
        .filter(|(_, mark)| pegs.contains(mark.kind()))
        .map(|(hole, _)| hole)
        .collect();
    board.check_position(position).map_err(|error| error.advise("--peg says which mark is a peg"))?;
    Ok(position)
}

/// The marks of each row that has any.
fn rows(lines: &[String], peg: Option<char>) -> Vec<Vec<Mark>> {
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(lines) {
        let mut row = Vec::new();
        for (column, symbol) in (1..).zip(text.chars().chain(['\n'])) {
            let is_peg = Some(symbol) == peg && !symbol.is_whitespace();
            if !is_peg && (symbol == '\n' || ROW_ENDS.contains(symbol)) {
                rows.extend((!row.is_empty()).then(|| std::mem::take(&mut row)));
            } else if is_peg || !SPACING.contains(symbol) {
                row.push(Mark { symbol, line, column });
            }
        }
    }
    rows
}

/// Checks the rows against the board's, so that a slip is never read as some other position.
fn check_shape(board: &Board, rows: &[Vec<Mark>]) -> Result<()> {
    let wanted: Vec<usize> = board.points().chunk_by(|a, b| a.row == b.row).map(<[_]>::len).collect();
    let [only] = rows else { return check_rows(board, &wanted, rows) };
    let runs: Vec<&[Mark]> = only.chunk_by(|a, b| a.column + 1 == b.column).collect();
    if runs.len() == wanted.len() && runs.len() > 1 {
        return check_rows(board, &wanted, &runs);
    }
    let (drawn, name, holes) = (only.len(), board.name(), board.hole_count());
    if drawn == holes {
        return Ok(());
    }
    let place = &only[holes.min(drawn - 1)];
    Err(place.fault(format!("the drawing has {} and {name} has {holes}; {FIX}", some_holes(drawn))))
}

const FIX: &str = "draw every hole once, and check --board";

fn check_rows(board: &Board, wanted: &[usize], rows: &[impl AsRef<[Mark]>]) -> Result<()> {
    let name = board.name();
    for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
        let (number, drawn) = (index + 1, some_holes(row.len()));
        let fault = match wanted.get(index) {
            Some(&holes) if holes == row.len() && (number < rows.len() || number == wanted.len()) => continue,
            Some(&holes) if holes == row.len() => {
                format!("row {} is missing after this one, as {name} has {} rows", number + 1, wanted.len())
            }
            Some(holes) => format!("row {number} has {drawn} and that row of {name} has {holes}"),
            None => format!("row {number} is one more than {name} has"),
        };
        return Err(row[0].fault(format!("{fault}; {FIX}")));
    }
    Ok(())
}

fn some_holes(count: usize) -> String {
    format!("{count} hole{}", if count == 1 { "" } else { "s" })
}
