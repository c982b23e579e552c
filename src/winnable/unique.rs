//! Finding the positions whose wins all play the same jumps, in whatever order.

use super::layer::BLOCK;
use super::{Winnable, WinnableLayer};
use crate::board::Jump;
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

/// The sorted jumps that every win from a position plays, or `None` if its wins differ.
type SharedJumps = Option<Box<[Jump]>>;

/// For each entry of each layer, whether all its wins play the same jumps. The flags stay taken from the budget.
pub(super) fn unique_flags(winnable: &Winnable, context: &Context) -> Result<Vec<Vec<bool>>> {
    let (mut flags, mut below, mut _held) = (Vec::new(), None, Vec::new());
    for layer in &winnable.layers {
        let of_block = |block: usize| {
            let shared =
                layer.numbers_of(block).map(|number| shared_jumps(winnable, layer, number, below.as_ref()));
            let shared: Vec<SharedJumps> = shared.collect();
            let jump_bytes: usize = shared.iter().flatten().map(|jumps| size_of_val(&**jumps)).sum();
            context.hold((size_of_val(&*shared) + jump_bytes) as u64).map(|held| (shared, held))
        };
        let (blocks, held): (Vec<_>, _) =
            parallel::try_map(0..layer.block_count(), of_block)?.into_iter().unzip();
        context.budget.take(layer.len() as u64)?;
        flags.push(blocks.iter().flatten().map(Option::is_some).collect());
        (below, _held) = (Some((layer, blocks)), held);
    }
    Ok(flags)
}

/// The wins from a position share their jumps if the wins after each hint do, and all the hints lead to the same set.
/// `below` is the layer with one peg fewer, with its shared jumps by block.
fn shared_jumps(
    winnable: &Winnable,
    layer: &WinnableLayer,
    number: usize,
    below: Option<&(&WinnableLayer, Vec<Vec<SharedJumps>>)>,
) -> SharedJumps {
    let mut after_each = layer.hints(number).map(|hint| {
        let ((below, shared), child) = (below?, layer.position(number).flipped(hint));
        let found = below.find(child)?;
        let jumps = shared[found / BLOCK][found % BLOCK].as_deref()?;
        let to_child =
            winnable.rules.symmetries.iter().find(|it| it.position(below.position(found)) == child)?;
        let mut jumps: Box<[Jump]> = jumps.iter().map(|&jump| to_child.jump(jump)).chain([hint]).collect();
        jumps.sort_unstable();
        Some(jumps)
    });
    let first = after_each.next().unwrap_or(Some(Box::default()))?;
    after_each.all(|jumps| jumps.as_ref() == Some(&first)).then_some(first)
}
