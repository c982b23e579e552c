//! Figures that must be equal on any board.

use super::check::{Check, Gap, OrGap};
use crate::board::{Hole, Holes};
use crate::census::{Census, Ending, FirstJump, Pair, PegCount, Start, Survival, Totals, Wins};
use crate::count::Count;
use crate::io::words::plural;
use crate::message::{Setting, message};

const ENGINES_AGREE: &str = "the engines dfs and sweep agree on the core tables";
/// The relative difference that rounding may leave between two chances.
pub const TOLERANCE: f64 = 1e-10;

pub fn engines_agree(swept: Result<&Census, &Gap>, searched: Result<&Census, &Gap>) -> Check {
    let compare = |swept: &Census, searched: &Census| {
        for_each_start(searched, |start| swept.start(start.hole()).is_some_and(|other| is_same(start, other)))
    };
    Check::new(ENGINES_AGREE, swept.and_then(|swept| Ok(compare(swept, searched?))).map_err(Clone::clone))
}

pub fn details_agree(swept: &OrGap<Census>, searched: &OrGap<Census>) -> Check {
    let same_jump = |(a, b): (FirstJump, FirstJump)| {
        FirstJump { chance: b.chance, ..a } == b && is_close(a.chance, b.chance, TOLERANCE)
    };
    let same_row = |(a, b): (&Survival, &Survival)| {
        is_close(a.still_winnable, b.still_winnable, TOLERANCE) && is_close(a.losing, b.losing, TOLERANCE)
    };
    let is_same = |a: &Start, b: &Start| {
        let are_jumps_same = a.first_jumps()?.into_iter().zip(b.first_jumps()?).all(same_jump);
        let is_survival_same = a.survival()?.iter().zip(b.survival()?).all(same_row);
        Some(
            are_jumps_same
                && is_survival_same
                && a.shortest()? == b.shortest()?
                && a.moves()? == b.moves()?,
        )
    };
    let compare = |swept: &Census, searched: &Census| {
        for_each_start(searched, |start| {
            swept.start(start.hole()).and_then(|it| is_same(start, it)) == Some(true)
        })
    };
    let outcome =
        swept.as_ref().and_then(|swept| Ok(compare(swept, searched.as_ref()?))).map_err(Clone::clone);
    Check::new("they agree on first jumps, survival, shortest and moves", outcome)
}

pub fn engines_skipped(starts: Holes) -> Check {
    let cause = format!(
        "dfs would take minutes on the other {}; a report with ",
        plural(starts.len() as u64, "start")
    );
    let reason = message![cause, Setting::Engine, " dfs counts them"];
    Check::new(ENGINES_AGREE, Err(Gap::skipped(reason)))
}

/// The two share no step but the rules: one goes forward through every position, the other from both ends.
pub fn meeting_agrees(forward: &OrGap<&Census>, met: &OrGap<Wins>) -> Check {
    let compare = |census: &Census, met: &Wins| {
        let is_same = |pair: &Pair| {
            census.start(pair.start).map(|start| wins_into(start, pair.finish)) == Some(pair.wins)
        };
        let failing: Holes =
            met.pairs().iter().filter(|pair| !is_same(pair)).map(|pair| pair.start).collect();
        if failing.is_empty() {
            Ok(plural(met.pairs().len() as u64, "pair"))
        } else {
            Err(format!("this fails from starts {failing}"))
        }
    };
    let outcome = forward.clone().and_then(|census| Ok(compare(census, met.as_ref().map_err(Clone::clone)?)));
    Check::new("the wins by meeting in the middle equal the forward ones", outcome)
}

pub fn all(forward: &OrGap<&Census>, backward: &OrGap<Totals>, by_residues: &OrGap<Totals>) -> [Check; 5] {
    let alone = |holds: &dyn Fn(&Census, &Start) -> bool| {
        forward.clone().map(|census| for_each_start(census, |start| holds(census, start)))
    };
    let against = |totals: &OrGap<Totals>, holds: &dyn Fn(&Totals, &Start) -> bool| {
        let (census, totals) = (forward.clone()?, totals.as_ref().map_err(Clone::clone)?);
        Ok(for_each_start(census, |start| holds(totals, start)))
    };
    [
        Check::new("games by peg count sum to the total", against(backward, &endings_sum_to_total)),
        Check::new("probabilities sum to 1", alone(&|_, start| chances_sum_to_one(start))),
        Check::new("wins from a to b equal wins from b to a", alone(&is_reversible)),
        Check::new("the forward totals equal the backward ones", against(backward, &has_same_totals)),
        Check::new("the totals by residues equal the forward ones", against(by_residues, &has_same_totals)),
    ]
}

fn for_each_start(census: &Census, holds: impl Fn(&Start) -> bool) -> Result<String, String> {
    let failing: Holes = census.starts().iter().filter(|start| !holds(start)).map(Start::hole).collect();
    if failing.is_empty() {
        Ok(plural(census.starts().len() as u64, "start"))
    } else {
        Err(format!("this fails from starts {failing}"))
    }
}

pub fn is_close(a: f64, b: f64, tolerance: f64) -> bool {
    (a - b).abs() <= tolerance * a.max(b)
}

fn is_same(a: &Start, b: &Start) -> bool {
    let same_ending = |(a, b): (Ending, Ending)| {
        Ending { chance: b.chance, ..a } == b && is_close(a.chance, b.chance, TOLERANCE)
    };
    let same_row = |(row, other): (&PegCount, &PegCount)| {
        PegCount { chance: other.chance, ..*row } == *other
            && is_close(row.chance, other.chance, TOLERANCE)
            && a.endings(row.pegs, usize::MAX)
                .into_iter()
                .zip(b.endings(row.pegs, usize::MAX))
                .all(same_ending)
    };
    a.peg_counts().iter().zip(b.peg_counts()).all(same_row)
}

/// The total comes from the backward pass, since a census gets its own by this very sum.
fn endings_sum_to_total(totals: &Totals, start: &Start) -> bool {
    let sum = Count::sum(start.peg_counts().iter().map(|row| row.games)).ok();
    totals.class_of(start.hole()).is_some_and(|class| Some(class.games()) == sum)
}

fn chances_sum_to_one(start: &Start) -> bool {
    is_close(start.peg_counts().iter().map(|row| row.chance).sum(), 1.0, TOLERANCE)
}

/// A win's jumps in reverse order are a win from its finish, with pegs and empty holes exchanged.
fn is_reversible(census: &Census, start: &Start) -> bool {
    let is_matched = |(finish, ending): (Hole, Ending)| {
        census.start(finish).is_some_and(|back| wins_into(back, start.hole()) == ending.games)
    };
    start.finishes().into_iter().all(is_matched)
}

pub fn wins_into(start: &Start, finish: Hole) -> Count {
    start
        .finishes()
        .into_iter()
        .find(|&(hole, _)| hole == finish)
        .map_or(Count::ZERO, |(_, ending)| ending.games)
}

fn has_same_totals(totals: &Totals, start: &Start) -> bool {
    let tolerance = TOLERANCE.max(10_f64.powi(-(totals.chance_digits() as i32)));
    totals.class_of(start.hole()).is_some_and(|class| {
        (class.games(), class.wins()) == (start.games(), start.wins())
            && is_close(class.chance(), start.chance(), tolerance)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::verify::Status;

    #[test]
    fn figures_from_other_rules_fail_the_comparisons() {
        let board = Board::triangle(5).unwrap();
        let changed = Board::from_drawing("changed", &format!("remove-jump: 1 2 4\n{board:?}")).unwrap();
        let [census, other] =
            [board, changed].map(|it| Census::of(&it).details(crate::verify::DETAILS).run().unwrap());
        assert_eq!(details_agree(&Ok(census.clone()), &Ok(other.clone())).status, Status::Failed);
        assert_eq!(engines_agree(Ok(&census), Ok(&other)).status, Status::Failed);
        let met = Ok(Wins::of(other.board()).run().unwrap());
        assert_eq!(meeting_agrees(&Ok(&census), &met).status, Status::Failed);
        let totals = Ok(other.totals().clone());
        let statuses = all(&Ok(&census), &totals, &totals).map(|check| check.status);
        assert_eq!(
            statuses,
            [Status::Failed, Status::Passed, Status::Passed, Status::Failed, Status::Failed]
        );
        assert!(!is_reversible(&other, &census.starts()[0]));
    }
}
