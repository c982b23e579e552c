//! The census of one start.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use crate::board::{Hole, Permutation};
use crate::count::Count;
use crate::engine::figures::{Ending, Layer, Score, Survey};
use crate::error::Result;

/// The positions with one number of pegs that a start can reach, and the games that end among them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PegCount {
    /// The number of pegs.
    pub pegs: usize,
    /// The distinct positions.
    pub positions: Count,
    /// Those positions, counted once per orbit under the symmetries that keep the start in place.
    pub folded_positions: Count,
    /// Those from which some game wins.
    pub winnable_positions: Count,
    /// Those with no legal jump.
    pub final_positions: Count,
    /// The games that end with this many pegs.
    pub games: Count,
    /// The chance that random play ends with this many pegs.
    pub chance: f64,
}

/// The survey of the lowest start of a symmetry class, summed up.
pub(super) struct Summary {
    pub score: Score,
    /// From one peg up, as are the endings.
    peg_counts: Vec<PegCount>,
    /// The commonest first.
    endings: Vec<Vec<Ending>>,
}

impl Summary {
    pub fn new(mut survey: Survey) -> Result<Self> {
        let commonest_first = |ending: &Ending| (Reverse(ending.games), ending.position);
        survey.par_iter_mut().for_each(|layer| layer.endings.sort_unstable_by_key(commonest_first));
        let peg_count = |(pegs, layer): (usize, &Layer)| {
            Ok(PegCount {
                pegs,
                positions: layer.positions.into(),
                folded_positions: layer.folded_positions.into(),
                winnable_positions: layer.winnable_positions.into(),
                final_positions: (layer.endings.len() as u64).into(),
                games: layer.games()?,
                chance: layer.chance(),
            })
        };
        let peg_counts: Vec<PegCount> =
            survey.iter().enumerate().skip(1).map(peg_count).collect::<Result<_>>()?;
        let games = Count::sum(peg_counts.iter().map(|row| row.games))?;
        let score = Score { games, wins: peg_counts[0].games, chance: peg_counts[0].chance };
        Ok(Self {
            score,
            peg_counts,
            endings: survey.into_iter().skip(1).map(|layer| layer.endings).collect(),
        })
    }
}

/// Everything that a [`Census`](crate::Census) knows about one start.
#[derive(Clone)]
#[non_exhaustive]
pub struct Start {
    pub(super) hole: Hole,
    pub(super) symmetry_class: Hole,
    /// Takes the class's lowest start, which `summary` is of, to this one.
    pub(super) symmetry: Permutation,
    pub(super) summary: Arc<Summary>,
}

impl Start {
    /// The hole that is empty at first.
    pub fn hole(&self) -> Hole {
        self.hole
    }

    /// The lowest hole that a symmetry maps this one onto.
    pub fn symmetry_class(&self) -> Hole {
        self.symmetry_class
    }

    /// The number of games.
    pub fn games(&self) -> Count {
        self.summary.score.games
    }

    /// The games that end with one peg.
    pub fn wins(&self) -> Count {
        self.summary.score.wins
    }

    /// The games that end with more than one peg.
    pub fn losses(&self) -> Count {
        self.summary.score.losses()
    }

    /// Wins divided by games.
    pub fn win_share(&self) -> f64 {
        self.summary.score.win_share()
    }

    /// The chance of a win when every legal jump is equally likely at each turn.
    pub fn chance(&self) -> f64 {
        self.summary.score.chance
    }

    /// The figures for each number of pegs, from one up.
    pub fn peg_counts(&self) -> &[PegCount] {
        &self.summary.peg_counts
    }

    /// The distinct positions that can be reached, the start included.
    pub fn positions(&self) -> Count {
        self.positions_by(|row| row.positions)
    }

    /// The positions, counted once per orbit under the symmetries that keep the start in place.
    pub fn folded_positions(&self) -> Count {
        self.positions_by(|row| row.folded_positions)
    }

    /// The reachable positions from which some game wins.
    pub fn winnable_positions(&self) -> Count {
        self.positions_by(|row| row.winnable_positions)
    }

    /// The reachable positions with two or more pegs and no legal jump.
    pub fn dead_end_count(&self) -> Count {
        self.positions_by(|row| if row.pegs > 1 { row.final_positions } else { Count::ZERO })
    }

    /// The fewest pegs that a game leaves.
    pub fn fewest_pegs_left(&self) -> usize {
        self.pegs_left().min().unwrap_or(0)
    }

    /// The most pegs that a game leaves.
    pub fn most_pegs_left(&self) -> usize {
        self.pegs_left().max().unwrap_or(0)
    }

    /// Each hole where a last peg can stand, in order, with the wins that end there.
    pub fn finishes(&self) -> Vec<(Hole, Ending)> {
        let mut endings = self.endings(1, usize::MAX);
        endings.sort_unstable_by_key(|ending| ending.position);
        endings
            .into_iter()
            .filter_map(|ending| Some((ending.position.pegs().iter().next()?, ending)))
            .collect()
    }

    /// Up to `limit` final positions with so many pegs: the commonest first, then in the order of their text.
    pub fn endings(&self, pegs: usize, limit: usize) -> Vec<Ending> {
        let Some(all) = self.summary.endings.get(pegs.wrapping_sub(1)) else { return Vec::new() };
        // Ties at the limit are settled by text, which the symmetry changes.
        let contenders =
            all.get(limit).map_or(all.len(), |next| all.partition_point(|it| it.games >= next.games));
        let image = |ending: &Ending| Ending { position: self.symmetry.position(ending.position), ..*ending };
        let mut endings: Vec<Ending> = all[..contenders].iter().map(image).collect();
        endings.sort_unstable_by_key(|ending| (Reverse(ending.games), ending.position.0.reverse_bits()));
        endings.truncate(limit);
        endings
    }

    fn pegs_left(&self) -> impl Iterator<Item = usize> {
        self.peg_counts().iter().filter(|row| row.games > Count::ZERO).map(|row| row.pegs)
    }

    /// A board has at most 2^64 positions, so this sum cannot overflow.
    fn positions_by(&self, figure: impl Fn(&PegCount) -> Count) -> Count {
        Count(self.peg_counts().iter().map(|row| figure(row).0).sum())
    }
}

impl fmt::Debug for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Start")
            .field("hole", &self.hole)
            .field("score", &self.summary.score)
            .finish_non_exhaustive()
    }
}
