//! Random positions, padded as programs store them: each is read back right, or refused with its cause.

use pegcount::notation::Reader;
use pegcount::{Board, Labelling, Position};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A peg and an empty hole. The reader is told the peg's mark in the last two.
const MARKS: &[(&str, &str)] = &[
    ("x", "."),
    ("+", "."),
    ("*", "O"),
    ("1", "0"),
    ("o", "-"),
    ("●", "○"),
    ("#", "_"),
    ("A", "B"),
    ("2", "1"),
];
const PADDINGS: &[&str] = &["#", ".", "0", "2", "9", "-", "~", "x", "O", "N", "-1", "None"];
/// What stands between the cells of a row, and between rows.
const SPACINGS: &[(&str, &str)] =
    &[("", "\n"), ("", "/"), ("", ""), (" ", "\n"), (", ", "], ["), (";", "\r\n")];

/// The row and column of each hole in an array, from the program's own drawing of the board.
fn places(board: &Board, layout: usize) -> Vec<(usize, usize)> {
    let lines = board.draw(|_| "o".to_owned());
    let column = |row: usize, at: usize| match (board.lattice_name(), layout) {
        ("triangular", 0) => (at + row) / 2,
        ("triangular", 1) => (at + lines.len() - row) / 2,
        ("triangular", _) => at,
        _ => at / 2,
    };
    let in_row = |row: usize| lines[row].match_indices('o').map(move |(at, _)| (row, column(row, at)));
    let places: Vec<_> = (0..lines.len()).flat_map(in_row).collect();
    let left = places.iter().map(|&(_, column)| column).min().unwrap();
    places.iter().map(|&(row, column)| (row, column - left)).collect()
}

#[test]
fn padded_positions_are_never_misread() {
    for board in Board::builtin_names().map(|name| Board::load(name).unwrap()) {
        let labels = board.labels(Labelling::One).unwrap();
        let pegs = prop_oneof![Just(0.1), Just(0.5), Just(0.95)].prop_flat_map(|density| {
            prop::collection::vec(prop::bool::weighted(density), board.hole_count())
        });
        let margins = prop_oneof![Just([0; 4]), prop::array::uniform4(0..3_usize)];
        let cases = (pegs, select(MARKS), select(PADDINGS), select(SPACINGS), 0..3_usize, margins);
        let check = |(pegs, (peg, empty), padding, (gap, row_end), layout, margins): Case| {
            let position: Position = board.holes().iter().filter(|hole| pegs[hole.number() - 1]).collect();
            let ([top, bottom, left, right], places) = (margins, places(&board, layout));
            let width = places.iter().map(|&(_, column)| column).max().unwrap() + 1;
            let height = places[places.len() - 1].0 + 1;
            let mut grid = vec![vec![padding; left + width + right]; top + height + bottom];
            for (&(row, column), &has_peg) in places.iter().zip(&pegs) {
                grid[top + row][left + column] = if has_peg { peg } else { empty };
            }
            let gap = if padding.len() > 1 { "," } else { gap };
            let row_end = if row_end.is_empty() { gap } else { row_end };
            let text = grid.iter().map(|row| row.join(gap)).collect::<Vec<_>>().join(row_end);
            // A full board shows only one mark, and a ring on its own is an empty hole.
            let is_told = "A2".contains(peg) || position.pegs() == board.holes();
            let reader = Reader::new(&board, &labels);
            let reader = if is_told { reader.peg(peg.chars().next().unwrap()) } else { reader };
            match reader.position(&text) {
                Ok(read) => prop_assert_eq!(read, position, "{}", text),
                Err(error) => {
                    let is_mark_shared = [peg, empty].iter().any(|mark| mark.eq_ignore_ascii_case(padding));
                    let shows_both = pegs.contains(&true) && pegs.contains(&false);
                    // Any one of the four cells around three holes could be the padding.
                    let is_tiny = board.hole_count() == 3;
                    let may_be_reversed =
                        position.peg_count() == 1 && [peg, empty].iter().any(|mark| "oO○".contains(mark));
                    prop_assert!(
                        is_mark_shared || !shows_both || is_tiny || may_be_reversed,
                        "{text}: {error}"
                    );
                    prop_assert!(error.to_string().contains("; "), "{text}: {error} names no fix");
                }
            }
            Ok(())
        };
        let config = Config {
            cases: 300,
            rng_seed: RngSeed::Fixed(13),
            failure_persistence: None,
            ..Config::default()
        };
        TestRunner::new(config)
            .run(&cases, check)
            .unwrap_or_else(|fault| panic!("{}: {fault}", board.name()));
    }
}

type Pair = (&'static str, &'static str);
type Case = (Vec<bool>, Pair, &'static str, Pair, usize, [usize; 4]);
