//! The finishes that can follow one particular first jump. A sweep folded by the origin's symmetries merges that
//! jump with its mirror images, so it gives only the finishes of all of them together.

use super::forward::Descent;
use super::store::{Marks, Store};
use super::{Carrying, Shape};
use crate::board::{Board, Holes, Position};
use crate::engine::common::figures::Survey;
use crate::error::Result;
use crate::resources::Context;
use crate::resources::hash::{Map, make_room};

/// Surveys the shape's origin, and also returns the holes where a last peg can stand after the first jump to
/// `child`.
pub fn survey_with_finishes(
    shape: &Shape,
    child: Position,
    carrying: Carrying,
    store: &mut Store,
) -> Result<(Survey, Holes)> {
    let (index, _tables) = shape.index(store.context)?;
    let mut reached = Marks::default();
    let descent = Descent { winnable: None, has_survival: false, reached: Some(&mut reached) };
    let survey = descent.run(store, shape, &index, carrying)?;
    let is_passed = |position| Some(position) != shape.origin.target.stop() && reached.has(&index, position);
    let mut finishes = Holes::default();
    for ending in &survey.layers[1].endings {
        if leads_to(shape.board, &is_passed, child, ending.position, store.context)? {
            finishes = finishes | ending.position.pegs();
        }
    }
    Ok((survey, finishes))
}

/// Whether `end` can be reached from `child`. It undoes jumps from `end`, depth first, and visits only positions
/// that the origin reaches. Each of those leads back to some first jump, so the search is never stuck, and usually
/// finds `child` soon.
fn leads_to(
    board: &Board,
    is_passed: &dyn Fn(Position) -> bool,
    child: Position,
    end: Position,
    context: &Context,
) -> Result<bool> {
    let (mut seen, mut waiting) = (Map::default(), vec![end]);
    while let Some(position) = waiting.pop_if(|position| *position != child) {
        context.check_cancelled()?;
        for jump in board.arrivals(position) {
            let parent = position.flipped(jump);
            make_room(&mut seen, &context.budget)?;
            if is_passed(parent) && seen.insert(parent, ()).is_none() {
                waiting.push(parent);
            }
        }
    }
    context.budget.give_back(seen.allocation_size() as u64);
    Ok(!waiting.is_empty())
}
