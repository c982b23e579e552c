//! Sentences that the summary, the workbook and the page share: the goal, and why a start is lost or hard.

use super::counted::{Counted, starts_hardest_first};
use crate::board::{Board, Goal, Holes, Labelling, Labels};
use crate::census::{Census, Start, Survival, Totals};
use crate::count::Count;
use crate::io::table::SHARE_DIGITS;
use crate::io::words::percent;
use crate::search::Obstacle;

/// Files name holes by their numbers, whatever labels the screen has.
pub(super) fn numbers(board: &Board) -> Labels {
    board.labels(Labelling::default()).expect("numbers never run out")
}

/// "hole 5", or "holes 5, 8 and 9".
pub(super) fn list(names: impl IntoIterator<Item = impl ToString>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("holes {} and {last}", others.join(", ")),
        _ => format!("hole {}", names.concat()),
    }
}

/// "Goal: one peg in hole 13 (finish 13).", which ends with the goal as its column has it.
pub(super) fn goal(board: &Board, goal: Goal, labels: &Labels) -> String {
    let (words, name) = (goal.describe(board, labels), goal.name(board));
    // The words for the default goal, and for a position, add nothing to the name.
    if name.ends_with(words.trim_matches('"')) {
        format!("Goal: {name}")
    } else {
        format!("Goal: {words} ({name})")
    }
}

/// A sentence for each reason, such as parity, that rules out a win from some starts without any count.
pub(super) fn obstacles(counted: Counted, labels: &Labels) -> Vec<String> {
    let (board, goal) = (counted.board(), counted.goal());
    let mut groups: Vec<(Obstacle, Holes)> = Vec::new();
    for hole in counted.lost_starts() {
        let Ok(Some(obstacle)) = goal.obstacle(board, board.start(hole)) else { continue };
        match groups.iter_mut().find(|(known, _)| *known == obstacle) {
            Some((_, holes)) => *holes = *holes | hole.into(),
            None => groups.push((obstacle, hole.into())),
        }
    }
    let sentence = |(obstacle, holes): (Obstacle, Holes)| {
        let starts = if holes == board.holes() {
            "every start".to_owned()
        } else if holes == counted.lost_starts() && holes.len() > 1 && counted.starts() == board.holes() {
            "each start that cannot be won".to_owned()
        } else {
            list(holes.iter().map(|hole| labels.name(hole)))
        };
        format!("From {starts}, {}.", obstacle.explain(&goal.describe(board, labels)))
    };
    groups.into_iter().map(sentence).collect()
}

/// A warning if memory allowed single precision only.
pub(super) fn precision(totals: &Totals) -> Option<String> {
    let digits = totals.chance_digits();
    (digits < SHARE_DIGITS).then(|| format!("Chances are known to {digits} significant digits."))
}

/// Why the hardest start of a census is hard, if its survival was counted.
pub(super) fn why_hardest(census: &Census) -> Option<String> {
    let starts = starts_hardest_first(census);
    let (hardest, others) = starts.split_first()?;
    // Chances that differ only by rounding are equal.
    let easiest = others.iter().rfind(|start| start.chance() as f32 > hardest.chance() as f32);
    why_hard(hardest, easiest.copied(), 1, &numbers(census.board()))
}

/// How soon random play throws the win away, while at least `least_pegs` are left, compared with the easiest start.
///
/// There is no sentence if survival was not counted, or if no such jump loses.
pub(super) fn why_hard(
    hardest: &Start,
    easiest: Option<&Start>,
    least_pegs: usize,
    labels: &Labels,
) -> Option<String> {
    /// The sentence ends with the jump by which this share of the games is lost.
    const MOST_GAMES: f64 = 0.75;
    let rows = hardest.survival()?;
    let lost = |row: &Survival| lost_by(rows, row.jumps);
    let mut losing = rows.iter().filter(|row| row.losing > 0.0 && row.pegs >= least_pegs);
    let first = losing.next()?;
    let later = losing.clone().find(|row| lost(row) >= MOST_GAMES).or(losing.next_back());
    let by_jump =
        |row: &Survival| format!("{} of random games are lost by jump {}", percent(lost(row)), row.jumps);
    let losses = match (hardest.first_jumps().filter(|_| first.jumps == 1), later) {
        (Some(jumps), later) => {
            let bad = jumps.iter().filter(|jump| jump.wins == Count::ZERO).count();
            let verb = if bad == 1 { "loses" } else { "lose" };
            let rest = later.map(|row| format!(", and {}", by_jump(row))).unwrap_or_default();
            format!("{bad} of its {} first jumps already {verb}{rest}", jumps.len())
        }
        (None, Some(row)) => format!("{}, and {} by jump {}", by_jump(first), percent(lost(row)), row.jumps),
        (None, None) => by_jump(first),
    };
    let last = later.unwrap_or(first);
    let contrast = easiest.and_then(|easiest| {
        let share = lost_by(easiest.survival()?, last.jumps);
        let hole = labels.name(easiest.hole());
        // In single precision, shares that differ only by rounding are equal.
        ((share as f32) < lost(last) as f32)
            .then(|| format!(", against {} from the easiest start, hole {hole}", percent(share)))
    });
    Some(format!(
        "Why hole {} is hard: {losses}{}.",
        labels.name(hardest.hole()),
        contrast.unwrap_or_default()
    ))
}

/// The share of random games that the first so many jumps lose. A sum is exactly zero where one less the rest is not.
fn lost_by(survival: &[Survival], jumps: usize) -> f64 {
    survival.iter().take(jumps + 1).map(|row| row.losing).sum()
}
