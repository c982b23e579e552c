//! The winnable positions, the puzzles and the table of moves, against a walk through each game in turn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pegcount::report::ColumnKind;
use pegcount::winnable::{PegRange, Winnable, WinnableJob};
use pegcount::{
    Board, Cell, Count, Detail, Engine, ErrorKind, Goal, Hole, Jump, Position, Progress, Query, Resources,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

include!("support/random_boards.rs");
include!("support/walk.rs");

fn legal_jumps(board: &Board, position: Position, rule: Rule) -> Vec<Jump> {
    let is_over = matches!(rule, Rule::To(target) if target == position);
    board.jumps().iter().copied().filter(|&jump| !is_over && position.after(jump).is_some()).collect()
}

/// The jumps of every win.
fn wins(board: &Board, position: Position, rule: Rule) -> Vec<Vec<Jump>> {
    let jumps = legal_jumps(board, position, rule);
    if jumps.is_empty() {
        return Vec::from_iter(rule.wins(position).then(Vec::new));
    }
    let wins_after = |jump: Jump| {
        wins(board, position.after(jump).unwrap(), rule)
            .into_iter()
            .map(move |rest| [vec![jump], rest].concat())
    };
    jumps.into_iter().flat_map(wins_after).collect()
}

fn every_position(board: &Board) -> impl Iterator<Item = Position> {
    (1..1 << board.hole_count()).map(Position::from_bits)
}

/// Checks that a list has exactly the `expected` positions, and looks up every position of the board.
fn check_list(job: &WinnableJob, board: &Board, rule: Rule, expected: &BTreeSet<Position>) {
    let list = job.run().unwrap();
    for position in every_position(board) {
        assert_eq!(
            list.get(position).is_some(),
            expected.contains(&position),
            "{}",
            board.notation(position)
        );
        let Some(found) = list.get(position) else { continue };
        let (count, chance) = Walk::from(board, position, rule).wins();
        let legal = legal_jumps(board, position, rule);
        let mut hints = legal.clone();
        hints.retain(|&jump| expected.contains(&position.after(jump).unwrap()));
        hints.sort_by_key(|jump| (jump.from(), jump.to()));
        assert_eq!((found.wins, found.legal_jumps, found.hints), (count, legal.len(), hints));
        assert!((found.chance - chance).abs() <= 1e-10 * chance);
    }
    let sizes = job.summary().unwrap();
    assert_eq!((sizes.len(), list.layers().len()), (board.hole_count(), board.hole_count()));
    for (layer, size) in list.layers().iter().zip(sizes) {
        let count = expected.iter().filter(|position| position.peg_count() == layer.pegs()).count();
        assert_eq!((layer.rows().map(|row| row.images).sum::<usize>(), layer.size()), (count, size));
        assert_eq!(size.positions, Count::from(count as u64));
        assert!(layer.rows().map(|row| board.notation(row.position)).is_sorted_by(|a, b| a < b));
    }
}

fn check_puzzles(board: &Board, rule: Rule, list: &Winnable) {
    let job = Query::new(board).goal(rule.goal()).puzzles().peg_count(..);
    let all = job.clone().count(usize::MAX).run().unwrap();
    let can_be_lost = |position: &Position| {
        let walk = Walk::from(board, *position, rule);
        walk.wins().0 < walk.games()
    };
    let rows = list.layers().iter().flat_map(|layer| layer.rows()).map(|row| row.position);
    let picked: BTreeSet<Position> = all.list().iter().map(|puzzle| puzzle.figures.position).collect();
    assert_eq!((all.list().len(), &picked), (picked.len(), &rows.filter(can_be_lost).collect()));
    for puzzle in all.list() {
        let mut wins = wins(board, puzzle.figures.position, rule);
        assert_eq!(puzzle.solution.first_position(), puzzle.figures.position);
        assert!(wins.iter().any(|win| win == puzzle.solution.jumps()));
        wins.iter_mut().for_each(|win| win.sort());
        assert_eq!(puzzle.is_unique, wins.iter().all(|win| *win == wins[0]));
    }
    let unique = job.clone().count(usize::MAX).unique(true).run().unwrap();
    assert!(unique.list().iter().eq(all.list().iter().filter(|puzzle| puzzle.is_unique)));
    for count in [1, 2, 5] {
        let few = job.clone().count(count).run().unwrap();
        let distinct: BTreeSet<Position> = few.list().iter().map(|puzzle| puzzle.figures.position).collect();
        assert_eq!(distinct.len(), count.min(picked.len()));
        assert!(few.list().is_sorted_by(|a, b| a.figures.chance >= b.figures.chance));
    }
}

fn check_start(board: &Board, hole: Hole, goal: Goal, rule: Rule) {
    let (query, start) = (Query::new(board).starts([hole]).goal(goal), board.start(hole));
    let mut moves: BTreeMap<(Hole, usize), u64> = BTreeMap::new();
    for win in wins(board, start, rule) {
        let end = win.iter().fold(start, |position, &jump| position.after(jump).unwrap());
        if end.peg_count() == 1 {
            let count = win.chunk_by(|a, b| a.to() == b.from()).count();
            *moves.entry((end.pegs().first().unwrap(), count)).or_default() += 1;
        }
    }
    let moves: Vec<_> = moves.into_iter().map(|(key, wins)| (key, Count::from(wins))).collect();
    for engine in [Engine::Dfs, Engine::Sweep] {
        check_list(&query.winnable().engine(engine), board, rule, &Walk::from(board, start, rule).winnable);
        let census = query.census().details([Detail::Moves]).engine(engine).run().unwrap();
        let found = census.start(hole).unwrap().moves().unwrap();
        assert_eq!(found.iter().map(|row| ((row.finish, row.moves), row.wins)).collect::<Vec<_>>(), moves);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(22), failure_persistence: None, max_shrink_iters: 20, ..Default::default()
    })]

    #[test]
    fn random_boards_agree_with_the_walk(board in random_board(3, 4, 10), picks in any::<[usize; 3]>()) {
        let hole = board.hole(picks[0] % board.hole_count() + 1).unwrap();
        // Targets that the start reaches make lists that are not empty.
        let reached = Vec::from_iter(Walk::from(&board, board.start(hole), Rule::Leave(1)).reached);
        let (own, target) = (Position::from_bits(1 << (hole.number() - 1)), reached[picks[1] % reached.len()]);
        let last = reached.iter().copied().min_by_key(|position| position.peg_count()).unwrap();
        for rule in [Rule::Leave(1), Rule::Leave(2 + picks[2] % 4), Rule::To(own), Rule::To(target), Rule::To(last)] {
            let job = Query::new(&board).goal(rule.goal()).winnable();
            let expected = every_position(&board).filter(|&it| !wins(&board, it, rule).is_empty()).collect();
            check_list(&job, &board, rule, &expected);
            check_puzzles(&board, rule, &job.run().unwrap());
            check_start(&board, hole, rule.goal(), rule);
        }
        check_start(&board, hole, Goal::FINISH_AT_START, Rule::To(own));
    }
}

#[test]
fn a_schema_does_not_depend_on_the_rows() {
    let query = Query::new(&Board::triangle(4).unwrap());
    let [full, empty] = [1..=10, 10..=10].map(|pegs| query.winnable().peg_count(pegs).run().unwrap());
    assert_eq!((empty.table().rows().count(), empty.table().schema()), (0, full.table().schema()));
    for table in [full.table(), query.puzzles().run().unwrap().table()] {
        let kind = |cell: &Cell| match cell {
            Cell::Number(_) => ColumnKind::Number,
            Cell::Count(_) => ColumnKind::Count,
            Cell::Share(_) => ColumnKind::Share,
            Cell::Flag(_) => ColumnKind::Flag,
            _ => ColumnKind::Text,
        };
        let row = table.rows().next().unwrap();
        assert!(row.iter().map(kind).eq(table.schema().unwrap().iter().map(|column| column.kind)));
    }
}

#[test]
fn a_range_is_read_as_people_type_it() {
    for text in [" 5 .. 8 ", "5-8", "5..=8"] {
        assert_eq!(text.parse::<PegRange>(), "5..8".parse());
    }
    for text in ["", "..", "-8", "5-", "5...8", "5,8", "x", "99999999999999999999"] {
        assert_eq!(text.parse::<PegRange>().unwrap_err().kind(), ErrorKind::Input, "{text}");
    }
}

#[test]
fn a_cancelled_job_stops() {
    let (board, flag) = (Board::triangle(5).unwrap(), AtomicBool::new(false));
    let (resources, anywhere) = (Resources::default().cancel_flag(&flag), Query::new(&board));
    for query in [anywhere.clone(), anywhere.starts([board.hole(1).unwrap()])] {
        flag.store(false, Relaxed);
        let (job, mut last) = (query.winnable().resources(resources), 0);
        let streamed = job.stream(|layer| {
            last = layer.pegs();
            flag.store(last == 3, Relaxed);
            Ok(())
        });
        let outlooks = query.outlooks([board.start(board.hole(1).unwrap())]).resources(resources).run();
        let puzzles = query.puzzles().resources(resources).run();
        let errors = [streamed.err(), job.summary().err(), puzzles.err(), outlooks.err()];
        assert_eq!(
            (last, errors.map(|it| it.map(|error| error.kind()))),
            (3, [Some(ErrorKind::Cancelled); 4])
        );
    }
}

#[test]
fn a_visitors_error_ends_the_list_as_it_is() {
    let board = Board::triangle(5).unwrap();
    let query = Query::new(&board).starts([board.hole(1).unwrap()]);
    let refusal = query.census().resources(Resources::default().memory(1)).run().unwrap_err();
    let mut visits = 0;
    let streamed = query.winnable().stream(|_| {
        visits += 1;
        Err(refusal.clone())
    });
    let facts = |error: pegcount::Error| (error.kind(), error.memory_needed(), error.to_string());
    assert_eq!((streamed.map_err(facts), visits), (Err(facts(refusal)), 1));
}

/// The sweep lists half of such a game's layers as the complements of the other half.
#[test]
fn a_game_that_ends_in_its_origins_complement_has_the_same_list_by_either_engine() {
    let mut rows = 0;
    for name in ["triangle5", "square4-diagonal", "star13"] {
        let board = Board::load(name).unwrap();
        for empty in [0b1, 0b10, 0b1000, 0b10_0000, 0b11, 0b1_0110] {
            let origin = Position::from_bits((1 << board.hole_count()) - 1 - empty);
            let job =
                Query::new(&board).position(origin).goal(Goal::to(Position::from_bits(empty))).winnable();
            let [searched, swept] = [Engine::Dfs, Engine::Sweep]
                .map(|engine| Vec::from_iter(job.clone().engine(engine).run().unwrap().table().rows()));
            assert!(searched == swept, "{name}, {empty:#b}");
            rows += swept.len();
        }
    }
    assert!(rows > 1000, "{rows}");
}

#[test]
fn each_set_of_puzzles_is_new_until_none_is_left() {
    let job = Query::new(&Board::triangle(5).unwrap()).puzzles().peg_count(10..=10).unique(true).count(15);
    let sets = [1, 2, 3, usize::MAX].map(|set| job.clone().set(set).run().unwrap());
    assert_eq!(
        sets.each_ref().map(|set| (set.list().len(), set.remaining())),
        [(15, 25), (15, 10), (10, 0), (0, 0)]
    );
    let positions = sets.iter().flat_map(|set| set.list()).map(|puzzle| puzzle.figures.position);
    assert_eq!(BTreeSet::from_iter(positions).len(), 40);
    assert_eq!(sets[0].list(), job.run().unwrap().list());
}

#[test]
fn the_progress_of_a_swept_list_is_one_bar_that_fills() {
    #[derive(Default)]
    struct Bars(Mutex<Vec<[u64; 2]>>);
    impl Progress for Bars {
        fn begin(&self, _task: &str, steps: Option<u64>) {
            self.0.lock().unwrap().push([0, steps.unwrap()]);
        }

        fn advance(&self, steps: u64) {
            self.0.lock().unwrap().last_mut().unwrap()[0] += steps;
        }
    }
    let board = Board::triangle(6).unwrap();
    for goal in [Goal::ONE_PEG, Goal::FINISH_AT_START] {
        let (bars, query) = (Bars::default(), Query::new(&board).starts([board.hole(1).unwrap()]).goal(goal));
        query.winnable().engine(Engine::Sweep).resources(Resources::default().progress(&bars)).run().unwrap();
        let [[done, steps]] = bars.0.into_inner().unwrap()[..] else { panic!("not one bar") };
        assert!(done.abs_diff(steps) < steps / 20, "{done} of {steps}");
    }
}
