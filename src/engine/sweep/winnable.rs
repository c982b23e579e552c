//! The pass from one peg up through the reachable rows, which counts the winnable positions.

use super::forward::Descent;
use super::layers::{Kernel, Layers};
use super::layout::Layout;
use super::pull::Pull;
use super::reached::{Flags, Reached};
use super::steps::{Direction, Steps};
use crate::engine::figures::Survey;
use crate::error::Result;

pub const EFFORT: u64 = 1;

pub fn complete(layers: &mut Layers, layout: &Layout, mut descent: Descent) -> Result<Survey> {
    if descent.survey[1].positions > 0 {
        let steps = Steps::new(layout, Direction::Backward);
        layers.begin::<u8>(layout, 1..descent.survey.len())?;
        for (pegs, layer) in descent.survey.iter_mut().enumerate().skip(1) {
            let kernel = Winnable { reached: &descent.reached[pegs], is_won: pegs == 1 };
            layer.winnable_positions = layers.advance(layout, &steps, pegs, &kernel)?.iter().sum();
        }
    }
    Ok(descent.survey)
}

/// Only the flags of reachable entries come out right, and only those are read by reachable entries.
struct Winnable<'a> {
    reached: &'a [Reached],
    is_won: bool,
}

impl Kernel for Winnable<'_> {
    type Value = u8;
    type Found = u64;
    const EFFORT: u64 = EFFORT;

    #[inline(always)]
    fn chunk(&self, pull: Pull<u8>) -> u64 {
        let (layout, length, reached) = (pull.layout, pull.lows().len(), &self.reached[pull.chunk]);
        let rows = reached.rows.iter().map(|&row| row as usize);
        let mut bits_by_row = rows.clone().zip(reached.bits.chunks_exact(length.div_ceil(8)));
        let mut flags = Flags::new(length);
        let mut positions = 0;
        pull.run(
            rows,
            self.is_won,
            #[inline(always)]
            |row, sums, cells| {
                if self.is_won {
                    sums.fill(1);
                }
                flags.each()[..length].copy_from_slice(sums);
                let bits = bits_by_row.find(|&(its_row, _)| its_row == row).map_or(&[][..], |(_, bits)| bits);
                let winnable: u32 =
                    flags.packed().zip(bits).map(|(wins, reached)| (wins & reached).count_ones()).sum();
                positions += u64::from(winnable) * u64::from(layout.images[row]);
                cells.copy_from_slice(sums);
                winnable > 0
            },
        );
        positions
    }
}
