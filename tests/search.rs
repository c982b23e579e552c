//! Every search against a walk through each game in turn, on random boards.

use pegcount::search::{Coach, Prospect, Solver, Step, Verdict};
use pegcount::{Board, Jump, Position, Resources};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

include!("support/random_boards.rs");

/// Every sequence of legal jumps, finished or not, in order, with the position that it reaches.
fn walk(board: &Board, position: Position, played: &mut Vec<Jump>, found: &mut Vec<(Vec<Jump>, Position)>) {
    found.push((played.clone(), position));
    for &jump in board.jumps() {
        if let Some(next) = position.after(jump) {
            played.push(jump);
            walk(board, next, played, found);
            played.pop();
        }
    }
}

fn moves(jumps: &[Jump]) -> usize {
    jumps.len() - jumps.windows(2).filter(|pair| pair[0].to() == pair[1].from()).count()
}

fn check_solver(solver: Solver, solutions: &[&[Jump]]) {
    let listed: Vec<_> = solver.all().unwrap().map(Result::unwrap).collect();
    assert_eq!(listed.iter().map(|game| game.jumps()).collect::<Vec<_>>(), solutions);

    let mut trace = solver.trace().unwrap();
    let depth: i32 = trace.by_ref().map(|step| if matches!(step, Step::Jump(_)) { 1 } else { -1 }).sum();
    assert_eq!(trace.solution().as_ref(), listed.first());
    assert_eq!(depth as usize, solutions.first().map_or(0, |first| first.len()));

    let (first, shortest) = (solver.first().unwrap(), solver.shortest().unwrap());
    for finding in [&first, &shortest] {
        assert_eq!(matches!(finding.verdict(), Verdict::Impossible(_)), solutions.is_empty());
        assert_eq!(finding.is_solution(), !solutions.is_empty());
        assert_eq!(finding.is_solution(), solutions.contains(&finding.game().jumps()));
    }
    let fewest = shortest.is_solution().then(|| shortest.game().moves().count());
    assert_eq!(fewest, solutions.iter().map(|jumps| moves(jumps)).min());
}

fn check_coach(mut coach: Coach, start: Position, solutions: &[&[Jump]]) {
    let prospect = |wins| if wins { Prospect::Winnable } else { Prospect::Lost };
    let advice = coach.advise(start, Resources::default()).unwrap();
    assert_eq!(advice.prospect(), prospect(!solutions.is_empty()));
    for (jump, advised) in advice.jumps() {
        assert_eq!(*advised, prospect(solutions.iter().any(|solution| solution.first() == Some(jump))));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn searches_agree_with_a_walk(board in random_board(4, 4, 16), chosen: [prop::sample::Index; 3]) {
        let holes: Vec<_> = board.holes().iter().collect();
        // Ten pegs in a run keep the walk short, and leave room to jump.
        let run = holes.iter().cycle().skip(chosen[0].index(holes.len())).take(10.min(holes.len() - 1));
        let start: Position = run.copied().collect();
        let mut games = Vec::new();
        walk(&board, start, &mut Vec::new(), &mut games);
        let reaching = |goal: &dyn Fn(Position) -> bool| -> Vec<&[Jump]> {
            games.iter().filter(|(_, end)| goal(*end)).map(|(jumps, _)| &jumps[..]).collect()
        };
        let solver = Solver::new(&board, start);

        let wins = reaching(&|end| end.peg_count() == 1);
        check_solver(solver, &wins);
        check_coach(Coach::new(&board), start, &wins);

        let finish = *chosen[1].get(&holes);
        let wins = reaching(&|end| end.pegs().iter().eq([finish]));
        check_solver(solver.finish(finish), &wins);
        check_coach(Coach::new(&board).finish(finish), start, &wins);

        let target = chosen[2].get(&games).1;
        check_solver(solver.target(target), &reaching(&|end| end == target));

        let stranded = || games.iter().filter(|(_, end)| board.legal_jumps(*end).next().is_none()).map(|(_, end)| end.peg_count());
        let (best, worst) = (solver.first().unwrap(), solver.worst().unwrap());
        prop_assert!(!best.is_proven_best() || Some(best.game().end().peg_count()) == stranded().min());
        prop_assert_eq!(Some(worst.game().end().peg_count()), stranded().max());
        prop_assert_eq!(board.legal_jumps(worst.game().end()).count(), 0);
    }
}

#[test]
fn the_solvable_pairs_of_start_and_finish_are_the_published_ones() {
    // OEIS A130516 counts them up to symmetry.
    for (side, published) in [(4, 1), (5, 12), (6, 29)] {
        let board = Board::triangle(side).unwrap();
        let places =
            || (0..side).flat_map(|row| (0..=row).map(move |place| [place, row - place, side - 1 - row]));
        let holes = || board.holes().iter().zip(places());
        let mut classes = std::collections::BTreeSet::new();
        for ((start, from), (finish, to)) in
            holes().flat_map(|start| holes().map(move |finish| (start, finish)))
        {
            // A symmetry permutes a hole's distances from the three sides.
            let mut class = [0, 1, 2].map(|side| (from[side], to[side]));
            class.sort_unstable();
            if !classes.contains(&class)
                && Solver::new(&board, board.start(start)).finish(finish).first().unwrap().is_solution()
            {
                classes.insert(class);
            }
        }
        assert_eq!(classes.len(), published);
    }
}
