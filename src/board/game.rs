//! A position and the jumps played from it.

use super::{Hole, Jump, Labels, Position};
use crate::error::{Error, Result};

/// A position and some legal jumps from it, which need not run to the end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    start: Position,
    jumps: Vec<Jump>,
}

impl Game {
    /// The jumps must be legal, each in its turn.
    pub(crate) fn new(start: Position, jumps: Vec<Jump>) -> Self {
        debug_assert!(jumps.iter().try_fold(start, |position, &jump| position.after(jump)).is_some());
        Self { start, jumps }
    }

    /// Plays one more jump, unless it is not legal at the end of the game.
    pub fn push(&mut self, jump: Jump) -> Result<()> {
        let illegal = || Error::input(format!("{jump} cannot be played here")).advise("choose a legal jump");
        self.end().after(jump).map(|_| self.jumps.push(jump)).ok_or_else(illegal)
    }

    /// Takes back the last jump.
    pub fn pop(&mut self) -> Option<Jump> {
        self.jumps.pop()
    }

    /// The position before the first jump.
    pub fn first_position(&self) -> Position {
        self.start
    }

    /// The jumps, in the order played.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The position after the last jump.
    pub fn end(&self) -> Position {
        self.jumps.iter().fold(self.start, |position, &jump| position.flipped(jump))
    }

    /// Each position from the start on, with the jump that led to it.
    pub fn steps(&self) -> impl Iterator<Item = (Option<Jump>, Position)> {
        let later = self.jumps.iter().scan(self.start, |position, &jump| {
            *position = position.flipped(jump);
            Some((Some(jump), *position))
        });
        std::iter::once((None, self.start)).chain(later)
    }

    /// The moves. A move is one or more jumps in a row by the same peg.
    pub fn moves(&self) -> impl Iterator<Item = &[Jump]> {
        self.jumps.chunk_by(|jump, next| jump.to() == next.from())
    }

    /// The most jumps in one move.
    pub fn longest_sweep(&self) -> usize {
        self.moves().map(<[Jump]>::len).max().unwrap_or(0)
    }

    /// The moves on one line, each as the holes that its peg visits: `1>4 6>4>1>6`.
    pub fn chains(&self, labels: &Labels) -> String {
        let chain = |jumps: &[Jump]| {
            let holes = [jumps[0].from()].into_iter().chain(jumps.iter().map(|jump| jump.to()));
            holes.map(|hole| labels.name(hole)).collect::<Vec<_>>().join(">")
        };
        self.moves().map(chain).collect::<Vec<_>>().join(" ")
    }

    /// Where the peg that is in a hole after this number of jumps stood at the start.
    pub fn first_hole(&self, hole: Hole, jumps: usize) -> Hole {
        let back = |hole, jump: &Jump| if jump.to() == hole { jump.from() } else { hole };
        self.jumps.iter().take(jumps).rfold(hole, back)
    }

    /// The jumps on one line: `4>1 6>4`.
    pub fn notation(&self, labels: &Labels) -> String {
        let mut line = String::with_capacity(6 * self.jumps.len());
        for jump in &self.jumps {
            line.extend([labels.name(jump.from()), ">", labels.name(jump.to()), " "]);
        }
        line.pop();
        line
    }
}
