//! The pass from the wins up through the reached rows, which finds the winnable positions.

use super::Plan;
use super::forward::Descent;
use super::index::{Direction, Entry, Index, Links, Packing};
use super::kernel::{Pull, Value};
use super::store::{Flags, Kernel, Reached, Store};
use crate::board::Position;
use crate::engine::winning::Winnable;
use crate::error::Result;

pub const EFFORT: u64 = 1;

/// Adds the winnable positions to the survey's tallies, and lists them in `kept`.
pub fn ascend(
    store: &mut Store,
    plan: &Plan,
    index: &Index,
    descent: &mut Descent,
    mut kept: Option<&mut Winnable>,
) -> Result<()> {
    let target = plan.origin.target;
    let mut endings = descent.survey.iter().take(target.most_pegs() + 1).flat_map(|tally| &tally.endings);
    if !endings.any(|ending| target.is_met(ending.position)) {
        return Ok(());
    }
    let links = Links::new(index, Direction::Backward, Packing::Vectors);
    let stop = target.stop().and_then(|position| index.entry(plan.board, position));
    store.begin::<u8>(index, 1..descent.survey.len())?;
    for (pegs, tally) in descent.survey.iter_mut().enumerate().skip(1) {
        let kernel = WinnableRows {
            reached: &descent.reached[pegs],
            is_won: target.is_met_by_all(pegs),
            stop: stop.filter(|stop| stop.pegs == pegs),
            lists_positions: kept.is_some(),
        };
        let chunks = store.advance(index, &links, pegs, &kernel)?;
        tally.winnable_positions = chunks.iter().map(|found| found.positions).sum();
        tally.folded_winnable_positions = chunks.iter().map(|found| found.folded_positions).sum();
        if let Some(kept) = &mut kept {
            kept.set_layer(
                pegs,
                tally.folded_winnable_positions,
                chunks.into_iter().flat_map(|found| found.listed),
            )?;
        }
    }
    Ok(())
}

/// An entry is 1 where the position is both reached and winnable.
struct WinnableRows<'a> {
    reached: &'a [Reached],
    /// Whether every game through the layer wins.
    is_won: bool,
    /// A position of the layer that wins.
    stop: Option<Entry>,
    lists_positions: bool,
}

#[derive(Default)]
struct Found {
    positions: u64,
    folded_positions: u64,
    /// One position of each orbit.
    listed: Vec<Position>,
}

impl Kernel for WinnableRows<'_> {
    type Value = u8;
    type Found = Found;
    const EFFORT: u64 = EFFORT;

    #[inline(always)]
    fn chunk(&self, pull: Pull<u8>) -> Found {
        let (index, lows, reached) = (pull.index, pull.lows(), &self.reached[pull.chunk]);
        let rows = reached.rows.iter().map(|&row| row as usize);
        let mut bits_by_row = rows.clone().zip(reached.bits.chunks_exact(lows.len().div_ceil(8)));
        let mut flags = Flags::new(lows.len());
        let mut found = Found::default();
        pull.run(
            rows,
            self.is_won || self.stop.is_some(),
            Value::add,
            #[inline(always)]
            |row, sums, cells| {
                if self.is_won {
                    sums.fill(1);
                }
                if let Some(stop) = self.stop.filter(|stop| stop.row == row) {
                    sums[stop.place] = 1;
                }
                flags.each()[..lows.len()].copy_from_slice(sums);
                flags
                    .keep(bits_by_row.find(|&(its_row, _)| its_row == row).map_or(&[][..], |(_, bits)| bits));
                cells.copy_from_slice(&flags.each()[..lows.len()]);
                let (positions, folded_positions) = flags.positions(index, row, lows);
                found.positions += positions;
                found.folded_positions += folded_positions;
                if self.lists_positions && positions > 0 {
                    let places = index.leading_places(row, lows).filter(|&place| cells[place] != 0);
                    found.listed.extend(places.map(|place| index.position(row, lows[place])));
                }
                positions > 0
            },
        );
        found
    }
}
