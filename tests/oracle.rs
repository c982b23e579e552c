//! Every engine against a walk through each game in turn, with no table and no symmetry.

use std::collections::{BTreeMap, BTreeSet};

use pegcount::{Board, Census, Count, Engine, Jump, Outlook, Position, Start, Totals};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Default)]
struct Walk {
    endings: BTreeMap<Position, (u64, f64)>,
    reached: BTreeSet<Position>,
    winnable: BTreeSet<Position>,
}

impl Walk {
    fn from(board: &Board, position: Position) -> Self {
        let mut walk = Self::default();
        walk.visit(board.jumps(), position, 1.0);
        walk
    }

    fn visit(&mut self, jumps: &[Jump], position: Position, chance: f64) -> bool {
        let next = jumps.iter().filter_map(|&jump| position.after(jump));
        let choices = next.clone().count();
        if choices == 0 {
            let ending = self.endings.entry(position).or_default();
            *ending = (ending.0 + 1, ending.1 + chance);
        }
        let wins = next.fold(position.peg_count() == 1, |wins, next| {
            self.visit(jumps, next, chance / choices as f64) | wins
        });
        if self.reached.insert(position) && wins {
            self.winnable.insert(position);
        }
        wins
    }

    /// The games that end in the chosen positions, and their chance.
    fn ending(&self, chosen: impl Fn(&Position) -> bool) -> (Count, f64) {
        let endings = self.endings.iter().filter(|(position, _)| chosen(position)).map(|(_, ending)| ending);
        let (games, chance) = endings.fold((0, 0.0), |sum, ending| (sum.0 + ending.0, sum.1 + ending.1));
        (games.into(), chance)
    }

    fn check(&self, start: &Start) {
        assert_eq!(start.games(), self.ending(|_| true).0);
        for row in start.peg_counts() {
            let in_layer = |position: &Position| position.peg_count() == row.pegs;
            let count =
                |set: &BTreeSet<Position>| Count::from(set.iter().copied().filter(in_layer).count() as u64);
            assert_eq!(
                (row.positions, row.winnable_positions),
                (count(&self.reached), count(&self.winnable))
            );
            assert_same((row.games, row.chance), self.ending(in_layer));
            for ending in start.endings(row.pegs, usize::MAX) {
                let (games, chance) = self.endings[&ending.position];
                assert_same((ending.games, ending.chance), (games.into(), chance));
            }
        }
    }
}

#[track_caller]
fn assert_same(found: (Count, f64), walked: (Count, f64)) {
    assert!(
        found.0 == walked.0 && (found.1 - walked.1).abs() <= 1e-10 * walked.1,
        "{found:?} is not {walked:?}"
    );
}

/// Checks every start, and returns the games that it walked.
fn check_board(board: &Board) -> u64 {
    let engines = [Engine::Dfs, Engine::Sweep];
    let censuses = engines.map(|engine| Census::of(board).engine(engine).run().unwrap());
    let totals = engines.map(|engine| Totals::of(board).engine(engine).run().unwrap());
    let games_from = |hole| {
        let walk = Walk::from(board, board.start(hole));
        censuses.iter().for_each(|census| walk.check(census.start(hole).unwrap()));
        for class in totals.iter().map(|totals| totals.class_of(hole).unwrap()) {
            assert_eq!(class.games(), walk.ending(|_| true).0);
            assert_same((class.wins(), class.chance()), walk.ending(|position| position.peg_count() == 1));
        }
        walk.endings.values().map(|ending| ending.0).sum::<u64>()
    };
    board.holes().iter().map(games_from).sum()
}

#[test]
fn every_game_of_the_15_hole_triangle() {
    assert_eq!(check_board(&Board::triangle(5).unwrap()), 7_335_390);
}

#[test]
fn ten_pegs_on_the_largest_triangle() {
    let board = Board::triangle(10).unwrap();
    let position = [13, 18, 19, 24, 25, 26, 31, 32, 33, 34]
        .map(|number| board.hole(number).unwrap())
        .into_iter()
        .collect();
    let outlook = Outlook::of(&board, position).run().unwrap();
    assert_eq!(outlook.games(), Walk::from(&board, position).ending(|_| true).0);
}

include!("support/random_boards.rs");

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_start_of_a_small_board(board in random_board(3, 4, 11)) {
        prop_assert!(check_board(&board) >= board.hole_count() as u64);
    }

    #[test]
    fn any_position_of_a_small_board(board in random_board(4, 4, 16), pegs in prop::collection::vec(0..64_usize, 1..10), finish in 0..64_usize) {
        let hole = |number: usize| board.hole(number % board.hole_count() + 1).unwrap();
        let (position, finish): (Position, _) = (pegs.into_iter().map(hole).collect(), hole(finish));
        let outlook = Outlook::of(&board, position).finish(finish).run().unwrap();
        prop_assert_eq!(outlook.jumps().len(), board.legal_jumps(position).count());
        let after_jumps = outlook.jumps().iter().map(|(jump, outlook)| (position.after(*jump).unwrap(), outlook));
        for (position, outlook) in after_jumps.chain([(position, &outlook)]) {
            let walk = Walk::from(&board, position);
            let pegs_left = walk.endings.keys().map(|ending| ending.peg_count());
            let last_pegs = walk.endings.keys().filter(|ending| ending.peg_count() == 1);
            prop_assert_eq!(outlook.games(), walk.ending(|_| true).0);
            assert_same((outlook.wins(), outlook.chance()), walk.ending(|ending| ending.pegs().iter().eq([finish])));
            prop_assert_eq!(outlook.finishes(), last_pegs.flat_map(|ending| ending.pegs()).collect());
            prop_assert_eq!(Some(outlook.fewest_pegs_left()), pegs_left.clone().min());
            prop_assert_eq!(Some(outlook.most_pegs_left()), pegs_left.max());
        }
    }
}
