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
use crate::engine::common::costs::Cost;
use crate::engine::common::origin::Origin;
use crate::engine::meet::{self, Ends};
use crate::engine::sweep::Summand;
use crate::engine::sweep::passes::{Pass, StartGroup, residue_passes};
use crate::error::Result;

/// Sweeps that take less than this for each pair are simply run: a forecast of `meet` would not repay its time.
const QUICK_SWEEP_SECONDS: f64 = 0.2;
/// The cost of a meeting that has no forecast. Any sweep is preferred to it.
const NO_FORECAST: Cost = Cost { seconds: 0.0, bytes: u64::MAX, least_bytes: u64::MAX };

/// The backward passes into one hole. They count every pair that has that hole, or an image of it, at either end.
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
    /// Whether a pair goes to `meet` or to a sweep depends on the budget, but not on what is saved. So every
    /// part of a job makes the same list of tasks.
    pub fn wins(self, asked: Vec<Ends>) -> Result<Plan<'a, Vec<Count>>> {
        let pairs = Ends::distinct(self.board, &asked);
        let without_forecast = || pairs.iter().map(|&ends| (ends, NO_FORECAST)).collect::<Vec<_>>();
        if pairs.iter().all(|&ends| self.ledger.is_done(&pair_id(ends))) {
            // Every pair is saved, so no forecast is needed. If a file proves damaged, `meet` counts its pair again.
            return Ok(Plan::new(
                self,
                vec![self.wins_method(&asked, Vec::new(), without_forecast())],
                Ok(()),
            ));
        }
        let sweeps = if self.engine == Engine::Meet { Vec::new() } else { self.hole_sweeps(&pairs) };
        let mut meetings = without_forecast();
        let (mut need, mut is_refused) = (0, false);
        for (ends, cost) in meetings.iter_mut().filter(|_| self.engine != Engine::Sweep) {
            let its_sweeps = || sweeps.iter().filter(|it| it.pairs.contains(ends));
            let sweep_need = its_sweeps().map(|it| it.cost.bytes).min().unwrap_or(u64::MAX);
            // Forecasts take time. Once the job is refused, they are made only to state a need that could be met.
            if is_refused && (sweep_need <= need || need > self.context.budget.free()) {
                continue;
            }
            let is_quick = |it: &HoleSweeps| it.cost.seconds < QUICK_SWEEP_SECONDS * it.pairs.len() as f64;
            if !its_sweeps().any(|it| is_quick(it) && it.cost.bytes <= self.room()) {
                *cost = meet::cost(self.board, *ends, &self.context.with_allowance())?;
            }
            if !self.ledger.is_done(&pair_id(*ends)) {
                need = need.max(sweep_need.min(cost.bytes));
                is_refused |= sweep_need.min(cost.least_bytes) > self.room();
            }
        }
        if is_refused {
            let never_run = move |_: &mut Workspace| Err(self.context.budget.exhausted());
            let method = Method::new(MethodKind::Meet, Cost::new(0.0, need), never_run);
            return Ok(Plan::new(self, vec![method], Ok(())));
        }
        let fitting = || sweeps.iter().filter(|it| it.cost.bytes <= self.room()).cloned().collect::<Vec<_>>();
        // Three methods: the quickest mix that should fit; every sweep that fits, in case `meet` outgrows its
        // forecast; and every sweep, fitting or not, so that a refusal can state the sweeps' need.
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
        tasks.extend(met.iter().map(|&(ends, cost)| Task {
            is_done: is_done(&ends),
            cost,
            run: Box::new(move |_| self.met_wins(ends, cost).map(drop)),
        }));
        let (kind, asked) =
            (if met.is_empty() { MethodKind::Residues } else { MethodKind::Meet }, asked.to_vec());
        let answer = move |workspace: &mut Workspace<'a>| {
            for sweeps in swept.iter().filter(|sweeps| !sweeps.pairs.iter().all(is_done)) {
                let windows = sweeps.passes.windows(Summand::Wins, workspace)?;
                let counts = sweeps.passes.exact_counts(&[(Summand::Wins, &windows)], workspace)?.concat();
                for (finish, wins) in sweeps.passes.group.starts.iter().zip(counts) {
                    self.saved_wins(Ends { start: sweeps.hole, finish }.folded(self.board), || Ok(wins))?;
                }
            }
            *workspace = Workspace::default();
            let pairs = Ends::distinct(self.board, &asked).into_iter();
            let forecast = |ends| met.iter().find(|it| it.0 == ends).map_or(NO_FORECAST, |it| it.1);
            let known: BTreeMap<Ends, Count> =
                pairs.map(|it| Ok((it, self.met_wins(it, forecast(it))?))).collect::<Result<_>>()?;
            Ok(asked
                .iter()
                .map(|ends| known.get(&ends.folded(self.board)).copied().unwrap_or_default())
                .collect())
        };
        Method { tasks, ..Method::new(kind, Cost::default(), answer) }
    }

    /// The wins of a canonical pair, from the ledger or else by `meet`.
    fn met_wins(self, ends: Ends, forecast: Cost) -> Result<Count> {
        self.saved_wins(ends, || meet::wins(self.board, ends, forecast, self.seed, self.context))
    }

    /// The wins of a canonical pair, from the ledger. If they are not there, `count` gives them and they are saved.
    fn saved_wins(self, ends: Ends, count: impl Fn() -> Result<Count>) -> Result<Count> {
        Ok(Count(self.ledger.numbers(&pair_id(ends), &[1], || Ok(vec![count()?.0]))?[0]))
    }
}

/// Splits the pairs between the sweeps and `meet`. It takes one sweep after another, the best first, while any would
/// save time or replace a meeting that needs more than `room`.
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
