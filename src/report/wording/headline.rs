//! A report's answer, in sentences.

use super::remarks::{self, list};
use crate::board::{Board, Holes};
use crate::census::Totals;
use crate::io::words::{one_in, plural, xml_safe};
use crate::report::counted::Counted;
use crate::report::pictures::shades::Ranked;

pub(crate) struct Headline {
    pub title: String,
    /// Which starts are hardest, in one sentence.
    pub answer: String,
    /// Whatever else a reader should know first. It may be empty.
    pub detail: String,
}

impl Headline {
    pub fn new(totals: &Totals, ranking: &[Ranked]) -> Self {
        let board = totals.board();
        let (solvable, lost) = ranking.split_at(ranking.partition_point(|row| row.class.is_winnable()));
        let (all, lost) = (starts(ranking), starts(lost));
        let obstacles = remarks::obstacles(Counted::Totals(totals), &remarks::numbers(board));
        let mut detail = Vec::new();
        let answer = if let (Some(first), Some(last)) = (solvable.first(), solvable.last()) {
            let (hardest, easiest) =
                (as_hard_as(first, solvable, totals), as_hard_as(last, solvable, totals));
            let (wins, games) = (first.class.wins(), first.class.games());
            let (lowest, luck) = (list(first.starts.first()), how_often(first));
            detail.push(format!(
                "From {lowest} there {} {} in {}.",
                be(wins.0),
                plural(wins, "win"),
                plural(games, "game")
            ));
            if hardest != easiest {
                detail.push(format!(
                    "From the easiest, {}, random play wins {}.",
                    list(easiest),
                    how_often(last)
                ));
            }
            // The sentence on an obstacle names a lone start itself.
            if lost.len() > 1 || lost.len() == 1 && obstacles.is_empty() {
                detail.push(format!("No game can be won from {}.", list(lost)));
            }
            if hardest == easiest {
                format!("From {}, random play wins {luck}.", list(hardest))
            } else {
                let noun = if hardest.len() == 1 { "start" } else { "starts" };
                let scope = if !lost.is_empty() { " that can be won" } else { "" };
                let opening = if all == board.holes() { "The" } else { "Of those counted, the" };
                let (verb, holes) = (be(hardest.len() as u128), list(hardest));
                format!("{opening} hardest {noun}{scope} {verb} {holes}, where random play wins {luck}.")
            }
        } else if all == board.holes() {
            "No start of this board can be won.".to_owned()
        } else {
            format!("No game can be won from {}.", list(lost))
        };
        detail.extend(obstacles);
        detail.extend(remarks::precision(totals));
        Self { title: title(board), answer, detail: detail.join(" ") }
    }
}

pub(crate) fn title(board: &Board) -> String {
    format!("Peg solitaire on {}", xml_safe(board.name()))
}

fn starts(rows: &[Ranked]) -> Holes {
    rows.iter().flat_map(|row| row.starts).collect()
}

fn as_hard_as(model: &Ranked, rows: &[Ranked], totals: &Totals) -> Holes {
    // Ranks need every class. Without them, chances tie if they differ only by rounding.
    let rounding = model.class.chance() * 0.1_f64.powi(totals.chance_digits() as i32).max(1e-11);
    let ties = |row: &&Ranked| match model.class.hardness_rank() {
        Some(rank) => row.class.hardness_rank() == Some(rank),
        None => (row.class.chance() - model.class.chance()).abs() <= rounding,
    };
    rows.iter().filter(ties).flat_map(|row| row.starts).collect()
}

fn be(count: u128) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

/// "1 time in 579"
fn how_often(row: &Ranked) -> String {
    one_in(row.class.chance()).replace("always", "every time").replace(" in ", " time in ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::pictures::shades;

    fn headline(board: &Board, starts: &[usize]) -> Headline {
        let job = Totals::of(board);
        let holes = starts.iter().map(|&number| board.hole(number).unwrap());
        let totals = if starts.is_empty() { job } else { job.starts(holes) }.run().unwrap();
        Headline::new(&totals, &shades::hardest_first(&totals))
    }

    #[test]
    fn the_answer_fits_what_was_counted() {
        let answer = |side, starts| headline(&Board::triangle(side).unwrap(), starts).answer;
        assert_eq!(
            answer(5, &[]),
            "The hardest starts are holes 5, 8 and 9, where random play wins 1 time in 579."
        );
        assert_eq!(answer(5, &[1]), "From hole 1, random play wins 1 time in 146.");
        assert_eq!(
            answer(5, &[1, 3]),
            "Of those counted, the hardest start is hole 3, where random play wins 1 time in 291."
        );
        assert_eq!(answer(4, &[1, 5]), "No game can be won from holes 1 and 5.");
        assert_eq!(answer(3, &[]), "No start of this board can be won.");
    }

    #[test]
    fn starts_that_cannot_be_won_are_named_apart() {
        let row = headline(&Board::from_drawing("row", "lattice: square\no o o").unwrap(), &[]);
        assert_eq!(row.answer, "From holes 1 and 3, random play wins every time.");
        assert_eq!(row.detail, "From hole 1 there is 1 win in 1 game. From hole 2, no peg can jump.");
    }
}
