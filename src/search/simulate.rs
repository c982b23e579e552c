//! Random play.
//!
//! Games are played in blocks. Block `n` draws from one random sequence at the offset `n * STRETCH`, so the result
//! does not depend on which thread plays which block.

use std::sync::{Mutex, PoisonError};

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::SeedableRng;
use rayon::prelude::*;

use super::chart::Chart;
use super::sample::Sample;
use super::win_set::WinSet;
use crate::board::{Board, Goal, MOST_HOLES, Position, Target};
use crate::census::Query;
use crate::engine::random_game::random_game;
use crate::error::{Error, ErrorKind, Result};
use crate::resources::{Context, Resources};

/// The games in a block.
const BLOCK: u64 = 1 << 14;
/// The random numbers set aside for each block, which are more than its games can use. The number is odd, since
/// the generator's outputs are correlated when they are a power of two apart.
const STRETCH: u128 = BLOCK as u128 * MOST_HOLES as u128 + 1;
/// The time of a game on one core, divided by the pegs at its start: without a [`Chart`], and with one.
const SECONDS_PER_PEG: f64 = 40e-9;
const CHARTED_SECONDS_PER_PEG: f64 = 5e-9;
/// A thread adds its wins to the shared set this many at a time, so that it seldom waits for the lock.
const WINS_PER_BATCH: usize = 128;

/// Plays games in which every legal jump is equally likely at each turn.
///
/// ```
/// use pegcount::{Board, Query};
///
/// let board = Board::triangle(5)?;
/// let sample = Query::new(&board).starts([board.hole(1)?]).simulation()?.games(10_000).seed(7).run()?;
/// let (low, high) = sample.interval(1);
/// assert!(low < sample.share(1) && sample.share(1) < high);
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

impl Query {
    /// Prepares to play random games from its position, or from its one start.
    pub fn simulation(&self) -> Result<Simulation<'_>> {
        Ok(Simulation::new(&self.board, self.origin()?.position).goal(self.goal))
    }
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

    /// Sets the memory budget, the listener to progress and the flag that cancels.
    #[must_use]
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Plays the games.
    pub fn run(&self) -> Result<Sample> {
        self.board.check_position(self.start)?;
        let target = self.goal.target(self.board, self.start)?;
        if self.games == 0 {
            return Err(Error::input("there are no games to play").advise("ask for at least 1"));
        }
        let context = Context::new(self.resources);
        // The games are the same without a chart, so it is left out where memory is short.
        let has_room = context.budget.left() >= 2 * Chart::MOST_BYTES;
        let chart = has_room.then(|| Chart::new(self.board, self.start, target.stop())).flatten();
        let seconds_per_peg = if chart.is_some() { CHARTED_SECONDS_PER_PEG } else { SECONDS_PER_PEG };
        context.forecast(self.games as f64 * self.start.peg_count() as f64 * seconds_per_peg, false);
        match chart {
            Some(chart) => {
                let _held = context.hold(chart.bytes())?;
                self.play(target, &context, |random, jumps| jumps.extend(chart.random_game(random)))
            }
            None => self.play(target, &context, |random, jumps| {
                let game = random_game(self.board, self.start, target.stop(), random);
                jumps.extend(game.map(|(number, _)| number as u16));
            }),
        }
    }

    /// The exact chance that random play leaves each number of pegs, indexed by that number.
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
        // The limit is on memory in place of time: the two grow together, and memory is the same on any machine.
        const MOST_BYTES: u64 = 64_000_000;
        let resources = self.resources.memory(Context::new(self.resources).budget.left().min(MOST_BYTES));
        match self.resources(resources).exact_chances() {
            Err(error) if matches!(error.kind(), ErrorKind::Memory | ErrorKind::Overflow) => Ok(None),
            chances => chances.map(Some),
        }
    }

    /// Plays all the games. `play_one` appends the jumps of one game, as indexes into the board's list of jumps.
    fn play(
        &self,
        target: Target,
        context: &Context,
        play_one: impl Fn(&mut Pcg64Mcg, &mut Vec<u16>) + Sync,
    ) -> Result<Sample> {
        let (pegs, blocks) = (self.start.peg_count(), self.games.div_ceil(BLOCK));
        context.progress.begin("playing", Some(blocks));
        let solutions = Mutex::new(Some(WinSet::new()));
        // `jumps` holds the jumps of several wins, one win after another, and `lengths` has the length of each win.
        let hand_in = |jumps: &mut Vec<u16>, lengths: &mut Vec<usize>| {
            let mut solutions = solutions.lock().unwrap_or_else(PoisonError::into_inner);
            let mut rest = &jumps[..];
            for win in lengths.drain(..).filter_map(|length| rest.split_off(..length)) {
                match solutions.as_mut().map_or(Ok(()), |set| set.insert(win, &context.budget)) {
                    Err(error) if error.kind() == ErrorKind::Memory && !self.needs_solutions => {
                        *solutions = None
                    }
                    inserted => inserted?,
                }
            }
            jumps.clear();
            context.check_cancelled()
        };
        let play_block = |block: u64| {
            context.check_cancelled()?;
            let mut random = Pcg64Mcg::seed_from_u64(self.seed);
            random.advance(u128::from(block) * STRETCH);
            let (mut endings, mut wins) = (vec![0; pegs + 1], 0);
            let (mut jumps, mut lengths) = (Vec::new(), Vec::new());
            for _ in 0..BLOCK.min(self.games - block * BLOCK) {
                let first = jumps.len();
                play_one(&mut random, &mut jumps);
                let game = &jumps[first..];
                let left = pegs - game.len();
                endings[left] += 1;
                if left <= target.most_pegs() && target.is_met(self.end_of(game)) {
                    wins += 1;
                    lengths.push(game.len());
                } else {
                    jumps.truncate(first);
                }
                if lengths.len() == WINS_PER_BATCH {
                    hand_in(&mut jumps, &mut lengths)?;
                }
            }
            hand_in(&mut jumps, &mut lengths)?;
            context.advance(1).map(|()| (endings, wins))
        };
        let add = |(a, a_wins): (Vec<u64>, u64), (b, b_wins): (Vec<u64>, u64)| {
            Ok((a.iter().zip(b).map(|(a, b)| a + b).collect(), a_wins + b_wins))
        };
        let (endings, wins) =
            (0..blocks).into_par_iter().map(play_block).try_reduce(|| (vec![0; pegs + 1], 0), add)?;
        let solutions = solutions.into_inner().unwrap_or_else(PoisonError::into_inner);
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
        let plain = simulation.resources(Resources::default().memory(Chart::MOST_BYTES)).run().unwrap();
        assert_eq!(charted.endings, plain.endings);
        assert!(charted.solutions().len() > 0 && charted.solutions().eq(plain.solutions()));
    }
}
