//! The three ways in which source rows add to sums. All is inlined, to be compiled for each level of instructions.

use bytemuck::Zeroable;

use super::simd::prefetch;
use super::{Value, WINDOW};
use crate::engine::sweep::index::{Gather, LANES, List, Packing, RUN, stride};

/// Begins the sums of a batch of up to `B` rows with the jumps wholly in the low holes.
///
/// Those jumps scatter the entries of a row, but they do the same to every row of the batch. So the source rows are
/// first laid side by side in `bundles`, and one vector then adds an entry of each.
#[inline(always)]
pub fn own_rows<'a, C: Value, const B: usize>(
    sums: &mut [C::Sum],
    length: usize,
    rows: impl Iterator<Item = Option<&'a [C]>> + Clone,
    gather: &Gather,
    bundles: &mut [C],
    add: impl Fn(C::Sum, C) -> C::Sum + Copy,
) {
    let stride = stride(length);
    if let Some(any_row) = rows.clone().flatten().next() {
        // A lane with no row of its own takes any other, and is cleared below.
        let mut lanes = [any_row; B];
        lanes
            .iter_mut()
            .zip(rows.clone())
            .for_each(|(lane, row)| *lane = &row.unwrap_or(any_row)[..any_row.len()]);
        let bundles = &mut bundles.as_chunks_mut::<B>().0[..any_row.len()];
        interleave(lanes, bundles);
        let sums = &mut sums[..(B - 1) * stride + WINDOW];
        gather.for_each(
            #[inline(always)]
            |place, sources| {
                let mut bundle = [C::Sum::zeroed(); B];
                for &source in sources {
                    let cells = &bundles[usize::from(source)];
                    for lane in 0..B {
                        bundle[lane] = add(bundle[lane], cells[lane]);
                    }
                }
                for lane in 0..B {
                    sums[lane * stride..][..WINDOW][usize::from(place)] = bundle[lane];
                }
            },
        );
    }
    for (lane, _) in rows.enumerate().filter(|(_, row)| row.is_none()) {
        sums[lane * stride..][..length].fill(Zeroable::zeroed());
    }
}

#[inline(always)]
fn interleave<C: Value, const B: usize>(mut lanes: [&[C]; B], bundles: &mut [[C; B]]) {
    for lane in &mut lanes {
        *lane = &lane[..bundles.len()];
    }
    for (place, bundle) in bundles.iter_mut().enumerate() {
        for lane in 0..B {
            bundle[lane] = lanes[lane][place];
        }
    }
}

/// Adds rows entry for entry, up to four at once. Memory serves them faster side by side than in turn.
#[inline(always)]
pub fn whole_rows<'a, C: Value>(
    sums: &mut [C::Sum],
    mut rows: impl Iterator<Item = &'a [C]>,
    add: impl Fn(C::Sum, C) -> C::Sum + Copy,
) {
    loop {
        match [rows.next(), rows.next(), rows.next(), rows.next()] {
            [Some(a), Some(b), Some(c), Some(d)] => side_by_side(sums, [a, b, c, d], add),
            [Some(a), Some(b), Some(c), _] => side_by_side(sums, [a, b, c], add),
            [Some(a), Some(b), ..] => side_by_side(sums, [a, b], add),
            [Some(a), ..] => side_by_side(sums, [a], add),
            _ => break,
        }
    }
}

#[inline(always)]
fn side_by_side<C: Value, const N: usize>(
    sums: &mut [C::Sum],
    mut rows: [&[C]; N],
    add: impl Fn(C::Sum, C) -> C::Sum,
) {
    for row in &mut rows {
        *row = &row[..sums.len()];
    }
    for (place, sum) in sums.iter_mut().enumerate() {
        *sum = rows.iter().fold(*sum, |sum, row| add(sum, row[place]));
    }
}

/// For each set of lanes, a byte of ones for each lane in it.
static MASKS: [[i8; LANES]; 256] = {
    let (mut masks, mut place) = ([[0; LANES]; 256], 0);
    while place < 256 * LANES {
        masks[place / LANES][place % LANES] = -(((place / LANES) >> (place % LANES) & 1) as i8);
        place += 1;
    }
    masks
};

/// Adds a source row by its list. The `cells` begin [`LANES`] before the row.
#[inline(always)]
pub fn listed<C: Value>(
    sums: &mut [C::Sum],
    cells: &[C],
    list: List,
    add: impl Fn(C::Sum, C) -> C::Sum + Copy,
) {
    let sums = &mut sums[..WINDOW];
    if C::PACKING == Packing::Vectors {
        let cells = &cells[..WINDOW];
        for two in list.vectors {
            for vector in two {
                let (masks, cells) = (&MASKS[usize::from(vector.lanes)], &cells[vector.source.into()..]);
                lanes::<C, LANES>(
                    &mut sums[vector.target.into()..],
                    |lane| cells[lane].masked(masks[lane]),
                    add,
                );
            }
        }
        for vector in list.scattered {
            let (masks, cells) =
                (&MASKS[usize::from(vector.lanes)], vector.sources.map(|source| cells[usize::from(source)]));
            lanes::<C, LANES>(&mut sums[vector.target.into()..], |lane| cells[lane].masked(masks[lane]), add);
        }
        return;
    }
    let cells = &cells[LANES..][..WINDOW];
    for (two, ahead) in list.runs.iter().zip(list.runs_ahead) {
        for (run, ahead) in two.iter().zip(ahead) {
            prefetch(cells[ahead.source.into()..].as_ptr().cast());
            let cells = &cells[run.source.into()..];
            lanes::<C, RUN>(&mut sums[run.target.into()..], |lane| cells[lane], add);
        }
    }
    for two in list.singles {
        for single in two {
            let sum = &mut sums[usize::from(single.target)];
            *sum = add(*sum, cells[usize::from(single.source)]);
        }
    }
}

/// Reads every lane before it writes any, which lets the compiler use vectors.
#[inline(always)]
fn lanes<C: Value, const N: usize>(
    sums: &mut [C::Sum],
    cell: impl Fn(usize) -> C,
    add: impl Fn(C::Sum, C) -> C::Sum,
) {
    let mut lanes = [C::Sum::zeroed(); N];
    for lane in 0..N {
        lanes[lane] = add(sums[lane], cell(lane));
    }
    sums[..N].copy_from_slice(&lanes);
}
