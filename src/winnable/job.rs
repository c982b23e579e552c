//! Listing the positions that can be won: counted, streamed a layer at a time, or held for look-ups.

use std::cell::RefCell;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::layer::{BLOCK, LayerSize, ListRules, WinnableLayer, WinnablePosition};
use crate::board::{Board, Game, Goal, Position};
use crate::census::{Engine, Forecast, Query};
use crate::engine::planner::{Holding, LayerVisitor, Ledger, Plan, Planner};
use crate::error::{Error, Result};
use crate::io::words::plural;
use crate::message::{Setting, message};
use crate::parallel;
use crate::resources::{Context, Resources};

/// A list of winnable positions that is yet to be counted.
#[derive(Clone, Debug)]
#[must_use]
pub struct WinnableJob<'a> {
    query: Query,
    pegs: (Bound<usize>, Bound<usize>),
    is_symmetric: bool,
    engine: Engine,
    resources: Resources<'a>,
}

/// The positions that can be won, held so that any position can be looked up.
pub struct Winnable {
    pub(super) rules: ListRules,
    /// From one peg up, since the figures of a layer come from the one below.
    pub(super) layers: Vec<WinnableLayer>,
    fewest_pegs: usize,
}

impl Query {
    /// Prepares to list the positions from which its goal can be met: all of them, or only those that its position
    /// or its one start reaches.
    pub fn winnable<'a>(&self) -> WinnableJob<'a> {
        let (pegs, resources) = ((Bound::Unbounded, Bound::Unbounded), Resources::default());
        WinnableJob { query: self.clone(), pegs, is_symmetric: false, engine: Engine::Auto, resources }
    }
}

impl<'a> WinnableJob<'a> {
    /// Lists only positions with these numbers of pegs. Those with more are not computed, unless the start needs them.
    pub fn peg_count(self, pegs: impl RangeBounds<usize>) -> Self {
        Self { pegs: (pegs.start_bound().cloned(), pegs.end_bound().cloned()), ..self }
    }

    /// Sets whether to list only the positions that a rotation or a reflection keeps.
    pub fn symmetric(self, is_symmetric: bool) -> Self {
        Self { is_symmetric, ..self }
    }

    /// Chooses the engine that finds what a start reaches.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the memory budget, the listener to progress and the flag that cancels the job.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Says how [`run`](Self::run) would count, as [`Job::forecast`](crate::Job::forecast) does.
    pub fn forecast(&self) -> Result<Forecast> {
        self.with_plan(Holding::All, &self.context(), &|_, _| Ok(()), |plan| plan.forecast())
    }

    /// Counts the positions for each number of pegs, which is much quicker than listing them.
    pub fn summary(&self) -> Result<Vec<LayerSize>> {
        let (rules, listed, context) = (self.rules()?, self.listed_pegs()?, &self.context());
        let sizes = RefCell::new(Vec::new());
        let count = |pegs: usize, positions: Vec<Position>| {
            let _held = context.hold(size_of_val(&*positions) as u64)?;
            if listed.contains(&pegs) {
                let blocks = parallel::try_map(positions.chunks(BLOCK), |block| {
                    context.advance(block.len() as u64).map(|()| rules.tally(block.iter().copied()))
                })?;
                sizes.borrow_mut().push(LayerSize::of_blocks(pegs, &blocks));
            }
            Ok(())
        };
        self.with_plan(Holding::None, context, &count, |plan| plan.run())?;
        Ok(sizes.into_inner())
    }

    /// Hands each layer to `visit`, fewest pegs first, and holds only two at a time. There is always at least one,
    /// though it may be empty. An error from `visit` ends the job.
    pub fn stream(&self, mut visit: impl FnMut(&WinnableLayer) -> Result<()>) -> Result<()> {
        // The visitor's error is kept from the planner, which would take one about memory for its own.
        let mut failure = None;
        let mut visit = |layer: &WinnableLayer| {
            visit(layer).map_err(|error| Error::input(failure.insert(error).to_string()))
        };
        let listed = self.layers(Holding::TheLastTwo, &self.context(), &mut visit);
        failure.map_or(listed.map(drop), Err)
    }

    /// Lists the positions, and holds them all.
    pub fn run(&self) -> Result<Winnable> {
        self.run_in(&self.context())
    }

    pub(super) fn context(&self) -> Context<'a> {
        Context::new(self.resources)
    }

    pub(super) fn run_in(&self, context: &Context) -> Result<Winnable> {
        let layers = self.layers(Holding::All, context, &mut |_| Ok(()))?;
        Ok(Winnable { rules: self.rules()?, layers, fewest_pegs: *self.listed_pegs()?.start() })
    }

    fn layers(
        &self,
        holding: Holding,
        context: &Context,
        visit: &mut dyn FnMut(&WinnableLayer) -> Result<()>,
    ) -> Result<Vec<WinnableLayer>> {
        let (rules, listed, state) = (self.rules()?, self.listed_pegs()?, RefCell::new((Vec::new(), visit)));
        let add = |pegs: usize, positions: Vec<Position>| {
            let (layers, visit) = &mut *state.borrow_mut();
            let layer = WinnableLayer::new(&rules, pegs, positions, layers.last(), context)?;
            if let (Holding::TheLastTwo, Some(below)) = (holding, layers.last()) {
                context.budget.give_back(below.bytes());
                layers.clear();
            }
            let visited = if listed.contains(&pegs) { visit(&layer) } else { Ok(()) };
            layers.push(layer);
            visited
        };
        self.with_plan(holding, context, &add, |plan| plan.run())?;
        Ok(state.into_inner().0)
    }

    fn with_plan<R>(
        &self,
        holding: Holding,
        context: &Context,
        visit: LayerVisitor,
        then: impl FnOnce(Plan<()>) -> Result<R>,
    ) -> Result<R> {
        let (board, most_pegs, target) =
            (&self.query.board, *self.listed_pegs()?.end(), self.rules()?.target);
        let planner =
            Planner { board, engine: self.engine, seed: 0, context, ledger: &Ledger::new(None, context) };
        let plan = match self.query.chosen_origin()? {
            Some(origin) => planner.winnable_from(origin, most_pegs, holding, visit),
            None => planner.winnable(target, most_pegs, holding, visit)?,
        };
        then(plan.named(format!("listing the winnable positions of {}", board.name())))
    }

    fn rules(&self) -> Result<ListRules> {
        let Query { board, goal, .. } = &self.query;
        goal.check(board)?;
        let (target, symmetries) = match (self.query.chosen_origin()?, goal.shared_target()) {
            (Some(origin), _) => (origin.target, origin.symmetries(board)),
            (None, Some(target)) => (target, target.symmetries(board)),
            (None, None) => {
                let cause =
                    "to finish in the start hole there must be a start; name the hole to finish in, or set ";
                return Err(Error::input(message![cause, Setting::Start]));
            }
        };
        Ok(ListRules {
            board: board.clone(),
            goal: *goal,
            target,
            symmetries,
            lists_only_symmetric: self.is_symmetric,
        })
    }

    fn listed_pegs(&self) -> Result<RangeInclusive<usize>> {
        let (name, holes) = (self.query.board.name(), self.query.board.hole_count());
        let fewest = match self.pegs.0 {
            Bound::Included(pegs) => pegs,
            Bound::Excluded(pegs) => pegs.saturating_add(1),
            Bound::Unbounded => 1,
        };
        let most = match self.pegs.1 {
            Bound::Included(pegs) => pegs,
            Bound::Excluded(pegs) => pegs.saturating_sub(1),
            Bound::Unbounded => holes,
        };
        let fault = if fewest.max(most) > holes {
            format!(
                " asks for {}, and {name} has {}",
                plural(fewest.max(most) as u64, "peg"),
                plural(holes as u64, "hole")
            )
        } else if most == 0 {
            " holds no position, since every position has a peg".to_owned()
        } else if fewest > most {
            format!(" runs backward, from {fewest} down to {most}")
        } else {
            return Ok(fewest.max(1)..=most);
        };
        Err(Error::input(message![Setting::PegCount, fault, format!("; give a range within 1..{holes}")]))
    }
}

impl Winnable {
    /// The board that was counted.
    pub fn board(&self) -> &Board {
        &self.rules.board
    }

    /// What counted as a win.
    pub fn goal(&self) -> Goal {
        self.rules.goal
    }

    /// The layers that were asked for, fewest pegs first.
    pub fn layers(&self) -> &[WinnableLayer] {
        self.layers.get(self.fewest_pegs - 1..).unwrap_or_default()
    }

    /// The figures and hints of any position. There are none if it cannot be won, has more pegs than were asked
    /// for, or is not reached from the query's start.
    pub fn get(&self, position: Position) -> Option<WinnablePosition> {
        self.board().check_position(position).ok()?;
        self.layers.get(position.peg_count() - 1)?.get(position)
    }

    /// The win from a position that always plays the first hint.
    pub fn solution(&self, position: Position) -> Option<Game> {
        let (mut jumps, mut now) = (Vec::new(), position);
        while let Some(&jump) = self.get(now)?.hints.first() {
            jumps.push(jump);
            now = now.flipped(jump);
        }
        Some(Game::new(position, jumps))
    }
}
