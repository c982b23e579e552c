//! The plan for games, wins and chances alone, from starts: the origins that have one empty hole.

use super::outcomes::sweeps_cost;
use super::passes::{BACKWARD_KINDS, ChosenPasses, GroupPasses, ReadAt};
use super::plan::{Method, MethodKind, Plan};
use super::search::hole_limit;
use super::{Engine, Planner};
use crate::engine::common::costs::{Cost, HOLES_ALWAYS_SWEPT};
use crate::engine::common::figures::{Score, Wanted};
use crate::engine::common::origin::Origin;
use crate::engine::dfs;
use crate::engine::sweep::passes::{Pass, residues};
use crate::engine::sweep::{self, Carrying, Shape};
use crate::error::Result;

/// A score for each start.
pub(crate) struct Scores {
    pub each: Vec<Score>,
    /// The greatest relative error of the chances, where it is more than that of double precision.
    pub chance_error: f64,
    /// The bytes that double precision would have needed, if it was not used.
    pub precise_need: Option<u64>,
}

impl Scores {
    pub fn exact(each: impl IntoIterator<Item = Score>) -> Self {
        Self { each: each.into_iter().collect(), chance_error: 0.0, precise_need: None }
    }
}

impl<'a> Planner<'a> {
    /// The score of each start.
    ///
    /// Only backward passes can be saved. So with a work folder, the one other method is `dfs` on a large board with
    /// few reachable positions.
    pub fn scores(self, starts: Vec<Origin>) -> Plan<'a, Scores> {
        let Self { board, context, ledger, .. } = self;
        let swept = if self.engine.allows(Engine::Sweep) { &starts[..] } else { &[] };
        let groups = GroupPasses::covering(self, swept, ReadAt::Starts);
        let mut methods = Vec::new();
        if !groups.is_empty() {
            let each_width = (0..BACKWARD_KINDS.len()).map(|widest| &BACKWARD_KINDS[widest..]);
            methods.extend(
                each_width
                    .map(|kinds| backward(ChosenPasses::new(&groups, kinds), starts.clone(), self.room())),
            );
        }
        // A forward sweep serves one start, so it can be the quicker only for a few.
        if !ledger.saves() && starts.len() <= 2 * groups.len() {
            methods.push(self.forward_scores(self.forward_shapes(&starts)));
        }
        let may_search = !ledger.saves() || board.hole_count() > HOLES_ALWAYS_SWEPT;
        if let Some(reach) = may_search.then(|| self.reach(&starts, &methods)).flatten() {
            methods.push(Method::new(MethodKind::Dfs, self.shared_search_cost(&starts, reach), move |_| {
                Ok(Scores::exact(dfs::outcomes(board, &starts, context)?.iter().map(|it| it.score)))
            }));
        }
        Plan::new(self, methods, hole_limit(groups.iter().map(|passes| &passes.group.shape)))
    }

    fn forward_scores(self, shapes: Vec<Shape<'a>>) -> Method<'a, Scores> {
        let (wanted, carrying) = (Wanted::default(), Carrying::Together);
        Method::new(MethodKind::ForwardSweep, sweeps_cost(&shapes, carrying), move |workspace| {
            let store = workspace.store(self.context)?;
            let score =
                |shape: &Shape| sweep::survey(shape, wanted, carrying, store)?.score(shape.origin.target);
            shapes.iter().map(score).collect::<Result<Vec<_>>>().map(Scores::exact)
        })
    }
}

fn backward<'a>(passes: ChosenPasses<'a>, starts: Vec<Origin>, room: u64) -> Method<'a, Scores> {
    let kind = passes.0.iter().map(|&(_, kind)| kind).max().unwrap_or(MethodKind::BackwardSweep);
    let tasks = passes.tasks();
    let answer = move |workspace: &mut _| {
        let rough = passes.0.iter().filter(|(group, kind)| group.passes(*kind).contains(&Pass::SingleChance));
        let precise_need = rough.map(|(group, _)| group.cost(Pass::DoubleChance).bytes).max();
        // If double precision should have fitted, the estimate was low. Twice what single precision had is certainly
        // enough.
        let precise_need = precise_need.map(|need| if need > room { need } else { room.saturating_mul(2) });
        let holes = passes.0[0].0.group.shape.board.hole_count();
        Ok(Scores {
            each: passes.scores(&starts, |start| vec![start], workspace)?.concat(),
            chance_error: precise_need.map_or(0.0, |_| residues::single_error(holes)),
            precise_need,
        })
    };
    Method { tasks, ..Method::new(kind, Cost::default(), answer) }
}
