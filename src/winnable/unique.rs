//! Finding the positions whose wins all play the same jumps, in whatever order.

use super::layer::BLOCK;
use super::{Winnable, WinnableLayer};
use crate::board::{Jump, Position};
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

/// For each block and each entry of a layer, the sorted jumps that every win plays, unless the wins differ.
type SharedJumps = Vec<Vec<Option<Box<[Jump]>>>>;

/// For each entry of each layer, whether all its wins play the same jumps.
pub(super) fn unique_flags(winnable: &Winnable, context: &Context) -> Result<Vec<Vec<bool>>> {
    let (mut flags, mut below, mut _held) = (Vec::new(), None, None);
    for layer in &winnable.layers {
        let entry_bytes = size_of::<Option<Box<[Jump]>>>() + layer.pegs() * size_of::<Jump>();
        let held = context.hold((layer.entries().count() * entry_bytes) as u64)?;
        let shared: SharedJumps = parallel::try_map(0..layer.block_count(), |block| {
            let entries = layer.entries_of_block(block);
            let shared =
                entries.map(|(it, hints)| shared_jumps(winnable, it.position, hints, below.as_ref()));
            context.check_cancelled().map(|()| shared.collect())
        })?;
        flags.push(shared.iter().flatten().map(Option::is_some).collect());
        (below, _held) = (Some((layer, shared)), Some(held));
    }
    Ok(flags)
}

/// The wins from a position share their jumps if those after each hint do, and all the hints agree.
fn shared_jumps(
    winnable: &Winnable,
    position: Position,
    hints: &[Jump],
    below: Option<&(&WinnableLayer, SharedJumps)>,
) -> Option<Box<[Jump]>> {
    let mut after_each = hints.iter().map(|&hint| {
        let ((layer, shared), child) = (below?, position.flipped(hint));
        let (number, entry) = layer.find(child)?;
        let jumps = shared[number / BLOCK][number % BLOCK].as_deref()?;
        let to_child = winnable.rules.symmetries.iter().find(|it| it.position(entry.position) == child)?;
        let mut jumps: Box<[Jump]> = jumps.iter().map(|&jump| to_child.jump(jump)).chain([hint]).collect();
        jumps.sort_unstable();
        Some(jumps)
    });
    let first = after_each.next().unwrap_or(Some(Box::default()))?;
    after_each.all(|jumps| jumps.as_ref() == Some(&first)).then_some(first)
}
