//! The first jumps from a start or a position.

use std::collections::BTreeMap;

use pegcount::{Board, Count, Depth, Engine, ErrorKind, Goal, Position, Query, Resources};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::random_board;

fn english_centre() -> Query {
    let board = Board::load("english").unwrap();
    Query::new(&board).starts([board.hole(17).unwrap()])
}

/// The positions and the sequences after each number of jumps, with no folding.
fn unfolded(board: &Board, origin: Position, most_jumps: usize) -> Vec<(Count, Count)> {
    let step = |layer: &BTreeMap<Position, u64>| {
        let mut next = BTreeMap::new();
        for (position, ways) in layer {
            for child in board.jumps().iter().filter_map(|&jump| position.after(jump)) {
                *next.entry(child).or_default() += ways;
            }
        }
        (!next.is_empty()).then_some(next)
    };
    let layers = std::iter::successors(Some(BTreeMap::from([(origin, 1)])), step).take(most_jumps + 1);
    layers.map(|layer| ((layer.len() as u64).into(), layer.values().sum::<u64>().into())).collect()
}

fn positions_and_sequences(rows: &[Depth]) -> Vec<(Count, Count)> {
    rows.iter().map(|row| (row.positions, row.sequences)).collect()
}

#[test]
fn a_board_of_64_holes() {
    let board =
        Board::from_drawing("square8", &format!("lattice: square\n{}", "oooooooo\n".repeat(8))).unwrap();
    let start = board.start(board.hole(28).unwrap());
    let rows = Query::new(&board).position(start).depths(5).run().unwrap();
    assert_eq!(positions_and_sequences(&rows), unfolded(&board, start, 5));
}

#[test]
fn a_run_that_meets_the_budget_keeps_its_rows() {
    let job = english_centre().depths(usize::MAX).resources(Resources::default().memory(1_000_000));
    let mut rows = Vec::new();
    let keep = |row: &Depth| {
        rows.push(*row);
        Ok(())
    };
    let error = job.stream(keep).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Memory);
    // Two layers of over three million positions each, at 24 bytes a position.
    assert!((170_000_000..700_000_000).contains(&error.memory_needed().unwrap()), "{error}");
    assert!(
        error.to_string().ends_with(&format!("lower the number of jumps to {}", rows.len() - 1)),
        "{error}"
    );
    assert!(rows.len() > 6 && rows == english_centre().depths(rows.len() - 1).run().unwrap(), "{rows:?}");
}

#[test]
fn an_error_of_the_visitor_ends_the_job() {
    let (failure, mut visits) = (Board::triangle(99).unwrap_err(), 0);
    let result = english_centre().depths(30).stream(|row| {
        visits += 1;
        if row.jumps == 2 { Err(failure.clone()) } else { Ok(()) }
    });
    assert_eq!((result, visits), (Err(failure), 3));
}

#[test]
fn a_forecast_that_refuses_names_a_depth_that_fits() {
    let job = |jumps| english_centre().depths(jumps).resources(Resources::default().memory(2_000_000));
    let refusal = job(31).forecast().unwrap_err().to_string();
    let jumps: usize = refusal.rsplit(' ').next().unwrap().parse().unwrap();
    assert!(jumps > 6 && job(jumps).forecast().is_ok(), "{refusal}");
    assert_eq!(job(jumps).run().unwrap().len(), jumps + 1);
}

#[test]
fn a_goal_is_refused() {
    let error = english_centre().goal(Goal::FINISH_AT_START).depths(3).run().unwrap_err();
    assert!(error.to_string().contains("cannot be used with a goal"), "{error}");
}

#[test]
fn the_table_has_a_row_for_each_number_of_jumps() {
    let query = english_centre();
    let mut csv = Vec::new();
    Depth::table(query.board(), &query.depths(1).run().unwrap()).write_csv(&mut csv).unwrap();
    let right =
        "board,jumps,pegs,positions,folded_positions,sequences\nenglish,0,32,1,1,1\nenglish,1,31,4,1,4\n";
    assert_eq!(String::from_utf8(csv).unwrap(), right);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_start_agrees_with_the_peg_counts(board in random_board(4, 5, 18), start in 0..64_usize, most_jumps in 0..20_usize) {
        let query = Query::new(&board).starts(board.hole(start % board.hole_count() + 1));
        let census = query.census().engine(Engine::Sweep).run().unwrap();
        let reached = census.starts()[0].peg_counts().iter().rev().filter(|row| row.positions > Count::ZERO);
        let right = reached.map(|row| (row.pegs, row.positions, row.folded_positions, row.sequences)).enumerate();
        let rows = query.depths(most_jumps).run().unwrap();
        let found = rows.iter().map(|row| (row.jumps, (row.pegs, row.positions, row.folded_positions, row.sequences)));
        prop_assert_eq!(Vec::from_iter(found), Vec::from_iter(right.take(most_jumps + 1)));
    }

    #[test]
    fn any_position_agrees_with_a_plain_map(board in random_board(4, 4, 16), pegs in prop::collection::vec(0..64_usize, 1..16), most_jumps in 0..12_usize) {
        let origin: Position = pegs.iter().map(|number| board.hole(number % board.hole_count() + 1).unwrap()).collect();
        let rows = Query::new(&board).position(origin).depths(most_jumps).run().unwrap();
        prop_assert_eq!(positions_and_sequences(&rows), unfolded(&board, origin, most_jumps));
    }
}
