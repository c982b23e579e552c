//! Other people's figures, from `data/published.csv`, each against our own.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::check::{Check, OrGap, or_gap};
use super::identities::wins_into;
use crate::board::{Board, Hole};
use crate::census::{Census, PegCount, Start};
use crate::count::Count;
use crate::error::{Error, ErrorKind, Result};
use crate::resources::Resources;
use crate::search::{Solver, Verdict};

const PUBLISHED: &str = include_str!("../../data/published.csv");
/// For all the searches behind one figure of fewest moves.
const SEARCH_TIME: Duration = Duration::from_secs(60);

pub fn all(board: &Board, census: &OrGap<&Census>, resources: Resources) -> Result<Vec<Check>> {
    compare(PUBLISHED, board, census, resources)
}

fn compare(table: &str, board: &Board, census: &OrGap<&Census>, resources: Resources) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for row in csv::Reader::from_reader(table.as_bytes()).records() {
        let row = row.map_err(damaged)?;
        let [name, figure, hole, values, source] = [0, 1, 2, 3, 4].map(|column| &row[column]);
        // The rules decide, not the name: a user's drawing may be of a known board, or a changed one.
        let known = Board::load(name)?;
        if (known.hole_count(), known.jumps()) != (board.hole_count(), board.jumps()) {
            continue;
        }
        let hole = board.hole(hole.parse().unwrap_or(1))?;
        let published: Vec<Count> = values
            .split(' ')
            .map(|value| value.parse().map(Count).map_err(damaged))
            .collect::<Result<_>>()?;
        let (name, ours) = figure_named(figure, hole).ok_or_else(|| damaged(figure))?;
        let ours = match census {
            Ok(census) => or_gap(ours(census, &census.starts()[hole.index()], resources))?,
            Err(reason) => Err(reason.clone()),
        };
        let outcome = ours.map(|ours| match &ours[..] {
            _ if ours != published => Err(format!("we count {}, not {}", listed(&ours), listed(&published))),
            [value] => Ok(format!("{value:#}")),
            values => Ok(format!("{} values", values.len())),
        });
        checks.push(Check { source: Some(source.to_owned()), ..Check::new(&name, outcome) });
    }
    Ok(checks)
}

fn damaged(part: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::System,
        format!("the built-in published figures are damaged at {part}; install pegcount again"),
    )
}

fn listed(values: &[Count]) -> String {
    values.iter().map(Count::to_string).collect::<Vec<_>>().join(" ")
}

/// Our own value of a figure, given the start in the hole that it names.
type Figure = fn(&Census, &Start, Resources) -> Result<Vec<Count>>;

fn figure_named(figure: &str, hole: Hole) -> Option<(String, Figure)> {
    let from = |words: &str| format!("{words} from start {hole}");
    let (name, figure): (String, Figure) = match figure {
        "games" => (from("games"), |_, start, _| Ok(vec![start.games()])),
        "wins" => (from("wins"), |_, start, _| Ok(vec![start.wins()])),
        "wins_in_start_hole" => {
            (from("wins") + " that end there", |_, start, _| Ok(vec![wins_into(start, start.hole())]))
        }
        "fewest_jumps" => (from("fewest jumps to a dead end"), |_, start, _| {
            Ok(one(start.peg_counts().len() - start.most_pegs_left()))
        }),
        "games_by_pegs_left" => (from("games by pegs left"), |_, start, _| {
            Ok(start.peg_counts()[..start.most_pegs_left()].iter().map(|row| row.games).collect())
        }),
        "positions_by_jumps" => {
            (from("positions after each jump"), |_, start, _| Ok(by_jumps(start, |row| row.positions)))
        }
        "folded_positions_by_jumps" => (from("folded positions after each jump"), |_, start, _| {
            Ok(by_jumps(start, |row| row.folded_positions))
        }),
        "wins_into_hole" => (format!("wins from all starts that end in hole {hole}"), |census, end, _| {
            Ok(vec![Count::sum(census.starts().iter().map(|start| wins_into(start, end.hole())))?])
        }),
        "solvable_pairs" => {
            ("solvable pairs of start and finish, up to symmetry".to_owned(), |census, _, _| {
                Ok(one(solvable_pairs(census)))
            })
        }
        "fewest_moves" => ("fewest moves over all starts".to_owned(), |census, _, resources| {
            let (board, classes) = (census.board(), census.totals().classes().iter());
            let solvers = classes
                .filter(|class| class.is_winnable())
                .map(|class| Solver::new(board, board.start(class.lowest())));
            fewest_moves(solvers, resources)
        }),
        "fewest_moves_to_start_hole" => {
            (from("fewest moves") + " that end there", |census, start, resources| {
                let (board, hole) = (census.board(), start.hole());
                fewest_moves([Solver::new(board, board.start(hole)).finish(hole)].into_iter(), resources)
            })
        }
        _ => return None,
    };
    Some((name, figure))
}

fn one(value: usize) -> Vec<Count> {
    vec![(value as u64).into()]
}

fn by_jumps(start: &Start, figure: fn(&PegCount) -> Count) -> Vec<Count> {
    start.peg_counts().iter().rev().map(figure).collect()
}

fn solvable_pairs(census: &Census) -> usize {
    let symmetries = census.board().symmetries();
    let least = |start: Hole, finish: Hole| {
        symmetries.iter().map(|image| (image.hole(start), image.hole(finish))).min()
    };
    let pairs = |start: &Start| {
        start.finishes().into_iter().map(|(finish, _)| least(start.hole(), finish)).collect::<Vec<_>>()
    };
    census.starts().iter().flat_map(pairs).collect::<BTreeSet<_>>().len()
}

fn fewest_moves<'a>(
    solvers: impl Iterator<Item = Solver<'a>>,
    resources: Resources<'a>,
) -> Result<Vec<Count>> {
    let began = Instant::now();
    let mut fewest = usize::MAX;
    for solver in solvers {
        let finding =
            solver.resources(resources).timeout(SEARCH_TIME.saturating_sub(began.elapsed())).shortest()?;
        match finding.verdict() {
            Verdict::Undecided(limit) if limit.kind() == ErrorKind::Memory => return Err(limit.clone()),
            Verdict::Undecided(_) => {
                return Err(Error::new(
                    ErrorKind::Undecided,
                    "the search takes over a minute; solve --shortest can be given longer",
                ));
            }
            Verdict::Solved => fewest = fewest.min(finding.game().moves().count()),
            Verdict::Impossible(_) => {}
        }
    }
    Ok(one(fewest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verify::Status;

    #[test]
    fn each_figure_fails_against_a_wrong_value() {
        let board = Board::triangle(5).unwrap();
        let census = Census::of(&board).run().unwrap();
        let figures: BTreeSet<&str> =
            PUBLISHED.lines().skip(1).filter_map(|line| line.split(',').nth(1)).collect();
        let rows: String = figures.iter().map(|figure| format!("triangle5,{figure},1,1,nobody\n")).collect();
        let checks =
            compare(&format!("a,b,c,d,e\n{rows}"), &board, &Ok(&census), Resources::default()).unwrap();
        assert_eq!(checks.iter().filter(|check| check.status == Status::Failed).count(), figures.len());
    }
}
