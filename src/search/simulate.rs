//! Random play.
//!
//! Games are played in blocks, each with its own stretch of one random sequence, so the result does not
//! depend on which thread plays which.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::SeedableRng;
use rayon::prelude::*;

use super::playout::{Chart, play};
use crate::board::{Board, MOST_HOLES, Position};
use crate::census::ending_chances;
use crate::count::Count;
use crate::error::{Error, ErrorKind, Result};
use crate::notation::Game;
use crate::resources::Resources;
use crate::resources::hash::{Map, make_room};
use crate::resources::memory::Budget;

const BLOCK: u64 = 1 << 14;
/// More random numbers than a block can use. It is odd, since power-of-two strides are correlated.
const STRETCH: u128 = BLOCK as u128 * MOST_HOLES as u128 + 1;

/// A game as the places of its jumps in the board's list, which sorts as the jumps do.
type Record = Box<[u16]>;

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
#[non_exhaustive]
pub struct Simulation<'a> {
    board: &'a Board,
    start: Position,
    games: u64,
    seed: u64,
    resources: Resources<'a>,
}

impl<'a> Simulation<'a> {
    /// A million games from this position, with the seed 0.
    pub fn new(board: &'a Board, position: Position) -> Self {
        Self { board, start: position, games: 1_000_000, seed: 0, resources: Resources::default() }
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
        if self.games == 0 {
            return Err(Error::input("there are no games to play; ask for at least 1"));
        }
        match Chart::new(self.board, self.start) {
            Some(chart) => self.tally(|random, record| chart.play(random, record)),
            None => self.tally(|random, record| play(self.board, self.start, random, record)),
        }
    }

    /// The chances that the games estimate: of ending with each number of pegs, from none up.
    pub fn exact_chances(&self) -> Result<Vec<f64>> {
        ending_chances(self.board, self.start, crate::board::Target::AtMost(1), self.resources)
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

    fn tally(&self, play: impl Fn(&mut Pcg64Mcg, &mut [u16; MOST_HOLES]) -> usize + Sync) -> Result<Sample> {
        let (pegs, budget) = (self.start.peg_count(), self.resources.budget());
        let blocks = self.games.div_ceil(BLOCK);
        self.resources.progress.begin("playing", Some(blocks));
        let found = Mutex::new(Map::default());
        let play_block = |block: u64| {
            let mut random = Pcg64Mcg::seed_from_u64(self.seed);
            random.advance(u128::from(block) * STRETCH);
            let (mut endings, mut record, mut wins) = (vec![0; pegs + 1], [0; MOST_HOLES], Vec::new());
            for _ in 0..BLOCK.min(self.games - block * BLOCK) {
                let jumps = play(&mut random, &mut record);
                endings[pegs - jumps] += 1;
                if pegs - jumps == 1 {
                    wins.push(Record::from(&record[..jumps]));
                }
            }
            keep_new(&mut found.lock().unwrap_or_else(PoisonError::into_inner), wins, &budget)?;
            self.resources.progress.advance(1);
            Ok(endings)
        };
        let add = |a: Vec<u64>, b: Vec<u64>| Ok(a.iter().zip(b).map(|(a, b)| a + b).collect());
        let endings = (0..blocks).into_par_iter().map(play_block).try_reduce(|| vec![0; pegs + 1], add)?;
        let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut solutions: Vec<Record> = found.into_keys().collect();
        solutions.par_sort_unstable();
        Ok(Sample { board: self.board.clone(), start: self.start, games: self.games, endings, solutions })
    }
}

fn keep_new(found: &mut Map<Record, ()>, wins: Vec<Record>, budget: &Budget) -> Result<()> {
    wins.into_iter().try_for_each(|win| {
        // Its jumps, the allocator's share, and its place in the sorted list.
        let bytes = size_of_val(&*win) + 16 + size_of::<Record>();
        make_room(found, budget)?;
        if found.insert(win, ()).is_none() { budget.take(bytes as u64) } else { Ok(()) }
    })
}

/// How the games of a [`Simulation`] ended.
#[derive(Clone)]
#[non_exhaustive]
pub struct Sample {
    board: Board,
    start: Position,
    games: u64,
    /// By the number of pegs left.
    endings: Vec<u64>,
    solutions: Vec<Record>,
}

impl Sample {
    /// The number of games that left so many pegs.
    pub fn games_leaving(&self, pegs: usize) -> Count {
        self.endings.get(pegs).map_or(Count::ZERO, |&games| games.into())
    }

    /// The share of the games that left so many pegs, which estimates the chance of that.
    pub fn share(&self, pegs: usize) -> f64 {
        self.games_leaving(pegs).to_f64() / self.games as f64
    }

    /// Wilson's 95% interval for the chance of leaving so many pegs.
    pub fn interval(&self, pegs: usize) -> (f64, f64) {
        const Z: f64 = 1.959_963_984_540_054;
        let weight = Z * Z / self.games as f64;
        // The lower bound, in a form that subtracts no nearly equal numbers and is exactly 0 at 0.
        let low = |share: f64| {
            share * share / (share + weight / 2.0 + (weight * (share * (1.0 - share) + weight / 4.0)).sqrt())
        };
        (low(self.share(pegs)), 1.0 - low(1.0 - self.share(pegs)))
    }

    /// The distinct games that left one peg, sorted by their jumps.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = Game> {
        let jump = |&number: &u16| self.board.jumps()[usize::from(number)];
        self.solutions.iter().map(move |record| Game::new(self.start, record.iter().map(jump).collect()))
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sample").field("endings", &self.endings).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_plays_the_same_games_as_the_board() {
        let board = Board::triangle(5).unwrap();
        let start = board.start(board.hole(4).unwrap());
        let simulation = Simulation::new(&board, start).games(40_000);
        assert!(Chart::new(&board, start).is_some());
        let charted = simulation.run().unwrap();
        let plain = simulation.tally(|random, record| play(&board, start, random, record)).unwrap();
        assert_eq!((charted.endings, charted.solutions), (plain.endings, plain.solutions));
    }
}
