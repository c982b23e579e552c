//! The positions on the wins of fewest moves.
//!
//! An exhaustive beam gives the fewest moves from the start to each position. A pass back from the wins gives the
//! fewest moves from each position to a win, and keeps the position only if the two add up to a shortest win.
//! Backtracking through the positions that are kept then meets no dead end.

use super::beam::{Beam, BeamLayers, Route, widths};
use super::end::OneWaySearch;
use super::limits::Limits;
use super::shortest::{FewestMoves, Moves, regions_to_open};
use crate::board::{Jump, Permutation, Position};
use crate::error::Result;
use crate::resources::hash::{Map, make_room};

pub(super) struct ShortestWins {
    fewest_moves: usize,
    /// The fewest moves from each position to a win. They are counted by playing the game in reverse, so here
    /// `landings` holds the holes where the next move can begin.
    onward: Map<Position, Moves>,
}

impl ShortestWins {
    /// `fewest_moves` must be the proven length of the shortest solution.
    pub fn find(search: &OneWaySearch, fewest_moves: usize, limits: &Limits) -> Result<Self> {
        let (beam, regions) = (&search.beam, regions_to_open(search));
        let mut wins = Self { fewest_moves, onward: Map::default() };
        for pegs_left in search.pegs_left_by_wins() {
            let guide = FewestMoves { end: search, regions: &regions, pegs_left, to_beat: fewest_moves + 1 };
            for width in widths() {
                let layers = beam.layers(&guide, pegs_left, width, limits)?;
                let Some(ends) = layers.every_end() else { continue };
                let won = ends.filter(|&end| end.peg_count() == pegs_left && search.is_won(end));
                let images = won.flat_map(|end| beam.symmetries.iter().map(move |turn| turn.position(end)));
                wins.go_back(images, beam, &layers, limits)?;
                break;
            }
        }
        Ok(wins)
    }

    /// Adds every position that lies on a shortest win to one of `ends`, going back a layer at a time.
    fn go_back(
        &mut self,
        ends: impl Iterator<Item = Position>,
        beam: &Beam,
        layers: &BeamLayers<Moves>,
        limits: &Limits,
    ) -> Result<()> {
        let budget = &limits.context.budget;
        let mut layer: Map<Position, Moves> = Map::default();
        for end in ends {
            make_room(&mut layer, budget)?;
            layer.insert(end, Moves::default());
        }
        while !layer.is_empty() {
            let (mut parents, charged) = (Map::default(), layer.allocation_size() as u64);
            for (position, onward) in layer {
                limits.check_clock()?;
                make_room(&mut self.onward, budget)?;
                merge(&mut self.onward, position, onward);
                for jump in
                    beam.board.arrivals(position).filter(|_| position.peg_count() < beam.start.peg_count())
                {
                    let (parent, onward) = (position.flipped(jump), onward.after(reversed(jump)));
                    let fits = |(route, turn): (Moves, &Permutation)| self.fits(route, onward.turned(turn));
                    if beam.routes_to(parent, layers).any(fits) {
                        make_room(&mut parents, budget)?;
                        merge(&mut parents, parent, onward);
                    }
                }
            }
            budget.give_back(charged);
            layer = parents;
        }
        Ok(())
    }

    /// Whether the moves to a position and the moves from it add up to a shortest win. If one peg makes both the
    /// last move of `route` and the first of `onward`, those two are one move.
    fn fits(&self, route: Moves, onward: Moves) -> bool {
        let shares_a_move = route.landings.0 & onward.landings.0 != 0;
        route.cost() + onward.cost() - usize::from(shares_a_move) <= self.fewest_moves
    }

    /// Returns a test of `(jump, position after it)`: whether a shortest win begins with `played` and then `jump`.
    pub fn test_after(&self, played: &[Jump]) -> impl Fn(Jump, Position) -> bool + use<'_> {
        let route = played.iter().fold(Moves::default(), |route, &jump| route.after(jump));
        move |jump, next| self.onward.get(&next).is_some_and(|&onward| self.fits(route.after(jump), onward))
    }
}

fn merge(known: &mut Map<Position, Moves>, position: Position, moves: Moves) {
    known.entry(position).and_modify(|other| *other = other.merged(moves)).or_insert(moves);
}

fn reversed(jump: Jump) -> Jump {
    Jump::new(jump.to(), jump.over(), jump.from())
}
