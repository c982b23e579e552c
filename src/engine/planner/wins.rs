//! The plan for the wins alone, between pairs of start and finish.
//!
//! The engine `meet` counts one pair. A backward sweep by residues counts the wins into one hole from every start,
//! and those are also the wins from that hole to every finish, since a win can be reversed.

use std::collections::{BTreeMap, BTreeSet};

use super::passes::{GroupPasses, ReadAt};
use super::plan::{Method, MethodKind, Plan};
use super::tasks::{Task, TaskId, Workspace};
use super::{Engine, Planner};
use crate::board::{Goal, Hole, Holes, Position, Target};
use crate::count::Count;
use crate::engine::common::costs::{Cost, MEET_MARGIN, MEET_OVERESTIMATE, QUICK_SWEEP_SECONDS};
use crate::engine::common::origin::Origin;
use crate::engine::meet::{self, Ends};
use crate::engine::sweep::Summand;
use crate::engine::sweep::passes::{Pass, StartGroup, residue_passes};
use crate::error::Result;

/// The sweeps that count all the pairs with an image of one hole at either end.
#[derive(Clone)]
struct HoleSweeps<'a> {
    hole: Hole,
    passes: GroupPasses<'a>,
    pairs: Vec<Ends>,
    cost: Cost,
}

impl HoleSweeps<'_> {
    fn expected_passes(passes: &GroupPasses) -> Vec<Pass> {
        [vec![Pass::Rough(Summand::Wins)], residue_passes(&[(Summand::Wins, &[passes.guessed_games])])]
            .concat()
    }
}

impl<'a> Planner<'a> {
    /// The wins of each pair. `Engine::Meet` stands for `meet` alone, and `Engine::Sweep` for the sweeps alone.
    ///
    /// Which pair goes which way depends on the budget, but not on what is saved, so all the parts of a job agree.
    pub fn wins(self, asked: Vec<Ends>) -> Result<Plan<'a, Vec<Count>>> {
        let pairs = Ends::distinct(self.board, &asked);
        let unguessed = || pairs.iter().map(|&ends| (ends, Cost::new(0.0, u64::MAX))).collect::<Vec<_>>();
        if pairs.iter().all(|&ends| self.ledger.is_done(&pair_id(ends))) {
            // A damaged pair is counted again, with no guess at its cost.
            return Ok(Plan::new(self, vec![self.wins_method(&asked, Vec::new(), unguessed())], Ok(())));
        }
        let sweeps = if self.engine == Engine::Meet { Vec::new() } else { self.hole_sweeps(&pairs) };
        let mut meetings = unguessed();
        for (ends, cost) in meetings.iter_mut().filter(|_| self.engine != Engine::Sweep) {
            let its_sweeps = || sweeps.iter().filter(|it| it.pairs.contains(ends)).map(|it| it.cost);
            if !its_sweeps().any(|it| it.seconds < QUICK_SWEEP_SECONDS && it.bytes <= self.room()) {
                *cost = meet::cost(self.board, *ends, &self.context.with_allowance())?;
            }
            // Guessing takes time, and one pair that is past the machine's memory settles the refusal.
            let sweep_need = its_sweeps().map(|it| it.bytes).min().unwrap_or(u64::MAX);
            let is_hopeless = sweep_need.min(cost.bytes / MEET_OVERESTIMATE) > self.context.budget.free();
            if is_hopeless && !self.ledger.is_done(&pair_id(*ends)) {
                let need = Cost::new(0.0, sweep_need.min(cost.bytes));
                let never_run = Method::new(MethodKind::Meet, need, |_| Err(self.context.budget.exhausted()));
                return Ok(Plan::new(self, vec![never_run], Ok(())));
            }
        }
        let fitting = || sweeps.iter().filter(|it| it.cost.bytes <= self.room()).cloned().collect::<Vec<_>>();
        // The second method sweeps all that can be swept, in case a guess was low. The third may not fit.
        let choices = [(fitting(), self.room()), (fitting(), 0), (sweeps.clone(), 0)];
        let method = |(sweeps, room)| {
            let (swept, met) = assign(sweeps, meetings.clone(), room);
            self.wins_method(&asked, swept, met)
        };
        Ok(Plan::new(self, choices.into_iter().map(method).collect(), Ok(())))
    }

    fn hole_sweeps(self, pairs: &BTreeSet<Ends>) -> Vec<HoleSweeps<'a>> {
        let (board, symmetries) = (self.board, self.board.symmetries());
        let holes = pairs.iter().flat_map(|ends| [ends.start, ends.finish]);
        let of_hole = |hole: Hole| {
            let position = board.start(board.possible_finishes(board.start(hole)).first()?);
            let group =
                StartGroup::around(board, Origin { position, target: Target::Exactly(Position(hole.bit())) });
            let (passes, images) =
                (GroupPasses::new(self, group, ReadAt::Starts), symmetries.hole_orbit(hole));
            let pairs =
                pairs.iter().filter(|ends| images.contains(ends.start) || images.contains(ends.finish));
            let cost =
                Cost::in_turn(HoleSweeps::expected_passes(&passes).into_iter().map(|it| passes.cost(it)));
            Some(HoleSweeps { hole, passes, pairs: pairs.copied().collect(), cost })
        };
        holes
            .map(|hole| symmetries.lowest_image(hole))
            .collect::<Holes>()
            .iter()
            .filter_map(of_hole)
            .collect()
    }

    fn wins_method(
        self,
        asked: &[Ends],
        swept: Vec<HoleSweeps<'a>>,
        met: Vec<(Ends, Cost)>,
    ) -> Method<'a, Vec<Count>> {
        let is_done = move |ends: &Ends| self.ledger.is_done(&pair_id(*ends));
        let mut tasks = Vec::new();
        for HoleSweeps { passes, pairs, .. } in &swept {
            let is_needless = pairs.iter().all(is_done);
            let its_tasks = passes.tasks(HoleSweeps::expected_passes(passes));
            tasks.extend(its_tasks.map(|task| Task { is_done: task.is_done || is_needless, ..task }));
        }
        tasks.extend(met.iter().map(|&(ends, Cost { seconds, bytes, .. })| Task {
            is_done: is_done(&ends),
            cost: Cost {
                seconds,
                bytes: bytes.saturating_mul(MEET_MARGIN),
                least_bytes: bytes / MEET_OVERESTIMATE,
            },
            run: Box::new(move |_| self.pair(ends, None).map(drop)),
        }));
        let (kind, asked) =
            (if met.is_empty() { MethodKind::Residues } else { MethodKind::Meet }, asked.to_vec());
        let answer = move |workspace: &mut Workspace<'a>| {
            for sweeps in swept.iter().filter(|sweeps| !sweeps.pairs.iter().all(is_done)) {
                let windows = sweeps.passes.windows(Summand::Wins, workspace)?;
                let counts = sweeps.passes.exact_counts(&[(Summand::Wins, &windows)], workspace)?.concat();
                for (finish, wins) in sweeps.passes.group.starts.iter().zip(counts) {
                    self.pair(Ends { start: sweeps.hole, finish }.folded(self.board), Some(wins))?;
                }
            }
            *workspace = Workspace::default();
            let pairs = Ends::distinct(self.board, &asked).into_iter();
            let known: BTreeMap<Ends, Count> =
                pairs.map(|it| Ok((it, self.pair(it, None)?))).collect::<Result<_>>()?;
            Ok(asked
                .iter()
                .map(|ends| known.get(&ends.folded(self.board)).copied().unwrap_or_default())
                .collect())
        };
        Method { tasks, ..Method::new(kind, Cost::default(), answer) }
    }

    /// The wins of a folded pair, from the ledger. If it has none, it gets the `swept` ones, or those by `meet`.
    fn pair(self, ends: Ends, swept: Option<Count>) -> Result<Count> {
        let count =
            || Ok(vec![swept.map_or_else(|| meet::wins(self.board, ends, self.seed, self.context), Ok)?.0]);
        Ok(Count(self.ledger.numbers(&pair_id(ends), &[1], count)?[0]))
    }
}

/// Hands pairs from `meet` to the sweeps, for as long as a sweep replaces a pair that needs more than `room`, or
/// saves time.
fn assign<'a>(
    mut candidates: Vec<HoleSweeps<'a>>,
    mut met: Vec<(Ends, Cost)>,
    room: u64,
) -> (Vec<HoleSweeps<'a>>, Vec<(Ends, Cost)>) {
    let mut swept = Vec::new();
    loop {
        let gain = |sweeps: &HoleSweeps| {
            let costs = met.iter().filter(|(ends, _)| sweeps.pairs.contains(ends)).map(|(_, cost)| cost);
            let too_large = costs.clone().filter(|cost| cost.bytes > room).count();
            (too_large, costs.map(|cost| cost.seconds).sum::<f64>() - sweeps.cost.seconds)
        };
        let gains = candidates.iter().map(gain).enumerate().filter(|(_, gain)| *gain > (0, 0.0));
        let Some((best, _)) = gains.reduce(|best, other| if other.1 > best.1 { other } else { best }) else {
            break;
        };
        let mut sweeps = candidates.remove(best);
        sweeps.pairs =
            met.extract_if(.., |(ends, _)| sweeps.pairs.contains(ends)).map(|(ends, _)| ends).collect();
        swept.push(sweeps);
    }
    // The slowest first, so that the parts of a job take about equally long.
    met.sort_by(|(_, a), (_, b)| b.seconds.total_cmp(&a.seconds));
    (swept, met)
}

fn pair_id(ends: Ends) -> TaskId {
    TaskId { goal: Goal::ONE_PEG, starts: ends.start.into(), name: format!("wins-to-{}", ends.finish) }
}
