//! The positions that lie on a win from one origin. A pass up from the wins marks the winnable entries, and a pass
//! down from the origin keeps those of them that it reaches.
//!
//! A game is *reversible* if its target is its origin's complement, with pegs and holes exchanged, as in the central
//! game. Then a win played backward and complemented is also a win. So a position can be reached exactly if its
//! complement can be won, and both passes need only cover the lower half of the layers.

use super::Shape;
use super::index::{Direction, Index, Links, Packing};
use super::store::{ChunkMarks, Marks, Store};
use super::winnable::{Flagging, Seeds, for_each_place, mark_up_to};
use crate::board::Position;
use crate::engine::common::costs::Cost;
use crate::engine::common::probe;
use crate::engine::common::winnable::FoundLayers;
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;
use crate::resources::memory::Held;

/// The marks of the positions on a win.
pub struct MarkedLayers<'a> {
    index: Index,
    marks: Marks<'a>,
    /// The pass down began with this many pegs. In a reversible game, a higher layer is read from its complements.
    top: usize,
    /// A peg in every hole, for taking complements. It is `None` unless the target is the origin's complement.
    full: Option<Position>,
    context: &'a Context<'a>,
    _tables: Held<'a>,
}

impl<'a> MarkedLayers<'a> {
    pub fn new(shape: &Shape<'a>, store: &mut Store<'a>) -> Result<Self> {
        let (context, [highest_up, top]) = (store.context, shape.highest_layers());
        let ((index, _tables), mut marks) = (shape.index(context)?, Marks::default());
        if shape.may_be_won() {
            let winnable = mark_up_to(highest_up, store, shape, &index)?;
            let mut seeds = if shape.is_reversible() {
                Seeds::ComplementsOf(winnable.layer(highest_up))
            } else {
                index.entry(shape.board, shape.origin.position).map_or(Seeds::None, Seeds::One)
            };
            let links = Links::new(&index, Direction::Forward, Packing::Vectors);
            store.begin::<u8>(&index, (1..=top).rev())?;
            for pegs in (1..=top).rev() {
                let kernel = Flagging { seeds, within: Some(winnable.layer(pegs)), is_counting: false };
                let chunks = store.advance(&index, &links, pegs, &kernel)?;
                marks.set_layer(pegs, chunks.into_iter().map(|found| found.marks).collect(), context)?;
                seeds = Seeds::None;
            }
            store.release()?;
        }
        let full = shape.is_reversible().then(|| shape.board.full());
        Ok(Self { index, marks, top, full, context, _tables })
    }

    /// Returns the marked layer to read for a number of pegs, and the holes to flip in each of its positions.
    fn source(&self, pegs: usize) -> (usize, u64) {
        match self.full {
            Some(full) if pegs > self.top => (full.peg_count() - pegs, full.0),
            _ => (pegs, 0),
        }
    }
}

impl FoundLayers for MarkedLayers<'_> {
    fn most_positions(&self, pegs: usize) -> usize {
        let chunks = self.index.chunks.iter().zip(self.marks.layer(self.source(pegs).0));
        let rows = chunks.flat_map(|(chunk, marks)| chunk.rows.clone().map(|row| marks.row(row)));
        rows.map(|row| row.iter().map(|byte| byte.count_ones() as usize).sum::<usize>()).sum()
    }

    fn take(&mut self, pegs: usize) -> Result<Vec<Position>> {
        let (Self { index, context, .. }, (pegs, flips)) = (&*self, self.source(pegs));
        let of_chunk = |(number, marks): (usize, &ChunkMarks)| {
            let (chunk, mut positions) = (&index.chunks[number], Vec::new());
            let lows = index.bucket(chunk, pegs).map_or(&[][..], |bucket| &index.buckets[bucket]);
            for row in chunk.rows.clone().filter(|&row| marks.row(row).iter().any(|&bits| bits != 0)) {
                // A row that is its own image has several entries for one orbit, and the least stands for them.
                let high = index.inner(index.highs[row], 0);
                let keeping = index.is_own_image(row).then(|| index.symmetries.fixing(high));
                for_each_place(marks.row(row), |place| {
                    let low = index.inner(0, lows[place]);
                    if keeping.as_ref().is_none_or(|symmetries| symmetries.fold(low) == low) {
                        positions.push(Position(index.position(row, lows[place]).0 ^ flips));
                    }
                });
            }
            context
                .hold(size_of::<Position>() as u64 * positions.capacity() as u64)
                .map(|held| (positions, held))
        };
        let (parts, _held): (Vec<_>, Vec<_>) =
            parallel::try_map(self.marks.layer(pegs).iter().enumerate(), of_chunk)?.into_iter().unzip();
        let _joined = context.hold(parts.iter().map(|part| size_of_val(&**part) as u64).sum())?;
        Ok(parts.concat())
    }
}

impl Shape<'_> {
    /// The cost of making [`MarkedLayers`]. Its time is the progress that the two passes report.
    pub fn listing_cost(&self) -> Cost {
        let share = |top: usize| {
            probe::class_size(self.board, top)
                / probe::class_size(self.board, self.origin.position.peg_count())
        };
        let passes: f64 = self.highest_layers().into_iter().map(share).sum();
        let Cost { seconds, bytes, .. } = self.marking_cost();
        let more_marks = (passes - 1.0) * self.marks_bytes() as f64;
        Cost::new(passes * seconds * 1e9, bytes.saturating_add(more_marks as u64))
    }

    /// The memory that [`MarkedLayers`] keep once they are made.
    pub fn listed_bytes(&self) -> u64 {
        self.pass_cost(0, 0)
            .bytes
            .saturating_add(self.marks_bytes() / if self.is_reversible() { 2 } else { 1 })
    }

    fn is_reversible(&self) -> bool {
        let complement = Position(self.origin.position.0 ^ self.board.full().0);
        self.origin.target.stop() == Some(complement)
            && complement.peg_count() < self.origin.position.peg_count()
    }

    /// The most pegs in the pass up, and in the pass down.
    fn highest_layers(&self) -> [usize; 2] {
        let holes = self.board.hole_count();
        if self.is_reversible() {
            [holes.div_ceil(2), holes / 2]
        } else {
            [self.origin.position.peg_count(); 2]
        }
    }
}
