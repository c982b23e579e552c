//! Sentences that the summary, the workbook and the page share: the goal, and why a start is lost or hard.

use super::counted::{Counted, starts_hardest_first};
use crate::board::{Board, Goal, Holes, Labelling, Labels, Target};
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

/// "A game wins if it ends with one peg, in hole 13."
pub(super) fn goal_rule(goal: Goal) -> String {
    let ending = match goal.shared_target() {
        None => "one peg, in the hole that was empty at first".to_owned(),
        Some(Target::AtMost(1)) => "one peg, in any hole".to_owned(),
        Some(Target::AtMost(pegs)) => format!("at most {pegs} pegs"),
        Some(Target::Exactly(last)) if last.peg_count() == 1 => format!("one peg, in {}", list(last.pegs())),
        Some(Target::Exactly(pattern)) => {
            return format!("A game wins, and ends, when only {} have pegs.", list(pattern.pegs()));
        }
    };
    format!("A game wins if it ends with {ending}.")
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
    let ranks = census.totals().classes().iter().filter_map(|class| class.hardness_rank());
    why_hard(hardest, easiest.map(|start| Easier::new(start, ranks)), 1, &numbers(census.board()))
}

/// The start that the hardest is compared with: the last of a ranking.
pub(super) struct Easier<'a> {
    start: &'a Start,
    words: &'static str,
}

impl<'a> Easier<'a> {
    /// It is "the easiest" only if every class was counted, so that there are ranks, and no other ties with it.
    pub fn new(start: &'a Start, ranks: impl Iterator<Item = usize> + Clone) -> Self {
        let last = ranks.clone().max();
        let is_alone = ranks.filter(|&rank| Some(rank) == last).count() == 1;
        Self { start, words: if is_alone { "the easiest start" } else { "an easier start" } }
    }
}

/// How soon random play throws the win away, while at least `least_pegs` are left, compared with an easier start.
///
/// There is no sentence if survival was not counted, or if no such jump loses.
pub(super) fn why_hard(
    hardest: &Start,
    easier: Option<Easier>,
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
            let (link, row) = later.map_or(("so", first), |row| ("and", row));
            format!("{bad} of its {} first jumps already {verb}, {link} {}", jumps.len(), by_jump(row))
        }
        (None, Some(row)) => format!("{}, and {} by jump {}", by_jump(first), percent(lost(row)), row.jumps),
        (None, None) => by_jump(first),
    };
    let last = later.unwrap_or(first);
    let contrast = easier.and_then(|Easier { start, words }| {
        let share = lost_by(start.survival()?, last.jumps);
        let hole = labels.name(start.hole());
        // In single precision, shares that differ only by rounding are equal.
        ((share as f32) < lost(last) as f32)
            .then(|| format!(", against {} from {words}, hole {hole}", percent(share)))
    });
    Some(format!(
        "Why hole {} is hard: {losses}{}.",
        labels.name(hardest.hole()),
        contrast.unwrap_or_default()
    ))
}

/// The share of random games that the first so many jumps lose.
///
/// It adds up the losses, since `1 - still_winnable` can be a rounding error above zero when nothing is lost.
fn lost_by(survival: &[Survival], jumps: usize) -> f64 {
    survival.iter().take(jumps + 1).map(|row| row.losing).sum()
}
