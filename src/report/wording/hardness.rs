//! Why the hardest start is hard, in words, from its survival and that of the easiest.

use std::ops::RangeInclusive;

use super::remarks::numbers;
use crate::board::{Hole, Labels};
use crate::census::{Census, Start, Survival};
use crate::count::Count;
use crate::engine::ties;
use crate::io::words::percent;
use crate::report::counted::starts_hardest_first;

/// Why the hardest start of a census is hard, if its survival was counted.
pub(crate) fn why_hardest(census: &Census) -> Option<String> {
    let mut starts = starts_hardest_first(census);
    starts.retain(|start| start.wins() > Count::ZERO);
    let rank = |start: &Start| {
        1 + starts.iter().filter(|it| ties::is_lower(it.chance(), start.chance(), 0.0)).count()
    };
    let ranked: Vec<(Hole, usize)> = starts.iter().map(|start| (start.hole(), rank(start))).collect();
    let has_every_class = census.totals().classes().iter().any(|class| class.hardness_rank().is_some());
    Compared::among(&ranked, has_every_class)?.explain(census, 1, &numbers(census.board()))
}

/// The hardest start, and an easier one with the words for it.
#[derive(Clone, Debug)]
pub(crate) struct Compared {
    hardest: Hole,
    easier: Option<(Hole, &'static str)>,
}

impl Compared {
    /// The first and the last of some ranked starts. The last is "the easiest" only if no other could tie with it.
    pub fn among(ranked: &[(Hole, usize)], has_every_class: bool) -> Option<Self> {
        let (&(hardest, _), &(last, rank)) = (ranked.first()?, ranked.last()?);
        let is_alone = has_every_class && ranked.iter().filter(|other| other.1 == rank).count() == 1;
        let words = if is_alone { "the easiest start" } else { "an easier start" };
        Some(Self { hardest, easier: (rank > 1).then_some((last, words)) })
    }

    pub fn starts(&self) -> impl Iterator<Item = Hole> {
        [self.hardest].into_iter().chain(self.easier.map(|(hole, _)| hole))
    }

    /// Looks at the jumps that leave at least `least_pegs`. There is nothing to say if none of them loses, or if
    /// random play fares no worse over them than from the easier start.
    pub fn explain(&self, census: &Census, least_pegs: usize, labels: &Labels) -> Option<String> {
        let survival = |hole: Hole| {
            let rows = census.start(hole)?.survival()?;
            Some(&rows[..rows.partition_point(|row| row.pegs >= least_pegs)])
        };
        let (rows, board) = (survival(self.hardest)?, census.board());
        let losses = early_losses(rows, board.legal_jumps(board.start(self.hardest)).count())?;
        let opening = format!("Why hole {} is hard: {losses}.", labels.name(self.hardest));
        let Some((easier, words)) = self.easier else { return Some(opening) };
        let easier_rows = survival(easier)?;
        let stretch = parting(rows, easier_rows)?;
        let [share, easier_share] = [rows, easier_rows].map(|rows| percent(surviving(rows, &stretch)));
        let (jumps, them) = match stretch.into_inner() {
            (first, last) if first == last => (format!("jump {first}"), "it"),
            (first, last) => (format!("jumps {first} to {last}"), "them"),
        };
        (share != easier_share).then(|| {
            format!(
                "{opening} It falls behind most at {jumps}: {share} of the games that can still be won survive {them}, \
                 against {easier_share} from {words}, hole {}.",
                labels.name(easier)
            )
        })
    }
}

/// How soon random play throws the win away: by the first jump that can, and by the one that loses most games.
fn early_losses(rows: &[Survival], first_jumps: usize) -> Option<String> {
    const MOST_GAMES: f64 = 0.75;
    // The losses are added up, since `1 - still_winnable` can be a rounding error above zero when nothing is lost.
    let lost = |row: &Survival| rows[..=row.jumps].iter().map(|row| row.losing).sum::<f64>();
    let mut losing = rows.iter().filter(|row| row.losing > 0.0);
    let first = losing.next()?;
    let later = losing.clone().find(|row| lost(row) >= MOST_GAMES).or(losing.next_back());
    let by_jump =
        |row: &Survival| format!("{} of random games are lost by jump {}", percent(lost(row)), row.jumps);
    Some(match later {
        _ if first.jumps == 1 => {
            let bad = (first.losing * first_jumps as f64).round();
            let verb = if bad == 1.0 { "loses" } else { "lose" };
            let (link, row) = later.map_or(("so", first), |row| ("and", row));
            format!("{bad} of its {first_jumps} first jumps already {verb}, {link} {}", by_jump(row))
        }
        Some(row) => format!("{}, and {} by jump {}", by_jump(first), percent(lost(row)), row.jumps),
        None => by_jump(first),
    })
}

/// Of the games that can be won before some jumps, the share that still can after them.
fn surviving(rows: &[Survival], jumps: &RangeInclusive<usize>) -> f64 {
    rows[*jumps.end()].still_winnable / rows[jumps.start() - 1].still_winnable
}

/// The jumps where the two starts' chances part most: the shortest stretch that accounts for half of the logarithm
/// of their final ratio, and of those the one with the greatest ratio.
fn parting(harder: &[Survival], easier: &[Survival]) -> Option<RangeInclusive<usize>> {
    let ratio = |jumps: &RangeInclusive<usize>| surviving(easier, jumps) / surviving(harder, jumps);
    let last = harder.len() - 1;
    let whole = Some(ratio(&(1..=last))).filter(|&whole| ties::is_lower(1.0, whole, 0.0))?;
    let best_of_length = |length: usize| {
        let stretches = (1..=last + 1 - length).map(|first| first..=first + length - 1);
        stretches
            .reduce(|best, other| if ties::is_lower(ratio(&best), ratio(&other), 0.0) { other } else { best })
    };
    (1..=last).filter_map(best_of_length).find(|jumps| ratio(jumps) >= whole.sqrt())
}
