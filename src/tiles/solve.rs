//! Counting and listing a puzzle's solutions.

use std::ops::ControlFlow::{Break, Continue};

use super::engine;
use super::layers::{self, Effort};
use super::puzzle::Puzzle;
use super::solution::{Deals, Solution};
use super::stock::{Layout, Stock};
use super::supply::{Room, Surplus};
use crate::count::Count;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::io::table::Table;
use crate::message::{Setting, message};
use crate::resources::{Context, Resources};

/// Counting by layers is tried before the search. It gives up after one state for every so many nodes that the
/// search would take, or later if states are merging. That wastes at most a few percent of the search's time.
const NODES_PER_STATE: f64 = 10_000.0;
const MOST_LAYER_BYTES: u64 = 1 << 29;
/// Hours of searching, and more solutions than most disks hold.
const DAUNTING_NODES: f64 = 1e13;
const DAUNTING_SOLUTIONS: f64 = 1e9;

/// How many solutions a puzzle has, and the first of them.
#[derive(Clone, Debug)]
pub struct SolutionCount<'a> {
    solutions: Count,
    up_to_rotation: Option<Count>,
    first: Option<Solution<'a>>,
}

impl<'a> SolutionCount<'a> {
    /// The number of solutions. Swapping tiles that are the same in every way makes no new one.
    pub fn solutions(&self) -> Count {
        self.solutions
    }

    /// Where tiles may turn, the number of solutions if turning the whole grid makes no new one.
    pub fn up_to_rotation(&self) -> Option<Count> {
        self.up_to_rotation
    }

    /// The first solution, if there is any.
    pub fn first(&self) -> Option<&Solution<'a>> {
        self.first.as_ref()
    }
}

impl Puzzle {
    /// Counts the solutions. It fails if there are 2^128 or more.
    pub fn count(&self, resources: Resources) -> Result<SolutionCount<'_>> {
        self.check_halves()?;
        let context = &Context::new(resources);
        if self.is_plainly_impossible() {
            return self.counts(0, None, context);
        }
        let stock = Stock::of(self);
        let engine = engine::tuned(self, &stock, context)?;
        let nodes = engine.estimate().nodes;
        let by_layers = self.count_by_layers(&stock, nodes, context);
        context.check_cancelled()?;
        let (layouts, first) = match by_layers {
            Some(0) => (0, None),
            Some(u128::MAX) => return Err(too_many()),
            Some(layouts) => (layouts, engine.first(context)),
            None => {
                warn_if_daunting(nodes, DAUNTING_NODES, "steps of search", context);
                engine.count(context)
            }
        };
        context.check_cancelled()?;
        let deals = if layouts == 0 { Some(0) } else { stock.deals() };
        let solutions = deals.and_then(|deals| deals.checked_mul(layouts)).ok_or_else(too_many)?;
        self.counts(solutions, self.first_deal(&stock, first), context)
    }

    /// The first solution, found without counting the rest.
    pub fn first(&self, resources: Resources) -> Result<Option<Solution<'_>>> {
        self.check_halves()?;
        let context = &Context::new(resources);
        let mut first = None;
        if !self.is_plainly_impossible() {
            let stock = Stock::of(self);
            first = self.first_deal(&stock, engine::tuned(self, &stock, context)?.first(context));
        }
        context.check_cancelled()?;
        if first.is_none() {
            self.warn_of_misspelling(context);
        }
        Ok(first)
    }

    /// Visits every solution, until `visit` fails. The order is the same for any number of threads,
    /// and the memory taken does not grow with the number of solutions.
    pub fn list<'a, E: From<Error>>(
        &'a self,
        resources: Resources,
        mut visit: impl FnMut(&Solution<'a>) -> Result<(), E>,
    ) -> Result<SolutionCount<'a>, E> {
        self.check_halves()?;
        let context = &Context::new(resources);
        if self.is_plainly_impossible() {
            return Ok(self.counts(0, None, context)?);
        }
        let stock = Stock::of(self);
        let engine = engine::tuned(self, &stock, context)?;
        let estimate = engine.estimate();
        let solutions = estimate.layouts * stock.deals().unwrap_or(u128::MAX) as f64;
        warn_if_daunting(estimate.nodes, DAUNTING_NODES, "steps of search", context);
        warn_if_daunting(solutions, DAUNTING_SOLUTIONS, "solutions to list", context);
        let (mut listed, mut first, mut outcome) = (0, None, Ok::<(), E>(()));
        let _ = engine.list(context, &mut |layout| {
            outcome = Deals::new(self, &stock, layout, listed).try_for_each(|solution| {
                context.check_cancelled()?;
                listed += 1;
                visit(&solution)?;
                first.get_or_insert(solution);
                Ok(())
            });
            if outcome.is_ok() { Continue(()) } else { Break(()) }
        });
        outcome?;
        context.check_cancelled()?;
        Ok(self.counts(listed.into(), first, context)?)
    }

    /// One row: the puzzle, its rules and any counts.
    pub fn summary(&self, counts: Option<&SolutionCount>) -> Table<'static> {
        let cells = [
            ("puzzle", self.name().into()),
            ("rows", self.rows().into()),
            ("columns", self.columns().into()),
            ("latin", self.rules.latin.into()),
            ("rotate", self.rules.rotate.into()),
            ("solutions", counts.map(SolutionCount::solutions).into()),
            ("up_to_rotation", counts.and_then(SolutionCount::up_to_rotation).into()),
        ];
        let (columns, row): (Vec<_>, _) = cells.into_iter().unzip();
        Table::new(&columns, vec![row])
    }

    /// Whether the border has no room for all the edges that match no other, or one face has more tiles than the
    /// Latin rule allows.
    fn is_plainly_impossible(&self) -> bool {
        let lines = self.rows().min(self.columns());
        !Surplus::of_tiles(self).fits(Room::beside(self, 0..self.grid.cells()))
            || self.rules.latin && self.tiles.iter().any(|tile| self.sharing_face(tile) > lines)
    }

    /// A typing mistake is the likeliest reason that a real puzzle has no solution.
    fn warn_of_misspelling(&self, context: &Context) {
        if let Some((line, name)) = self.unmatched_edge() {
            let name = quoted(name);
            context.progress.warn(&format!("line {line}: no other tile matches {name}; check its spelling"));
        }
    }

    fn first_deal(&self, stock: &Stock, layout: Option<Layout>) -> Option<Solution<'_>> {
        Deals::new(self, stock, layout?, 0).next()
    }

    /// The number of layouts, if counting by layers is quicker than a search of this many nodes.
    fn count_by_layers(&self, stock: &Stock, nodes: f64, context: &Context) -> Option<u128> {
        if nodes < 100.0 * NODES_PER_STATE {
            return None;
        }
        let most_bytes = context.budget.left().min(MOST_LAYER_BYTES);
        context.progress.begin("Counting", None);
        layers::count(self, stock, 4, |Effort { states, gain, bytes }| {
            context.advance(0).is_ok()
                && states as f64 <= gain * nodes / NODES_PER_STATE
                && bytes <= most_bytes
        })
    }

    fn counts<'a>(
        &self,
        solutions: u128,
        first: Option<Solution<'a>>,
        context: &Context,
    ) -> Result<SolutionCount<'a>> {
        if first.is_none() {
            self.warn_of_misspelling(context);
        }
        let up_to_rotation =
            self.rules.rotate.then(|| self.up_to_rotation(solutions, context)).transpose()?;
        Ok(SolutionCount {
            solutions: solutions.into(),
            up_to_rotation: up_to_rotation.map(Count::from),
            first,
        })
    }

    /// By Burnside's lemma: the mean, over the grid's turns, of the solutions that each leaves unchanged.
    fn up_to_rotation(&self, solutions: u128, context: &Context) -> Result<u128> {
        if solutions == 0 {
            return Ok(0);
        }
        let (stock, budget) = (Stock::by_kind(self), &context.budget);
        let unchanged_by = |turns| {
            let mut need = 0;
            let count = layers::count(self, &stock, turns, |effort| {
                need = effort.bytes;
                need <= budget.left() && context.check_cancelled().is_ok()
            });
            context.check_cancelled()?;
            count.ok_or_else(|| budget.refusal("the count up to rotation", need))
        };
        let mut unchanged = vec![solutions.into(), unchanged_by(2)?.into()];
        if self.rows() == self.columns() {
            // A quarter turn either way leaves the same solutions unchanged.
            unchanged.extend([Count::from(unchanged_by(1)?); 2]);
        }
        let turns = unchanged.len() as u128;
        Ok(Count::sum(unchanged).map_err(|_| too_many())?.0 / turns)
    }
}

fn too_many() -> Error {
    Error::new(ErrorKind::Overflow, "there are too many solutions to count exactly: 2^128 or more")
        .advise(message!["use ", Setting::First, " to find one"])
}

fn warn_if_daunting(size: f64, limit: f64, unit: &str, context: &Context) {
    if size > limit {
        let power = size.min(f64::MAX).log10().floor();
        context.progress.warn(&format!(
            "this may never finish: a sample suggests at least 10^{power} {unit}; \
             ask for only the first solution, which may be much quicker"
        ));
    }
}
