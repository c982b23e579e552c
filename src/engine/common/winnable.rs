//! The positions that an origin can reach and that can still be won. Either engine finds them.

use super::costs::{self, Cost};
use super::figures::{Survey, Wanted};
use super::frontier::{Carrier, Frontier, Stepper};
use super::moves;
use super::origin::Origin;
use super::winnable_share::guessed_layers;
use crate::board::{Board, Position};
use crate::error::Result;
use crate::resources::Context;

/// Frontiers of the positions on a win, folded by the symmetries that keep the origin and its target.
pub struct WinnableLayers<'a> {
    pub stepper: Stepper<'a>,
    /// From the origin's number of pegs down to one.
    pub layers: Vec<Frontier<'a, ()>>,
}

/// The positions on a win from one origin, once an engine has found them.
pub trait FoundLayers {
    /// An upper bound on the length of a layer. It is close for a long one.
    fn most_positions(&self, pegs: usize) -> usize;

    /// One image of each position with this many pegs. Layers must be taken once each, from one peg up.
    fn take(&mut self, pegs: usize) -> Result<Vec<Position>>;
}

impl FoundLayers for WinnableLayers<'_> {
    fn most_positions(&self, pegs: usize) -> usize {
        self.layers.iter().rev().nth(pegs - 1).map_or(0, Frontier::len)
    }

    fn take(&mut self, _pegs: usize) -> Result<Vec<Position>> {
        Ok(self
            .layers
            .pop()
            .map_or(Vec::new(), |layer| layer.iter().map(|(position, ())| position).collect()))
    }
}

/// A step with no payload, which keeps the children that pass a test.
pub struct Keep<F>(pub F);

impl<F: Fn(Position) -> bool + Sync> Carrier for Keep<F> {
    type Payload = ();

    fn merge(&self, (): (), (): ()) -> Option<()> {
        Some(())
    }

    #[inline]
    fn keep(&self, child: Position, (): ()) -> Option<()> {
        self.0(child).then_some(())
    }
}

impl<'a> WinnableLayers<'a> {
    /// Follows the jumps from the origin. Every position on the way to a winnable one is winnable, so a lost
    /// position can be dropped at once.
    pub fn grow(
        board: &'a Board,
        origin: Origin,
        is_winnable: &(dyn Fn(Position) -> bool + Sync),
        context: &'a Context<'a>,
    ) -> Result<Self> {
        let [likely, _] = guessed_layers(board, origin);
        // Groups that are too small cost more time than groups that are too large, so this guesses low.
        let widest = likely.iter().sum::<f64>() / 16.0;
        let stepper = Stepper::new(board, &origin.symmetries(board), widest as usize);
        let first = stepper.start(origin.position, (), context)?;
        let mut layers = vec![first.filter_map(|position, ()| is_winnable(position).then_some(()))?];
        for _ in 1..origin.position.peg_count() {
            layers.push(stepper.step(&layers[layers.len() - 1], &Keep(is_winnable))?);
        }
        Ok(Self { stepper, layers })
    }

    /// Adds the figures on moves that are wanted to the origin's survey.
    pub fn count_moves(&self, survey: &mut Survey, wanted: Wanted, context: &Context) -> Result<()> {
        if wanted.shortest {
            survey.shortest = moves::shortest(&self.stepper, &self.layers, context)?;
            for row in &mut survey.shortest {
                let mut endings = survey.layers[1].endings.iter();
                row.wins = endings.find(|it| it.position.has_peg(row.finish)).map_or(row.wins, |it| it.games);
            }
        }
        if wanted.moves {
            survey.moves = moves::wins_by_moves(&self.stepper, &self.layers, context)?;
        }
        Ok(())
    }
}

/// Whether moves are wanted, and the origin may have wins that end with one peg. Moves are counted for no other wins.
pub fn counts_moves(board: &Board, origin: Origin, wanted: Wanted) -> bool {
    (wanted.shortest || wanted.moves)
        && origin.target.stop().is_none_or(|stop| stop.peg_count() == 1)
        && origin.target.parity_allows(board, origin.position)
        && !board.possible_finishes(origin.position).is_empty()
}

/// What counting the moves adds to a survey that reaches at most `reached` positions.
pub fn moves_cost(board: &Board, origin: Origin, wanted: Wanted, reached: f64) -> Cost {
    if !counts_moves(board, origin, wanted) {
        return Cost::default();
    }
    let [likely, generous] = guessed_layers(board, origin).map(|lengths| reached.min(lengths.iter().sum()));
    let cost = |is_wanted: bool, nanos: u64, bytes: f64| {
        if is_wanted { Cost::guessed(likely * nanos as f64, generous * bytes) } else { Cost::default() }
    };
    let moves_bytes = costs::SHORTEST_BYTES + costs::MOVES_BYTES_A_PEG * origin.position.peg_count() as f64;
    let shortest = cost(wanted.shortest, costs::SHORTEST_NANOS, costs::SHORTEST_BYTES);
    shortest.then(cost(wanted.moves, costs::MOVES_NANOS, moves_bytes))
}
