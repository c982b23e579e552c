//! Checking the counts: engine against engine, against identities, and against published figures.
//!
//! ```
//! use pegcount::{Board, verify::{Status, Verification}};
//!
//! let checks = Verification::of(&Board::triangle(5)?).run()?;
//! assert!(checks.iter().all(|check| check.status == Status::Passed));
//! # Ok::<(), pegcount::Error>(())
//! ```

mod check;
mod endgames;
mod figures;
mod identities;
mod limits;
mod published;

pub use self::check::{Check, Status};
use self::check::{Gap, OrGap};
use self::limits::{TIME_LIMIT, counted};
use crate::board::{Board, Holes};
use crate::census::{Census, Detail, Engine, Query};
use crate::engine::planner::MethodKind;
use crate::error::Result;
use crate::resources::Resources;

/// The positions, up to symmetry, that the engine `dfs` gets through in about a minute: for the core tables, and
/// for the others.
const MOST_SEARCHED: f64 = 100e6;
const MOST_SEARCHED_IN_DETAIL: f64 = 25e6;
/// The checks of a larger board take more than a minute, unless it reaches few positions.
const MOST_HOLES_OF_QUICK_CHECKS: usize = 28;

const DETAILS: [Detail; 4] = [Detail::FirstJumps, Detail::Survival, Detail::Shortest, Detail::Moves];
const BY_RESIDUES: &[MethodKind] = &[MethodKind::Residues, MethodKind::ResiduesInSinglePrecision];
const BACKWARD: &[MethodKind] = &[MethodKind::BackwardSweep, BY_RESIDUES[0], BY_RESIDUES[1]];

const SPARSE: &str = "the engine sweep does not suit this board, whose games reach few of its positions";

/// The checks of a board, yet to be run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Verification<'a> {
    board: &'a Board,
    resources: Resources<'a>,
}

impl<'a> Verification<'a> {
    /// Prepares to check a board.
    pub fn of(board: &'a Board) -> Self {
        Self { board, resources: Resources::default() }
    }

    /// Sets the memory budget of each count, and the listener to progress.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Counts the board in every way that fits and should take under a minute, and compares. The rest gives
    /// skipped checks, so a board too large for a full count still gets those that are cheap.
    pub fn run(self) -> Result<Vec<Check>> {
        let (query, Self { board, resources }) = (Query::new(self.board), self);
        let census = |engine, starts: Holes, details: &[Detail]| {
            counted(query.census().starts(starts).details(details.to_vec()).engine(engine), resources)
        };
        let meeting = |starts: Holes| counted(query.wins().starts(starts).engine(Engine::Meet), resources);
        let is_large = board.hole_count() > MOST_HOLES_OF_QUICK_CHECKS;
        let is_sparse = is_large
            && query.totals().resources(resources).forecast().is_ok_and(|it| it.kind == MethodKind::Dfs);
        if is_large && !is_sparse {
            let minutes = TIME_LIMIT.as_secs() / 60;
            resources
                .progress
                .warn(&format!("these checks can take a while; each count stops after {minutes} minutes"));
        }
        let swept =
            if is_sparse { Err(Gap::skipped(SPARSE)) } else { census(Engine::Sweep, board.holes(), &[])? };
        let mut checks = Vec::new();
        let (forward, backward, by_residues, met);
        match swept {
            Ok(swept) => {
                let quick = cheapest_starts(&swept, MOST_SEARCHED);
                let (slow, too_slow) = (board.holes() - quick, Gap::skipped("it would take minutes"));
                if !quick.is_empty() {
                    checks.push(identities::engines_agree(
                        Ok(&swept),
                        census(Engine::Dfs, quick, &[])?.as_ref(),
                    ));
                }
                checks.extend((!slow.is_empty()).then(|| identities::engines_skipped(slow)));
                let few = cheapest_starts(&swept, MOST_SEARCHED_IN_DETAIL);
                let in_detail = |engine| {
                    if few.is_empty() { Ok(Err(too_slow.clone())) } else { census(engine, few, &DETAILS) }
                };
                checks.push(identities::details_agree(&in_detail(Engine::Sweep)?, &in_detail(Engine::Dfs)?));
                backward = counted(query.totals().engine(Engine::Sweep).only(BACKWARD), resources)?;
                by_residues = counted(query.totals().engine(Engine::Sweep).only(BY_RESIDUES), resources)?;
                met = if quick.is_empty() { Err(too_slow) } else { meeting(quick)? };
                forward = Ok(swept);
            }
            Err(gap) => {
                forward = census(Engine::Auto, board.holes(), &[])?;
                checks.push(identities::engines_agree(Err(&gap), forward.as_ref()));
                let searched = query.totals().engine(Engine::Dfs);
                backward = if forward.is_ok() { counted(searched, resources)? } else { Err(gap.clone()) };
                met = if forward.is_ok() { meeting(board.holes())? } else { Err(gap.clone()) };
                by_residues = Err(gap);
            }
        }
        let forward: OrGap<&Census> = forward.as_ref().map_err(Clone::clone);
        checks.extend(identities::all(&forward, &backward, &by_residues));
        checks.push(identities::meeting_agrees(&forward, &met));
        if forward.is_err() {
            checks.push(endgames::agree(board, resources)?);
        }
        checks.extend(published::all(board, &forward, resources)?);
        Ok(checks)
    }
}

/// The starts of the cheapest symmetry classes, up to `most_positions` in all.
fn cheapest_starts(census: &Census, most_positions: f64) -> Holes {
    let mut classes: Vec<Holes> = census.totals().classes().iter().map(|class| class.holes()).collect();
    classes.sort_by(|&a, &b| folded_positions(census, a).total_cmp(&folded_positions(census, b)));
    let add = |chosen: Holes, class: Holes| {
        let more = chosen | class;
        if folded_positions(census, more) <= most_positions { more } else { chosen }
    };
    classes.into_iter().fold(Holes::default(), add)
}

/// Over the symmetry classes of these starts.
fn folded_positions(census: &Census, starts: Holes) -> f64 {
    let computed =
        starts.iter().filter_map(|hole| census.start(hole).filter(|start| start.symmetry_class() == hole));
    computed.map(|start| start.folded_positions().to_f64()).sum()
}
