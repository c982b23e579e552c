//! What a report is about: its board, goal and starts.

use crate::io::saving::Subject;
use crate::report::counted::Counted;

pub(super) fn of(counted: Counted) -> Subject {
    let (board, starts) = (counted.board(), counted.starts());
    Subject {
        board: board.name().to_owned(),
        drawing: format!("{:08x}", crc32fast::hash(board.to_drawing().as_bytes())),
        goal: counted.goal().name(board),
        starts: if starts == board.holes() { "all".to_owned() } else { starts.to_string() },
    }
}

/// How a subject differs from a newer one, if it does: "another goal (finish 13)".
pub(super) fn difference(earlier: &Subject, newer: &Subject) -> Option<String> {
    let Subject { board, drawing, goal, starts } = earlier;
    if *board != newer.board {
        return Some(format!("another board ({board})"));
    }
    if *drawing != newer.drawing {
        return Some(format!("another board (also named {board})"));
    }
    let goal = (*goal != newer.goal).then(|| format!("another goal ({goal})"));
    let starts = (*starts != newer.starts).then(|| format!("another set of starts ({starts})"));
    [goal, starts].into_iter().flatten().reduce(|goal, starts| format!("{goal} and {starts}"))
}
