//! The plans for how the games end from any positions: from several, or after each jump from one.

use super::plan::{Method, MethodKind, Plan};
use super::search::hole_limit;
use super::tasks::Workspace;
use super::{Engine, Planner};
use crate::engine::common::costs::Cost;
use crate::engine::common::figures::{Outcomes, Wanted};
use crate::engine::common::origin::Origin;
use crate::engine::dfs;
use crate::engine::sweep::{self, Carrying, Shape};
use crate::error::Result;

/// With more origins than this, only `dfs` is tried: in it they share one table, while each would need its own sweep.
const MOST_SWEPT: usize = 200;
/// Of many origins, only this many of the fullest are probed for the cost of `dfs`.
const MOST_PROBED: usize = 4;

const CARRYINGS: [(Carrying, MethodKind); 2] =
    [(Carrying::Together, MethodKind::ForwardSweep), (Carrying::Apart, MethodKind::NarrowForwardSweep)];

impl<'a> Planner<'a> {
    /// The outcomes of each origin.
    pub fn outcomes(self, origins: Vec<Origin>) -> Plan<'a, Vec<Outcomes>> {
        self.outcomes_of_each(origins, None)
    }

    /// `parent` is the position that all the origins are children of, if there is one.
    fn outcomes_of_each(self, origins: Vec<Origin>, parent: Option<Origin>) -> Plan<'a, Vec<Outcomes>> {
        let canonical = self.canonical_forms(&origins);
        let may_sweep = canonical.len() <= MOST_SWEPT || self.engine == Engine::Sweep;
        let shapes = self.forward_shapes(if may_sweep { &canonical } else { &[] });
        let by_sweep = |(carrying, kind)| {
            let (shapes, origins) = (shapes.clone(), origins.clone());
            Method::new(kind, sweeps_cost(&shapes, carrying), move |workspace: &mut Workspace<'a>| {
                let store = workspace.store(self.context)?;
                let outcomes = |shape: &Shape| {
                    let survey = sweep::survey(shape, Wanted::default(), carrying, store)?;
                    Ok((shape.origin, survey.outcomes(shape.origin.target)?))
                };
                Ok(self.images(&shapes.iter().map(outcomes).collect::<Result<Vec<_>>>()?, &origins))
            })
        };
        let sweeps =
            CARRYINGS.into_iter().filter(|_| shapes.len() == canonical.len()).map(by_sweep).collect();
        self.or_search(sweeps, &shapes, &canonical, origins, parent)
    }

    /// The outcomes after each legal jump from an origin, in order.
    pub fn outcomes_of_children(self, origin: Origin) -> Plan<'a, Vec<Outcomes>> {
        let children = origin.children(self.board);
        if children.len() < 2 || !origin.has_mirrored_children(self.board) {
            return self.outcomes_of_each(children, Some(origin));
        }
        // The origin has more symmetries than its children, so one sweep from it is the smaller job.
        let shapes = self.forward_shapes(&[origin]);
        let by_sweep = |shape: &Shape<'a>, (carrying, kind)| {
            let (shape, children) = (shape.clone(), children.clone());
            let cost = sweeps_cost(&shapes, carrying).beside(Cost::new(0.0, shape.marks_bytes()));
            Method::new(kind, cost, move |workspace: &mut Workspace<'a>| {
                let store = workspace.store(self.context)?;
                let (survey, finishes) =
                    sweep::survey_with_finishes(&shape, children[0].position, carrying, store)?;
                let all = survey.outcomes(origin.target)?;
                let first = Outcomes { score: all.score.shared_by(children.len()), finishes, ..all };
                Ok(self.images(&[(children[0], first)], &children))
            })
        };
        let sweeps = shapes.iter().flat_map(|shape| CARRYINGS.map(|it| by_sweep(shape, it))).collect();
        self.or_search(sweeps, &shapes, &[origin], children.clone(), None)
    }

    /// Makes a plan of these sweeps and, if it could be the better method, of `dfs` from the `origins`.
    /// Its cost is estimated from the `probed` origins, which are sorted with the most pegs first.
    fn or_search(
        self,
        mut methods: Vec<Method<'a, Vec<Outcomes>>>,
        shapes: &[Shape],
        probed: &[Origin],
        origins: Vec<Origin>,
        parent: Option<Origin>,
    ) -> Plan<'a, Vec<Outcomes>> {
        let largest = if shapes.is_empty() { &probed[..probed.len().min(MOST_PROBED)] } else { probed };
        if let Some(reach) = self.reach(largest, &methods) {
            let mut cost = self.shared_search_cost(probed, reach);
            // Siblings reach mostly the same positions, and together no more than their parent does.
            if let Some(parent) = parent.filter(|_| cost.bytes > self.room())
                && let Some(reach) = self.reach::<()>(&[parent], &[])
            {
                cost.bytes = cost.bytes.min(self.shared_search_cost(&[parent], reach).bytes);
            }
            methods.push(Method::new(MethodKind::Dfs, cost, move |_| {
                dfs::outcomes(self.board, &origins, self.context)
            }));
        }
        Plan::new(self, methods, hole_limit(shapes))
    }

    fn canonical_form(&self, origin: Origin) -> Origin {
        Origin { position: origin.target.symmetries(self.board).fold(origin.position), ..origin }
    }

    fn canonical_forms(&self, origins: &[Origin]) -> Vec<Origin> {
        let mut forms: Vec<Origin> = origins.iter().map(|&origin| self.canonical_form(origin)).collect();
        forms.sort_by_key(|origin| std::cmp::Reverse((origin.position.peg_count(), origin.position)));
        forms.dedup();
        forms
    }

    /// The outcomes of each origin, mapped by symmetry from those of its image among the `known` origins.
    fn images(&self, known: &[(Origin, Outcomes)], origins: &[Origin]) -> Vec<Outcomes> {
        let forms: Vec<Origin> = known.iter().map(|&(origin, _)| self.canonical_form(origin)).collect();
        let image = |&origin: &Origin| {
            let form = self.canonical_form(origin);
            let (image, outcomes) = known[forms.iter().position(|&other| other == form)?];
            Some(outcomes.unfolded(&origin.target.symmetries(self.board), image.position, origin.position))
        };
        origins.iter().filter_map(image).collect()
    }
}

/// The cost of a forward pass through each shape in turn, keeping only the endings.
pub(super) fn sweeps_cost(shapes: &[Shape], carrying: Carrying) -> Cost {
    let endings = Cost::new(0.0, shapes.iter().map(Shape::endings_need).fold(0, u64::saturating_add));
    Cost::in_turn(shapes.iter().map(|shape| shape.survey_cost(Wanted::default(), carrying))).beside(endings)
}
