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
mod published;

pub use self::check::{Check, Status};
use self::check::{Gap, OrGap, or_gap};
use crate::board::{Board, Holes};
use crate::census::{Census, Engine, Totals, Wins};
use crate::engine::meet::Way;
use crate::error::Result;
use crate::message::{Setting, message};
use crate::resources::Resources;

/// The folded positions that the engine `dfs` gets through in a minute or two.
const MOST_SEARCHED: f64 = 100e6;
/// The same for the dozen passes by residues.
const MOST_BY_RESIDUES: f64 = 300e6;

const SPARSE: &str = "the board reaches too few of its positions for the engine sweep";

/// The checks of a board, yet to be run.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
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

    /// Counts the board in every way that fits, and compares. What does not fit gives skipped checks.
    ///
    /// A board too large for a full count still gets the checks that are cheap.
    pub fn run(self) -> Result<Vec<Check>> {
        let Self { board, resources } = self;
        let census = |engine, starts: Holes| {
            or_gap(Census::of(board).starts(starts).engine(engine).resources(resources).run())
        };
        let totals = |engine| Totals::of(board).engine(engine).resources(resources);
        let swept = if totals(Engine::Auto).is_sparse()? {
            Err(Gap::skipped(SPARSE))
        } else {
            census(Engine::Sweep, board.holes())?
        };
        let mut checks = Vec::new();
        let (forward, backward, by_residues, met);
        let meeting =
            |starts| or_gap(Wins::of(board).starts(starts).way(Way::Pruned).resources(resources).run());
        match swept {
            Ok(swept) => {
                let (quick, slow) = split_by_search_time(&swept);
                if !quick.is_empty() {
                    checks.push(identities::engines_agree(Ok(&swept), census(Engine::Dfs, quick)?.as_ref()));
                }
                checks.extend((!slow.is_empty()).then(|| identities::engines_skipped(slow)));
                backward = or_gap(totals(Engine::Sweep).run_backward(false))?;
                by_residues = if folded_positions(&swept, board.holes()) <= MOST_BY_RESIDUES {
                    or_gap(totals(Engine::Sweep).run_backward(true))?
                } else {
                    let cause = "it would take minutes; ";
                    Err(Gap::skipped(message![
                        cause,
                        Setting::Totals,
                        " counts that way when ",
                        Setting::Memory,
                        " is low"
                    ]))
                };
                met = if quick.is_empty() {
                    Err(Gap::skipped("it would take minutes"))
                } else {
                    meeting(quick)?
                };
                forward = Ok(swept);
            }
            Err(gap) => {
                forward = census(Engine::Auto, board.holes())?;
                checks.push(identities::engines_agree(Err(&gap), forward.as_ref()));
                backward =
                    if forward.is_ok() { or_gap(totals(Engine::Dfs).run())? } else { Err(gap.clone()) };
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

/// The starts that the engine `dfs` is given, the cheapest classes first, and the others.
fn split_by_search_time(census: &Census) -> (Holes, Holes) {
    let mut classes: Vec<Holes> = census.totals().classes().iter().map(|class| class.holes()).collect();
    classes.sort_by(|&a, &b| folded_positions(census, a).total_cmp(&folded_positions(census, b)));
    let add = |chosen: Holes, class: Holes| {
        let more = chosen | class;
        if folded_positions(census, more) <= MOST_SEARCHED { more } else { chosen }
    };
    let quick = classes.into_iter().fold(Holes::default(), add);
    (quick, census.board().holes() - quick)
}

/// Over the symmetry classes of these starts.
fn folded_positions(census: &Census, starts: Holes) -> f64 {
    let computed =
        starts.iter().filter_map(|hole| census.start(hole).filter(|start| start.symmetry_class() == hole));
    computed.map(|start| start.folded_positions().to_f64()).sum()
}
