//! Why the hardest start is hard, in words: its survival beside that of the easiest.

use super::remarks::{list, numbers};
use crate::board::{Hole, Holes, Labels};
use crate::census::{Census, Start, Survival};
use crate::count::Count;
use crate::engine::ties;
use crate::io::words::{percent, plural};
use crate::report::counted::starts_hardest_first;

/// A symmetry class that can be won: its counted starts, and its rank from 1 for the hardest.
pub(crate) type RankedStarts = (Holes, usize);

/// Which starts of a census tie for hardest, and why the hardest is hard if its survival was counted.
pub(crate) fn why_hardest(census: &Census) -> Option<String> {
    let mut starts = starts_hardest_first(census);
    starts.retain(|start| start.wins() > Count::ZERO);
    let ranked = |start: &&Start| {
        let class = census.starts().iter().filter(|it| it.symmetry_class() == start.symmetry_class());
        let harder = starts.iter().filter(|it| ties::is_lower(it.chance(), start.chance(), 0.0));
        (class.map(Start::hole).collect(), 1 + harder.count())
    };
    let ranked: Vec<RankedStarts> = starts.iter().map(ranked).collect();
    let labels = numbers(census.board());
    let has_every_class = census.totals().classes().iter().any(|class| class.hardness_rank().is_some());
    let why = Compared::among(&ranked, has_every_class).and_then(|it| it.explain(census, 1, &labels));
    let sentences: Vec<String> = tie(&ranked, &labels).into_iter().chain(why).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Says so if the starts are all equally hard, or if several symmetry classes share the first rank.
pub(crate) fn tie(ranked: &[RankedStarts], labels: &Labels) -> Option<String> {
    let hardest = &ranked[..ranked.partition_point(|&(_, rank)| rank == 1)];
    let holes: Holes = hardest.iter().flat_map(|&(holes, _)| holes).collect();
    let names = list(holes.iter().map(|hole| labels.name(hole)));
    if hardest.len() == ranked.len() {
        (holes.len() > 1).then(|| format!("No start is the hardest: {names} are equally hard."))
    } else {
        (hardest.len() > 1).then(|| format!("There is a tie for the hardest start, between {names}."))
    }
}

/// The hardest start and the easiest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compared {
    hardest: Hole,
    easiest: Hole,
    /// Whether no other class could be as easy.
    is_easiest_alone: bool,
}

impl Compared {
    /// The first and the last of some classes, hardest first. There is nothing to compare if they all tie.
    pub fn among(ranked: &[RankedStarts], has_every_class: bool) -> Option<Self> {
        let (&(hardest, _), &(easiest, rank)) = (ranked.first()?, ranked.last().filter(|last| last.1 > 1)?);
        let is_easiest_alone = has_every_class && ranked.iter().filter(|other| other.1 == rank).count() == 1;
        Some(Self { hardest: hardest.first()?, easiest: easiest.first()?, is_easiest_alone })
    }

    pub fn starts(&self) -> [Hole; 2] {
        [self.hardest, self.easiest]
    }

    /// Compares the two over the jumps that leave at least `least_pegs`. There is nothing to say unless random play
    /// from the hardest start ends those jumps behind.
    pub fn explain(&self, census: &Census, least_pegs: usize, labels: &Labels) -> Option<String> {
        let [hard, easy] = self.starts().map(|hole| census.start(hole).and_then(Start::survival));
        let rows = hard?.iter().zip(easy?).take_while(|(row, _)| row.pegs >= least_pegs);
        let gaps: Vec<Gap> = rows.map(Gap::between).collect();
        gaps.last().filter(|last| ties::is_lower(last.hard, last.easy, 0.0))?;

        let shown = || gaps.iter().filter(|gap| gap.shows());
        let widest = shown()
            .reduce(|best, gap| if ties::is_lower(gap.ratio(), best.ratio(), 0.0) { gap } else { best })?;
        // The first gap worth a reader's notice is one of a tenth.
        let first = shown().find(|gap| gap.ratio() <= 0.9).unwrap_or(widest);

        let [hardest, easiest] = self.starts().map(|hole| labels.name(hole));
        let role = if self.is_easiest_alone { "the easiest start" } else { "an easier start" };
        let ([jumps, hard, easy], [later, later_hard, later_easy]) = (first.words(), widest.words());
        let mut text = format!(
            "Why hole {hardest} is hard: after {jumps}, {hard} of random games from hole {hardest} can still be won, \
             against {easy} from hole {easiest}, {role}."
        );
        if widest.jumps > first.jumps {
            text += &format!(" After {later} it is {later_hard}, against {later_easy}.");
        }
        Some(text)
    }
}

/// The chance that each of the two starts can still be won, after some random jumps.
struct Gap {
    jumps: usize,
    hard: f64,
    easy: f64,
}

impl Gap {
    fn between((hard, easy): (&Survival, &Survival)) -> Self {
        Self { jumps: hard.jumps, hard: hard.still_winnable, easy: easy.still_winnable }
    }

    fn ratio(&self) -> f64 {
        self.hard / self.easy
    }

    /// Whether the hard start's figure is the lower one, even when both are rounded.
    fn shows(&self) -> bool {
        self.hard < self.easy && percent(self.hard) != percent(self.easy)
    }

    fn words(&self) -> [String; 3] {
        [plural(self.jumps as u64, "jump"), percent(self.hard), percent(self.easy)]
    }
}
