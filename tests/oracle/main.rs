//! Every engine against a walk through each game in turn, for each kind of goal.

mod depths;
mod players;

use std::collections::{BTreeMap, BTreeSet};

use pegcount::{Board, Census, Count, Detail, Engine, Goal, Hole, Jump, Outlook, Position, Start, Totals};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

include!("../support/random_boards.rs");
include!("../support/walk.rs");

const ENGINES: [Engine; 2] = [Engine::Dfs, Engine::Sweep];

#[track_caller]
fn assert_close(found: f64, walked: f64) {
    assert!((found - walked).abs() <= 1e-10 * walked, "{found} is not {walked}");
}

#[track_caller]
fn assert_same(found: (Count, f64), walked: (Count, f64)) {
    assert_eq!(found.0, walked.0);
    assert_close(found.1, walked.1);
}

fn check_layers(walk: &Walk, start: &Start) {
    assert_eq!(start.games(), walk.games());
    assert_same((start.wins(), start.chance()), walk.wins());
    for row in start.peg_counts() {
        let in_layer = |position: Position| position.peg_count() == row.pegs;
        let count =
            |set: &BTreeSet<Position>| Count::from(set.iter().filter(|&&it| in_layer(it)).count() as u64);
        assert_eq!((row.positions, row.winnable_positions), (count(&walk.reached), count(&walk.winnable)));
        assert_eq!(row.sequences, walk.sequences[row.pegs].into());
        assert_same((row.games, row.chance), walk.ending(in_layer));
        for ending in start.endings(row.pegs, usize::MAX) {
            let (games, chance) = walk.endings[&ending.position];
            assert_same((ending.games, ending.chance), (games.into(), chance));
        }
    }
    let dead_ends: BTreeSet<Position> =
        walk.endings.keys().copied().filter(|&end| !walk.rule.wins(end)).collect();
    let listed = (1..64).flat_map(|pegs| start.dead_ends(pegs, usize::MAX)).map(|ending| ending.position);
    assert_eq!((start.dead_end_count(), listed.collect()), ((dead_ends.len() as u64).into(), dead_ends));
}

fn check_details(walk: &Walk, start: &Start) {
    let top = walk.board.hole_count() - 1;
    assert_eq!(start.first_losing_jump(), (1..top).find(|jumps| walk.losing[top - jumps] > 0.0));
    let survival = start.survival().unwrap();
    assert_eq!(
        survival.iter().map(|row| (row.jumps, row.pegs)).collect::<Vec<_>>(),
        (0..top).map(|it| (it, top - it)).collect::<Vec<_>>()
    );
    for row in survival {
        assert_close(row.losing, walk.losing[row.pegs]);
        assert_close(row.still_winnable, walk.wins().1 + walk.losing[..row.pegs].iter().sum::<f64>());
    }
    let shortest = start.shortest().unwrap().into_iter();
    let found: Vec<_> = shortest
        .map(|it| (it.finish, it.wins, it.fewest_moves, it.shortest_wins, it.longest_sweep))
        .collect();
    let row = |(&finish, &(moves, ways, longest)): (&Hole, &(usize, u64, usize))| {
        (finish, walk.ending(|end| end.pegs().iter().eq([finish])).0, moves, Count::from(ways), longest)
    };
    assert_eq!(found, walk.shortest.iter().map(row).collect::<Vec<_>>());
    assert!(start.finishes().iter().map(|(hole, _)| hole).eq(walk.shortest.keys()));
}

/// Checks these starts, and returns the games that it walked. With no rule, each finishes in its own hole.
fn check_starts(board: &Board, starts: &[Hole], rule: Option<Rule>) -> u128 {
    let goal = rule.map_or(Goal::FINISH_AT_START, Rule::goal);
    let details = [Detail::FirstJumps, Detail::Survival, Detail::Shortest];
    let census =
        |engine| Census::of(board).starts(starts.to_vec()).goal(goal).details(details).engine(engine).run();
    let censuses = ENGINES.map(|engine| census(engine).unwrap());
    let totals = ENGINES.map(|engine| Totals::of(board).goal(goal).engine(engine).run().unwrap());
    let games_from = |&hole: &Hole| {
        let rule = rule.unwrap_or(Rule::To([hole].into_iter().collect()));
        let walk = Walk::from(board, board.start(hole), rule);
        let outlook = Outlook::of(board, board.start(hole)).goal(goal).run().unwrap();
        for start in censuses.iter().map(|census| census.start(hole).unwrap()) {
            check_layers(&walk, start);
            check_details(&walk, start);
            let first_jumps = start.first_jumps().unwrap();
            assert_eq!(first_jumps.len(), outlook.jumps().len());
            for (jump, after) in outlook.jumps() {
                let first = first_jumps.iter().find(|first| first.jump == *jump).unwrap();
                assert_eq!(first.games, after.games());
                assert_same((first.wins, first.chance), (after.wins(), after.chance()));
            }
        }
        for class in totals.iter().map(|totals| totals.class_of(hole).unwrap()) {
            assert_eq!(class.games(), walk.games());
            assert_same((class.wins(), class.chance()), walk.wins());
        }
        walk.games().to_u128().unwrap()
    };
    starts.iter().map(games_from).sum()
}

fn position(board: &Board, numbers: &[usize]) -> Position {
    numbers.iter().map(|&number| board.hole(number).unwrap()).collect()
}

/// The position after some jumps, each chosen by a number. A jump may still be legal there.
fn after(board: &Board, from: Position, choices: &[usize]) -> Position {
    choices.iter().fold(from, |position, choice| {
        let jumps: Vec<Jump> = board.legal_jumps(position).collect();
        jumps.get(choice % jumps.len().max(1)).and_then(|&jump| position.after(jump)).unwrap_or(position)
    })
}

#[test]
fn every_game_of_the_15_hole_triangle() {
    let board = Board::triangle(5).unwrap();
    assert_eq!(check_starts(&board, &Vec::from_iter(board.holes()), Some(Rule::Leave(1))), 7_335_390);
}

#[test]
fn every_game_of_the_15_hole_triangle_for_each_other_kind_of_goal() {
    let board = Board::triangle(5).unwrap();
    let starts = Vec::from_iter(position(&board, &[1, 3, 5]).pegs());
    let targets = [&[13][..], &[1, 5, 11, 15], &[1, 2, 4, 6, 7, 8, 10, 11, 12, 13, 14, 15]];
    let rules = targets.map(|pegs| Some(Rule::To(position(&board, pegs))));
    for rule in rules.into_iter().chain([None, Some(Rule::Leave(3))]) {
        assert!(check_starts(&board, &starts, rule) > 500_000);
    }
}

#[test]
fn ten_pegs_on_the_largest_triangle() {
    let board = Board::triangle(10).unwrap();
    let position = position(&board, &[13, 18, 19, 24, 25, 26, 31, 32, 33, 34]);
    assert_eq!(
        Outlook::of(&board, position).run().unwrap().games(),
        Walk::from(&board, position, Rule::Leave(1)).games()
    );
}

#[test]
fn a_win_along_the_axis_of_a_mirror_is_its_own_image() {
    let board = Board::triangle(5).unwrap();
    let distinct_wins = |board: &Board, start: usize, jumps: &[usize]| {
        let hole = board.hole(start).unwrap();
        let goal = Goal::to(after(board, board.start(hole), jumps));
        let class = Totals::of(board).starts([hole]).goal(goal).run().unwrap().classes()[0];
        (class.wins().to_string(), class.distinct_wins().to_string())
    };
    assert_eq!(distinct_wins(&board, 1, &[]), ("1".to_owned(), "1".to_owned()));
    // The only first jump into the end of a row of a cross runs along its axis.
    let cross = Board::from_drawing("cross", "lattice: square\n  o\no o o\n  o\n  o\n").unwrap();
    assert_eq!(distinct_wins(&cross, 1, &[0]), ("1".to_owned(), "1".to_owned()));
}

/// On a larger board `Outlook` sweeps, once, from an origin whose first jumps are images of each other.
#[test]
fn a_swept_outlook_equals_the_outlook_after_each_jump() {
    let board = Board::triangle(6).unwrap();
    for (start, finish) in [(1, 1), (1, 5), (5, 5), (4, 4)] {
        let (origin, finish) = (board.start(board.hole(start).unwrap()), board.hole(finish).unwrap());
        for (jump, found) in Outlook::of(&board, origin).finish(finish).run().unwrap().jumps() {
            let right = Outlook::of(&board, origin.after(*jump).unwrap()).finish(finish).run().unwrap();
            let ends = |it: &Outlook| (it.games(), it.finishes(), it.fewest_pegs_left(), it.most_pegs_left());
            assert_eq!(ends(found), ends(&right));
            assert_same((found.wins(), found.chance()), (right.wins(), right.chance()));
        }
    }
}

/// A goal of the kind of this number: one peg, a few, a finish, or a position that can be reached from `from`.
fn rule(board: &Board, from: Position, kind: usize, choices: &[usize]) -> Rule {
    match kind {
        0 => Rule::Leave(1),
        1 => Rule::Leave(2 + choices[0] % 3),
        2 => Rule::To(position(board, &[choices[0] % board.hole_count() + 1])),
        _ => Rule::To(after(board, from, &choices[1..])),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_start_of_a_small_board(board in random_board(3, 4, 11), kind in 0..6_usize, choices in prop::collection::vec(0..64_usize, 1..8)) {
        let first = board.start(board.hole(choices[0] % board.hole_count() + 1).unwrap());
        let rule = (kind < 5).then(|| rule(&board, first, kind, &choices));
        prop_assert!(check_starts(&board, &Vec::from_iter(board.holes()), rule) >= board.hole_count() as u128);
    }

    #[test]
    fn the_positions_of_some_starts(board in random_board(3, 3, 9), kind in 0..4_usize, choices in prop::collection::vec(0..64_usize, 1..5)) {
        let starts: Vec<Hole> = choices.iter().map(|choice| board.hole(choice % board.hole_count() + 1).unwrap()).collect();
        let rule = rule(&board, board.start(starts[0]), kind, &choices);
        let reached: BTreeSet<Position> = starts.iter().flat_map(|&hole| Walk::from(&board, board.start(hole), rule).reached).collect();
        let census = Census::of(&board).starts(starts).goal(rule.goal()).details([Detail::Positions]).run().unwrap();
        let rows = census.positions().unwrap();
        prop_assert_eq!((rows.len(), rows.iter().map(|row| row.position).collect()), (reached.len(), reached));
        for row in rows {
            let walk = Walk::from(&board, row.position, rule);
            let children = |set: &BTreeSet<Position>| set.iter().filter(|it| it.peg_count() + 1 == row.position.peg_count()).count();
            prop_assert_eq!(row.games, walk.games());
            prop_assert_eq!((row.legal_jumps > 0, row.winning_jumps > 0), (children(&walk.reached) > 0, children(&walk.winnable) > 0));
            assert_same((row.wins, row.chance), walk.wins());
        }
    }

    #[test]
    fn any_position_of_a_small_board(board in random_board(4, 4, 16), pegs in prop::collection::vec(0..64_usize, 1..10), kind in 0..4_usize) {
        let origin = position(&board, &pegs.iter().map(|number| number % board.hole_count() + 1).collect::<Vec<_>>());
        let rule = rule(&board, origin, kind, &pegs[pegs.len() / 2..]);
        let outlook = Outlook::of(&board, origin).goal(rule.goal()).run().unwrap();
        let is_over = matches!(rule, Rule::To(target) if target == origin);
        prop_assert_eq!(outlook.jumps().len(), if is_over { 0 } else { board.legal_jumps(origin).count() });
        let after_jumps = outlook.jumps().iter().map(|(jump, outlook)| (origin.after(*jump).unwrap(), outlook));
        for (position, outlook) in after_jumps.chain([(origin, &outlook)]) {
            let walk = Walk::from(&board, position, rule);
            let pegs_left = walk.endings.keys().map(|ending| ending.peg_count());
            let last_pegs = walk.endings.keys().filter(|ending| ending.peg_count() == 1);
            prop_assert_eq!(outlook.games(), walk.games());
            assert_same((outlook.wins(), outlook.chance()), walk.wins());
            prop_assert_eq!(outlook.finishes(), last_pegs.flat_map(|ending| ending.pegs()).collect());
            prop_assert_eq!(Some(outlook.fewest_pegs_left()), pegs_left.clone().min());
            prop_assert_eq!(Some(outlook.most_pegs_left()), pegs_left.max());
        }
    }
}

#[test]
fn either_engine_counts_a_game_that_has_ended() {
    let board = Board::triangle(5).unwrap();
    for engine in ENGINES {
        let outlook = Outlook::of(&board, Position::from_bits(1)).engine(engine).run().unwrap();
        assert_eq!(outlook.wins().to_u128(), Some(1));
    }
}
