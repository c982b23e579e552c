//! The backward passes of one group of starts: which to run for the memory that there is, and joining their results.

use super::Planner;
use super::plan::MethodKind;
use super::tasks::{Task, TaskId, Workspace};
use crate::board::{Goal, Position};
use crate::count::Count;
use crate::engine::common::costs::Cost;
use crate::engine::common::figures::Score;
use crate::engine::common::origin::Origin;
use crate::engine::sweep::passes::residues::{self, Window};
use crate::engine::sweep::passes::{Pass, StartGroup, checked_by_spare, double, residue_passes};
use crate::engine::sweep::{BackwardSweep, Summand};
use crate::error::Result;

/// The methods by backward passes, from the most memory to the least.
pub(super) const BACKWARD_KINDS: [MethodKind; 3] =
    [MethodKind::BackwardSweep, MethodKind::Residues, MethodKind::ResiduesInSinglePrecision];

/// Which positions' results are taken from a backward pass: the starts, or the positions after their first jumps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ReadAt {
    Starts,
    FirstJumps,
}

/// The backward passes that serve one [`StartGroup`]: the starts of one position class, with one target.
#[derive(Clone)]
pub(super) struct GroupPasses<'a> {
    planner: Planner<'a>,
    pub group: StartGroup<'a>,
    read_at: ReadAt,
    /// For each start, the positions whose results are wanted.
    positions: Vec<Vec<Position>>,
    /// A guessed range for the games from a start. It sets the expected number of primes, before any pass has run.
    pub guessed_games: Window,
    full_cost: Cost,
}

impl<'a> GroupPasses<'a> {
    pub fn new(planner: Planner<'a>, group: StartGroup<'a>, read_at: ReadAt) -> Self {
        let (board, shape) = (planner.board, &group.shape);
        let positions = |position: Position| match read_at {
            ReadAt::Starts => vec![position],
            ReadAt::FirstJumps => {
                Origin { position, ..shape.origin }.children(board).iter().map(|it| it.position).collect()
            }
        };
        Self {
            planner,
            read_at,
            positions: group.starts.iter().map(|hole| positions(board.start(hole))).collect(),
            guessed_games: Window::around(group.guessed_games(), board.hole_count()),
            full_cost: shape.scores_cost(),
            group,
        }
    }

    /// The passes for the fewest start groups such that each of `starts`, or an image of it, is in one of them.
    pub fn covering(planner: Planner<'a>, starts: &[Origin], read_at: ReadAt) -> Vec<Self> {
        StartGroup::covering(planner.board, starts)
            .into_iter()
            .map(|it| Self::new(planner, it, read_at))
            .collect()
    }

    /// Of these kinds of method, the one that fits the budget and has the least work left. If none fits, the last.
    pub fn best_kind(&self, kinds: &[MethodKind]) -> MethodKind {
        let merit = |&kind: &MethodKind| {
            let waiting = self.passes(kind).into_iter().filter(|&pass| !self.is_done(pass));
            let cost = Cost::in_turn(waiting.map(|pass| self.cost(pass)));
            let is_rough = kind == MethodKind::ResiduesInSinglePrecision;
            (cost.bytes <= self.planner.room()).then_some((is_rough, cost.seconds.to_bits(), kind))
        };
        kinds.iter().filter_map(merit).min().map_or(kinds[kinds.len() - 1], |(.., kind)| kind)
    }

    /// The passes that a kind of method is expected to take. The one that needs most memory comes first, so
    /// that a run which does not fit stops early.
    pub fn passes(&self, kind: MethodKind) -> Vec<Pass> {
        let (rough, games) = (Pass::Rough(Summand::Games), [self.guessed_games]);
        match chance_pass(kind) {
            None => vec![Pass::Full],
            Some(chance) if self.group.shape.may_be_won() => {
                let counts = [(Summand::Games, &games[..]), (Summand::Wins, &games.map(Window::and_below))];
                [vec![chance, rough], residue_passes(&counts)].concat()
            }
            Some(_) => [vec![rough], residue_passes(&[(Summand::Games, &games)])].concat(),
        }
    }

    pub fn cost(&self, pass: Pass) -> Cost {
        let shape = &self.group.shape;
        match pass {
            Pass::Full => shape.setup_cost().then(self.full_cost),
            Pass::Rough(_) => {
                shape.setup_cost().then(shape.pass_cost(pass.nanos_per_entry(), size_of::<f32>()))
            }
            Pass::DoubleChance => shape.pass_cost(pass.nanos_per_entry(), size_of::<f64>()),
            _ => shape.pass_cost(pass.nanos_per_entry(), size_of::<u32>()),
        }
    }

    pub fn tasks(&self, passes: Vec<Pass>) -> impl Iterator<Item = Task<'a>> {
        passes.into_iter().map(|pass| {
            let owned = self.clone();
            let run = Box::new(move |workspace: &mut _| owned.numbers(pass, workspace).map(drop));
            Task { is_done: self.is_done(pass), cost: self.cost(pass), run }
        })
    }

    /// The score of each wanted position.
    pub fn scores(&self, kind: MethodKind, workspace: &mut Workspace<'a>) -> Result<Vec<(Position, Score)>> {
        let scores: Vec<Score> = match chance_pass(kind) {
            None => {
                let score =
                    |it: &[u128]| Score { games: Count(it[0]), wins: Count(it[1]), chance: double(it[2]) };
                self.numbers(Pass::Full, workspace)?.chunks(Pass::Full.width()).map(score).collect()
            }
            Some(chance) if self.group.shape.may_be_won() => {
                let chances = self.numbers(chance, workspace)?;
                let games = self.windows(Summand::Games, workspace)?;
                let wins: Vec<Window> = games.iter().map(|window| window.and_below()).collect();
                let counts =
                    self.exact_counts(&[(Summand::Games, &games), (Summand::Wins, &wins)], workspace)?;
                let score = |at: usize| Score {
                    games: counts[0][at],
                    wins: counts[1][at],
                    chance: double(chances[at]),
                };
                (0..chances.len()).map(score).collect()
            }
            Some(_) => {
                let games = self.windows(Summand::Games, workspace)?;
                let counts = self.exact_counts(&[(Summand::Games, &games)], workspace)?;
                counts[0].iter().map(|&games| Score { games, ..Score::default() }).collect()
            }
        };
        Ok(self.positions.concat().into_iter().zip(scores).collect())
    }

    /// For each wanted position, a range that holds its count, from a pass in floating point.
    pub fn windows(&self, summand: Summand, workspace: &mut Workspace<'a>) -> Result<Vec<Window>> {
        let (holes, rough) =
            (self.planner.board.hole_count(), self.numbers(Pass::Rough(summand), workspace)?);
        Ok(rough.into_iter().map(|bits| Window::around(double(bits), holes)).collect())
    }

    /// For each summand, the exact count of each position, by the Chinese remainder theorem. It takes as many primes
    /// as the windows need, and checks the result modulo a spare prime.
    pub fn exact_counts(
        &self,
        wanted: &[(Summand, &[Window])],
        workspace: &mut Workspace<'a>,
    ) -> Result<Vec<Vec<Count>>> {
        let (mut counts, mut used) = (Vec::new(), Vec::new());
        for &(summand, windows) in wanted {
            let primes = residues::primes_for(windows)?;
            used.push(primes);
            let by_prime = primes.iter().map(|&prime| self.numbers(Pass::Residue(summand, prime), workspace));
            let by_prime: Vec<Vec<u128>> = by_prime.collect::<Result<_>>()?;
            let count = |(at, &window): (usize, &Window)| {
                residues::count_within(window, primes, &by_prime.iter().map(|it| it[at]).collect::<Vec<_>>())
            };
            counts.push(windows.iter().enumerate().map(count).collect::<Result<Vec<_>>>()?);
        }
        // Any spare prime will do, so prefer one that a part of the job has saved already.
        let (spares, checked) = (residues::spares(&used), checked_by_spare(wanted));
        let prime =
            *spares.iter().find(|&&prime| self.is_done(Pass::Residue(checked, prime))).unwrap_or(&spares[0]);
        for (at, residue) in self.numbers(Pass::Residue(checked, prime), workspace)?.into_iter().enumerate() {
            residues::check_spare(counts.iter().map(|counts| counts[at]), prime, residue)?;
        }
        Ok(counts)
    }

    fn numbers(&self, pass: Pass, workspace: &mut Workspace<'a>) -> Result<Vec<u128>> {
        if let Some([games, wins]) = self.saved_halves(pass) {
            let halves = self.numbers(games, workspace)?.into_iter().zip(self.numbers(wins, workspace)?);
            return Ok(halves.map(|(games, wins)| games.wrapping_add(wins)).collect());
        }
        let Planner { context, ledger, .. } = self.planner;
        let lengths: Vec<usize> =
            self.positions.iter().map(|positions| positions.len() * pass.width()).collect();
        ledger.numbers(&self.id(pass), &lengths, || {
            let series = self.id(Pass::Full);
            let sweep = match workspace.backward.take().filter(|(known, _)| *known == series) {
                Some((_, sweep)) => sweep,
                None => {
                    self.group.shape.make_way(workspace.store(context)?)?;
                    BackwardSweep::new(&self.group.shape, self.positions.concat(), context)?
                }
            };
            let numbers = pass.run(&sweep, workspace.store(context)?);
            workspace.backward = Some((series, sweep));
            numbers
        })
    }

    fn id(&self, pass: Pass) -> TaskId {
        let prefix = if self.read_at == ReadAt::FirstJumps { "first-jumps-" } else { "" };
        let goal = Goal::from(self.group.shape.origin.target);
        TaskId { goal, starts: self.group.starts, name: format!("{prefix}{pass}") }
    }

    fn is_done(&self, pass: Pass) -> bool {
        self.planner.ledger.is_done(&self.id(pass)) || self.saved_halves(pass).is_some()
    }

    /// Release 0.1.0 saved the games and the wins modulo the spare prime apart. They add up to the pass for both.
    fn saved_halves(&self, pass: Pass) -> Option<[Pass; 2]> {
        let Pass::Residue(Summand::Both, prime) = pass else { return None };
        let halves = [Summand::Games, Summand::Wins].map(|summand| Pass::Residue(summand, prime));
        halves.iter().all(|&half| self.is_done(half)).then_some(halves)
    }
}

/// The pass for the chances, of a method by residues.
fn chance_pass(kind: MethodKind) -> Option<Pass> {
    match kind {
        MethodKind::Residues => Some(Pass::DoubleChance),
        MethodKind::ResiduesInSinglePrecision => Some(Pass::SingleChance),
        _ => None,
    }
}

/// Groups of starts, each with the kind of method that was chosen for it.
#[derive(Clone)]
pub(super) struct ChosenPasses<'a>(pub Vec<(GroupPasses<'a>, MethodKind)>);

impl<'a> ChosenPasses<'a> {
    pub fn new(groups: &[GroupPasses<'a>], kinds: &[MethodKind]) -> Self {
        Self(groups.iter().map(|group| (group.clone(), group.best_kind(kinds))).collect())
    }

    pub fn tasks(&self) -> Vec<Task<'a>> {
        self.0.iter().flat_map(|(group, kind)| group.tasks(group.passes(*kind))).collect()
    }

    /// For each start, the score of each of its `positions`. The start, or an image of it, must be in one of the start
    /// groups.
    pub fn scores(
        &self,
        starts: &[Origin],
        positions: impl Fn(Origin) -> Vec<Origin>,
        workspace: &mut Workspace<'a>,
    ) -> Result<Vec<Vec<Score>>> {
        let mut scores = vec![Vec::new(); starts.len()];
        for (passes, kind) in &self.0 {
            let known = passes.scores(*kind, workspace)?;
            for (&start, scores) in starts.iter().zip(&mut scores).filter(|(_, scores)| scores.is_empty()) {
                let Some(symmetry) = passes.group.symmetry_from(start) else { continue };
                let score = |it: Origin| known.iter().find(|known| known.0 == symmetry.position(it.position));
                scores.extend(positions(start).into_iter().filter_map(score).map(|known| known.1));
            }
        }
        Ok(scores)
    }
}
