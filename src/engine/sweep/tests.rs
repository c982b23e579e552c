//! Every path through the sweep against the engine `dfs`, and each level of vector instructions against the portable one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::kernel::Level;
use super::store::Tuning;
use super::*;
use crate::board::{Board, Target};
use crate::engine::{Origin, Score, dfs};
use crate::resources::{Context, Resources};

include!("../../../tests/support/random_boards.rs");

const PRIME: u32 = (1 << 31) - 19;
const WANTED: Wanted = Wanted { winnable: true, survival: true, shortest: false, moves: false };

/// The survey of a start, and what each backward pass finds for it.
#[derive(Debug, PartialEq)]
struct Swept {
    survey: Survey,
    score: Score,
    residues: [u32; 2],
    rough_counts: [f64; 2],
    chances: [f64; 2],
}

fn sweep(board: &Board, origin: Origin, tuning: Tuning) -> Result<Swept> {
    let context = &Context::new(Resources::default());
    let backward = BackwardSweep::new(&Shape::for_class(board, origin), vec![origin.position], context)?;
    let store = &mut Store::new(context)?;
    store.tuning = tuning;
    let shape = Shape::from_origin(board, origin);
    let together = survey(&shape, WANTED, Carrying::Together, store)?;
    assert_eq!(survey(&shape, WANTED, Carrying::Apart, store)?, together);
    Ok(Swept {
        survey: sorted(together),
        score: backward.scores(store)?[0],
        residues: [Summand::Games, Summand::Wins].map(|it| backward.residues(store, it, PRIME).unwrap()[0]),
        rough_counts: [Summand::Games, Summand::Wins].map(|it| backward.rough_counts(store, it).unwrap()[0]),
        chances: [backward.chances::<f64>(store)?[0], backward.chances::<f32>(store)?[0]],
    })
}

fn sorted(mut survey: Survey) -> Survey {
    survey.layers.iter_mut().for_each(|tally| tally.endings.sort_unstable_by_key(|ending| ending.position));
    survey
}

#[track_caller]
fn assert_close(found: f64, right: f64, error: f64) {
    assert!((found - right).abs() <= error * right, "{found} is not {right}");
}

fn check(board: &Board, start: usize, target: Target) -> Result<()> {
    let origin = Origin { position: board.start(board.hole(start)?), target };
    let levels = Level::available();
    let portable = Tuning { level: levels[0], ..Tuning::default() };
    let mut swept = sweep(board, origin, portable)?;
    for level in levels {
        assert_eq!(sweep(board, origin, Tuning { level, ..portable })?, swept);
        assert_eq!(sweep(board, origin, Tuning { level, widen_at: 500.0 })?, swept);
    }

    let context = &Context::new(Resources::default());
    let searched = sorted(dfs::survey(board, origin, WANTED, context)?);
    let align = |found: &mut f64, right: f64| assert_close(std::mem::replace(found, right), right, 1e-12);
    for (tally, right) in swept.survey.layers.iter_mut().zip(&searched.layers) {
        align(&mut tally.winnable_chance, right.winnable_chance);
        align(&mut tally.losing_chance, right.losing_chance);
        tally
            .endings
            .iter_mut()
            .zip(&right.endings)
            .for_each(|(it, right)| align(&mut it.chance, right.chance));
    }
    assert_eq!(swept.survey, searched);

    let right = dfs::outcomes(board, &[origin], context)?[0].score;
    assert_eq!((swept.score.games, swept.score.wins), (right.games, right.wins));
    assert_eq!(swept.residues, [right.games, right.wins].map(|count| (count.0 % u128::from(PRIME)) as u32));
    assert_close(swept.rough_counts[0], right.games.to_f64(), 2e-6);
    assert_close(swept.rough_counts[1], right.wins.to_f64(), 2e-6);
    assert_close(swept.score.chance, right.chance, 1e-12);
    assert_close(swept.chances[0], right.chance, 1e-12);
    assert_close(swept.chances[1], right.chance, 2e-6);
    Ok(())
}

#[test]
fn boards_with_large_groups_and_counts_past_the_prime() {
    for (name, start) in [("hexagon19", 10), ("hexagon19", 1), ("square5", 13), ("triangle6", 5)] {
        check(&Board::load(name).unwrap(), start, Target::AtMost(1)).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_boards(board in random_board(4, 5, 18), start in 0..64_usize, kind in 0..4_usize, jumps in 1..14_usize) {
        let start = start % board.hole_count() + 1;
        let play = |position, _| board.legal_jumps(position).last().map_or(position, |jump| position.flipped(jump));
        let reached = (0..jumps).fold(board.start(board.hole(start).unwrap()), play);
        check(&board, start, if kind == 0 { Target::Exactly(reached) } else { Target::AtMost(kind) }).unwrap();
    }
}
