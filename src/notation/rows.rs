//! Comparing the rows of a drawing with the board's rows.

use crate::board::Board;
use crate::error::{Error, Result};
use crate::io::drawing::Mark;
use crate::io::words::plural;
use crate::message::{Setting, message};

/// Checks the rows against the board's, so that a typing mistake is never read as some other position.
pub(super) fn check_shape(board: &Board, rows: &[Vec<Mark>]) -> Result<()> {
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
    let fault = format!("the drawing has {} and {name} has {holes}", plural(drawn as u64, "hole"));
    Err(misshapen(&only[holes.min(drawn - 1)], fault))
}

fn check_rows<'a>(board: &Board, wanted: &[usize], rows: &[impl AsRef<[Mark<'a>]>]) -> Result<()> {
    let name = board.name();
    for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
        let (number, drawn) = (index + 1, plural(row.len() as u64, "hole"));
        let fault = match wanted.get(index) {
            Some(&holes) if holes == row.len() && (number < rows.len() || number == wanted.len()) => continue,
            Some(&holes) if holes == row.len() => {
                format!("row {} is missing after this one, as {name} has {} rows", number + 1, wanted.len())
            }
            Some(holes) => format!("row {number} has {drawn} and that row of {name} has {holes}"),
            None => format!("row {number} is one more than {name} has"),
        };
        return Err(misshapen(&row[0], fault));
    }
    Ok(())
}

fn misshapen(place: &Mark, fault: String) -> Error {
    place.fault(fault).advise("draw every hole once").advise(message!["check ", Setting::Board])
}
