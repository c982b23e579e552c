//! The census of one start.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::full::Detail;
use crate::board::{Board, Hole, Jump, Permutation, Target};
use crate::count::Count;
use crate::engine::{Ending, LayerTally, MoveCount, Origin, Player, Score, Shortest, Survey, Survival};
use crate::error::Result;
use crate::parallel;

/// The positions with one number of pegs that a start can reach, and the games that end among them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PegCount {
    /// The number of pegs.
    pub pegs: usize,
    /// The distinct positions.
    pub positions: Count,
    /// Those positions, counted once per orbit under the symmetries that keep the start and the goal.
    pub folded_positions: Count,
    /// Those from which some game wins.
    pub winnable_positions: Count,
    /// Those where the game ends.
    pub final_positions: Count,
    /// The games that end with this many pegs.
    pub games: Count,
    /// The chance that random play ends with this many pegs.
    pub chance: f64,
    /// The ways to play from the start down to this many pegs, whether the game ends there or not.
    pub sequences: Count,
    /// The winnable positions, counted once per orbit.
    pub folded_winnable_positions: Count,
}

/// The games that begin with one jump.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FirstJump {
    /// The jump.
    pub jump: Jump,
    /// The games that begin with it.
    pub games: Count,
    /// The wins among them.
    pub wins: Count,
    /// The chance that random play wins after it.
    pub chance: f64,
}

/// The figures of the lowest start of a symmetry class, which the other starts share.
pub(super) struct ClassFigures {
    target: Target,
    pub score: Score,
    /// From one peg up, as are the endings.
    peg_counts: Vec<PegCount>,
    /// The commonest first.
    endings: Vec<Vec<Ending>>,
    first_jumps: Option<Vec<FirstJump>>,
    survival: Option<Vec<Survival>>,
    shortest: Option<Vec<Shortest>>,
    moves: Option<Vec<MoveCount>>,
    players: Option<Vec<(Player, f64)>>,
}

impl ClassFigures {
    pub fn new(
        board: &Board,
        origin: Origin,
        survey: Survey,
        first_jumps: Option<Vec<Score>>,
        other_players: impl Iterator<Item = (Player, f64)>,
        details: &[Detail],
    ) -> Result<Self> {
        let score = survey.score(origin.target)?;
        let survival = details.contains(&Detail::Survival).then(|| survey.survival(origin.target));
        let Survey { layers: mut survey, shortest, moves } = survey;
        let commonest_first = |ending: &Ending| (Reverse(ending.games), ending.position);
        parallel::map(&mut survey, |tally| tally.endings.sort_unstable_by_key(commonest_first));
        let peg_count = |(pegs, tally): (usize, &LayerTally)| {
            Ok(PegCount {
                pegs,
                positions: tally.positions.into(),
                folded_positions: tally.folded_positions.into(),
                winnable_positions: tally.winnable_positions.into(),
                final_positions: (tally.endings.len() as u64).into(),
                games: tally.games()?,
                chance: tally.chance(),
                sequences: tally.sequences,
                folded_winnable_positions: tally.folded_winnable_positions.into(),
            })
        };
        let first_jump = |(jump, Score { games, wins, chance })| FirstJump { jump, games, wins, chance };
        Ok(Self {
            target: origin.target,
            score,
            peg_counts: survey.iter().enumerate().skip(1).map(peg_count).collect::<Result<_>>()?,
            endings: survey.into_iter().skip(1).map(|tally| tally.endings).collect(),
            first_jumps: first_jumps
                .map(|scores| board.legal_jumps(origin.position).zip(scores).map(first_jump).collect()),
            survival,
            shortest: details.contains(&Detail::Shortest).then_some(shortest),
            moves: details.contains(&Detail::Moves).then_some(moves),
            players: (details.contains(&Detail::Players))
                .then(|| [(Player::Random, score.chance)].into_iter().chain(other_players).collect()),
        })
    }
}

/// Everything that a [`Census`](crate::Census) knows about one start.
#[derive(Clone)]
pub struct Start {
    pub(super) hole: Hole,
    pub(super) symmetry_class: Hole,
    /// Takes the class's lowest start, which the figures are of, to this one.
    pub(super) symmetry: Permutation,
    pub(super) figures: Arc<ClassFigures>,
}

impl Start {
    /// The hole that is empty at first.
    pub fn hole(&self) -> Hole {
        self.hole
    }

    /// The lowest hole that a symmetry which keeps the goal maps this one onto.
    pub fn symmetry_class(&self) -> Hole {
        self.symmetry_class
    }

    /// The number of games.
    pub fn games(&self) -> Count {
        self.figures.score.games
    }

    /// The games that meet the goal.
    pub fn wins(&self) -> Count {
        self.figures.score.wins
    }

    /// The games that do not.
    pub fn losses(&self) -> Count {
        self.figures.score.losses()
    }

    /// Wins divided by games.
    pub fn win_share(&self) -> f64 {
        self.figures.score.win_share()
    }

    /// The chance of a win when every legal jump is equally likely at each turn.
    pub fn chance(&self) -> f64 {
        self.figures.score.chance
    }

    /// The figures for each number of pegs, from one up.
    pub fn peg_counts(&self) -> &[PegCount] {
        &self.figures.peg_counts
    }

    /// The distinct positions that can be reached, the start included.
    pub fn positions(&self) -> Count {
        self.positions_by(|row| row.positions)
    }

    /// The positions, counted once per orbit under the symmetries that keep the start and the goal.
    pub fn folded_positions(&self) -> Count {
        self.positions_by(|row| row.folded_positions)
    }

    /// The reachable positions from which some game wins.
    pub fn winnable_positions(&self) -> Count {
        self.positions_by(|row| row.winnable_positions)
    }

    /// The reachable positions where the game ends, and is no win.
    pub fn dead_end_count(&self) -> Count {
        self.positions_by(|row| self.dead_end_count_with(row.pegs))
    }

    /// The dead ends with this number of pegs.
    pub(crate) fn dead_end_count_with(&self, pegs: usize) -> Count {
        let endings = self.figures.endings.get(pegs.wrapping_sub(1)).into_iter().flatten();
        (endings.filter(|ending| !self.figures.target.is_met(ending.position)).count() as u64).into()
    }

    /// The earliest jump, counted from 1, that can throw the win away. There is none if the start cannot be
    /// won, or cannot be lost.
    pub fn first_losing_jump(&self) -> Option<usize> {
        // The first layer with a lost position is reached only from winnable ones.
        let has_lost_position = |row: &PegCount| row.winnable_positions < row.positions;
        self.peg_counts().iter().rev().position(has_lost_position).filter(|&jumps| jumps > 0)
    }

    /// Each first jump, in order, if [`Detail::FirstJumps`] was asked for.
    pub fn first_jumps(&self) -> Option<Vec<FirstJump>> {
        let image = |first: &FirstJump| FirstJump { jump: self.symmetry.jump(first.jump), ..*first };
        let mut jumps: Vec<FirstJump> = self.figures.first_jumps.as_ref()?.iter().map(image).collect();
        jumps.sort_unstable_by_key(|first| first.jump);
        Some(jumps)
    }

    /// Random play after each number of jumps, if [`Detail::Survival`] was asked for.
    pub fn survival(&self) -> Option<&[Survival]> {
        self.figures.survival.as_deref()
    }

    /// The fewest moves to each of the [`finishes`](Self::finishes), if
    /// [`Detail::Shortest`] was asked for.
    pub fn shortest(&self) -> Option<Vec<Shortest>> {
        let image = |row: &Shortest| Shortest { finish: self.symmetry.hole(row.finish), ..*row };
        let mut rows: Vec<Shortest> = self.figures.shortest.as_ref()?.iter().map(image).collect();
        rows.sort_unstable_by_key(|row| row.finish);
        Some(rows)
    }

    /// The wins by finish and then by number of moves, if [`Detail::Moves`] was asked for.
    pub fn moves(&self) -> Option<Vec<MoveCount>> {
        let image = |row: &MoveCount| MoveCount { finish: self.symmetry.hole(row.finish), ..*row };
        let mut rows: Vec<MoveCount> = self.figures.moves.as_ref()?.iter().map(image).collect();
        rows.sort_by_key(|row| row.finish);
        Some(rows)
    }

    /// Each of [`Player::ALL`] with its chance of a win, if [`Detail::Players`] was asked for.
    pub fn players(&self) -> Option<&[(Player, f64)]> {
        self.figures.players.as_deref()
    }

    /// The fewest pegs that a game leaves.
    pub fn fewest_pegs_left(&self) -> usize {
        self.pegs_left().min().unwrap_or(0)
    }

    /// The most pegs that a game leaves.
    pub fn most_pegs_left(&self) -> usize {
        self.pegs_left().max().unwrap_or(0)
    }

    /// Each hole where a winning last peg can stand, in order, with the wins that end there.
    pub fn finishes(&self) -> Vec<(Hole, Ending)> {
        let last_pegs = self.figures.endings.first().into_iter().flatten();
        let mut wins =
            self.commonest(last_pegs.filter(|it| self.figures.target.is_met(it.position)), usize::MAX);
        wins.sort_unstable_by_key(|ending| ending.position);
        wins.into_iter().filter_map(|ending| Some((ending.position.pegs().first()?, ending))).collect()
    }

    /// Up to `limit` final positions with this number of pegs: the commonest first, then in the order of their text.
    pub fn endings(&self, pegs: usize, limit: usize) -> Vec<Ending> {
        self.commonest(self.figures.endings.get(pegs.wrapping_sub(1)).into_iter().flatten(), limit)
    }

    /// As [`endings`](Self::endings), without the wins.
    pub fn dead_ends(&self, pegs: usize, limit: usize) -> Vec<Ending> {
        self.dead_ends_ranked(pegs, 0..limit)
    }

    /// A stretch of [`dead_ends`](Self::dead_ends), counted from 0. It copies only that stretch and its ties.
    pub(crate) fn dead_ends_ranked(&self, pegs: usize, ranks: Range<usize>) -> Vec<Ending> {
        let all = self.figures.endings.get(pegs.wrapping_sub(1)).map_or(&[][..], Vec::as_slice);
        let is_dead_end = |ending: &&Ending| !self.figures.target.is_met(ending.position);
        let Some(first) = all.get(ranks.start) else { return Vec::new() };
        // Where some endings are wins, the stretch may begin later than this, but never earlier.
        let (before, rest) = all.split_at(all.partition_point(|ending| ending.games > first.games));
        let skipped = match self.figures.target {
            Target::AtMost(most) if pegs > most => before.len(),
            Target::Exactly(last) if pegs != last.peg_count() => before.len(),
            _ => before.iter().filter(is_dead_end).count(),
        };
        let mut endings = self.commonest(rest.iter().filter(is_dead_end), ranks.end - skipped);
        endings.drain(..endings.len().min(ranks.start - skipped));
        endings
    }

    /// The dead ends with `pegs` pegs that come after `last_listed` in [`dead_ends`](Self::dead_ends), or all of
    /// them if there is none: their number, their games and their chance.
    pub(crate) fn dead_ends_after(&self, pegs: usize, last_listed: Option<&Ending>) -> (Count, Count, f64) {
        let is_later = |ending: &Ending, last: &Ending| {
            let text_order = || self.symmetry.position(ending.position).text_order();
            ending.games < last.games
                || ending.games == last.games && text_order() > last.position.text_order()
        };
        let all = self.figures.endings.get(pegs.wrapping_sub(1)).into_iter().flatten();
        let dead_ends = all.filter(|ending| !self.figures.target.is_met(ending.position));
        let later = dead_ends.filter(|ending| last_listed.is_none_or(|last| is_later(ending, last)));
        // These games are part of the start's games, which fit a count.
        later.fold((Count::ZERO, Count::ZERO, 0.0), |(positions, games, chance), ending| {
            (Count(positions.0 + 1), Count(games.0 + ending.games.0), chance + ending.chance)
        })
    }

    /// The first `limit` of some of the class's endings, as this start has them. `listed` has the commonest first.
    fn commonest<'e>(&self, listed: impl Iterator<Item = &'e Ending> + Clone, limit: usize) -> Vec<Ending> {
        // Ties at the limit are settled by text, which the symmetry changes.
        let fewest_games = listed.clone().nth(limit).map_or(Count::ZERO, |next| next.games);
        let image = |ending: &Ending| Ending { position: self.symmetry.position(ending.position), ..*ending };
        let mut endings: Vec<Ending> =
            listed.take_while(|ending| ending.games >= fewest_games).map(image).collect();
        endings.sort_unstable_by_key(|ending| (Reverse(ending.games), ending.position.text_order()));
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
            .field("score", &self.figures.score)
            .finish_non_exhaustive()
    }
}
