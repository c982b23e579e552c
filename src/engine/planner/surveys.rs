//! The plan for a full report: everything about the games from each origin, layer by layer.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::passes::{BACKWARD_KINDS, ChosenPasses, GroupPasses, ReadAt};
use super::plan::{Method, MethodKind, Plan};
use super::search::{Reach, hole_limit};
use super::tasks::{Rows, Task, TaskId, Workspace};
use super::{Engine, Planner, saved_survey};
use crate::engine::common::costs::Cost;
use crate::engine::common::figures::{Score, Survey, Wanted};
use crate::engine::common::origin::Origin;
use crate::engine::common::player::Player;
use crate::engine::common::probe;
use crate::engine::common::winnable::moves_cost;
use crate::engine::dfs::{self, PositionFigures};
use crate::engine::sweep::{self, Carrying, Shape, Store};
use crate::error::Result;
use crate::parallel;

/// What is counted beside the surveys.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    pub first_jumps: bool,
    /// The origins whose every position is listed. They must share their target.
    pub listed: Vec<Origin>,
}

#[derive(Default)]
pub(crate) struct Surveyed {
    pub surveys: Vec<Survey>,
    /// For each origin, the score after each legal jump, in order.
    pub first_jumps: Vec<Vec<Score>>,
    pub positions: Vec<PositionFigures>,
    /// Some players, each with its chance from every origin.
    pub players: Vec<(Player, Vec<f64>)>,
}

/// Reading a saved survey holds its file as bytes, as text and as numbers.
const LOADING_BYTES_PER_FILE_BYTE: u64 = 5;

/// What every method for the surveys is asked.
#[derive(Clone)]
struct SurveyRequest<'a> {
    planner: Planner<'a>,
    origins: Vec<Origin>,
    /// The task of each origin.
    ids: Vec<TaskId>,
    /// The cost of reading the surveys that are saved.
    loading: Cost,
    wanted: Wanted,
    extras: Extras,
    /// The origins whose first jumps need a count of their own. Where all the jumps from an origin are images of
    /// each other, they simply share its score.
    branching: Vec<Origin>,
}

/// The engine that counts the surveys and the first jumps, with what it needs for that.
enum Surveyor<'a> {
    Sweep { shapes: Vec<Shape<'a>>, carrying: Carrying, passes: ChosenPasses<'a> },
    Dfs,
}

/// The steps of one method.
struct SurveySteps<'a> {
    request: SurveyRequest<'a>,
    surveyor: Surveyor<'a>,
    runs_side_by_side: bool,
}

impl<'a> Planner<'a> {
    pub fn surveys(self, origins: Vec<Origin>, wanted: Wanted, extras: Extras) -> Result<Plan<'a, Surveyed>> {
        dfs::check_positions(self.board, &extras.listed, self.context)?;
        let is_branching = |origin: &Origin| extras.first_jumps && !origin.has_mirrored_children(self.board);
        let branching: Vec<Origin> = origins.iter().copied().filter(is_branching).collect();
        let shapes = self.forward_shapes(&origins);
        let ids = Vec::from_iter(origins.iter().map(|&origin| saved_survey::id(self.board, origin, wanted)));
        let loading = self.loading_cost(&ids);
        let request = SurveyRequest { planner: self, origins, ids, loading, wanted, extras, branching };
        let mut methods = Vec::new();
        if self.engine.allows(Engine::Sweep) {
            let groups = GroupPasses::covering(self, &request.branching, ReadAt::FirstJumps);
            // Single precision is left out, since a full report always has every digit.
            let (any_width, residues) = (&BACKWARD_KINDS[..2], &BACKWARD_KINDS[1..2]);
            for (carrying, kinds) in
                [(Carrying::Together, any_width), (Carrying::Apart, any_width), (Carrying::Apart, residues)]
            {
                methods.push(request.by_sweep(&shapes, carrying, ChosenPasses::new(&groups, kinds)));
            }
        }
        methods.extend(self.reach(&request.origins, &methods).map(|reach| request.by_dfs(reach)));
        Ok(Plan::new(self, methods, hole_limit(&shapes)))
    }

    /// The endings of saved surveys take no more memory than their files take on disk.
    fn loading_cost(&self, ids: &[TaskId]) -> Cost {
        let sizes: Vec<u64> = ids.iter().filter_map(|id| self.ledger.saved_size(id)).collect();
        let largest = sizes.iter().copied().max().unwrap_or(0);
        Cost::new(0.0, sizes.iter().sum::<u64>() + LOADING_BYTES_PER_FILE_BYTE * largest)
    }
}

impl<'a> SurveyRequest<'a> {
    fn by_sweep(
        &self,
        shapes: &[Shape<'a>],
        carrying: Carrying,
        passes: ChosenPasses<'a>,
    ) -> Method<'a, Surveyed> {
        let board = self.planner.board;
        // The endings of every survey are kept to the end. Narrow passes hold the endings of one survey twice.
        let endings = || shapes.iter().map(Shape::endings_need);
        let twice = endings().max().filter(|_| carrying == Carrying::Apart).unwrap_or(0);
        let kept = Cost::new(0.0, endings().fold(twice, u64::saturating_add));
        let costs: Vec<Cost> =
            shapes.iter().map(|shape| shape.survey_cost(self.wanted, carrying).beside(kept)).collect();
        let kind = match carrying {
            Carrying::Together => MethodKind::ForwardSweep,
            Carrying::Apart => MethodKind::NarrowForwardSweep,
        };
        let pass_tasks = passes.tasks();
        let surveyor = Surveyor::Sweep { shapes: shapes.to_vec(), carrying, passes };
        let mut method = self.method(kind, &costs, surveyor, probe::class_size(board, board.hole_count()));
        method.tasks.extend(pass_tasks.into_iter().map(|task| Task { cost: task.cost.beside(kept), ..task }));
        method
    }

    fn by_dfs(&self, reach: Reach) -> Method<'a, Surveyed> {
        let board = self.planner.board;
        let cost = |&origin: &Origin| {
            reach.descent_cost().then(moves_cost(board, origin, self.wanted, reach.generous))
        };
        let costs: Vec<Cost> = self.origins.iter().map(cost).collect();
        let unfolded = reach.generous * board.symmetry_count() as f64;
        let mut method = self.method(MethodKind::Dfs, &costs, Surveyor::Dfs, unfolded);
        if !self.branching.is_empty() {
            method.unsaved = method.unsaved.then(self.planner.shared_search_cost(&self.branching, reach));
        }
        method
    }

    /// A method with a task for each survey. `reached` is a guess at the positions of one origin, unfolded.
    fn method(
        &self,
        kind: MethodKind,
        costs: &[Cost],
        surveyor: Surveyor<'a>,
        reached: f64,
    ) -> Method<'a, Surveyed> {
        let runs_side_by_side = self.runs_side_by_side(costs);
        let steps = Rc::new(SurveySteps { request: self.clone(), surveyor, runs_side_by_side });
        let task = |(number, (&cost, id)): (usize, (&Cost, &TaskId))| {
            let steps = steps.clone();
            let run = Box::new(move |workspace: &mut _| steps.survey(number, workspace).map(drop));
            Task { is_done: self.planner.ledger.is_done(id), cost, run }
        };
        let tasks = costs.iter().zip(&self.ids).enumerate().map(task).collect();
        let unsaved = self.loading.then(self.listing_cost(reached));
        Method { tasks, ..Method::new(kind, unsaved, move |workspace| steps.all(workspace)) }
    }

    /// The cost of listing every position of the listed origins, each of which reaches about `reached`.
    fn listing_cost(&self, reached: f64) -> Cost {
        let (board, listed) = (self.planner.board, &self.extras.listed);
        let classes: BTreeSet<_> = listed.iter().map(|it| board.parities().class(it.position)).collect();
        let all_of_classes = classes.len() as f64 * probe::class_size(board, board.hole_count());
        if listed.is_empty() {
            return Cost::default();
        }
        dfs::positions_cost(all_of_classes.min(reached * listed.len() as f64))
    }

    /// Whether each origin gets a thread of its own. On a small board, that is quicker than sharing out each layer.
    fn runs_side_by_side(&self, costs: &[Cost]) -> bool {
        const SMALL_BOARD: usize = 22;
        let Planner { board, context, .. } = self.planner;
        let together = costs.iter().map(|cost| cost.then(self.loading).bytes).fold(0, u64::saturating_add);
        board.hole_count() <= SMALL_BOARD
            && together <= self.planner.room() / 2
            && costs.len() as u64 * Store::mapped_bytes() <= context.budget.free() / 4
    }
}

impl<'a> SurveySteps<'a> {
    fn all(&self, workspace: &mut Workspace<'a>) -> Result<Surveyed> {
        let SurveyRequest { origins, extras, .. } = &self.request;
        let surveys = if self.runs_side_by_side {
            parallel::try_map(0..origins.len(), |number| self.survey(number, &mut Workspace::default()))
        } else {
            (0..origins.len()).map(|number| self.survey(number, workspace)).collect()
        };
        let mut surveyed = Surveyed { surveys: surveys?, ..Surveyed::default() };
        if extras.first_jumps {
            surveyed.first_jumps =
                self.all_first_jumps(&surveyed.surveys, self.branching_first_jumps(workspace)?)?;
        }
        if !extras.listed.is_empty() {
            *workspace = Workspace::default();
            surveyed.positions = self.positions(&surveyed.surveys)?;
        }
        Ok(surveyed)
    }

    /// The survey of the origin with this number, saved or counted.
    fn survey(&self, number: usize, workspace: &mut Workspace<'a>) -> Result<Survey> {
        let SurveyRequest { planner: Planner { board, context, ledger, .. }, wanted, .. } = self.request;
        let id = &self.request.ids[number];
        let mut loading = None;
        if let Some(size) = ledger.saved_size(id) {
            *workspace = Workspace::default();
            context.budget.take(size)?;
            loading = Some(context.hold(LOADING_BYTES_PER_FILE_BYTE * size)?);
        }
        let decode = |rows: Rows| saved_survey::decode(board, rows.first()?);
        ledger.result(
            id,
            decode,
            |survey| vec![saved_survey::encode(survey)],
            || {
                // The saved survey is damaged or missing, so give back the memory held for reading it, and count
                // afresh.
                drop(loading.take());
                match &self.surveyor {
                    Surveyor::Sweep { shapes, carrying, .. } => {
                        sweep::survey(&shapes[number], wanted, *carrying, workspace.store(context)?)
                    }
                    Surveyor::Dfs => dfs::survey(board, self.request.origins[number], wanted, context),
                }
            },
        )
    }

    /// For each origin whose first jumps are not all images of each other, the score after each of its jumps.
    fn branching_first_jumps(&self, workspace: &mut Workspace<'a>) -> Result<Vec<Vec<Score>>> {
        let (Planner { board, context, .. }, branching) = (self.request.planner, &self.request.branching);
        if let Surveyor::Sweep { passes, .. } = &self.surveyor {
            return passes.scores(branching, |origin| origin.children(board), workspace);
        }
        // One search for all, since their games pass through the same positions.
        let children: Vec<Vec<Origin>> = branching.iter().map(|origin| origin.children(board)).collect();
        let mut scores = dfs::outcomes(board, &children.concat(), context)?.into_iter().map(|it| it.score);
        Ok(children.iter().map(|children| scores.by_ref().take(children.len()).collect()).collect())
    }

    fn positions(&self, surveys: &[Survey]) -> Result<Vec<PositionFigures>> {
        let Planner { board, context, .. } = self.request.planner;
        for survey in surveys {
            dfs::check_position_count(board, survey.layers.iter().map(|layer| layer.positions).sum())?;
        }
        dfs::positions(board, &self.request.extras.listed, context)
    }

    /// The first jumps of every origin: the `counted` ones for a branching origin, and for any other an equal share
    /// of its score.
    fn all_first_jumps(&self, surveys: &[Survey], counted: Vec<Vec<Score>>) -> Result<Vec<Vec<Score>>> {
        let of_origin = |(origin, survey): (&Origin, &Survey)| {
            if let Some(number) = self.request.branching.iter().position(|other| other == origin) {
                return Ok(counted[number].clone());
            }
            let (score, jumps) =
                (survey.score(origin.target)?, origin.children(self.request.planner.board).len());
            Ok((0..jumps).map(|_| score.shared_by(jumps)).collect())
        };
        self.request.origins.iter().zip(surveys).map(of_origin).collect()
    }
}
