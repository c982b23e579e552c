use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::board::{Board, Goal};
use crate::census::{Census, Wins};
use crate::count::Count;
use crate::engine::Engine;
use crate::error::ErrorKind;
use crate::resources::Resources;

include!("../../../tests/support/random_boards.rs");

const MEET: Engine = Engine::Meet;
const SWEEP: Engine = Engine::Sweep;

fn assert_agrees_with_census(board: &Board) {
    let census = Census::of(board).run().unwrap();
    let finishes = census.starts().iter().flat_map(|start| {
        start.finishes().into_iter().map(|(finish, ending)| (start.hole(), finish, ending.games))
    });
    let expected: Vec<_> = finishes.collect();
    for way in [MEET, SWEEP] {
        let wins = Wins::of(board).engine(way).run().unwrap();
        assert_eq!(wins.pairs().len(), board.hole_count().pow(2));
        let won = wins.pairs().iter().filter(|pair| pair.wins > Count::ZERO);
        let won: Vec<_> = won.map(|pair| (pair.start, pair.finish, pair.wins)).collect();
        assert_eq!(won, expected, "{way:?} on {board:?}");
    }
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_stopped_run_counts_only_what_is_missing() {
    let (board, folder) = (Board::triangle(5).unwrap(), tempfile::tempdir().unwrap());
    let job = |way| Wins::of(&board).engine(way).work(folder.path());
    let pairs = job(MEET).run().unwrap().pairs().to_vec();
    let saved = files(folder.path());
    assert_eq!(saved.len(), job(MEET).forecast().unwrap().tasks);
    let written =
        || saved.keys().skip(3).map(|it| it.metadata().unwrap().modified().unwrap()).collect::<Vec<_>>();
    let first_written = written();
    saved.keys().take(3).for_each(|path| fs::remove_file(path).unwrap());
    for way in [MEET, SWEEP] {
        assert_eq!(job(way).run().unwrap().pairs(), pairs);
        assert_eq!((&files(folder.path()), &written()), (&saved, &first_written));
    }
    fs::write(saved.keys().next().unwrap(), "1 2 3\n").unwrap();
    assert_eq!(job(MEET).run().unwrap().pairs(), pairs);
    let (kept, passes): (BTreeMap<_, _>, _) =
        files(folder.path()).into_iter().partition(|(_, text)| text == b"1 2 3\n");
    assert_eq!((kept.len(), passes), (1, saved));
}

#[test]
fn each_board_goes_the_way_that_suits_it() {
    let method = |board: &str, start: usize, goal: Goal, bytes: u64| {
        let board = Board::load(board).unwrap();
        let job = Wins::of(&board).starts(board.hole(start)).goal(goal);
        job.resources(Resources::default().memory(bytes)).forecast().unwrap().method
    };
    assert_eq!(method("english", 17, Goal::FINISH_AT_START, 200_000_000), "meet in the middle");
    assert_eq!(method("triangle7", 4, Goal::ONE_PEG, 500_000_000), "backward sweep by residues");
}

#[test]
fn parts_share_the_tasks_and_leave_none() {
    let board = Board::triangle(5).unwrap();
    for way in [MEET, SWEEP] {
        let folder = tempfile::tempdir().unwrap();
        let job = Wins::of(&board).engine(way).work(folder.path());
        let mut tasks = 0;
        for part in 1..=3 {
            tasks += job.clone().run_part(part, 3).unwrap();
            assert_eq!(files(folder.path()).len(), tasks, "{way:?}");
        }
        assert_eq!(job.clone().run_part(1, 1), Ok(tasks));
        assert_eq!(job.run().unwrap().pairs(), Wins::of(&board).run().unwrap().pairs());
    }
}

#[test]
fn a_job_far_past_the_budget_is_refused_with_its_need() {
    let board = Board::load("french").unwrap();
    let job = Wins::of(&board).starts(board.hole(1)).resources(Resources::default().memory(20_000_000));
    let error = job.run().unwrap_err();
    assert!(error.memory_needed() > Some(1 << 30), "{error}");
}

#[test]
fn a_refused_census_offers_the_wins_where_they_fit() {
    let board = Board::load("english").unwrap();
    let is_offered = |goal, bytes| {
        let job = Census::of(&board).starts(board.hole(17)).goal(goal).engine(Engine::Sweep);
        let error = job.resources(Resources::default().memory(bytes)).run().unwrap_err();
        error.to_string().contains("count the wins alone")
    };
    assert!(is_offered(Goal::FINISH_AT_START, 110_000_000));
    assert!(!is_offered(Goal::FINISH_AT_START, 5_000_000));
    assert!(!is_offered(Goal::leave(2).unwrap(), 110_000_000));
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
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_boards_have_the_finishes_of_their_census(board in random_board(4, 4, 14)) {
        assert_agrees_with_census(&board);
    }
}
