//! Survival, from the chances of a forward pass and the marks of the winnable entries.
//!
//! Every position on the way to a winnable one is winnable. So the chance that the game can still be won is the
//! chance that reaches the winnable entries of a layer, and the rest of the layer's chance is already lost.

use super::index::Index;
use super::kernel::{Counts, Width};
use super::store::{Marks, Store};
use crate::board::Board;
use crate::engine::common::figures::careful_sum;
use crate::error::Result;
use crate::parallel;

/// The chance of reaching a layer, or a part of one, split between its winnable entries and its lost ones.
#[derive(Clone, Copy, Default)]
pub struct Split {
    pub winnable: f64,
    pub lost: f64,
}

impl Split {
    /// Adds a row whose orbit has `images` rows. `flags` is 1 for each winnable entry and 0 for each lost one.
    #[inline(always)]
    pub fn add_row<W: Width, const N: usize, const C: usize>(
        &mut self,
        sums: &[Counts<W, N, C>],
        flags: &[u8],
        images: u8,
    ) {
        // A fixed number of partial sums lets the compiler use vectors, and gives the same bits at every level.
        const LANES: usize = 4;
        let (mut winnable, mut lost) = ([0.0; LANES], [0.0; LANES]);
        let mut add = |lane: usize, sum: Counts<W, N, C>, flag: u8| {
            let kept = sum.chance() * f64::from(flag);
            (winnable[lane], lost[lane]) = (winnable[lane] + kept, lost[lane] + (sum.chance() - kept));
        };
        let (whole, rest) = sums.as_chunks::<LANES>();
        for (sums, flags) in whole.iter().zip(flags.as_chunks::<LANES>().0) {
            (0..LANES).for_each(|lane| add(lane, sums[lane], flags[lane]));
        }
        rest.iter().zip(&flags[whole.len() * LANES..]).for_each(|(&sum, &flag)| add(0, sum, flag));
        self.winnable += winnable.iter().sum::<f64>() * f64::from(images);
        self.lost += lost.iter().sum::<f64>() * f64::from(images);
    }

    /// The chance of losing by the jump from the layer `above`. `ended` is the chance that the game ended there.
    ///
    /// That chance equals both the fall in the winnable chance and the rise in the lost chance. Subtracting smaller
    /// numbers loses fewer digits, so the smaller pair is used. Returns `None` if even that would lose over 8 bits.
    pub fn losing(self, above: Self, ended: f64) -> Option<f64> {
        const MOST_CANCELLATION: f64 = 256.0;
        let lost = self.lost.max(above.lost);
        let (operand, difference) = if lost < above.winnable {
            (lost, self.lost - (above.lost - ended))
        } else {
            (above.winnable, above.winnable - self.winnable)
        };
        (difference * MOST_CANCELLATION >= operand).then_some(difference)
    }
}

/// The chance of losing by the jump into the layer just summed, which has `pegs` pegs. It adds up every losing jump,
/// so it is slower than [`Split::losing`], but subtracts nothing.
pub fn losing_by_each_jump<W: Width, const N: usize, const C: usize>(
    board: &Board,
    index: &Index,
    store: &Store,
    winnable: &Marks,
    pegs: usize,
) -> Result<f64> {
    let of_chunk = |number: usize| {
        store.context.check_cancelled()?;
        let (chunk, marks) = (&index.chunks[number], &winnable.layer(pegs + 1)[number]);
        let lows = index.bucket(chunk, pegs + 1).map_or(&[][..], |bucket| &index.buckets[bucket]);
        let mut sum = 0.0;
        for row in chunk.rows.clone().filter(|&row| marks.row(row).iter().any(|&byte| byte != 0)) {
            let cells = store.source_row::<Counts<W, N, C>>(row).unwrap_or_default().iter().zip(lows);
            for (_, (cell, &low)) in
                cells.enumerate().filter(|(place, it)| marks.has(row, *place) && it.0.chance() > 0.0)
            {
                let position = index.position(row, low);
                let losing =
                    board.legal_jumps(position).filter(|&jump| !winnable.has(index, position.flipped(jump)));
                sum += cell.chance() * (losing.count() * usize::from(index.images[row])) as f64;
            }
        }
        Ok(sum)
    };
    let sums: Vec<f64> = parallel::try_map(0..index.chunks.len(), of_chunk)?;
    Ok(careful_sum(sums.into_iter()))
}
