//! Reading a position: a drawing or a bit mask.

use super::lines_of;
use super::marks::{self, Purpose};
use super::padding::{self, Fit};
use super::rows;
use crate::board::{Board, Holes, Position};
use crate::error::{Error, Result, quoted};
use crate::io::drawing::{self, Mark};
use crate::io::input::check_encoding;
use crate::message::{Setting, message};

pub(super) fn read(board: &Board, text: &str, peg: Option<char>, purpose: Purpose) -> Result<Position> {
    // A shell passes on a typed \n as it is.
    let mut lines = lines_of(&text.replace("\\n", "\n"))?;
    let named = String::from_iter(peg).to_lowercase();
    drawing::drop_heading(&mut lines, &named, |line| line);
    let mut erased = lines.clone();
    drawing::erase_strokes(&mut erased, &named);
    (1..).zip(&lines).try_for_each(|(line, text)| check_encoding(text, Some(line)))?;
    // Dashes are empty holes if they can be, and drawn lines if not.
    let marks = hole_marks(board, &lines, peg)
        .or_else(|error| if erased == lines { Err(error) } else { hole_marks(board, &erased, peg) })
        .map_err(|error| drawing::check_no_text(&lines, "").err().unwrap_or(error));
    let drawing = marks.and_then(|marks| from_marks(board, &marks, peg, purpose));
    let word = lines.join(" ").trim().to_lowercase();
    let is_binary = word.chars().all(|c| "01".contains(c));
    let is_binary_drawing = is_binary && word.len() == board.hole_count();
    let Some(mask) = mask(board, &word).filter(|_| !is_binary_drawing) else { return drawing };
    match (drawing, mask) {
        (Ok(drawn), Ok(masked)) if drawn != masked && peg.is_none() => {
            let (drawn, masked) = (board.notation(drawn), board.notation(masked));
            let fault = format!("{} is {drawn} as a drawing and {masked} as a bit mask", quoted(&word));
            Err(Error::input(fault).advise("give one of those"))
        }
        (Ok(drawn), _) => Ok(drawn),
        // Too many 0s and 1s for a number are a drawing with a mark too many or too few.
        (Err(miscounted), Err(_)) if is_binary => Err(miscounted),
        (Err(_), mask) => mask,
    }
}

/// The position that a board's own file shows, if it draws its holes with more than one kind of mark.
pub(super) fn drawn_on(board: &Board, peg: Option<char>) -> Option<Result<Position>> {
    let marks = board.drawn_marks();
    // A mark that the board does not have was named for some other drawing.
    let peg = peg.filter(|&peg| marks.iter().any(|mark| mark.is_in(&peg.to_lowercase().to_string())));
    let like_first: Holes =
        board.holes().iter().filter(|hole| marks[hole.index()].kind() == marks[0].kind()).collect();
    let others = board.holes() - like_first;
    let odd = marks.get(others.first()?.index())?;
    let has_two_kinds = others.iter().all(|hole| marks[hole.index()].kind() == odd.kind());
    // Whatever its mark, the one hole that is unlike the rest is the empty one.
    let lone = [others, like_first].into_iter().find(|holes| holes.len() == 1 && board.hole_count() > 2);
    Some(match lone.and_then(Holes::first) {
        Some(empty) if has_two_kinds && peg.is_none() => Ok(board.start(empty)),
        _ => from_marks(board, &marks, peg, Purpose::Play),
    })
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
    let most = board.full().bits();
    Some(match u64::from_str_radix(&digits, radix) {
        Ok(bits) if bits <= most => {
            let position = Position::from_bits(bits);
            board.check_position(position).map(|()| position)
        }
        _ => {
            let (word, name, holes) = (quoted(word), board.name(), board.hole_count());
            let fault = format!("{word}, read as a bit mask, is too large for the {holes} holes of {name}");
            Err(Error::input(fault).advise(format!("use at most {most:#x}")))
        }
    })
}

fn from_marks(board: &Board, marks: &[Mark], peg: Option<char>, purpose: Purpose) -> Result<Position> {
    let position = marks::position(board, marks, peg)?;
    board.check_position(position).map_err(marks::ask_for_peg)?;
    if peg.is_none() {
        marks::check_not_reversed(board, marks, position, purpose)?;
    }
    Ok(position)
}

/// The mark of each hole, from a drawing of the holes alone or from a padded grid.
fn hole_marks<'a>(board: &Board, lines: &'a [String], peg: Option<char>) -> Result<Vec<Mark<'a>>> {
    let characters = cut(lines, peg, false);
    let marks = characters.concat();
    if marks.is_empty() {
        return Err(Error::input("there is no drawing").advise("draw pegs as x and empty holes as a dot"));
    }
    let Err(misshapen) = rows::check_shape(board, &characters) else { return Ok(marks) };
    let grids = [characters, cut(lines, peg, true)];
    match grids.iter().map(|grid| padding::fits(board, grid)).find(|fits| !fits.is_empty()).as_deref() {
        Some([one, other]) => {
            [one, other].into_iter().try_for_each(|fit| check_no_peg_outside(board, fit, peg))?;
            return Err(two_readings(board, [one, other], peg));
        }
        Some([fit]) if fit.may_be_typo => return Err(misshapen),
        Some([fit]) => return check_no_peg_outside(board, fit, peg).map(|()| fit.holes.clone()),
        _ => {}
    }
    if let Some(fault) = grids.iter().find_map(|grid| padding::fault(board, grid)) {
        return Err(fault);
    }
    Err(match marks::first_unknown(&marks).filter(|_| peg.is_none()) {
        Some(mark) if mark.text.starts_with(|c: char| c.is_ascii_digit()) && grids[0].len() == 1 => {
            let advice = message!["give a list of holes with ", Setting::Pegs, " or ", Setting::Empty];
            marks::unknown(mark).advise(advice)
        }
        // In several rows, an unknown mark may be the padding of some other board.
        Some(mark) if grids[0].len() == 1 => marks::ask_for_peg(marks::unknown(mark)),
        _ => misshapen,
    })
}

/// The rows that have marks. A semicolon ends one, unless it parts the cells of a table.
fn cut(lines: &[String], peg: Option<char>, by_words: bool) -> Vec<Vec<Mark<'_>>> {
    let is_cell =
        |text: &str| text.trim_matches(|c| c == '-' || drawing::is_punctuation(c)).chars().count() < 2;
    let is_table = lines.iter().filter(|line| !line.trim().is_empty()).count() > 1
        && (by_words || lines.iter().flat_map(|line| line.split(';')).all(is_cell));
    let marks = drawing::cut(lines, &String::from_iter(peg), if is_table { "/" } else { "/;" }, by_words);
    marks.chunk_by(|a, b| a.row == b.row).map(<[_]>::to_vec).collect()
}

/// Padding with the pegs' own mark is more likely a position on a larger board.
fn check_no_peg_outside(board: &Board, fit: &Fit, peg: Option<char>) -> Result<()> {
    let pegs = marks::position(board, &fit.holes, peg)?.pegs();
    let is_peg = |mark: &&Mark| pegs.iter().any(|hole| fit.holes[hole.index()].text == mark.text);
    fit.padding.iter().find(is_peg).map_or(Ok(()), |stray| {
        let fault = format!("{} is a peg, and here it is outside {}", stray.quoted(), board.name());
        Err(stray.fault(fault).advise(message!["check ", Setting::Board]).advise("pad with another mark"))
    })
}

fn two_readings(board: &Board, fits: [&Fit; 2], peg: Option<char>) -> Error {
    match fits.map(|fit| marks::position(board, &fit.holes, peg).map(|position| board.notation(position))) {
        [Ok(one), Ok(other)] => Error::input(format!(
            "the padding looks like holes, so the drawing can be read as {one} or as {other}"
        ))
        .advise("give the one that you mean")
        .advise("pad with a mark of its own"),
        [Err(error), _] | [_, Err(error)] => error,
    }
}
