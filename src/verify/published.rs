//! Other people's figures, from `data/published.csv`, each against our own.

use super::check::{Check, OrGap};
use super::figures::{CheckedBoard, figure_named};
use crate::board::Board;
use crate::census::Census;
use crate::count::Count;
use crate::error::{Error, ErrorKind, Result};
use crate::resources::Resources;

const PUBLISHED: &str = include_str!("../../data/published.csv");
/// The one board with published figures that is not built in.
const CROSS49: &str = include_str!("../../data/cross49.txt");

pub fn all(board: &Board, census: &OrGap<&Census>, resources: Resources) -> Result<Vec<Check>> {
    compare(PUBLISHED, board, census, resources)
}

fn compare(table: &str, board: &Board, census: &OrGap<&Census>, resources: Resources) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for row in csv::Reader::from_reader(table.as_bytes()).records() {
        let row = row.map_err(damaged)?;
        let [name, figure, hole, values, source] = [0, 1, 2, 3, 4].map(|column| &row[column]);
        // The rules decide, not the name: a user's drawing may be of a known board, or a changed one.
        let known = if name == "cross49" { Board::from_drawing(name, CROSS49) } else { Board::load(name) }?;
        if (known.hole_count(), known.jumps()) != (board.hole_count(), board.jumps()) {
            continue;
        }
        let hole = board.hole(hole.parse().unwrap_or(1))?;
        let published: Vec<Count> =
            values.split(' ').map(|value| value.parse().map_err(damaged)).collect::<Result<_>>()?;
        let (name, ours) = figure_named(figure, hole).ok_or_else(|| damaged(figure))?;
        let ours = ours(&CheckedBoard { board, census, resources }, hole)?;
        let outcome = ours.map(|ours| match &ours[..] {
            _ if ours != published => Err(format!("we count {}, not {}", listed(&ours), listed(&published))),
            [value] => Ok(format!("{value:#}")),
            values => Ok(format!("{} values", values.len())),
        });
        let mut check = Check::new(&name, outcome);
        check.source = Some(source.to_owned());
        checks.push(check);
    }
    Ok(checks)
}

fn damaged(part: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::System, format!("the built-in published figures are damaged at {part}"))
        .advise("install pegcount again")
}

fn listed(values: &[Count]) -> String {
    values.iter().map(Count::to_string).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::verify::Status;
    use crate::verify::check::Gap;

    #[test]
    fn a_board_that_is_too_large_or_not_built_in_is_compared_from_one_start() {
        for board in [Board::from_drawing("mine", CROSS49).unwrap(), Board::load("square5").unwrap()] {
            let checks = all(&board, &Err(Gap::skipped("too large")), Resources::default()).unwrap();
            assert_eq!(Vec::from_iter(checks.iter().map(|check| check.status)), [Status::Passed]);
        }
    }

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
