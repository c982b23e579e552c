//! The goal, as the page and the heat map state it.

use super::headline::list;
use crate::board::{Goal, Target};

/// "A game wins if it ends with one peg, in hole 13."
pub(super) fn rule(goal: Goal) -> String {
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
