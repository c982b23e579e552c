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
use crate::engine::common::winnable::FoundLayers;
use crate::engine::common::winnable_share::guessed_layers;
use crate::engine::{dfs, sweep};
use crate::error::{Error, Result};
use crate::message::{Setting, message};

/// The winnable positions with one number of pegs.
pub(crate) struct FoundLayer {
    pub pegs: usize,
    /// One position from each orbit.
    pub positions: Vec<Position>,
    /// The progress that the visitor should report for each position.
    pub steps_a_position: f64,
}

/// Takes each layer of a list once, from one peg up, and says how much memory it will keep.
#[derive(Clone)]
pub(crate) struct LayerVisitor<'a> {
    pub visit: Rc<dyn Fn(FoundLayer) -> Result<()> + 'a>,
    pub holding: Holding,
}

/// The memory that a visitor keeps.
#[derive(Clone, Copy, Default)]
pub(crate) struct Holding {
    /// It keeps this many of the latest layers, at `row_bytes` for each position.
    pub layers: usize,
    pub row_bytes: u64,
    /// At the end it copies up to this many positions, at `copy_bytes` each.
    pub copies: usize,
    pub copy_bytes: u64,
}

impl Holding {
    /// The cost of visiting layers of these lengths, from one peg up.
    fn cost(self, lengths: &[f64]) -> Cost {
        let bytes_at = |last: usize| {
            let kept: f64 = lengths[..=last].iter().rev().take(self.layers).sum();
            kept * self.row_bytes as f64 + lengths[last] * costs::LIST_HANDOVER_BYTES
        };
        let (rows, peak) =
            (lengths.iter().sum::<f64>(), (0..lengths.len()).map(bytes_at).fold(0.0, f64::max));
        let nanos = if self.layers == 0 { costs::LIST_COUNTING_NANOS } else { costs::LIST_SUMMING_NANOS };
        Cost::guessed(rows * nanos, peak + rows.min(self.copies as f64) * self.copy_bytes as f64)
    }
}

impl<'a> Planner<'a> {
    /// Every position of up to `most_pegs` from which the target can be met.
    pub fn winnable(
        self,
        target: Target,
        most_pegs: usize,
        visitor: LayerVisitor<'a>,
    ) -> Result<Plan<'a, ()>> {
        let LayerVisitor { visit, holding } = visitor;
        let guesses = dfs::guess_layers(self.board, target, most_pegs, &self.context.with_allowance())?;
        let widest = guesses.iter().map(|[guess, _]| *guess).fold(0.0, f64::max);
        let cost = move |pegs: usize| {
            let scaled = |by: f64| {
                let lengths =
                    Vec::from_iter(guesses[..pegs].iter().map(|[guess, bound]| bound.min(guess * by)));
                let (all, widest) =
                    (lengths.iter().sum::<f64>(), lengths.iter().copied().fold(0.0, f64::max));
                let frontiers =
                    Cost::guessed(all * costs::LIST_GROWING_NANOS, widest * costs::LIST_FRONTIER_BYTES);
                holding.cost(&lengths).beside(frontiers)
            };
            let bytes = scaled(costs::LIST_MARGIN).bytes.saturating_add(costs::SEARCH_SETUP_BYTES as u64);
            Cost { seconds: scaled(1.0).seconds, bytes, least_bytes: scaled(1.0 / costs::LIST_MARGIN).bytes }
        };
        let finished = Rc::new(Cell::new(0));
        let method = Method::new(MethodKind::Dfs, cost(most_pegs), {
            let finished = finished.clone();
            move |_| {
                let mut layers = dfs::FromGoal::new(self.board, target, widest, self.context);
                for pegs in 1..=most_pegs {
                    visit(FoundLayer { pegs, positions: layers.next_layer()?, steps_a_position: 1.0 })?;
                    finished.set(pegs);
                }
                Ok(())
            }
        });
        let offer = move |error: Error| {
            let guessed = (1..most_pegs).take_while(|&pegs| cost(pegs).bytes <= self.room()).last();
            offering(error, Some(finished.get()).filter(|&pegs| pegs > 0).or(guessed))
        };
        Ok(Plan::new(self, vec![method], Ok(())).named(self.listing()).advising(offer))
    }

    /// The positions of up to `most_pegs` that an origin reaches and that can still be won.
    pub fn winnable_from(self, origin: Origin, most_pegs: usize, visitor: LayerVisitor<'a>) -> Plan<'a, ()> {
        let Self { board, context, .. } = self;
        let guesses = guessed_layers(board, origin);
        let visiting = |most_positions: f64| {
            let [likely, generous] = guesses.each_ref().map(|lengths| {
                let scale = (most_positions / lengths.iter().sum::<f64>()).min(1.0);
                visitor.holding.cost(&Vec::from_iter(lengths.iter().take(most_pegs).map(|it| scale * it)))
            });
            Cost { seconds: likely.seconds, ..generous }
        };
        let shapes = self.forward_shapes(&[origin]);
        let by_sweep = |shape: &sweep::Shape<'a>| {
            let (shape, visitor, visiting) = (shape.clone(), visitor.clone(), visiting(f64::INFINITY));
            let marks = Cost::new(0.0, shape.listed_bytes());
            let cost = shape.setup_cost().then(shape.listing_cost()).then(visiting.beside(marks));
            Method::new(MethodKind::BackwardSweep, cost, move |workspace: &mut Workspace<'a>| {
                context.advance((shape.setup_cost().seconds * 1e9) as u64)?;
                let mut layers = sweep::MarkedLayers::new(&shape, workspace.store(context)?)?;
                self.hand_over(&mut layers, most_pegs, &visitor, visiting.seconds * 1e9)
            })
        };
        let mut methods: Vec<_> = shapes.iter().map(by_sweep).collect();
        if let Some(reach) = self.reach(&[origin], &methods) {
            let (cost, visitor) = (reach.descent_cost().then(visiting(reach.generous)), visitor.clone());
            methods.push(Method::new(MethodKind::Dfs, cost, move |_| {
                self.hand_over(&mut dfs::winnable_layers(board, origin, context)?, most_pegs, &visitor, 0.0)
            }));
        }
        Plan::new(self, methods, hole_limit(&shapes)).named(self.listing())
    }

    /// Visits the layers that an engine has found, with `steps` of progress in all. Their lengths are known by now, so
    /// a list that does not fit is refused with its true need before the first row. No other method would need less.
    fn hand_over(
        self,
        layers: &mut dyn FoundLayers,
        most_pegs: usize,
        visitor: &LayerVisitor,
        steps: f64,
    ) -> Result<()> {
        let lengths = Vec::from_iter((1..=most_pegs).map(|pegs| layers.most_positions(pegs) as f64));
        let need = |pegs: usize| visitor.holding.cost(&lengths[..pegs]).bytes;
        self.context.budget.admit(&self.listing(), need(most_pegs)).map_err(|refusal| {
            offering(refusal, (1..most_pegs).take_while(|&pegs| need(pegs) <= self.room()).last())
                .without_retry()
        })?;
        let steps_a_position = steps / lengths.iter().sum::<f64>().max(1.0);
        (1..=most_pegs)
            .try_for_each(|pegs| {
                (visitor.visit)(FoundLayer { pegs, positions: layers.take(pegs)?, steps_a_position })
            })
            .map_err(Error::without_retry)
    }

    /// What a refusal calls the job.
    fn listing(self) -> String {
        format!("listing the winnable positions of {}", self.board.name())
    }
}

/// Adds to a refusal the most pegs that would fit, if those are known.
fn offering(refusal: Error, pegs: Option<usize>) -> Error {
    let Some(pegs) = pegs else { return refusal };
    refusal.advise(message!["list fewer pegs, with ", Setting::PegCount, format!(" ..{pegs}")])
}
