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
use crate::resources::Resources;

/// Counting by layers is tried before the search. It may make one state for this many of the search's nodes,
/// and more where states merge. If it must give up, it has wasted a few percent of the search's time.
const NODES_PER_STATE: f64 = 10_000.0;
const MOST_LAYER_BYTES: u64 = 1 << 29;
/// Hours of searching, and more solutions than most disks hold.
const DAUNTING_NODES: f64 = 1e13;
const DAUNTING_SOLUTIONS: f64 = 1e9;

/// How many solutions a puzzle has, and the first of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tally<'a> {
    solutions: Count,
    up_to_rotation: Option<Count>,
    first: Option<Solution<'a>>,
}

impl<'a> Tally<'a> {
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
    pub fn count(&self, resources: Resources) -> Result<Tally<'_>> {
        if self.is_plainly_impossible() {
            return self.tally(0, None, resources);
        }
        let stock = Stock::of(self);
        let engine = engine::tuned(self, &stock);
        let (nodes, progress) = (engine.estimate().nodes, resources.progress);
        let (layouts, first) = match self.count_by_layers(&stock, nodes, resources) {
            Some(0) => (0, None),
            Some(u128::MAX) => return Err(too_many()),
            Some(layouts) => (layouts, engine.first(progress)),
            None => {
                warn_if_daunting(nodes, DAUNTING_NODES, "the search has", "steps", resources);
                engine.count(progress)
            }
        };
        let deals = if layouts == 0 { Some(0) } else { stock.deals() };
        let solutions = deals.and_then(|deals| deals.checked_mul(layouts)).ok_or_else(too_many)?;
        self.tally(solutions, self.first_deal(&stock, first), resources)
    }

    /// The first solution, found without counting the rest.
    pub fn first(&self, resources: Resources) -> Option<Solution<'_>> {
        let search = || {
            let stock = Stock::of(self);
            self.first_deal(&stock, engine::tuned(self, &stock).first(resources.progress))
        };
        let first = if self.is_plainly_impossible() { None } else { search() };
        if first.is_none() {
            self.warn_of_misspelling(resources);
        }
        first
    }

    /// Visits every solution, until `visit` fails. The order is the same for any number of threads,
    /// and the memory taken does not grow with the number of solutions.
    pub fn list<'a, E: From<Error>>(
        &'a self,
        resources: Resources,
        mut visit: impl FnMut(&Solution<'a>) -> Result<(), E>,
    ) -> Result<Tally<'a>, E> {
        if self.is_plainly_impossible() {
            return Ok(self.tally(0, None, resources)?);
        }
        let stock = Stock::of(self);
        let engine = engine::tuned(self, &stock);
        let estimate = engine.estimate();
        let solutions = estimate.layouts * stock.deals().unwrap_or(u128::MAX) as f64;
        warn_if_daunting(estimate.nodes, DAUNTING_NODES, "the search has", "steps", resources);
        warn_if_daunting(solutions, DAUNTING_SOLUTIONS, "the list has", "solutions", resources);
        let (mut listed, mut first, mut outcome) = (0, None, Ok(()));
        let _ = engine.list(resources.progress, &mut |layout| {
            outcome = Deals::new(self, &stock, layout, listed).try_for_each(|solution| {
                listed += 1;
                visit(&solution)?;
                first.get_or_insert(solution);
                Ok(())
            });
            if outcome.is_ok() { Continue(()) } else { Break(()) }
        });
        outcome.and_then(|()| Ok(self.tally(listed.into(), first, resources)?))
    }

    /// One row: the puzzle, its rules and any counts.
    pub fn summary(&self, tally: Option<&Tally>) -> Table<'static> {
        let cells = [
            ("puzzle", self.name().into()),
            ("rows", self.rows().into()),
            ("columns", self.columns().into()),
            ("latin", self.rules.latin.into()),
            ("rotate", self.rules.rotate.into()),
            ("solutions", tally.map(Tally::solutions).into()),
            ("up_to_rotation", tally.and_then(Tally::up_to_rotation).into()),
        ];
        let (columns, row): (Vec<_>, _) = cells.into_iter().unzip();
        Table::new(&columns, vec![row])
    }

    /// Whether the edges without a mate overfill the border, or a face has more tiles than lines.
    fn is_plainly_impossible(&self) -> bool {
        let lines = self.rows().min(self.columns());
        !Surplus::of_tiles(self).fits(Room::beside(self, 0..self.grid.cells()))
            || self.rules.latin && self.tiles.iter().any(|tile| self.sharing_face(tile) > lines)
    }

    /// A slip in typing is the likeliest reason that a real puzzle has no solution.
    fn warn_of_misspelling(&self, resources: Resources) {
        if let Some((line, name)) = self.unmatched_edge() {
            let name = quoted(name);
            resources
                .progress
                .warn(&format!("line {line}: no other tile matches {name}; check its spelling"));
        }
    }

    fn first_deal(&self, stock: &Stock, layout: Option<Layout>) -> Option<Solution<'_>> {
        Deals::new(self, stock, layout?, 0).next()
    }

    /// The number of layouts, if layers get it sooner than a search of so many nodes.
    fn count_by_layers(&self, stock: &Stock, nodes: f64, resources: Resources) -> Option<u128> {
        if nodes < 100.0 * NODES_PER_STATE {
            return None;
        }
        let most_bytes = resources.budget().left().min(MOST_LAYER_BYTES);
        resources.progress.begin("Counting", None);
        layers::count(self, stock, 4, |Effort { states, gain, bytes }| {
            resources.progress.advance(0);
            states as f64 <= gain * nodes / NODES_PER_STATE && bytes <= most_bytes
        })
    }

    fn tally<'a>(
        &self,
        solutions: u128,
        first: Option<Solution<'a>>,
        resources: Resources,
    ) -> Result<Tally<'a>> {
        if first.is_none() {
            self.warn_of_misspelling(resources);
        }
        let up_to_rotation =
            self.rules.rotate.then(|| self.up_to_rotation(solutions, resources)).transpose()?;
        Ok(Tally { solutions: solutions.into(), up_to_rotation: up_to_rotation.map(Count::from), first })
    }

    /// By Burnside's lemma: the mean, over the grid's turns, of the solutions that each leaves unchanged.
    fn up_to_rotation(&self, solutions: u128, resources: Resources) -> Result<u128> {
        if solutions == 0 {
            return Ok(0);
        }
        let (stock, budget) = (Stock::by_kind(self), resources.budget());
        let unchanged_by = |turns| {
            let mut need = 0;
            let count = layers::count(self, &stock, turns, |effort| {
                need = effort.bytes;
                need <= budget.left()
            });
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
    Error::new(
        ErrorKind::Overflow,
        message![
            "the count reached 2^128, too large to hold exactly; use ",
            Setting::First,
            " for one solution"
        ],
    )
}

fn warn_if_daunting(size: f64, limit: f64, subject: &str, unit: &str, resources: Resources) {
    if size > limit {
        let power = size.min(f64::MAX).log10().floor();
        let size = format!("by a sample, {subject} 10^{power} {unit} or more; ");
        resources.progress.warn(&message![size, Setting::First, " stops at one solution"].plain());
    }
}
