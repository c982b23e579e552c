//! Checking the counts: engine against engine, against identities, and against published figures.
//!
//! ```
//! use pegcount::{Board, Resources, verify::{self, Status}};
//!
//! let checks = verify::run(&Board::triangle(5)?, Resources::default())?;
//! assert!(checks.iter().all(|check| check.status == Status::Passed));
//! # Ok::<(), pegcount::Error>(())
//! ```

mod check;
mod identities;
mod published;

pub use self::check::{Check, Status};
use self::check::{Counted, counted};
use crate::board::{Board, Holes};
use crate::census::{self, Census, Engine, Totals};
use crate::error::Result;
use crate::resources::Resources;

/// The folded positions that the engine `dfs` gets through in a minute or two.
const MOST_SEARCHED: f64 = 25e6;
/// The same for the dozen passes by residues.
const MOST_BY_RESIDUES: f64 = 300e6;

/// Counts the board in every way that fits, and compares. What does not fit gives skipped checks.
pub fn run(board: &Board, resources: Resources) -> Result<Vec<Check>> {
    let census = |engine, starts: Holes| {
        counted(Census::of(board).starts(starts).engine(engine).resources(resources).run())
    };
    let totals = |engine| counted(Totals::of(board).engine(engine).resources(resources).run());
    let mut checks = Vec::new();
    let (forward, backward, by_residues);
    match census(Engine::Sweep, board.holes())? {
        Ok(swept) => {
            let (quick, slow) = split_by_search_time(&swept);
            let searched = if quick.len() > 0 { Some(census(Engine::Dfs, quick)?) } else { None };
            checks.extend(searched.map(|searched| identities::engines_agree(Ok(&swept), searched.as_ref())));
            checks.extend((slow.len() > 0).then(|| identities::engines_skipped(slow)));
            backward = totals(Engine::Sweep)?;
            by_residues = if folded_positions(&swept, board.holes()) <= MOST_BY_RESIDUES {
                counted(census::totals_by_residues(board, resources))?
            } else {
                Err("it would take minutes; report --totals counts that way under a low --memory".to_owned())
            };
            forward = Ok(swept);
        }
        Err(reason) => {
            // A large board with few reachable positions is still in reach of the search.
            forward = census(Engine::Auto, board.holes())?;
            checks.push(identities::engines_agree(Err(&reason), forward.as_ref()));
            backward = if forward.is_ok() { totals(Engine::Dfs)? } else { Err(reason.clone()) };
            by_residues = Err(reason);
        }
    }
    let forward: Counted<&Census> = forward.as_ref().map_err(Clone::clone);
    checks.extend(identities::all(&forward, &backward, &by_residues));
    checks.extend(published::all(board, &forward, resources)?);
    Ok(checks)
}

/// The starts that the engine `dfs` is given, the cheapest classes first, and the others.
fn split_by_search_time(census: &Census) -> (Holes, Holes) {
    let mut classes: Vec<Holes> = census.totals().classes().iter().map(|class| class.holes()).collect();
    classes.sort_by(|&a, &b| folded_positions(census, a).total_cmp(&folded_positions(census, b)));
    let add = |chosen: Holes, class: Holes| {
        let more = Holes(chosen.0 | class.0);
        if folded_positions(census, more) <= MOST_SEARCHED { more } else { chosen }
    };
    let quick = classes.into_iter().fold(Holes::default(), add);
    (quick, Holes(census.board().holes().0 & !quick.0))
}

/// Over the symmetry classes of these starts.
fn folded_positions(census: &Census, starts: Holes) -> f64 {
    let computed =
        starts.filter_map(|hole| census.start(hole).filter(|start| start.symmetry_class() == hole));
    computed.map(|start| start.folded_positions().to_f64()).sum()
}
