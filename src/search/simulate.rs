//! Random play.
//!
//! Games are played in blocks, each with its own stretch of one random sequence, so the result does not
//! depend on which thread plays which.

use std::sync::{Mutex, PoisonError};

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::SeedableRng;
use rayon::prelude::*;

use super::chart::Chart;
use super::sample::{Record, Sample};
use crate::board::{Board, Goal, MOST_HOLES, Position, Target};
use crate::census::Query;
use crate::engine::random_game::random_game;
use crate::error::{Error, ErrorKind, Result};
use crate::resources::Resources;
use crate::resources::hash::{Map, make_room};
use crate::resources::memory::Budget;

const BLOCK: u64 = 1 << 14;
/// More random numbers than a block can use. It is odd, since power-of-two strides are correlated.
const STRETCH: u128 = BLOCK as u128 * MOST_HOLES as u128 + 1;

/// Plays games in which every legal jump is equally likely at each turn.
///
/// ```
/// use pegcount::{Board, search::Simulation};
///
/// let board = Board::triangle(5)?;
/// let tally = Simulation::new(&board, board.start(board.hole(1)?)).games(10_000).seed(7).run()?;
/// let (low, high) = tally.interval(1);
/// assert!(low < tally.share(1) && tally.share(1) < high);
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Simulation<'a> {
    board: &'a Board,
    start: Position,
    goal: Goal,
    games: u64,
    seed: u64,
    needs_solutions: bool,
    resources: Resources<'a>,
}

impl<'a> Simulation<'a> {
    /// A million games from this position, with the seed 0.
    pub fn new(board: &'a Board, position: Position) -> Self {
        Self {
            board,
            start: position,
            goal: Goal::ONE_PEG,
            games: 1_000_000,
            seed: 0,
            needs_solutions: true,
            resources: Resources::default(),
        }
    }

    /// Sets what wins. For [`Goal::FINISH_AT_START`] the position must have one empty hole.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Says whether to fail if the distinct solutions outgrow the memory budget, as is the default.
    /// Otherwise the games go on, and the sample has no solutions.
    #[must_use]
    pub fn needs_solutions(self, needs_solutions: bool) -> Self {
        Self { needs_solutions, ..self }
    }

    /// Sets the number of games, at least 1.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the seed. The same seed gives the same games on any machine.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the memory budget and the listener to progress.
    #[must_use]
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Plays the games.
    pub fn run(&self) -> Result<Sample> {
        self.board.check_position(self.start)?;
        let target = self.goal.target(self.board, self.start)?;
        if self.games == 0 {
            return Err(Error::input("there are no games to play; ask for at least 1"));
        }
        match Chart::new(self.board, self.start, target.stop()) {
            Some(chart) => self.tally(target, |random, record| record.extend(chart.random_game(random))),
            None => self.tally_without_chart(target),
        }
    }

    /// The chances that the games estimate: of ending with each number of pegs, from none up.
    pub fn exact_chances(&self) -> Result<Vec<f64>> {
        Ok(Query::new(self.board)
            .position(self.start)
            .goal(self.goal)
            .endings()
            .resources(self.resources)
            .run()?
            .1)
    }

    /// The [`exact_chances`](Self::exact_chances), unless counting them would take more than a moment.
    pub fn quick_exact_chances(&self) -> Result<Option<Vec<f64>>> {
        // A count takes time in step with its memory, and a limit on memory is the same on any machine.
        const MOST_BYTES: u64 = 64_000_000;
        let resources = self.resources.memory(self.resources.budget().left().min(MOST_BYTES));
        match self.resources(resources).exact_chances() {
            Err(error) if matches!(error.kind(), ErrorKind::Memory | ErrorKind::Overflow) => Ok(None),
            chances => chances.map(Some),
        }
    }

    fn tally_without_chart(&self, target: Target) -> Result<Sample> {
        self.tally(target, |random, record| {
            let game = random_game(self.board, self.start, target.stop(), random);
            record.extend(game.map(|(number, _)| number as u16));
        })
    }

    /// Plays all the games. `play` adds the jumps of one to an empty record.
    fn tally(&self, target: Target, play: impl Fn(&mut Pcg64Mcg, &mut Vec<u16>) + Sync) -> Result<Sample> {
        let (pegs, budget) = (self.start.peg_count(), self.resources.budget());
        let blocks = self.games.div_ceil(BLOCK);
        self.resources.progress.begin("playing", Some(blocks));
        let found = Mutex::new(Some(Map::default()));
        let play_block = |block: u64| {
            let mut random = Pcg64Mcg::seed_from_u64(self.seed);
            random.advance(u128::from(block) * STRETCH);
            let (mut endings, mut record, mut wins) = (vec![0; pegs + 1], Vec::new(), Vec::new());
            for _ in 0..BLOCK.min(self.games - block * BLOCK) {
                record.clear();
                play(&mut random, &mut record);
                let left = pegs - record.len();
                endings[left] += 1;
                if left <= target.most_pegs() && target.is_met(self.end_of(&record)) {
                    wins.push(Record::from(&record[..]));
                }
            }
            let win_count = wins.len() as u64;
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            match found.as_mut().map_or(Ok(()), |found| keep_new(found, wins, &budget)) {
                Err(full) if self.needs_solutions => return Err(full),
                Err(_) => *found = None,
                Ok(()) => {}
            }
            self.resources.progress.advance(1);
            Ok((endings, win_count))
        };
        let add = |(a, a_wins): (Vec<u64>, u64), (b, b_wins): (Vec<u64>, u64)| {
            Ok((a.iter().zip(b).map(|(a, b)| a + b).collect(), a_wins + b_wins))
        };
        let (endings, wins) =
            (0..blocks).into_par_iter().map(play_block).try_reduce(|| (vec![0; pegs + 1], 0), add)?;
        let sorted = |found: Map<Record, ()>| {
            let mut solutions: Vec<Record> = found.into_keys().collect();
            solutions.par_sort_unstable();
            solutions
        };
        let solutions = found.into_inner().unwrap_or_else(PoisonError::into_inner).map(sorted);
        Ok(Sample {
            board: self.board.clone(),
            start: self.start,
            games: self.games,
            wins,
            endings,
            solutions,
        })
    }

    fn end_of(&self, record: &[u16]) -> Position {
        let jumps = record.iter().map(|&number| self.board.jumps()[usize::from(number)]);
        jumps.fold(self.start, Position::flipped)
    }
}

fn keep_new(found: &mut Map<Record, ()>, wins: Vec<Record>, budget: &Budget) -> Result<()> {
    wins.into_iter().try_for_each(|win| {
        // Its jumps, the allocator's share, and its place in the sorted list.
        let bytes = size_of_val(&*win).next_multiple_of(16) + 16 + size_of::<Record>();
        make_room(found, budget)?;
        if found.insert(win, ()).is_none() { budget.take(bytes as u64) } else { Ok(()) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_plays_the_same_games_as_the_board() {
        let board = Board::triangle(5).unwrap();
        let start = board.start(board.hole(4).unwrap());
        let simulation = Simulation::new(&board, start).games(40_000);
        assert!(Chart::new(&board, start, None).is_some());
        let charted = simulation.run().unwrap();
        let plain = simulation.tally_without_chart(Target::AtMost(1)).unwrap();
        assert_eq!((charted.endings, charted.solutions), (plain.endings, plain.solutions));
    }
}
