//! The game that strands the most pegs: the fewest jumps that lead to a position with no legal jump.

use super::beam::{Beam, Guide, widths};
use super::limits::Limits;
use super::{Finding, Verdict};
use crate::board::{Board, Game, Position, Target};
use crate::error::Result;

pub(super) fn run(board: &Board, start: Position, limits: &Limits) -> Result<Finding> {
    let one_peg = Target::AtMost(1);
    let finding = |verdict, game| Finding::new(verdict, game, board, one_peg);
    let beam = Beam { board, start, symmetries: one_peg.folding(board, start) };
    let guide = FewestJumps(board);
    let mut worst = Game::new(start, Vec::new());
    let mut to_beat = 0;
    for width in widths() {
        let pass = match beam.pass(&guide, to_beat + 1, width, limits) {
            Ok(pass) => pass,
            Err(error) => return Ok(finding(Verdict::at_limit(error)?, worst)),
        };
        if guide.stops_at(pass.game.end()) {
            to_beat = pass.game.end().peg_count();
            worst = pass.game;
        }
        if pass.is_exhaustive {
            break;
        }
    }
    Ok(finding(Verdict::Solved, worst).proven_best(true))
}

/// Prefers the positions with the fewest legal jumps.
struct FewestJumps<'a>(&'a Board);

impl Guide for FewestJumps<'_> {
    type Route = ();

    fn rank(&self, position: Position, (): ()) -> Option<u64> {
        Some(self.0.legality().count(position.0) as u64)
    }

    fn stops_at(&self, best: Position) -> bool {
        self.0.legal_jumps(best).next().is_none()
    }
}
