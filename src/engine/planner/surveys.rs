//! The plan for a full report: everything about the games from each origin, layer by layer.

use std::sync::Arc;

use super::passes::{BACKWARD_KINDS, ChosenPasses, GroupPasses, ReadAt};
use super::plan::{Method, MethodKind, Plan};
use super::search::{Reach, hole_limit};
use super::tasks::{Rows, Task, TaskId, Work, Workspace};
use super::{Engine, Planner, saved_survey};
use crate::board::Goal;
use crate::engine::common::costs::Cost;
use crate::engine::common::figures::{Score, Survey, Wanted};
use crate::engine::common::origin::Origin;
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
}

/// Counts the survey of the origin with this number.
type CountSurvey<'a> = Arc<dyn Fn(usize, &mut Workspace<'a>) -> Result<Survey> + Send + Sync + 'a>;

/// What every method for the surveys is asked.
#[derive(Clone)]
struct SurveyRequest<'a> {
    planner: Planner<'a>,
    origins: Vec<Origin>,
    wanted: Wanted,
    extras: Extras,
    /// The origins whose first jumps are wanted, and are not all images of each other.
    branching: Vec<Origin>,
}

impl<'a> Planner<'a> {
    pub fn surveys(self, origins: Vec<Origin>, wanted: Wanted, extras: Extras) -> Result<Plan<'a, Surveyed>> {
        dfs::check_positions(self.board, &extras.listed, self.context)?;
        let is_branching = |origin: &Origin| extras.first_jumps && !origin.has_mirrored_children(self.board);
        let branching: Vec<Origin> = origins.iter().copied().filter(is_branching).collect();
        let shapes = self.forward_shapes(&origins);
        let request = SurveyRequest { planner: self, origins, wanted, extras, branching };
        let mut methods = Vec::new();
        if self.engine != Engine::Dfs {
            let groups = GroupPasses::covering(self, &request.branching, ReadAt::FirstJumps);
            // Single precision is left out, since a full report always has every digit.
            let (any_width, residues) = (&BACKWARD_KINDS[..2], &BACKWARD_KINDS[1..2]);
            for (carrying, kinds) in
                [(Carrying::Together, any_width), (Carrying::Apart, any_width), (Carrying::Apart, residues)]
            {
                methods.push(request.by_sweep(&shapes, carrying, ChosenPasses::new(&groups, kinds)));
            }
        }
        methods.extend(self.reach(&request.origins, &methods).map(|reach| request.by_search(reach)));
        Ok(Plan::new(self, methods, hole_limit(&shapes)))
    }
}

impl<'a> SurveyRequest<'a> {
    fn by_sweep(
        &self,
        shapes: &[Shape<'a>],
        carrying: Carrying,
        passes: ChosenPasses<'a>,
    ) -> Method<'a, Surveyed> {
        let (Planner { board, context, .. }, wanted) = (self.planner, self.wanted);
        // The endings of every survey are kept to the end. Two passes hold those of one survey twice.
        let endings = || shapes.iter().map(Shape::endings_need);
        let twice = endings().max().filter(|_| carrying == Carrying::Apart).unwrap_or(0);
        let kept = Cost::new(0.0, endings().fold(twice, u64::saturating_add));
        let costs: Vec<Cost> =
            shapes.iter().map(|shape| shape.survey_cost(wanted, carrying).beside(kept)).collect();

        let (shapes, pass_tasks, branching) = (shapes.to_vec(), passes.tasks(), self.branching.clone());
        let surveyor = move |number: usize, workspace: &mut Workspace<'a>| {
            sweep::survey(&shapes[number], wanted, carrying, workspace.store(context)?)
        };
        let first_jumps =
            move |workspace: &mut _| passes.scores(&branching, |it| it.children(board), workspace);
        let kind = if carrying == Carrying::Apart {
            MethodKind::NarrowForwardSweep
        } else {
            MethodKind::ForwardSweep
        };
        let class = probe::class_size(board, board.hole_count());
        let mut method = self.method(kind, &costs, Arc::new(surveyor), Box::new(first_jumps), class);
        method.tasks.extend(pass_tasks.into_iter().map(|task| Task { cost: task.cost.beside(kept), ..task }));
        method
    }

    fn by_search(&self, reach: Reach) -> Method<'a, Surveyed> {
        let (Planner { board, context, .. }, wanted) = (self.planner, self.wanted);
        let cost = |&origin: &Origin| reach.cost(1.0).then(moves_cost(board, origin, wanted, reach.generous));
        let costs: Vec<Cost> = self.origins.iter().map(cost).collect();
        let (origins, branching) = (self.origins.clone(), self.branching.clone());
        let surveyor =
            move |number: usize, _: &mut Workspace<'a>| dfs::survey(board, origins[number], wanted, context);
        // One search for all, since their games pass through the same positions.
        let first_jumps = move |_: &mut Workspace<'a>| {
            let children: Vec<Vec<Origin>> = branching.iter().map(|origin| origin.children(board)).collect();
            let mut scores =
                dfs::outcomes(board, &children.concat(), context)?.into_iter().map(|it| it.score);
            Ok(children.iter().map(|children| scores.by_ref().take(children.len()).collect()).collect())
        };
        let positions = reach.generous * board.symmetry_count() as f64;
        let mut method =
            self.method(MethodKind::Dfs, &costs, Arc::new(surveyor), Box::new(first_jumps), positions);
        if !self.branching.is_empty() {
            method.unsaved = method.unsaved.then(self.planner.shared_search_cost(&self.branching, reach));
        }
        method
    }

    /// A method with a task for each survey. An origin is guessed to reach `positions`, unfolded.
    fn method(
        &self,
        kind: MethodKind,
        costs: &[Cost],
        surveyor: CountSurvey<'a>,
        first_jumps: Work<'a, Vec<Vec<Score>>>,
        positions: f64,
    ) -> Method<'a, Surveyed> {
        let (Planner { board, context, ledger, .. }, request) = (self.planner, self.clone());
        let ids: Vec<TaskId> = self.origins.iter().map(|&origin| self.id(origin)).collect();
        let are_done: Vec<bool> = ids.iter().map(|id| ledger.is_done(id)).collect();
        let survey: CountSurvey = Arc::new(move |number, workspace| {
            let decode = |rows: Rows| saved_survey::decode(board, rows.first()?);
            let encode = |survey: &Survey| vec![saved_survey::encode(survey)];
            ledger.result(&ids[number], decode, encode, || surveyor(number, workspace))
        });
        let task = |(number, (&cost, is_done)): (usize, (&Cost, bool))| {
            let survey = survey.clone();
            Task { is_done, cost, run: Box::new(move |workspace| survey(number, workspace).map(drop)) }
        };
        let tasks = costs.iter().zip(are_done).enumerate().map(task).collect();

        let side_by_side = self.runs_side_by_side(costs);
        let answer = move |workspace: &mut Workspace<'a>| {
            let numbers = 0..request.origins.len();
            let surveys = if side_by_side {
                parallel::try_map(numbers, |number| survey(number, &mut Workspace::default()))
            } else {
                numbers.map(|number| survey(number, workspace)).collect::<Result<_>>()
            };
            let mut surveyed = Surveyed { surveys: surveys?, ..Surveyed::default() };
            if request.extras.first_jumps {
                surveyed.first_jumps = request.all_first_jumps(&surveyed.surveys, first_jumps(workspace)?)?;
            }
            if !request.extras.listed.is_empty() {
                *workspace = Workspace::default();
                let mut counts =
                    surveyed.surveys.iter().map(|it| it.layers.iter().map(|layer| layer.positions).sum());
                counts.try_for_each(|count| dfs::check_position_count(board, count))?;
                surveyed.positions = dfs::positions(board, &request.extras.listed, context)?;
            }
            Ok(surveyed)
        };
        let mut classes: Vec<_> =
            self.extras.listed.iter().map(|it| board.parities().class(it.position)).collect();
        classes.sort_unstable();
        classes.dedup();
        let all_of_classes = classes.len() as f64 * probe::class_size(board, board.hole_count());
        let listing = dfs::positions_cost(all_of_classes.min(positions * self.extras.listed.len() as f64));
        Method {
            tasks,
            ..Method::new(kind, if classes.is_empty() { Cost::default() } else { listing }, answer)
        }
    }

    /// On a small board the layers are too small to share among threads, so the origins are shared if they all fit.
    fn runs_side_by_side(&self, costs: &[Cost]) -> bool {
        const SMALL_BOARD: usize = 22;
        let Planner { board, context, .. } = self.planner;
        let together = costs.iter().map(|cost| cost.bytes).fold(0, u64::saturating_add);
        board.hole_count() <= SMALL_BOARD
            && together <= self.planner.room() / 2
            && costs.len() as u64 * Store::mapped_bytes() <= context.budget.free() / 4
    }

    /// Adds the first jumps that symmetry settles to those that were `counted` for the branching origins.
    fn all_first_jumps(&self, surveys: &[Survey], counted: Vec<Vec<Score>>) -> Result<Vec<Vec<Score>>> {
        let of_origin = |(origin, survey): (&Origin, &Survey)| {
            if let Some(number) = self.branching.iter().position(|other| other == origin) {
                return Ok(counted[number].clone());
            }
            let (score, jumps) = (survey.score(origin.target)?, origin.children(self.planner.board).len());
            Ok((0..jumps).map(|_| score.shared_by(jumps)).collect())
        };
        self.origins.iter().zip(surveys).map(of_origin).collect()
    }

    fn id(&self, origin: Origin) -> TaskId {
        let (board, goal) = (self.planner.board, Goal::from(origin.target));
        let name = saved_survey::name(board, origin, self.wanted);
        TaskId { goal, starts: board.holes() - origin.position.pegs(), name }
    }
}
