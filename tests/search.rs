//! Every search against a walk through each game in turn, on random boards.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use pegcount::search::{Coach, Obstacle, Prospect, Simulation, Solver, Step, Verdict};
use pegcount::{Board, Count, ErrorKind, Goal, Jump, Labelling, Position, Progress, Query, Resources};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

include!("support/random_boards.rs");

/// A whole game, with the chance that random play chooses it.
struct Walked {
    jumps: Vec<Jump>,
    end: Position,
    chance: f64,
}

/// Every game in order. A game ends at `stop`, or where no jump is legal.
fn walk(board: &Board, position: Position, stop: Option<Position>) -> Vec<Walked> {
    let legal: Vec<_> =
        board.jumps().iter().filter_map(|&jump| Some((jump, position.after(jump)?))).collect();
    if legal.is_empty() || stop == Some(position) {
        return vec![Walked { jumps: Vec::new(), end: position, chance: 1.0 }];
    }
    let mut games = Vec::new();
    for &(jump, next) in &legal {
        for mut game in walk(board, next, stop) {
            game.jumps.insert(0, jump);
            games.push(Walked { chance: game.chance / legal.len() as f64, ..game });
        }
    }
    games
}

fn played(start: Position, jumps: &[Jump]) -> Position {
    jumps.iter().fold(start, |position, &jump| position.after(jump).unwrap())
}

fn moves(jumps: &[Jump]) -> usize {
    jumps.len() - jumps.windows(2).filter(|pair| pair[0].to() == pair[1].from()).count()
}

fn longest_sweep(jumps: &[Jump]) -> usize {
    (1..=jumps.len()).rfind(|&length| jumps.windows(length).any(|run| moves(run) == 1)).unwrap_or(0)
}

fn check_solver(solver: Solver, solutions: &[&[Jump]]) {
    let listed: Vec<_> = solver.all().unwrap().map(Result::unwrap).collect();
    assert_eq!(listed.iter().map(|game| game.jumps()).collect::<Vec<_>>(), solutions);

    let mut trace = solver.trace().unwrap();
    let depth: i32 = trace.by_ref().map(|step| if matches!(step, Step::Jump(_)) { 1 } else { -1 }).sum();
    assert_eq!(trace.solution().as_ref(), listed.first());
    assert_eq!(depth as usize, solutions.first().map_or(0, |first| first.len()));

    let (first, shortest) = (solver.first().unwrap(), solver.shortest().unwrap());
    let sweep = solver.longest_sweep().unwrap();
    for finding in [&first, &shortest, &sweep] {
        assert_eq!(matches!(finding.verdict(), Verdict::Impossible(_)), solutions.is_empty());
        assert_eq!(finding.is_solution(), !solutions.is_empty());
        assert_eq!(finding.is_solution(), solutions.contains(&finding.game().jumps()));
    }
    let fewest = shortest.is_solution().then(|| shortest.game().moves().count());
    assert_eq!(fewest, solutions.iter().map(|jumps| moves(jumps)).min());
    let longest = sweep.is_solution().then(|| sweep.game().longest_sweep());
    assert_eq!(longest, solutions.iter().map(|jumps| longest_sweep(jumps)).max());

    let mut all_shortest = solver.all_shortest().unwrap();
    let listed: Vec<_> = all_shortest.by_ref().map(Result::unwrap).collect();
    let walked = solutions.iter().copied().filter(|jumps| Some(moves(jumps)) == fewest);
    assert_eq!(listed.iter().map(|game| game.jumps()).collect::<Vec<_>>(), walked.collect::<Vec<_>>());
    assert_eq!(all_shortest.obstacle().is_some(), solutions.is_empty());
}

fn check_coach(mut coach: Coach, start: Position, solutions: &[&[Jump]]) {
    let prospect = |wins| if wins { Prospect::Winnable } else { Prospect::Lost };
    let advice = coach.advise(start, Resources::default()).unwrap();
    assert_eq!(advice.prospect(), prospect(!solutions.is_empty()));
    for (jump, advised) in advice.jumps() {
        assert_eq!(*advised, prospect(solutions.iter().any(|solution| solution.first() == Some(jump))));
    }
}

fn check_simulation(simulation: Simulation, games: &[Walked], solutions: &[&[Jump]]) {
    const GAMES: u64 = 200;
    for (pegs, chance) in simulation.exact_chances().unwrap().into_iter().enumerate() {
        let walked: f64 =
            games.iter().filter(|game| game.end.peg_count() == pegs).map(|game| game.chance).sum();
        assert!((chance - walked).abs() < 1e-9, "{pegs} pegs: {chance} against {walked}");
    }
    let sample = simulation.games(GAMES).run().unwrap();
    assert!(sample.solutions().all(|game| solutions.binary_search(&game.jumps()).is_ok()));
    let is_win = |game: &&Walked| solutions.binary_search(&&game.jumps[..]).is_ok();
    let chance: f64 = games.iter().filter(is_win).map(|game| game.chance).sum();
    // Five standard deviations at the most.
    assert!((sample.wins().to_f64() / GAMES as f64 - chance).abs() < 0.18);
    assert_eq!(sample.wins() == Count::ZERO, sample.solutions().len() == 0);
}

/// Checks every search for a goal, which ends a game at `stop` and is met by the ends that `wins`.
fn check_goal(
    board: &Board,
    start: Position,
    goal: Goal,
    stop: Option<Position>,
    wins: impl Fn(Position) -> bool,
) {
    let games = walk(board, start, stop);
    let solutions: Vec<&[Jump]> =
        games.iter().filter(|game| wins(game.end)).map(|game| &game.jumps[..]).collect();
    let solver = Solver::new(board, start).goal(goal);
    check_solver(solver, &solutions);
    check_coach(Coach::new(board).goal(goal), start, &solutions);
    check_simulation(Simulation::new(board, start).goal(goal), &games, &solutions);
    assert!(solutions.is_empty() || goal.obstacle(board, start).unwrap().is_none());
    let best = solver.first().unwrap();
    let fewest = games.iter().map(|game| game.end.peg_count()).min();
    assert!(best.is_solution() || !best.is_proven_best() || Some(best.game().end().peg_count()) == fewest);
}

fn check_target(board: &Board, start: Position, goal: Goal, target: Position) {
    check_goal(board, start, goal, Some(target), |end| end == target);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn searches_agree_with_a_walk(board in random_board(4, 4, 16), chosen: [prop::sample::Index; 5], leave in 2..7_usize) {
        let holes: Vec<_> = board.holes().iter().collect();
        // Nine pegs in a run keep the walk short, and leave room to jump.
        let run = holes.iter().cycle().skip(chosen[0].index(holes.len())).take(9.min(holes.len() - 1));
        let start: Position = run.copied().collect();
        check_goal(&board, start, Goal::ONE_PEG, None, |end| end.peg_count() == 1);
        check_goal(&board, start, Goal::leave(leave).unwrap(), None, |end| end.peg_count() <= leave);
        let finish = *chosen[1].get(&holes);
        check_target(&board, start, Goal::finish(finish), Position::from_iter([finish]));

        // A position on the way, where jumps are often still legal.
        let games = walk(&board, start, None);
        let jumps = &chosen[2].get(&games).jumps;
        let passed = played(start, &jumps[..chosen[3].index(jumps.len() + 1)]);
        check_target(&board, start, Goal::to(passed), passed);
        // One in the same position class, which may be out of reach.
        if !board.jumps().is_empty() {
            let jump = chosen[4].get(board.jumps());
            let near = Position::from(passed.pegs() ^ [jump.from(), jump.over(), jump.to()].into_iter().collect());
            if near.peg_count() > 0 {
                check_target(&board, start, Goal::to(near), near);
            }
        }

        let worst = Solver::new(&board, start).worst().unwrap();
        prop_assert_eq!(Some(worst.game().end().peg_count()), games.iter().map(|game| game.end.peg_count()).max());
        prop_assert_eq!(board.legal_jumps(worst.game().end()).count(), 0);
    }

    #[test]
    fn a_finish_at_the_start_agrees_with_a_walk(board in random_board(3, 4, 10), chosen: prop::sample::Index) {
        let hole = *chosen.get(&board.holes().iter().collect::<Vec<_>>());
        check_target(&board, board.start(hole), Goal::FINISH_AT_START, Position::from_iter([hole]));
    }
}

/// The positions that a start can reach, found without any search's help.
fn reachable(board: &Board, start: Position) -> std::collections::BTreeSet<Position> {
    let (mut seen, mut open) = (std::collections::BTreeSet::from([start]), vec![start]);
    while let Some(position) = open.pop() {
        open.extend(
            board.jumps().iter().filter_map(|&jump| position.after(jump)).filter(|&next| seen.insert(next)),
        );
    }
    seen
}

/// The boards above are so small that the first pass settles all. This one needs both ends and the pagodas.
#[test]
fn patterns_are_decided_rightly_on_a_board_with_one_way_jumps() {
    let rules = "remove-jump: 4 2 1\nremove-jump: 13 8 4\nremove-jump: 18 19 20\nadd-jump: 21 5 16";
    let board =
        Board::from_drawing("one-way", &format!("{rules}\n{:?}", Board::triangle(6).unwrap())).unwrap();
    let start = board.start(board.hole(5).unwrap());
    let reachable = reachable(&board, start);
    let (mut solved, mut exhausted) = (0, 0);
    // Positions of a few pegs, scattered by a multiplication.
    let scattered =
        (1..).map(|number: u64| Position::from_bits(number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 43));
    let needs_search = |target: &Position| {
        (2..=6).contains(&target.peg_count()) && Goal::to(*target).obstacle(&board, start).unwrap().is_none()
    };
    for target in scattered.filter(needs_search).take(60) {
        let finding = Solver::new(&board, start).goal(Goal::to(target)).first().unwrap();
        assert_eq!(
            played(start, finding.game().jumps()) == target,
            reachable.contains(&target),
            "{target:?}"
        );
        solved += usize::from(finding.verdict() == &Verdict::Solved);
        exhausted += usize::from(finding.verdict() == &Verdict::Impossible(Obstacle::Exhausted));
    }
    assert!(solved > 0 && exhausted > 0, "{solved} solved, {exhausted} exhausted");
}

#[test]
fn the_ends_of_random_games_are_reached_on_large_boards() {
    let mut state = 1_u64;
    let mut choose = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % count
    };
    for board in ["english", "french"].map(|name| Board::load(name).unwrap()) {
        for _ in 0..20 {
            let start = board.start(board.hole(1 + choose(board.hole_count())).unwrap());
            let mut end = start;
            while let count @ 1.. = board.legal_jumps(end).count() {
                end = end.after(board.legal_jumps(end).nth(choose(count)).unwrap()).unwrap();
            }
            // A search that has to widen far runs out of this memory, on any machine.
            let solver = Solver::new(&board, start).resources(Resources::default().memory(5_000_000));
            assert_eq!(played(start, solver.goal(Goal::to(end)).first().unwrap().game().jumps()), end);
        }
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
                && Solver::new(&board, board.start(start))
                    .goal(Goal::finish(finish))
                    .first()
                    .unwrap()
                    .is_solution()
            {
                classes.insert(class);
            }
        }
        assert_eq!(classes.len(), published);
    }
}

/// The random positions above seldom have a symmetry, or fill a beam.
#[test]
fn searches_agree_with_a_walk_from_the_triangles_middle() {
    let board = Board::triangle(5).unwrap();
    let start = board.start(board.hole(5).unwrap());
    let games = walk(&board, start, None);
    for leave in [1, 2, 8] {
        let wins = games.iter().filter(|game| game.end.peg_count() <= leave);
        let solutions: Vec<&[Jump]> = wins.map(|game| &game.jumps[..]).collect();
        check_solver(Solver::new(&board, start).goal(Goal::leave(leave).unwrap()), &solutions);
    }
}

/// The report's figures come from an engine that counts, and shares no code with these searches.
#[test]
fn the_shortest_wins_and_longest_sweeps_are_those_of_the_report() {
    let board = Board::triangle(5).unwrap();
    let mut table = csv::Reader::from_reader(&include_bytes!("../reports/triangle5/shortest.csv")[..]);
    let rows: Vec<std::collections::HashMap<String, String>> =
        table.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 54);
    for row in rows {
        let number = |column: &str| row[column].parse::<usize>().unwrap();
        let [start, finish] = ["start", "finish"].map(|column| board.hole(number(column)).unwrap());
        let solver = Solver::new(&board, board.start(start)).goal(Goal::finish(finish));
        let moves: Vec<usize> =
            solver.all_shortest().unwrap().map(|game| game.unwrap().moves().count()).collect();
        assert_eq!(moves, vec![number("fewest_moves"); number("shortest_wins")], "{row:?}");
        assert_eq!(
            solver.longest_sweep().unwrap().game().longest_sweep(),
            number("longest_sweep"),
            "{row:?}"
        );
    }
}

/// Raises its flag when it hears of progress for the `raise_at`th time.
#[derive(Default)]
struct Canceller {
    raise_at: u64,
    heard: AtomicU64,
    flag: AtomicBool,
}

impl Progress for Canceller {
    fn advance(&self, _: u64) {
        if self.heard.fetch_add(1, Relaxed) + 1 == self.raise_at {
            self.flag.store(true, Relaxed);
        }
    }
}

/// Cancels a job at its first, middle and last report of progress.
#[track_caller]
fn check_cancellation<T>(job: impl Fn(Resources) -> pegcount::Result<T>) {
    let run = |raise_at: u64| {
        let canceller = Canceller { raise_at, ..Canceller::default() };
        let outcome = job(Resources::default().progress(&canceller).cancel_flag(&canceller.flag));
        (outcome.err().map(|error| error.kind()), canceller.heard.into_inner())
    };
    let (error, reports) = run(0);
    assert!(error.is_none() && reports > 0, "{error:?} after {reports} reports");
    for raise_at in [1, reports.div_ceil(2), reports] {
        let (error, heard) = run(raise_at);
        assert_eq!(error, Some(ErrorKind::Cancelled), "at report {raise_at} of {reports}");
        // Each thread may finish the step that it is in.
        assert!(heard <= raise_at + rayon::current_num_threads() as u64);
    }
}

#[test]
fn every_search_is_cancelled_with_an_error() {
    let board = Board::load("square4-diagonal").unwrap();
    let start = board.start(board.hole(2).unwrap());
    let solver = Solver::new(&board, start);
    check_cancellation(|resources| solver.resources(resources).shortest());
    check_cancellation(|resources| solver.resources(resources).all_shortest().map(drop));
    check_cancellation(|resources| solver.resources(resources).longest_sweep());
    check_cancellation(|resources| solver.resources(resources).worst());
    check_cancellation(|resources| {
        solver.resources(resources).all()?.take(2000).collect::<Result<Vec<_>, _>>()
    });
    check_cancellation(|resources| {
        Simulation::new(&board, start).games(40_000).needs_solutions(false).resources(resources).run()
    });

    // Neither finish can be reached. Parity forbids hole 2, and only a search rules out hole 5.
    let board = Board::triangle(5).unwrap();
    let start = board.start(board.hole(1).unwrap());
    let [forbidden, unreached] = [2, 5].map(|hole| Goal::finish(board.hole(hole).unwrap()));
    for goal in [forbidden, unreached] {
        check_cancellation(|resources| Solver::new(&board, start).goal(goal).resources(resources).first());
    }
    check_cancellation(|resources| Coach::new(&board).goal(unreached).advise(start, resources));
    check_cancellation(|resources| {
        let mut trace = Solver::new(&board, start).resources(resources).trace()?;
        while trace.try_next()?.is_some() {}
        Ok(())
    });
}

#[test]
fn a_cancelled_coach_judges_the_position_when_asked_again() {
    let (board, stop) = (Board::triangle(5).unwrap(), AtomicBool::new(true));
    let (mut coach, start) = (Coach::new(&board), board.start(board.hole(1).unwrap()));
    assert!(coach.advise(start, Resources::default().cancel_flag(&stop)).is_err());
    assert_eq!(coach.advise(start, Resources::default()).unwrap().prospect(), Prospect::Winnable);
}

#[test]
fn a_query_hands_its_start_and_its_goal_to_every_search() {
    let board = Board::triangle(5).unwrap();
    let (hole, any_start) = (board.hole(1).unwrap(), Query::new(&board).goal(Goal::FINISH_AT_START));
    let query = any_start.clone().starts([hole]);
    assert_eq!(query.solver().unwrap().all().unwrap().count(), 6816);
    let sample = query.simulation().unwrap().games(50_000).run().unwrap();
    assert!(sample.wins() > Count::ZERO && sample.wins() < sample.games_leaving(1));
    // 4>1 wins from the first of these, and nothing ends in hole 1 from the second.
    let later = [0b1010, 0b11].map(Position::from_bits);
    let advised = later.map(|it| query.coach().unwrap().advise(it, Resources::default()).unwrap().prospect());
    assert_eq!(advised, [Prospect::Winnable, Prospect::Lost]);
    let table = query.solve_each(&later).table(&board.labels(Labelling::One).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(table.rows().map(|row| row[2].to_string())), ["4>1", ""]);
    check_cancellation(|resources| {
        query.solve_each(&later).resources(resources).findings()?.collect::<Result<Vec<_>, _>>()
    });
    assert!(any_start.solver().is_err() && any_start.solve_each(&later).findings().is_err());
}
