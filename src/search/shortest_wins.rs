//! The positions on the wins of fewest moves.
//!
//! An exhaustive beam gives the fewest moves to each position. Going back from the wins gives the fewest moves
//! from each, and keeps a position only if the two add up to a shortest win. Backtracking through the
//! positions that are kept then meets no dead end.

use super::beam::{Beam, BeamLayers, Route, widths};
use super::end::OneWaySearch;
use super::limits::Limits;
use super::shortest::{FewestMoves, Moves, regions_to_open};
use crate::board::{Jump, Permutation, Position};
use crate::error::Result;
use crate::resources::hash::{Map, make_room};

pub(super) struct ShortestWins {
    fewest_moves: usize,
    /// The moves from each position to a win. They are counted backward, so their `landings` are the holes
    /// where the first of them can begin.
    onward: Map<Position, Moves>,
}

impl ShortestWins {
    /// `fewest_moves` must be proven.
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
                wins.go_back(images.collect(), beam, &layers, limits)?;
                break;
            }
        }
        Ok(wins)
    }

    /// Adds the positions that lead to these ends in a shortest win, a layer at a time.
    fn go_back(
        &mut self,
        ends: Vec<Position>,
        beam: &Beam,
        layers: &BeamLayers<Moves>,
        limits: &Limits,
    ) -> Result<()> {
        let budget = &limits.context.budget;
        let mut layer: Map<Position, Moves> = ends.into_iter().map(|end| (end, Moves::default())).collect();
        let mut charged = 0;
        while !layer.is_empty() {
            let mut parents = Map::default();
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
            budget.give_back(std::mem::replace(&mut charged, parents.allocation_size() as u64));
            layer = parents;
        }
        Ok(())
    }

    /// Whether the moves to a position and the moves from it make a shortest win.
    fn fits(&self, route: Moves, onward: Moves) -> bool {
        let shares_a_move = route.landings.0 & onward.landings.0 != 0;
        route.cost() + onward.cost() - usize::from(shares_a_move) <= self.fewest_moves
    }

    /// A test of whether the jumps played, and one more that leads to a position, begin a shortest win.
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
