//! Listing the positions that can be won: counted, streamed a layer at a time, or held for look-ups.

use std::cell::RefCell;
use std::ops::{RangeBounds, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use super::NumberRange;
use super::layer::{BLOCK, LayerSize, WinnableLayer, WinnablePosition};
use super::rules::ListRules;
use crate::board::{Board, Game, Goal, Position};
use crate::census::{Job, JobOutput, Query};
use crate::engine::planner::{FoundLayer, Holding, LayerVisitor, Plan, Planner};
use crate::error::{Error, Result};
use crate::io::words::plural;
use crate::message::{Setting, message};
use crate::parallel;

/// A list of winnable positions that is yet to be counted. [`run`](Job::run) holds them all.
pub type WinnableJob<'a> = Job<'a, Winnable>;

/// The positions that can be won, held so that any position can be looked up.
pub struct Winnable {
    pub(super) rules: Arc<ListRules>,
    /// From one peg up, since the figures of a layer come from the one below.
    pub(super) layers: Vec<WinnableLayer>,
    fewest_pegs: usize,
}

/// Which of the winnable positions to list.
#[derive(Clone, Debug)]
pub struct ListSettings {
    pub(super) pegs: NumberRange,
    pub(super) is_symmetric: bool,
}

impl JobOutput for Winnable {
    type Settings = ListSettings;
}

impl Query {
    /// Prepares to list the positions from which its goal can be met: all of them, or only those that its position
    /// or its one start reaches.
    pub fn winnable<'a>(&self) -> WinnableJob<'a> {
        let settings = ListSettings { pegs: NumberRange::new(..), is_symmetric: false };
        Job::new(self, settings, |query, settings, planner| {
            Listing::new(query, settings, planner)?.held(Holding::default())
        })
    }
}

impl WinnableJob<'_> {
    /// Lists only positions with these numbers of pegs. Those with more are not computed, unless the start needs them.
    pub fn peg_count(mut self, pegs: impl RangeBounds<usize>) -> Self {
        self.settings.pegs = NumberRange::new(pegs);
        self
    }

    /// Sets whether to list only the positions that a rotation or a reflection leaves unchanged.
    pub fn symmetric(mut self, is_symmetric: bool) -> Self {
        self.settings.is_symmetric = is_symmetric;
        self
    }

    /// Counts the positions for each number of pegs, which is much quicker than listing them.
    pub fn summary(&self) -> Result<Vec<LayerSize>> {
        self.with_planner(|planner| {
            let (listing, sizes) =
                (Listing::new(&self.query, &self.settings, planner)?, RefCell::new(Vec::new()));
            let (rules, context) = (&listing.rules, planner.context);
            let count = |FoundLayer { pegs, positions, steps_a_position }| {
                let _held = context.hold(size_of_val(&*positions) as u64)?;
                if listing.pegs.contains(&pegs) {
                    let tallies = parallel::try_map(positions.chunks(BLOCK), |block| {
                        context.advance((block.len() as f64 * steps_a_position) as u64)?;
                        Result::Ok(rules.tally(block.iter().copied()))
                    })?;
                    sizes.borrow_mut().push(LayerSize::of_parts(pegs, &tallies));
                }
                Ok(())
            };
            listing.plan(Holding::default(), count)?.run()?;
            Ok(sizes.take())
        })
    }

    /// Hands each layer to `visit`, fewest pegs first, and holds only two at a time. There is always at least one,
    /// though it may be empty. An error from `visit` ends the job.
    pub fn stream(&self, visit: impl FnMut(&WinnableLayer) -> Result<()>) -> Result<()> {
        self.with_planner(|planner| {
            let (listing, state) =
                (Listing::new(&self.query, &self.settings, planner)?, RefCell::new((None, visit)));
            let add = |found: FoundLayer| {
                let (last, visit) = &mut *state.borrow_mut();
                let layer = WinnableLayer::new(&listing.rules, found, last.as_ref(), planner.context)?;
                planner.context.budget.give_back(last.as_ref().map_or(0, WinnableLayer::bytes));
                let layer = last.insert(layer);
                if listing.pegs.contains(&layer.pegs()) {
                    visit(layer).map_err(Error::without_retry)
                } else {
                    Ok(())
                }
            };
            let row_bytes = WinnableLayer::row_bytes(&listing.rules);
            listing.plan(Holding { layers: 2, row_bytes, ..Holding::default() }, add)?.run()
        })
    }
}

/// A list whose query and settings have been checked.
pub(super) struct Listing<'a> {
    query: &'a Query,
    planner: Planner<'a>,
    rules: Arc<ListRules>,
    pegs: RangeInclusive<usize>,
}

impl<'a> Listing<'a> {
    pub fn new(query: &'a Query, settings: &ListSettings, planner: Planner<'a>) -> Result<Self> {
        let (name, holes) = (query.board.name(), query.board.hole_count());
        let pegs = settings.pegs.checked(Setting::PegCount, holes)?;
        if *pegs.end() > holes {
            let (asked, room) = (plural(*pegs.end() as u64, "peg"), plural(holes as u64, "hole"));
            let fault = message![Setting::PegCount, format!(" asks for {asked}, and {name} has {room}")];
            return Err(Error::input(fault).advise(format!("give a range within 1..{holes}")));
        }
        Ok(Self { query, planner, rules: Arc::new(ListRules::new(query, settings.is_symmetric)?), pegs })
    }

    /// The plan that holds every layer. `later` is the memory that the caller will add to that.
    pub fn held(&self, later: Holding) -> Result<Plan<'a, Winnable>> {
        let (layers, context) = (Rc::new(RefCell::new(Vec::new())), self.planner.context);
        let add = {
            let (rules, layers) = (self.rules.clone(), layers.clone());
            move |found: FoundLayer| {
                let layer = WinnableLayer::new(&rules, found, layers.borrow().last(), context)?;
                layers.borrow_mut().push(layer);
                // A refusal offers the layers that were finished, so they must leave room for the caller's work.
                let rows = layers.borrow().iter().map(WinnableLayer::len).sum::<usize>();
                context
                    .hold(rows as u64 * later.row_bytes + rows.min(later.copies) as u64 * later.copy_bytes)
                    .map(drop)
            }
        };
        let row_bytes = later.row_bytes + WinnableLayer::row_bytes(&self.rules);
        let (rules, fewest_pegs) = (self.rules.clone(), *self.pegs.start());
        let plan = self.plan(Holding { layers: usize::MAX, row_bytes, ..later }, add)?;
        Ok(plan.map(move |()| Ok(Winnable { rules: rules.clone(), layers: layers.take(), fewest_pegs })))
    }

    fn plan(&self, holding: Holding, visit: impl Fn(FoundLayer) -> Result<()> + 'a) -> Result<Plan<'a, ()>> {
        let (visitor, most_pegs) = (LayerVisitor { visit: Rc::new(visit), holding }, *self.pegs.end());
        match self.query.chosen_origin()? {
            Some(origin) => Ok(self.planner.winnable_from(origin, most_pegs, visitor)),
            None => self.planner.winnable(self.rules.target, most_pegs, visitor),
        }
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
