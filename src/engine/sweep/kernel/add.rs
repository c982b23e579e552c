//! Adding a source row to a row of sums: whole, or by an index list. Everything here is inlined, so that it is
//! compiled for each level of vector instructions.

use bytemuck::Zeroable;

use super::value::{Value, WINDOW};
use crate::engine::common::simd::prefetch;
use crate::engine::sweep::index::{LANES, List, Packing, RUN};

/// Adds whole rows to `sums`, up to four at once: memory delivers several rows together faster than one after
/// another.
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

/// `MASKS[lanes][i]` has all its bits set if bit `i` of `lanes` is set, and is 0 if not.
static MASKS: [[i8; LANES]; 256] = {
    let (mut masks, mut place) = ([[0; LANES]; 256], 0);
    while place < 256 * LANES {
        masks[place / LANES][place % LANES] = -(((place / LANES) >> (place % LANES) & 1) as i8);
        place += 1;
    }
    masks
};

/// Adds a source row by its index list. Meanwhile it prefetches the same places of `next`, the next row that this
/// list will read. `cells` and `next` both point [`LANES`] cells before the start of their rows.
#[inline(always)]
pub fn listed<C: Value>(
    sums: &mut [C::Sum],
    cells: &[C],
    next: *const C,
    list: List,
    add: impl Fn(C::Sum, C) -> C::Sum + Copy,
) {
    let sums = &mut sums[..WINDOW];
    let fetch = |first: usize, source: u16| prefetch(next.wrapping_add(first + usize::from(source)));
    if C::PACKING == Packing::Vectors {
        let cells = &cells[..WINDOW];
        for two in list.vectors {
            for vector in two {
                fetch(0, vector.source);
                let (masks, cells) = (&MASKS[usize::from(vector.lanes)], &cells[vector.source.into()..]);
                lanes::<C, LANES>(
                    &mut sums[vector.target.into()..],
                    |lane| cells[lane].masked(masks[lane]),
                    add,
                );
            }
        }
        for vector in list.scattered {
            fetch(0, vector.sources[0]);
            let masks = &MASKS[usize::from(vector.lanes)];
            let cell = |lane: usize| cells[usize::from(vector.sources[lane])].masked(masks[lane]);
            lanes::<C, LANES>(&mut sums[vector.target.into()..], cell, add);
        }
        return;
    }
    let cells = &cells[LANES..][..WINDOW];
    for two in list.runs {
        for run in two {
            fetch(LANES + RUN / 2, run.source);
            let cells = &cells[run.source.into()..];
            lanes::<C, RUN>(&mut sums[run.target.into()..], |lane| cells[lane], add);
        }
    }
    for two in list.singles {
        for single in two {
            fetch(LANES, single.source);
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
