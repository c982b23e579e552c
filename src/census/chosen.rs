//! What a job is asked to count: its starts with their symmetry classes, and its part of the passes.

use std::path::Path;

use crate::board::{Board, Goal, Hole, Holes, Symmetries};
use crate::engine::Origin;
use crate::error::{Error, Result};
use crate::message::{Setting, message};

/// The starts to count for a goal.
pub(super) struct ChosenStarts<'a> {
    pub board: &'a Board,
    pub goal: Goal,
    pub holes: Holes,
    /// The symmetries that keep the goal, and the lowest hole of each class that they make of those starts.
    pub symmetries: Symmetries,
    pub classes: Holes,
}

impl<'a> ChosenStarts<'a> {
    /// With no choice, every hole is a start.
    pub fn new(board: &'a Board, goal: Goal, chosen: Option<&[Hole]>) -> Result<Self> {
        if board.hole_count() == 1 {
            let name = board.name();
            return Err(Error::input(format!(
                "{name} has one hole, so its start has no peg; draw at least two"
            )));
        }
        goal.check(board)?;
        chosen.into_iter().flatten().try_for_each(|&hole| board.check_hole(hole))?;
        let holes = chosen.map_or(board.holes(), |chosen| chosen.iter().copied().collect());
        if holes.is_empty() {
            return Err(Error::input("no start is chosen; name at least one"));
        }
        let symmetries = goal.symmetries(board);
        let classes = holes.iter().map(|hole| symmetries.lowest_image(hole)).collect();
        Ok(Self { board, goal, holes, symmetries, classes })
    }

    pub fn origins(&self, starts: Holes) -> Result<Vec<Origin>> {
        let origin = |position| Ok(Origin { position, target: self.goal.target(self.board, position)? });
        starts.iter().map(|hole| origin(self.board.start(hole))).collect()
    }

    /// Whether every class of the board is among them.
    pub fn has_every_class(&self) -> bool {
        self.board.holes().iter().all(|hole| self.classes.contains(self.symmetries.lowest_image(hole)))
    }
}

/// The work folder of part `part` of `parts`, counted from 1, if there is such a part and such a folder.
pub(super) fn work_of_part(work: Option<&Path>, part: usize, parts: usize) -> Result<&Path> {
    if !(1..=parts).contains(&part) {
        return Err(Error::input(format!(
            "there is no part {part} of {parts}; number the parts from 1 to their count"
        )));
    }
    work.ok_or_else(|| {
        Error::input(message!["a part needs a folder for its results; name one with ", Setting::Work])
    })
}
