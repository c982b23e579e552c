//! Close guesses at how many positions an origin reaches, from the sizes of its first layers.

use crate::board::{Board, Position, Symmetries};
use crate::engine::common::frontier::Stepper;
use crate::engine::common::origin::Origin;
use crate::engine::common::probe;
use crate::engine::common::winnable::Keep;
use crate::resources::Context;

/// The natural logarithm of the growth from two pegs to one. It is about -2.2, and this errs on the side of more.
const LAST_LOG_GROWTH: f64 = -1.5;

/// Returns `(counted, guess)`: the positions of the first layers, and a generous guess at all, both up to symmetry.
///
/// The logarithm of the growth from layer to layer falls almost evenly, to the same last value on every board.
/// On 27 positions of 16 to 36 pegs, this guess was 0.9 to 3.1 times the true number.
pub fn measure_reach(board: &Board, origin: Origin, context: &Context) -> (f64, f64) {
    let symmetries = origin.symmetries(board);
    let widths = first_widths(board, &symmetries, origin.position, 50_000, context);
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

/// About how many folded positions each number of jumps reaches, from 0 to `most_jumps`, which must be less than the
/// origin's pegs.
pub fn guess_depths(board: &Board, origin: Position, most_jumps: usize, context: &Context) -> Vec<f64> {
    let symmetries = board.symmetries().fixing(origin);
    let mut widths = first_widths(board, &symmetries, origin, 5_000, context);
    // The layers really peak after half the jumps. But their growth slows late, so a later peak fits the rise better,
    // and the size of the position class then caps the widest.
    let counted = widths.len();
    probe::extrapolate(&mut widths, most_jumps + 1, 2 * origin.peg_count() / 3);
    widths.resize(most_jumps + 1, f64::INFINITY);
    for (jumps, width) in widths.iter_mut().enumerate().skip(counted) {
        *width = width.min(probe::layer_size(board, origin.peg_count() - jumps) / symmetries.len() as f64);
    }
    widths
}

/// The folded positions after each jump, up to the first layer that is empty or wider than `widest`. The list ends
/// early if the memory runs out, or the job is cancelled.
fn first_widths(
    board: &Board,
    symmetries: &Symmetries,
    origin: Position,
    widest: usize,
    context: &Context,
) -> Vec<f64> {
    let stepper = Stepper::new(board, symmetries, widest);
    let (mut widths, mut next) = (Vec::new(), stepper.start(origin, (), context));
    while let Ok(frontier) = next {
        widths.push(frontier.len() as f64);
        if frontier.is_empty() || frontier.len() > widest {
            break;
        }
        next = stepper.step(&frontier, &Keep(|_| true));
    }
    widths
}
