//! A close guess at how many positions an origin reaches, from the sizes of its first layers.

use crate::board::Board;
use crate::engine::common::frontier::Stepper;
use crate::engine::common::origin::Origin;
use crate::engine::common::probe;
use crate::engine::common::winnable::Keep;
use crate::resources::Context;

/// Layers are counted until one is this wide, which takes a few milliseconds.
const WIDEST_COUNTED: usize = 50_000;

/// The natural logarithm of the growth from two pegs to one. It is about -2.2, and this errs on the side of more.
const LAST_LOG_GROWTH: f64 = -1.5;

/// Returns `(counted, guess)`: the positions of the first layers, and a generous guess at all, both up to symmetry.
///
/// The logarithm of the growth from layer to layer falls almost evenly, to the same last value on every board.
/// On 27 positions of 16 to 36 pegs, this guess was 0.9 to 3.1 times the true number.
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
    let (before, mut width) = match widths[..] {
        [.., 0.0] => return (counted, counted),
        [.., before, last] => (before, last),
        _ => return (counted, f64::INFINITY),
    };
    let (layers_left, log_growth) = (origin.position.peg_count() - widths.len(), (width / before).ln());
    let mut guess = counted;
    for pegs in (1..=layers_left).rev() {
        let share_left = (pegs - 1) as f64 / layers_left as f64;
        width *= (LAST_LOG_GROWTH + (log_growth - LAST_LOG_GROWTH) * share_left).exp();
        guess += width.min(probe::layer_size(board, pegs) / symmetries.len() as f64);
    }
    (counted, guess)
}
