//! The pass from the top down, for the figures that depend on the way to a position.

use rayon::prelude::*;

use crate::board::{Board, Position, Symmetries};
use crate::count::Count;
use crate::engine::figures::{Ending, Layer, Survey};
use crate::error::Result;
use crate::resources::Progress;
use crate::resources::hash::{Map, make_room, shard_of};
use crate::resources::memory::Budget;

const SHARD_BITS: u32 = 5;
const SHARDS: usize = 1 << SHARD_BITS;
/// Positions are expanded so many to a task, and so many before their successors are merged.
const TASK: usize = 512;
const BATCH: usize = 32 * TASK;

type IsWinnable<'a> = &'a (dyn Fn(Position) -> bool + Sync);

/// The ways into all the images of a position together.
#[derive(Clone, Copy, Default)]
struct Flow {
    games: Count,
    chance: f64,
}

/// What one task found: its share of a layer, and the flows on to the next, by shard.
struct Expansion {
    layer: Layer,
    flows: [Vec<(Position, Flow)>; SHARDS],
}

struct Descent<'a> {
    board: &'a Board,
    symmetries: Symmetries,
    is_winnable: IsWinnable<'a>,
    budget: &'a Budget,
    progress: &'a dyn Progress,
}

pub(super) fn surveys(
    board: &Board,
    origins: &[Position],
    is_winnable: IsWinnable,
    budget: &Budget,
    progress: &dyn Progress,
) -> Result<Vec<Survey>> {
    let survey = |&origin: &Position| {
        Descent { board, symmetries: board.symmetries().fixing(origin), is_winnable, budget, progress }
            .survey(origin)
    };
    origins.iter().map(survey).collect()
}

impl Descent<'_> {
    fn survey(&self, origin: Position) -> Result<Survey> {
        let mut survey = vec![Layer::default(); origin.peg_count() + 1];
        let mut reached = vec![(origin, Flow { games: Count::ONE, chance: 1.0 })];
        let mut held = 0;
        for layer in survey.iter_mut().rev() {
            let mut next = vec![Map::default(); SHARDS];
            for batch in reached.chunks(BATCH) {
                let expansions: Vec<Expansion> =
                    batch.par_chunks(TASK).map(|task| self.expand(task)).collect();
                next.par_iter_mut().enumerate().try_for_each(|(shard, table)| {
                    self.merge(table, expansions.iter().flat_map(|expansion| &expansion.flows[shard]))
                })?;
                expansions
                    .into_iter()
                    .try_for_each(|expansion| layer.absorb(expansion.layer, self.budget))?;
                self.progress.advance(batch.len() as u64);
            }
            drop(reached);
            self.budget.give_back(held);
            let count: usize = next.iter().map(Map::len).sum();
            held = (count * size_of::<(Position, Flow)>()) as u64;
            self.budget.take(held)?;
            reached = Vec::with_capacity(count);
            for table in next {
                self.budget.give_back(table.allocation_size() as u64);
                reached.extend(table);
            }
        }
        Ok(survey)
    }

    fn expand(&self, positions: &[(Position, Flow)]) -> Expansion {
        let mut layer = Layer::default();
        let mut flows = std::array::from_fn(|_| Vec::with_capacity(positions.len() / 4));
        for &(position, Flow { games, chance }) in positions {
            let images = self.symmetries.orbit_size(position);
            layer.positions += images as u64;
            layer.folded_positions += 1;
            layer.winnable_positions += if (self.is_winnable)(position) { images as u64 } else { 0 };
            let jumps = self.board.legality().count(position.0);
            if jumps == 0 {
                let (games, chance) = (Count(games.0 / images as u128), chance / images as f64);
                let ending = |position| Ending { position, games, chance };
                layer.endings.extend(self.symmetries.orbit(position).into_iter().map(ending));
            }
            let flow = Flow { games, chance: chance / jumps as f64 };
            for jump in self.board.legal_jumps(position) {
                let next = self.symmetries.fold(position.flipped(jump));
                flows[shard_of(next.0, SHARD_BITS)].push((next, flow));
            }
        }
        Expansion { layer, flows }
    }

    /// The flows come in the order of their tasks, whichever threads ran those, so the sums never vary.
    fn merge<'a>(
        &self,
        table: &mut Map<Position, Flow>,
        mut flows: impl Iterator<Item = &'a (Position, Flow)>,
    ) -> Result<()> {
        flows.try_for_each(|&(position, flow)| {
            make_room(table, self.budget)?;
            let sum = table.entry(position).or_default();
            *sum = Flow { games: sum.games.plus(flow.games)?, chance: sum.chance + flow.chance };
            Ok(())
        })
    }
}
