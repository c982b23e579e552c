//! Our own value of each kind of published figure.

use std::collections::BTreeSet;

use web_time::Instant;

use super::check::{OrGap, or_gap};
use super::identities::wins_into;
use super::limits::{PATIENCE, counted};
use crate::board::{Board, Goal, Hole};
use crate::census::{Census, PegCount, Query, Start, Totals, Wins};
use crate::count::Count;
use crate::error::{Error, ErrorKind, Result};
use crate::message::{Setting, message};
use crate::resources::Resources;
use crate::search::{Finding, Solver, Verdict};
use crate::winnable::{LayerSize, WinnableJob};

/// A board, and its full count if that fitted.
pub struct CheckedBoard<'a> {
    pub board: &'a Board,
    pub census: &'a OrGap<&'a Census>,
    pub resources: Resources<'a>,
}

type Values = Result<OrGap<Vec<Count>>>;
/// A figure's values, given the hole that it names.
type Figure = fn(&CheckedBoard, Hole) -> Values;

/// The figure that `data/published.csv` calls so, and its name in words.
pub fn figure_named(figure: &str, hole: Hole) -> Option<(String, Figure)> {
    let from = |words: &str| format!("{words} from start {hole}");
    let (name, figure): (String, Figure) = match figure {
        "games" => (from("games"), games),
        "wins" => (from("wins"), |it, hole| it.of_start(hole, |start| vec![start.wins()])),
        "wins_in_start_hole" => (from("wins") + " that end there", |it, hole| {
            it.of_start(hole, |start| vec![wins_into(start, hole)])
        }),
        "fewest_jumps" => (from("fewest jumps to a dead end"), |it, hole| {
            it.of_start(hole, |start| one(start.peg_counts().len() - start.most_pegs_left()))
        }),
        "games_by_pegs_left" => (from("games by pegs left"), |it, hole| {
            it.of_start(hole, |start| {
                start.peg_counts()[..start.most_pegs_left()].iter().map(|row| row.games).collect()
            })
        }),
        "positions_by_jumps" => (from("positions after each jump"), |it, hole| {
            it.of_start(hole, |start| by_jumps(start, |row| row.positions))
        }),
        "folded_positions_by_jumps" => (from("folded positions after each jump"), |it, hole| {
            it.of_start(hole, |start| by_jumps(start, |row| row.folded_positions))
        }),
        "folded_positions_to_9_jumps" => (from("folded positions after 0 to 9 jumps"), |it, hole| {
            let rows = counted(Query::new(it.board).starts([hole]).depths(9), it.resources)?;
            Ok(rows.map(|rows| rows.iter().map(|row| row.folded_positions).collect()))
        }),
        "folded_winnable_by_jumps" => (from("folded positions") + " that can still be won", |it, hole| {
            it.of_start(hole, |start| by_jumps(start, |row| row.folded_winnable_positions))
        }),
        "winnable_to_start_hole_by_jumps" => (from("positions") + " that can still end there", |it, hole| {
            it.finishing_at_start(hole, |row| row.winnable_positions)
        }),
        "folded_winnable_to_start_hole_by_jumps" => {
            (from("folded positions") + " that can still end there", |it, hole| {
                it.finishing_at_start(hole, |row| row.folded_winnable_positions)
            })
        }
        "folded_winnable_to_start_hole" => {
            (from("all folded positions") + " that can still end there", |it, hole| {
                let job = Query::new(it.board).starts([hole]).goal(hole).winnable();
                it.of_list(job, |sizes| Ok(vec![Count::sum(sizes.iter().map(|size| size.rows))?]))
            })
        }
        "folded_winnable_to_hole_by_pegs_to_14" => {
            (format!("folded positions of 1 to 14 pegs that can end in hole {hole}"), |it, hole| {
                let job = Query::new(it.board).goal(hole).winnable().peg_count(..=14);
                it.of_list(job, |sizes| Ok(sizes.iter().map(|size| size.rows).collect()))
            })
        }
        "winnable_to_hole_folded_and_not" => {
            (format!("all positions that can end in hole {hole}, folded and not"), |it, hole| {
                it.of_list(Query::new(it.board).goal(hole).winnable(), |sizes| {
                    let rows = Count::sum(sizes.iter().map(|size| size.rows))?;
                    Ok(vec![rows, Count::sum(sizes.iter().map(|size| size.positions))?])
                })
            })
        }
        "all_wins" => ("wins over all starts".to_owned(), |it, _| it.sum_over_starts(Start::wins)),
        "all_wins_in_start_hole" => {
            ("wins that end in the start hole, over all starts".to_owned(), |it, _| {
                it.sum_over_starts(|start| wins_into(start, start.hole()))
            })
        }
        "wins_into_hole" => (format!("wins from all starts that end in hole {hole}"), |it, hole| {
            it.sum_over_starts(|start| wins_into(start, hole))
        }),
        "solvable_starts" => ("starts that can be won".to_owned(), solvable_starts),
        "solvable_pairs" => ("solvable pairs of start and finish, up to symmetry".to_owned(), solvable_pairs),
        "fewest_moves" => ("fewest moves over all starts".to_owned(), |it, _| {
            it.of_census(|census| {
                let classes = census.totals().classes().iter().filter(|class| class.is_winnable());
                it.fewest_moves(classes.map(|class| it.solver(class.lowest())))
            })
        }),
        "fewest_moves_to_start_hole" => (from("fewest moves") + " that end there", |it, hole| {
            it.of_census(|_| it.fewest_moves([it.solver(hole).goal(Goal::finish(hole))].into_iter()))
        }),
        _ => return None,
    };
    Some((name, figure))
}

impl<'a> CheckedBoard<'a> {
    /// A figure that is counted only where the full count fitted.
    fn of_census(&self, figure: impl FnOnce(&Census) -> Result<Vec<Count>>) -> Values {
        match self.census {
            Ok(census) => or_gap(figure(census)),
            Err(gap) => Ok(Err(gap.clone())),
        }
    }

    /// One start can be within reach where the whole board is not.
    fn of_start(&self, hole: Hole, figure: impl FnOnce(&Start) -> Vec<Count>) -> Values {
        if let Ok(census) = self.census {
            return Ok(Ok(figure(&census.starts()[hole.index()])));
        }
        Ok(counted(Census::of(self.board).starts([hole]), self.resources)?.map(|it| figure(&it.starts()[0])))
    }

    fn sum_over_starts(&self, figure: impl Fn(&Start) -> Count) -> Values {
        self.of_census(|census| Ok(vec![Count::sum(census.starts().iter().map(figure))?]))
    }

    fn finishing_at_start(&self, hole: Hole, figure: fn(&PegCount) -> Count) -> Values {
        let job = Census::of(self.board).starts([hole]).goal(Goal::FINISH_AT_START);
        Ok(counted(job, self.resources)?.map(|census| by_jumps(&census.starts()[0], figure)))
    }

    fn of_list(&self, job: WinnableJob<'a>, figure: fn(&[LayerSize]) -> Result<Vec<Count>>) -> Values {
        or_gap(job.resources(self.resources).summary().and_then(|sizes| figure(&sizes)))
    }

    fn solver(&self, start: Hole) -> Solver<'a> {
        Solver::new(self.board, self.board.start(start)).resources(self.resources)
    }

    fn fewest_moves(&self, solvers: impl Iterator<Item = Solver<'a>>) -> Result<Vec<Count>> {
        let findings = search_all(solvers, Solver::shortest)?;
        let moves = findings
            .iter()
            .filter(|finding| finding.is_solution())
            .map(|finding| finding.game().moves().count());
        Ok(one(moves.min().unwrap_or(0)))
    }
}

/// The totals of one start can be within reach where the full count is not.
fn games(subject: &CheckedBoard, hole: Hole) -> Values {
    if subject.census.is_ok() {
        return subject.of_start(hole, |start| vec![start.games()]);
    }
    let totals = counted(Totals::of(subject.board).starts([hole]), subject.resources)?;
    Ok(totals.map(|totals| vec![totals.classes()[0].games()]))
}

fn solvable_starts(subject: &CheckedBoard, _: Hole) -> Values {
    if let Ok(census) = subject.census {
        return Ok(Ok(one(census.starts().iter().filter(|start| start.wins() > Count::ZERO).count())));
    }
    count_solved(subject.board.holes().iter().map(|hole| subject.solver(hole)))
}

fn solvable_pairs(subject: &CheckedBoard, _: Hole) -> Values {
    let pairs = distinct_pairs(subject.board);
    if let Ok(census) = subject.census {
        let is_won = |&&(start, finish): &&(Hole, Hole)| {
            wins_into(&census.starts()[start.index()], finish) > Count::ZERO
        };
        return Ok(Ok(one(pairs.iter().filter(is_won).count())));
    }
    // Counting the wins is quick where few pairs can be won, and searches are quick where most can.
    match count_pairs_with_wins(subject.board, &pairs, subject.resources)? {
        Err(_) => count_solved(
            pairs.iter().map(|&(start, finish)| subject.solver(start).goal(Goal::finish(finish))),
        ),
        counted => Ok(counted),
    }
}

/// One pair of start and finish for each set that the symmetries exchange.
fn distinct_pairs(board: &Board) -> BTreeSet<(Hole, Hole)> {
    let (holes, symmetries) = (board.holes(), board.symmetries());
    let least = |start, finish| symmetries.pair_images(start, finish).min();
    holes.iter().flat_map(|start| holes.iter().filter_map(move |finish| least(start, finish))).collect()
}

fn count_pairs_with_wins(board: &Board, pairs: &BTreeSet<(Hole, Hole)>, resources: Resources) -> Values {
    Ok(counted(Wins::of(board), resources)?.map(|wins| {
        let won = wins.pairs().iter().filter(|pair| pair.wins > Count::ZERO);
        one(won.filter(|pair| pairs.contains(&(pair.start, pair.finish))).count())
    }))
}

/// Where the games are too many to count, a search still finds a win or proves that there is none.
fn count_solved<'a>(solvers: impl Iterator<Item = Solver<'a>>) -> Values {
    let findings = or_gap(search_all(solvers, Solver::first))?;
    Ok(findings.map(|findings| one(findings.iter().filter(|finding| finding.is_solution()).count())))
}

/// Runs searches that must all reach a verdict, within the time for one figure.
fn search_all<'a>(
    solvers: impl Iterator<Item = Solver<'a>>,
    search: impl Fn(&Solver<'a>) -> Result<Finding>,
) -> Result<Vec<Finding>> {
    let began = Instant::now();
    let decide = |solver: Solver<'a>| {
        let finding = search(&solver.timeout(PATIENCE.saturating_sub(began.elapsed())))?;
        match finding.verdict() {
            Verdict::Undecided(limit) if limit.kind() == ErrorKind::Memory => Err(limit.clone()),
            Verdict::Undecided(_) => Err(Error::new(ErrorKind::Undecided, "the search takes over a minute")
                .advise(message!["search for longer with solve ", Setting::Timeout])),
            _ => Ok(finding),
        }
    };
    solvers.map(decide).collect()
}

fn one(value: usize) -> Vec<Count> {
    vec![(value as u64).into()]
}

fn by_jumps(start: &Start, figure: fn(&PegCount) -> Count) -> Vec<Count> {
    start.peg_counts().iter().rev().map(figure).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counted_wins_give_the_published_solvable_pairs() {
        let board = Board::triangle(6).unwrap();
        let pairs = count_pairs_with_wins(&board, &distinct_pairs(&board), Resources::default());
        assert_eq!(pairs.unwrap().unwrap(), one(29), "OEIS A130516");
    }
}
