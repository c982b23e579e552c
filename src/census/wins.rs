//! The wins for each pair of start and finish.

use std::path::PathBuf;

use super::chosen::{ChosenStarts, work_of_part};
use crate::board::{Board, Goal, Hole, Holes};
use crate::count::Count;
use crate::engine::meet::{self, Ends, PairCount, Way};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{Setting, message};
use crate::resources::Resources;

/// The wins from each start to each finish, and nothing else. It reaches larger boards than
/// [`Totals`](crate::Totals).
///
/// ```
/// use pegcount::{Board, Goal, Wins};
///
/// let board = Board::triangle(5)?;
/// let wins = Wins::of(&board).starts([board.hole(1)?]).finish(Goal::FINISH_AT_START).run()?;
/// assert_eq!(wins.pairs()[0].wins.to_u128(), Some(6816));
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wins {
    board: Board,
    goal: Goal,
    pairs: Vec<Pair>,
}

/// A start, a finish and the wins between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// The hole that is empty at first.
    pub start: Hole,
    /// The hole of the last peg.
    pub finish: Hole,
    /// The games from that start that leave one peg, in that hole.
    pub wins: Count,
}

/// [`Wins`] that are yet to be counted.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct WinsJob<'a> {
    board: &'a Board,
    starts: Option<Vec<Hole>>,
    goal: Goal,
    way: Option<Way>,
    work: Option<PathBuf>,
    resources: Resources<'a>,
}

impl Wins {
    /// Prepares to count every pair of start and finish on a board.
    pub fn of(board: &Board) -> WinsJob<'_> {
        WinsJob {
            board,
            starts: None,
            goal: Goal::ONE_PEG,
            way: None,
            work: None,
            resources: Resources::default(),
        }
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal that chose the finishes.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Every pair that was asked for, those with no win included, by start and then by finish.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }
}

impl<'a> WinsJob<'a> {
    /// Counts only these starts.
    pub fn starts(self, holes: impl IntoIterator<Item = Hole>) -> Self {
        Self { starts: Some(holes.into_iter().collect()), ..self }
    }

    /// Counts only the finishes of a goal: [`Goal::finish`], [`Goal::FINISH_AT_START`], or [`Goal::ONE_PEG`]
    /// for all. The job refuses any other goal.
    pub fn finish(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets the memory budget and the listener to progress.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Saves each finished pair or pass in this folder, and goes on from those that are there.
    pub fn work(self, folder: impl Into<PathBuf>) -> Self {
        Self { work: Some(folder.into()), ..self }
    }

    /// Counts each pair once up to symmetry and reversal, in the quickest way that fits the budget.
    pub fn run(self) -> Result<Wins> {
        let asked = self.asked()?;
        let counts =
            PairCount::new(self.board, &asked, self.way, self.work.as_deref(), self.resources)?.run()?;
        let pair = |(Ends { start, finish }, wins)| Pair { start, finish, wins };
        let pairs = asked.into_iter().zip(counts).map(pair).collect();
        Ok(Wins { board: self.board.clone(), goal: self.goal, pairs })
    }

    /// Runs share `part` of `parts`, counted from 1, into the work folder, and returns its number of tasks.
    /// A task is one pair, or one pass over the pairs of a start.
    ///
    /// Give every part the same memory budget. A last [`run`](Self::run) joins them, and counts what is missing.
    pub fn run_part(self, part: usize, parts: usize) -> Result<usize> {
        let work = work_of_part(self.work.as_deref(), part, parts)?;
        PairCount::new(self.board, &self.asked()?, self.way, Some(work), self.resources)?
            .run_part(part - 1, parts)
    }

    /// Counts in this way alone, so that one way can check the other.
    pub(crate) fn way(self, way: Way) -> Self {
        Self { way: Some(way), ..self }
    }

    /// Adds this job to another's refusal for want of memory, if it takes the goal and is likely to fit.
    pub(super) fn offered_in(&self, error: Error) -> Error {
        let fits = |asked: Vec<Ends>| meet::likely_fits(self.board, &asked, &self.resources.budget());
        if error.kind() == ErrorKind::Memory && self.asked().is_ok_and(fits) {
            error.advise(message!["or count the wins alone with ", Setting::Wins])
        } else {
            error
        }
    }

    fn asked(&self) -> Result<Vec<Ends>> {
        let Self { board, goal, .. } = *self;
        goal.check(board)?;
        let shared_finishes = match goal.finish_hole() {
            Some(finish) => Some(Holes::from(finish)),
            None if goal == Goal::ONE_PEG => Some(board.holes()),
            None if goal == Goal::FINISH_AT_START => None,
            None => {
                return Err(Error::input(message![
                    Setting::Wins,
                    format!(
                        " is for games that end with one peg, not for the goal \"{}\"; use ",
                        goal.name(board)
                    ),
                    Setting::Totals,
                    " for that goal"
                ]));
            }
        };
        let pairs_of = |start: Hole| {
            shared_finishes.unwrap_or(start.into()).iter().map(move |finish| Ends { start, finish })
        };
        Ok(ChosenStarts::new(board, Goal::ONE_PEG, self.starts.as_deref())?
            .holes
            .iter()
            .flat_map(pairs_of)
            .collect())
    }
}
