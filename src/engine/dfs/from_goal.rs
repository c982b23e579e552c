//! The winnable positions, grown from the goal a peg at a time.
//!
//! With pegs and holes exchanged, taking a jump back is a jump. So a frontier of complements steps forward as usual,
//! and never meets a lost position.

use crate::board::{Board, Position, Symmetries, Target};
use crate::engine::common::frontier::{Frontier, Stepper};
use crate::engine::common::probe;
use crate::engine::common::winnable::Keep;
use crate::error::Result;
use crate::resources::Context;

/// Gives one layer after another, from one peg up.
pub struct FromGoal<'a> {
    target: Target,
    symmetries: Symmetries,
    stepper: Stepper<'a>,
    /// The complements of the last layer. It is `None` until the layers reach the target's number of pegs.
    frontier: Option<Frontier<'a, ()>>,
    pegs: usize,
    context: &'a Context<'a>,
}

impl<'a> FromGoal<'a> {
    /// `widest` is a rough guess at the most positions in a layer.
    pub fn new(board: &'a Board, target: Target, widest: f64, context: &'a Context<'a>) -> Self {
        let symmetries = target.symmetries(board);
        let stepper = Stepper::new(board, &symmetries, widest as usize);
        Self { target, symmetries, stepper, frontier: None, pegs: 0, context }
    }

    /// One image of each winnable position with one more peg.
    pub fn next_layer(&mut self) -> Result<Vec<Position>> {
        self.pegs += 1;
        let board = self.stepper.board;
        let complement = |position: Position| Position(position.0 ^ board.full().0);
        if let Some(frontier) = &self.frontier {
            let next = self.frontier.insert(self.stepper.step(frontier, &Keep(|_| true))?);
            let (_held, mut layer) =
                (self.context.hold(8 * next.len() as u64)?, Vec::with_capacity(next.len()));
            layer.extend(next.iter().map(|(position, ())| complement(position)));
            return Ok(layer);
        }
        let layer = match self.target {
            Target::AtMost(_) => self.every_position()?,
            Target::Exactly(stop) => Vec::from_iter((stop.peg_count() == self.pegs).then_some(stop)),
        };
        if self.pegs == self.target.most_pegs() && self.pegs < board.hole_count() {
            let complements: Vec<Position> = layer.iter().copied().map(complement).collect();
            self.frontier = Some(self.stepper.gather(&complements, self.context)?);
        }
        Ok(layer)
    }

    /// One image of every position with the present number of pegs. They all win, if the target allows so many.
    fn every_position(&self) -> Result<Vec<Position>> {
        let (mut layer, mut held) = (Vec::new(), Vec::new());
        let mut pegs: u128 = (1 << self.pegs) - 1;
        while pegs >> self.stepper.board.hole_count() == 0 {
            const BATCH: usize = 1 << 10;
            let position = Position(pegs as u64);
            if self.symmetries.fold(position) == position {
                held.extend(
                    (layer.len() % BATCH == 0).then(|| self.context.hold(24 * BATCH as u64)).transpose()?,
                );
                layer.push(position);
            }
            self.context.check_cancelled()?;
            // Gosper's hack: the next larger number with as many bits set.
            let carried = pegs + (pegs & pegs.wrapping_neg());
            pegs = carried | (pegs ^ carried) >> (2 + pegs.trailing_zeros());
        }
        Ok(layer)
    }
}

/// For each number of pegs from one up to `most_pegs`, returns `[guess, upper bound]` for the length of its layer.
pub fn guess_layers(
    board: &Board,
    target: Target,
    most_pegs: usize,
    context: &Context,
) -> Result<Vec<[f64; 2]>> {
    /// Layers up to this length are counted, and the rest are extrapolated from them.
    const SAMPLED: f64 = 20_000.0;
    let all_classes = 2_f64.powi(board.parities().class_bits() as i32);
    let classes = if target.stop().is_some() { 1.0 } else { all_classes };
    let images = target.symmetries(board).len() as f64;
    let bound = |pegs: usize| 100.0 + probe::layer_size(board, pegs) * classes / images;
    let mut lengths: Vec<f64> = Vec::new();
    let is_worth_guessing = (1..=most_pegs).any(|pegs| bound(pegs) > SAMPLED);
    if is_worth_guessing
        && (1..=target.most_pegs().min(most_pegs)).all(|it| target.stop().is_some() || bound(it) <= SAMPLED)
    {
        let mut layers = FromGoal::new(board, target, SAMPLED, context);
        while lengths.len() < most_pegs && lengths.last().is_none_or(|&last| last <= SAMPLED) {
            lengths.push(layers.next_layer()?.len() as f64);
        }
        // The layers are widest about two pegs past half of the holes, or a little later for a target of many pegs.
        let widest = (board.hole_count() + target.most_pegs()) / 2 + 2;
        probe::extrapolate(&mut lengths, most_pegs, widest + 1);
    }
    let guess =
        |pegs: usize| [lengths.get(pegs - 1).map_or(bound(pegs), |it| it.min(bound(pegs))), bound(pegs)];
    Ok((1..=most_pegs).map(guess).collect())
}
