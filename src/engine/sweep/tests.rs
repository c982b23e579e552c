//! Every path through the sweep against the engine `dfs`, and each level of vector instructions against the portable one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::board::Board;
use crate::engine::dfs;
use crate::engine::figures::Score;
use crate::resources::Resources;

include!("../../../tests/support/random_boards.rs");

const PRIME: u32 = (1 << 31) - 19;

/// The survey of a start, and what each backward pass finds for it.
#[derive(Debug, PartialEq)]
struct Swept {
    survey: Survey,
    score: Score,
    residues: [u32; 2],
    rough_games: f64,
    chances: [f64; 2],
}

fn sweep(board: &Board, start: usize, settings: Settings) -> Result<Swept> {
    let (origin, resources) = (board.start(board.hole(start)?), Resources::default());
    let budget = resources.budget();
    let ascent = Ascent::new(&Shape::around_start(board, origin), vec![origin], &budget)?;
    let layers = &mut Layers::new(settings, &budget, resources.progress)?;
    Ok(Swept {
        survey: sorted(surveys(&[Shape::from_origin(board, origin)], settings, &budget, resources.progress)?),
        score: ascent.scores(layers)?[0],
        residues: [
            ascent.residues(layers, Counted::Games, PRIME)?[0],
            ascent.residues(layers, Counted::Wins, PRIME)?[0],
        ],
        rough_games: ascent.rough_games(layers)?[0],
        chances: [ascent.chances::<f64>(layers)?[0], ascent.chances::<f32>(layers)?[0]],
    })
}

fn sorted(mut surveys: Vec<Survey>) -> Survey {
    surveys[0].iter_mut().for_each(|layer| layer.endings.sort_unstable_by_key(|ending| ending.position));
    surveys.remove(0)
}

#[track_caller]
fn assert_close(found: f64, right: f64, error: f64) {
    assert!((found - right).abs() <= error * right, "{found} is not {right}");
}

fn check(board: &Board, start: usize) -> Result<()> {
    let levels = Level::available();
    let portable = Settings { level: levels[0], narrow_limit: NARROW_LIMIT };
    let mut swept = sweep(board, start, portable)?;
    for level in levels {
        assert_eq!(sweep(board, start, Settings { level, ..portable })?, swept);
        assert_eq!(sweep(board, start, Settings { level, narrow_limit: 500.0 })?, swept);
    }

    let (origins, resources) = ([board.start(board.hole(start)?)], Resources::default());
    let searched = sorted(dfs::surveys(board, &origins, &resources.budget(), resources.progress)?);
    for (layer, right) in swept.survey.iter_mut().zip(&searched) {
        for (ending, right) in layer.endings.iter_mut().zip(&right.endings) {
            assert_close(std::mem::replace(&mut ending.chance, right.chance), right.chance, 1e-12);
        }
    }
    assert_eq!(swept.survey, searched);
    let right = dfs::outcomes_from(board, &origins, None, &resources.budget(), resources.progress)?[0].score;
    assert_eq!((swept.score.games, swept.score.wins), (right.games, right.wins));
    assert_eq!(swept.residues, [right.games, right.wins].map(|count| (count.0 % u128::from(PRIME)) as u32));
    assert_close(swept.rough_games, right.games.to_f64(), 2e-6);
    assert_close(swept.score.chance, right.chance, 1e-12);
    assert_close(swept.chances[0], right.chance, 1e-12);
    assert_close(swept.chances[1], right.chance, 2e-6);
    Ok(())
}

#[test]
fn boards_with_large_groups_and_counts_past_the_prime() {
    for (name, start) in [("hexagon19", 10), ("hexagon19", 1), ("square5", 13), ("triangle6", 5)] {
        check(&Board::load(name).unwrap(), start).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_boards(board in random_board(4, 5, 18), start in 0..64_usize) {
        check(&board, start % board.hole_count() + 1).unwrap();
    }
}
