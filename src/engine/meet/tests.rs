use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::board::{Board, Goal};
use crate::census::{Census, Wins};
use crate::count::Count;
use crate::error::ErrorKind;

include!("../../../tests/support/random_boards.rs");

fn assert_agrees_with_census(board: &Board) {
    let census = Census::of(board).run().unwrap();
    let finishes = census.starts().iter().flat_map(|start| {
        start.finishes().into_iter().map(|(finish, ending)| (start.hole(), finish, ending.games))
    });
    let expected: Vec<_> = finishes.collect();
    let wins = Wins::of(board).run().unwrap();
    assert_eq!(wins.pairs().len(), board.hole_count().pow(2));
    let won = wins.pairs().iter().filter(|pair| pair.wins > Count::ZERO);
    assert_eq!(
        won.map(|pair| (pair.start, pair.finish, pair.wins)).collect::<Vec<_>>(),
        expected,
        "{board:?}"
    );
}

#[test]
fn small_boards_have_the_finishes_of_their_census() {
    for name in ["triangle2", "triangle4", "triangle5", "star13", "square4", "square4-diagonal", "hexagon19"]
    {
        assert_agrees_with_census(&Board::load(name).unwrap());
    }
}

#[test]
fn a_goal_chooses_the_finishes_or_is_refused() {
    let board = Board::triangle(5).unwrap();
    let hole = |number| board.hole(number).unwrap();
    let rows = |goal| {
        let wins = Wins::of(&board).starts([hole(5), hole(1)]).finish(goal).run()?;
        Ok(wins.pairs().iter().map(|pair| (pair.start.number(), pair.finish.number(), pair.wins.0)).collect())
    };
    assert_eq!(rows(Goal::finish(hole(13))), Ok(vec![(1, 13, 16_128), (5, 13, 1550)]));
    assert_eq!(rows(Goal::FINISH_AT_START), Ok(vec![(1, 1, 6816), (5, 5, 0)]));
    for goal in [Goal::leave(2).unwrap(), Goal::to(board.start(hole(1)))] {
        let error: crate::Error = rows(goal).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(&goal.name(&board)), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_boards_have_the_finishes_of_their_census(board in random_board(4, 4, 14)) {
        assert_agrees_with_census(&board);
    }
}
