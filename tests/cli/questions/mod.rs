//! The commands that ask about one position.

mod count;
mod doubtful;
mod each;
mod foreign;
mod input;
mod play;
mod show;
mod simulate;
mod solve;

use pegcount::{Board, Position};

/// Plays a line such as `4>1 6>4` without the program's own reader, and gives the position at its end.
#[track_caller]
fn replay(board: &Board, start: usize, line: &str) -> Position {
    line.split(' ').fold(board.start(board.hole(start).unwrap()), |position, written| {
        let (from, to) = written.split_once('>').unwrap();
        let ends = (from.parse().unwrap(), to.parse().unwrap());
        let jump = board.jumps().iter().find(|jump| (jump.from().number(), jump.to().number()) == ends);
        position.after(*jump.unwrap()).unwrap()
    })
}

/// Asserts that lines are distinct solutions on the 15-hole triangle, sorted by hole number.
#[track_caller]
fn assert_sorted_solutions(start: usize, lines: &str) {
    let board = Board::triangle(5).unwrap();
    assert!(lines.lines().all(|line| replay(&board, start, line).peg_count() == 1));
    let holes =
        |line: &str| line.split([' ', '>']).map(|hole| hole.parse::<u8>().unwrap()).collect::<Vec<_>>();
    assert!(lines.lines().map(holes).is_sorted_by(|a, b| a < b));
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "wanted {words:?} in\n{text}");
}
