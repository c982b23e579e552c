//! A goal in words: for tables, sentences and file names.

use super::{Board, Goal, Labels, Target};
use crate::io::words::plural;

impl Goal {
    /// The goal as the column `goal` has it: `one peg`, `finish 13`, `finish start`, `leave 3` or `to x/../.xx`.
    pub fn name(self, board: &Board) -> String {
        match (self.shared, self.finish_hole()) {
            (_, Some(hole)) => format!("finish {hole}"),
            (None, _) => "finish start".to_owned(),
            (Some(Target::AtMost(1)), _) => "one peg".to_owned(),
            (Some(Target::AtMost(pegs)), _) => format!("leave {pegs}"),
            (Some(Target::Exactly(position)), _) => format!("to {}", board.notation(position)),
        }
    }

    /// What a win ends with, in words: `one peg`, `one peg in hole 13`, `one peg in the starting hole`,
    /// `at most 3 pegs` or `pegs only in holes 1, 5 and 6`.
    pub fn describe(self, _board: &Board, labels: &Labels) -> String {
        match (self.shared, self.finish_hole()) {
            (_, Some(hole)) => format!("one peg in hole {}", labels.name(hole)),
            (None, _) => "one peg in the starting hole".to_owned(),
            (Some(Target::AtMost(1)), _) => "one peg".to_owned(),
            (Some(Target::AtMost(pegs)), _) => format!("at most {}", plural(pegs as u64, "peg")),
            (Some(Target::Exactly(position)), _) => {
                let mut names: Vec<&str> = position.pegs().iter().map(|hole| labels.name(hole)).collect();
                let last = names.pop().unwrap_or_default();
                format!("pegs only in holes {} and {last}", names.join(", "))
            }
        }
    }

    /// The goal as part of a file's name, such as `finish-13` or `to-0x4411`. The default goal has none.
    pub(crate) fn slug(self, board: &Board) -> Option<String> {
        match self.shared {
            Some(Target::AtMost(1)) => None,
            Some(Target::Exactly(position)) if position.peg_count() > 1 => {
                Some(format!("to-{:#x}", position.0))
            }
            _ => Some(self.name(board).replace(' ', "-")),
        }
    }
}
