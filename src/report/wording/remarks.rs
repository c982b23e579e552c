//! Sentences that the summary, the workbook and the page share: the goal, and why a start cannot be won.

use crate::board::{Board, Goal, Holes, Labelling, Labels, Target};
use crate::census::Totals;
use crate::io::table::SHARE_DIGITS;
use crate::report::counted::Counted;
use crate::resources::memory::enough;
use crate::search::Obstacle;

/// Files name holes by their numbers, whatever labels the screen has.
pub(crate) fn numbers(board: &Board) -> Labels {
    board.labels(Labelling::default()).expect("numbers never run out")
}

/// "hole 5", or "holes 5, 8 and 9".
pub(crate) fn list(names: impl IntoIterator<Item = impl ToString>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("holes {} and {last}", others.join(", ")),
        _ => format!("hole {}", names.concat()),
    }
}

/// "A game wins if it ends with one peg, in hole 13."
pub(crate) fn goal_rule(goal: Goal) -> String {
    let ending = match goal.shared_target() {
        None => "one peg, in the hole that was empty at first".to_owned(),
        Some(Target::AtMost(1)) => "one peg, in any hole".to_owned(),
        Some(Target::AtMost(pegs)) => format!("at most {pegs} pegs"),
        Some(Target::Exactly(last)) if last.peg_count() == 1 => format!("one peg, in {}", list(last.pegs())),
        Some(Target::Exactly(pattern)) => {
            return format!("A game wins, and ends, when only {} have pegs.", list(pattern.pegs()));
        }
    };
    format!("A game wins if it ends with {ending}.")
}

/// A sentence for each reason, such as parity, that rules out a win from some starts without any count.
pub(crate) fn obstacles(counted: Counted, labels: &Labels) -> Vec<String> {
    let (board, goal) = (counted.board(), counted.goal());
    let mut groups: Vec<(Obstacle, Holes)> = Vec::new();
    for hole in counted.lost_starts() {
        let Ok(Some(obstacle)) = goal.obstacle(board, board.start(hole)) else { continue };
        match groups.iter_mut().find(|(known, _)| *known == obstacle) {
            Some((_, holes)) => *holes = *holes | hole.into(),
            None => groups.push((obstacle, hole.into())),
        }
    }
    let sentence = |(obstacle, holes): (Obstacle, Holes)| {
        let starts = if holes == board.holes() {
            "every start".to_owned()
        } else if holes == counted.lost_starts() && holes.len() > 1 && counted.starts() == board.holes() {
            "each start that cannot be won".to_owned()
        } else {
            list(holes.iter().map(|hole| labels.name(hole)))
        };
        format!("From {starts}, {}.", obstacle.explain(&goal.describe(board, labels)))
    };
    groups.into_iter().map(sentence).collect()
}

/// A warning if there was memory only for chances in single precision.
pub(crate) fn precision(totals: &Totals) -> Option<String> {
    let (digits, need) = (totals.chance_digits(), enough(totals.memory_for_all_digits()?));
    Some(format!(
        "Chances are known to {digits} significant digits; all {SHARE_DIGITS} need {need} of memory."
    ))
}
