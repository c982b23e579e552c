//! A close guess at how many positions an origin reaches, from the sizes of its first layers.

use crate::board::Board;
use crate::engine::common::frontier::Stepper;
use crate::engine::common::origin::Origin;
use crate::engine::common::probe;
use crate::engine::common::winnable::Keep;
use crate::resources::Context;

/// Layers are counted until one is this wide, which takes a few milliseconds.
const WIDEST_COUNTED: usize = 50_000;

/// Returns `(counted, guess)`: the positions of the first layers, and a generous guess at all, both up to symmetry.
///
/// From layer to layer, the logarithm of the growth falls ever more steeply. The guess lets it fall evenly.
pub fn measure_reach(board: &Board, origin: Origin, context: &Context) -> (f64, f64) {
    let symmetries = origin.symmetries(board);
    let stepper = Stepper::new(board, &symmetries, WIDEST_COUNTED);
    let (mut widths, mut next) = (Vec::new(), stepper.start(origin.position, (), context));
    while let Ok(frontier) = next {
        widths.push(frontier.len() as f64);
        if frontier.is_empty() || frontier.len() > WIDEST_COUNTED {
            break;
        }
        next = stepper.step(&frontier, &Keep(|_| true));
    }
    let counted: f64 = widths.iter().sum();
    let (earlier, before, mut width) = match widths[..] {
        [.., 0.0] => return (counted, counted),
        [.., earlier, before, last] => (earlier, before, last),
        _ => return (counted, f64::INFINITY),
    };
    let (mut growth, mut guess) = (width / before, counted);
    let slowing = (growth / (before / earlier)).min(1.0);
    for pegs in (1..=origin.position.peg_count().saturating_sub(widths.len())).rev() {
        growth *= slowing;
        width = (width * growth).min(probe::layer_size(board, pegs) / symmetries.len() as f64);
        guess += width;
    }
    (counted, guess)
}
