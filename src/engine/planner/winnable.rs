//! The plan for the positions that can be won: all of them, or those that one origin reaches.

use std::cell::Cell;
use std::rc::Rc;

use super::Planner;
use super::plan::{Method, MethodKind, Plan};
use super::search::hole_limit;
use super::tasks::Workspace;
use crate::board::{Position, Target};
use crate::engine::common::costs::{self, Cost};
use crate::engine::common::origin::Origin;
use crate::engine::common::winnable::{WinnableLayers, guessed_count};
use crate::engine::{dfs, sweep};
use crate::error::{Error, Result};
use crate::message::{Setting, message};

/// Gets each layer once, from one peg up: its number of pegs, and one image of each of its positions.
pub(crate) type LayerVisitor<'a> = &'a dyn Fn(usize, Vec<Position>) -> Result<()>;

/// How many layers the visitor holds with their figures.
#[derive(Clone, Copy)]
pub(crate) enum Holding {
    None,
    TheLastTwo,
    All,
}

impl Holding {
    /// The cost of listing layers of these lengths.
    fn cost(self, lengths: impl Iterator<Item = f64>) -> Cost {
        let (widest, all) =
            lengths.fold((0.0, 0.0), |(widest, all), length| (length.max(widest), all + length));
        let (rows, nanos) = match self {
            Self::None => (0.0, costs::MEET_NANOS),
            Self::TheLastTwo => (2.0 * widest, costs::LIST_NANOS),
            Self::All => (all, costs::LIST_NANOS),
        };
        let bytes =
            rows * costs::LIST_ROW_BYTES + widest * costs::LIST_FRONTIER_BYTES + costs::SEARCH_SETUP_BYTES;
        Cost::guessed(all * nanos as f64, bytes)
    }
}

impl<'a> Planner<'a> {
    /// Every position of up to `most_pegs` from which the target can be met.
    pub fn winnable(
        self,
        target: Target,
        most_pegs: usize,
        holding: Holding,
        visit: LayerVisitor<'a>,
    ) -> Result<Plan<'a, ()>> {
        let guesses = dfs::guess_layers(self.board, target, most_pegs, &self.context.with_allowance())?;
        let widest = guesses.iter().map(|[guess, _]| *guess).fold(0.0, f64::max);
        let cost = move |pegs: usize| {
            let scaled =
                |by: f64| holding.cost(guesses[..pegs].iter().map(|[guess, bound]| bound.min(guess * by)));
            let least_bytes = scaled(1.0 / costs::LIST_MARGIN).bytes - costs::SEARCH_SETUP_BYTES as u64;
            Cost { seconds: scaled(1.0).seconds, bytes: scaled(costs::LIST_MARGIN).bytes, least_bytes }
        };
        let finished = Rc::new(Cell::new(0));
        let method = Method::new(MethodKind::Dfs, cost(most_pegs), {
            let finished = finished.clone();
            move |_| {
                let mut layers = dfs::FromGoal::new(self.board, target, widest, self.context);
                (1..=most_pegs)
                    .try_for_each(|pegs| visit(pegs, layers.next_layer()?).map(|()| finished.set(pegs)))
            }
        });
        let offer = move |error: Error| {
            let guessed = (1..most_pegs).take_while(|&pegs| cost(pegs).bytes <= self.room()).last();
            offering(error, Some(finished.get()).filter(|&pegs| pegs > 0).or(guessed))
        };
        Ok(Plan::new(self, vec![method], Ok(())).advising(offer))
    }

    /// The positions of up to `most_pegs` that an origin reaches and that can still be won.
    pub fn winnable_from(
        self,
        origin: Origin,
        most_pegs: usize,
        holding: Holding,
        visit: LayerVisitor<'a>,
    ) -> Plan<'a, ()> {
        let Self { board, context, .. } = self;
        let finished = Rc::new(Cell::new(0));
        // Once a layer has been handed on, no other method can take over, and none would list in less memory.
        let list = {
            let finished = finished.clone();
            move |find: &mut dyn FnMut() -> Result<WinnableLayers<'a>>| {
                if finished.get() > 0 {
                    return Err(context.budget.exhausted());
                }
                let mut layers = find()?.layers.into_iter().rev();
                for pegs in 1..=most_pegs {
                    // No layer has more pegs than the origin.
                    let positions =
                        layers.next().map(|it| it.iter().map(|(position, ())| position).collect());
                    visit(pegs, positions.unwrap_or_default())?;
                    finished.set(pegs);
                }
                Ok(())
            }
        };
        // The widest layer has about a sixth of the positions, and those with a third of the pegs or fewer have
        // under a tenth. Each position is kept in a frontier until it is listed.
        let listing = |positions: f64| {
            let share = if most_pegs < origin.position.peg_count() / 3 { 0.1 } else { 1.0 };
            holding.cost([share * positions / 6.0; 6].into_iter()).beside(Cost::guessed(0.0, 8.0 * positions))
        };
        let shapes = self.forward_shapes(&[origin]);
        let by_sweep = |shape: &sweep::Shape<'a>| {
            let cost =
                shape.setup_cost().then(shape.marking_cost()).beside(listing(guessed_count(board, origin)));
            let (shape, list) = (shape.clone(), list.clone());
            Method::new(MethodKind::BackwardSweep, cost, move |workspace: &mut Workspace<'a>| {
                list(&mut || sweep::winnable_layers(&shape, workspace.store(context)?))
            })
        };
        let mut methods: Vec<_> = shapes.iter().map(by_sweep).collect();
        if let Some(reach) = self.reach(&[origin], &methods) {
            let cost = reach.descent_cost().then(listing(reach.generous));
            methods.push(Method::new(MethodKind::Dfs, cost, move |_| {
                list(&mut || dfs::winnable_layers(board, origin, context))
            }));
        }
        let offer = move |error| offering(error, Some(finished.get()).filter(|&pegs| pegs > 0));
        Plan::new(self, methods, hole_limit(&shapes)).advising(offer)
    }
}

/// Adds to a refusal the most pegs that would fit, if those are known.
fn offering(refusal: Error, pegs: Option<usize>) -> Error {
    let Some(pegs) = pegs else { return refusal };
    refusal.advise(message!["list fewer pegs, with ", Setting::PegCount, format!(" ..{pegs}")])
}
