//! What a report is about: its board, goal and starts.

use serde_json::Value;

use crate::board::{Board, Goal, Holes};
use crate::report::counted::Counted;

/// Files of different subjects must not stand together in a folder, where they would pass for one report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Subject {
    pub board: String,
    /// The CRC-32 of the board's drawing, which tells apart two boards of one name.
    pub drawing: String,
    pub goal: String,
    pub starts: String,
}

impl Subject {
    pub fn of(counted: Counted) -> Self {
        Self::new(counted.board(), counted.goal().name(counted.board()), counted.starts())
    }

    /// The subject that a data package records. The first release recorded no goal, and its starts must be
    /// read from a table.
    pub fn of_package(package: &Value, starts_in_table: impl FnOnce() -> Option<Vec<usize>>) -> Option<Self> {
        let run = &package["pegcount"];
        let board = Board::from_drawing(run["board"].as_str()?, run["drawing"].as_str()?).ok()?;
        let goal = run["goal"].as_str().map_or_else(|| Goal::ONE_PEG.name(&board), str::to_owned);
        let numbers = serde_json::from_value(run["starts"].clone()).ok().or_else(starts_in_table);
        let starts = numbers.into_iter().flatten().filter_map(|number| board.hole(number).ok()).collect();
        Some(Self::new(&board, goal, starts))
    }

    fn new(board: &Board, goal: String, starts: Holes) -> Self {
        Self {
            board: board.name().to_owned(),
            drawing: format!("{:08x}", crc32fast::hash(board.to_drawing().as_bytes())),
            goal,
            starts: if starts == board.holes() { "all".to_owned() } else { starts.to_string() },
        }
    }

    /// How this subject differs from a newer one, if it does: "another goal (finish 13)".
    pub fn difference(&self, newer: &Self) -> Option<String> {
        let Self { board, drawing, goal, starts } = self;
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
}
