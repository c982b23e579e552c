//! Puzzles: winnable positions that can also be lost, picked to run evenly from the easiest to the hardest.

use std::ops::{RangeBounds, RangeInclusive};

use rand_pcg::Pcg64Mcg;

use super::difficulty::{grade, hardness, spread};
use super::job::{ListSettings, Listing};
use super::unique::unique_flags;
use super::{NumberRange, Winnable, WinnableLayer, WinnablePosition};
use crate::board::{Board, Game, Goal, Position};
use crate::census::{Job, JobOutput, Query};
use crate::engine::planner::{Holding, Plan, Planner};
use crate::error::{Error, Result};
use crate::io::words::plural;
use crate::message::{Setting, message};
use crate::parallel;
use crate::resources::Context;

/// The memory for a position that could be picked: the position and its key.
const CANDIDATE_BYTES: u64 = 16;
/// The memory for a puzzle, with its hints and its solution, and room to sort it.
const PUZZLE_BYTES: u64 = 2 * size_of::<PegPuzzle>() as u64 + 128;

/// A position to solve, with its answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PegPuzzle {
    /// The position, with its wins, chance and hints.
    pub figures: WinnablePosition,
    /// 1 while random play wins more often than 1 time in 5. It rises by one at 1 in 5, 25, 125 and each further
    /// factor of 5.
    pub grade: usize,
    /// Whether all its wins play the same jumps, in whatever order.
    pub is_unique: bool,
    /// One win.
    pub solution: Game,
}

/// A graded set of puzzles. No two are images of each other.
#[derive(Clone, Debug)]
pub struct Puzzles {
    board: Board,
    goal: Goal,
    list: Vec<PegPuzzle>,
    asked: usize,
    remaining: usize,
}

/// [`Puzzles`] that are yet to be picked.
pub type PuzzlesJob<'a> = Job<'a, Puzzles>;

/// Which puzzles to pick.
#[derive(Clone, Debug)]
pub struct PuzzleSettings {
    list: ListSettings,
    count: usize,
    are_unique: bool,
    have_one_first_jump: bool,
    grades: NumberRange,
    seed: u64,
    set: usize,
}

impl JobOutput for Puzzles {
    type Settings = PuzzleSettings;
}

impl Query {
    /// Prepares to pick 12 puzzles of 5 to 10 pegs, or of as many as a smaller board holds. If the query has a
    /// position or one start, they are positions that it reaches.
    pub fn puzzles<'a>(&self) -> PuzzlesJob<'a> {
        let holes = self.board.hole_count();
        let settings = PuzzleSettings {
            list: ListSettings { pegs: NumberRange::new(5.min(holes)..=10.min(holes)), is_symmetric: false },
            count: 12,
            are_unique: false,
            have_one_first_jump: false,
            grades: NumberRange::new(..),
            seed: 0,
            set: 1,
        };
        Job::new(self, settings, Puzzles::plan)
    }
}

impl Puzzles {
    /// The board that they are on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What solves them.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The puzzles, easiest first. If there are fewer than were asked for, these are all that there are.
    pub fn list(&self) -> &[PegPuzzle] {
        &self.list
    }

    /// A sentence for the user, if there are fewer puzzles than were asked for.
    pub fn shortfall(&self) -> Option<String> {
        let found = match self.list.len() {
            count if count == self.asked => return None,
            0 => "no puzzle".to_owned(),
            count => format!("only {}", plural(count as u64, "puzzle")),
        };
        Some(format!(
            "These options allow {found}. Other grades or numbers of pegs, or another goal, may allow more."
        ))
    }

    /// The number of puzzles that are left for later [sets](PuzzlesJob::set).
    pub fn remaining(&self) -> usize {
        self.remaining
    }

    fn plan<'p>(
        query: &'p Query,
        settings: &'p PuzzleSettings,
        planner: Planner<'p>,
    ) -> Result<Plan<'p, Self>> {
        if settings.count == 0 {
            return Err(Error::input(message![Setting::PuzzleCount, " is 0"]).advise("ask for 1 or more"));
        }
        if settings.set == 0 {
            return Err(Error::input("there is no set 0 of puzzles").advise("number the sets from 1"));
        }
        let grades = settings.grades.checked(Setting::Grade, usize::MAX)?;
        // The search for unique positions comes first, and needs at most 4 bytes a row more than the candidates.
        let (row_bytes, copies, copy_bytes) = (CANDIDATE_BYTES + 4, settings.count, PUZZLE_BYTES);
        let picking = Holding { row_bytes, copies, copy_bytes, ..Holding::default() };
        let listed = Listing::new(query, &settings.list, planner)?.held(picking)?;
        Ok(listed.map(move |winnable| settings.pick(&winnable, &grades, planner.context)))
    }
}

impl PuzzlesJob<'_> {
    /// Picks only positions with these numbers of pegs.
    pub fn peg_count(mut self, pegs: impl RangeBounds<usize>) -> Self {
        self.settings.list.pegs = NumberRange::new(pegs);
        self
    }

    /// Sets whether to pick only positions that a rotation or a reflection leaves unchanged.
    pub fn symmetric(mut self, is_symmetric: bool) -> Self {
        self.settings.list.is_symmetric = is_symmetric;
        self
    }

    /// Sets how many to pick.
    pub fn count(mut self, count: usize) -> Self {
        self.settings.count = count;
        self
    }

    /// Sets whether to pick only positions whose wins all play the same jumps.
    pub fn unique(mut self, are_unique: bool) -> Self {
        self.settings.are_unique = are_unique;
        self
    }

    /// Sets whether to pick only positions where several jumps are legal and just one keeps the win.
    pub fn one_first_jump(mut self, have_one_first_jump: bool) -> Self {
        self.settings.have_one_first_jump = have_one_first_jump;
        self
    }

    /// Picks only puzzles of these [grades](PegPuzzle::grade).
    pub fn grade(mut self, grades: impl RangeBounds<usize>) -> Self {
        self.settings.grades = NumberRange::new(grades);
        self
    }

    /// Makes another choice. The same seed gives the same puzzles on any machine.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Picks a later set, counted from 1. It has none of the puzzles of the earlier sets with the same seed.
    pub fn set(mut self, set: usize) -> Self {
        self.settings.set = set;
        self
    }
}

impl PuzzleSettings {
    fn pick(
        &self,
        winnable: &Winnable,
        grades: &RangeInclusive<usize>,
        context: &Context,
    ) -> Result<Puzzles> {
        let unique = unique_flags(winnable, context)?;
        let is_candidate = |&(layer, number): &(&WinnableLayer, usize)| {
            let chance = layer.entry(number).chance;
            // A chance is exactly 1 where no game is lost.
            chance < 1.0
                && (!self.are_unique || unique[layer.pegs() - 1][number])
                && (!self.have_one_first_jump
                    || layer.hints(number).count() == 1
                        && winnable.rules.legal_jump_count(layer.position(number)) > 1)
                && (*grades == (1..=usize::MAX) || grades.contains(&grade(chance)))
                && layer.is_listed(number)
        };
        let entries =
            winnable.layers().iter().flat_map(|layer| (0..layer.len()).map(move |number| (layer, number)));
        let candidates = entries.filter(is_candidate);
        let count =
            u32::try_from(candidates.clone().count()).map_err(|_| context.budget.exhausted())? as usize;
        let _held =
            context.hold(CANDIDATE_BYTES * count as u64 + PUZZLE_BYTES * count.min(self.count) as u64)?;
        // A key is a candidate's hardness, above its place in `positions`.
        let (mut positions, mut keys) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (layer, number) in candidates {
            keys.push(hardness(layer.entry(number).chance) << 32 | positions.len() as u64);
            positions.push(layer.position(number));
        }
        parallel::sort(&mut keys, &|| context.check_cancelled())?;

        let (mut picks, mut random) = (Vec::new(), Pcg64Mcg::new(u128::from(self.seed) << 2 | 3));
        for _ in 0..self.set.min(count + 1) {
            context.check_cancelled()?;
            let mut earlier = picks.into_iter().peekable();
            keys.retain(|key| earlier.next_if_eq(key).is_none());
            picks = spread(&keys, self.count, &mut random);
        }
        let mut list = Vec::with_capacity(picks.len());
        for &key in &picks {
            context.check_cancelled()?;
            list.extend(puzzle(winnable, &unique, positions[key as u32 as usize]));
        }
        // Hardness was rounded, so neighbours may be out of order.
        list.sort_by(|a, b| b.figures.chance.total_cmp(&a.figures.chance));
        let (board, goal) = (winnable.board().clone(), Goal::from(winnable.rules.target));
        Ok(Puzzles { board, goal, list, asked: self.count, remaining: keys.len() - picks.len() })
    }
}

fn puzzle(winnable: &Winnable, unique: &[Vec<bool>], position: Position) -> Option<PegPuzzle> {
    let (figures, layer) = (winnable.get(position)?, position.peg_count() - 1);
    Some(PegPuzzle {
        grade: grade(figures.chance),
        is_unique: unique[layer][winnable.layers[layer].find(position)?],
        solution: winnable.solution(position)?,
        figures,
    })
}
