//! The sentence on why a start is hard, against `survival.csv`.

use std::collections::BTreeMap;

use pegcount::report::{FileKind, Measure, Ranking, Report, TableKind};
use pegcount::{Board, Census, Detail, Goal, Labelling};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

include!("../../support/random_boards.rs");

/// The chance that a game can still be won, by start and number of jumps.
type SurvivalTable = BTreeMap<(usize, usize), f64>;

/// The text of `survival.csv`, and of the page.
fn report(board: &Board, goal: Goal) -> (SurvivalTable, String) {
    let census = Census::of(board).goal(goal).details([Detail::Survival]).run().unwrap();
    let report = Report::of(&census).tables([TableKind::Survival]).files([FileKind::Csv, FileKind::Page]);
    let files: BTreeMap<_, _> = report.write_to_memory().unwrap().files.into_iter().collect();
    let row = |row: csv::StringRecord| {
        ((row[1].parse().unwrap(), row[2].parse().unwrap()), row[4].parse().unwrap())
    };
    let table =
        csv::Reader::from_reader(&files["survival.csv"][..]).into_records().map(Result::unwrap).map(row);
    (table.collect(), String::from_utf8_lossy(&files["report.html"]).into_owned())
}

/// Reads every number of the sentence, so that none goes unchecked. Returns the two starts.
fn check_figures(why: &str, survival: &SurvivalTable) -> [usize; 2] {
    let words = why.split(' ').filter(|word| word.contains(|c: char| c.is_ascii_digit()));
    let numbers: Vec<&str> = words.map(|word| word.trim_end_matches([',', '.'])).collect();
    let [hard, jumps, hard_share, hard_again, easy_share, easy, later @ ..] = &numbers[..] else {
        panic!("{why}")
    };
    assert!(hard == hard_again && matches!(later.len(), 0 | 3), "{why}");
    let starts = [hard, easy].map(|start| start.parse().unwrap());
    for figures in [*jumps, hard_share, easy_share].chunks(3).chain(later.chunks(3)) {
        let exact = starts.map(|start| 100.0 * survival[&(start, figures[0].parse().unwrap())]);
        let read =
            |text: &str| text.replace(">99.9", "99.97").strip_suffix('%').unwrap().parse::<f64>().unwrap();
        let said = [figures[1], figures[2]].map(read);
        assert!(said[0] < said[1] && exact[0] < exact[1], "{why}");
        assert!(
            said.iter().zip(exact).all(|(said, exact)| (said / exact - 1.0).abs() < 0.0051),
            "{why}: {exact:?}"
        );
    }
    starts
}

/// Returns the number of measures that got a sentence.
fn check(board: &Board, goal: Goal, measures: &[Measure]) -> usize {
    let ((survival, page), labels) = (report(board, goal), board.labels(Labelling::default()).unwrap());
    let is_explained = |&&measure: &&Measure| {
        let job = Ranking::of(board).goal(goal).by(measure);
        let ranking = job.run().unwrap();
        let ranks = || board.holes().iter().filter_map(|hole| ranking.rank(hole));
        let why = job.why_hard(&ranking, &labels).and_then(|job| job.run().unwrap().words);
        let all_tie = ranks().count() > 1 && ranks().all(|rank| rank == 1);
        assert_eq!(
            ranking.remark(&labels).unwrap_or_default().contains("are equally hard"),
            all_tie,
            "{board:?}"
        );
        if measure == Measure::Chance {
            let last_rows = survival.iter().filter(|((_, jumps), _)| jumps + 2 == board.hole_count());
            let chances = || last_rows.clone().map(|(_, &chance)| chance).filter(|&chance| chance > 0.0);
            let differ = chances().any(|a| chances().any(|b| a < 0.98 * b));
            assert!(why.is_some() || !differ, "{board:?}");
            assert_eq!(page.contains("are equally hard"), all_tie, "{board:?}");
            assert!(why.as_ref().map_or(!page.contains("Why hole"), |why| page.contains(why)), "{board:?}");
        }
        why.is_some_and(|why| {
            let [hard, easy] = check_figures(&why, &survival).map(|it| ranking.rank(board.hole(it).unwrap()));
            assert!(hard == Some(1) && easy == ranks().max() && hard < easy, "{why}");
            true
        })
    };
    measures.iter().filter(is_explained).count()
}

fn check_built_in(holes: std::ops::RangeInclusive<usize>) -> usize {
    let boards = Board::builtin_names().map(|name| Board::load(name).unwrap());
    let chosen = boards.filter(|board| holes.contains(&board.hole_count()));
    chosen.map(|board| check(&board, Goal::ONE_PEG, &[Measure::Chance])).sum()
}

#[test]
fn on_the_small_built_in_boards_each_figure_is_worse_than_the_easiest_starts() {
    assert!(check_built_in(0..=21) >= 4);
}

#[test]
#[ignore = "counts every position of square5 and triangle7 twice"]
fn on_the_built_in_boards_of_up_to_28_holes_too() {
    assert!(check_built_in(22..=28) >= 1);
}

#[test]
fn starts_that_tie_get_no_reason() {
    let answer = crate::harness::run("hardest --board square4").answer();
    let tie = "No start is the hardest: holes 2, 3, 5, 8, 9, 12, 14 and 15 are equally hard.";
    assert!(answer.contains(tie) && !answer.contains("Why"), "{answer}");
}

#[test]
fn on_random_boards_under_each_goal_and_measure_too() {
    let config = ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Default::default()
    };
    let explained = std::cell::Cell::new([0; 5]);
    proptest!(config, |(board in random_board(4, 4, 13), choice in 0..64_usize)| {
        let hole = board.hole(choice % board.hole_count() + 1).unwrap();
        let play = |position, _| board.legal_jumps(position).next().and_then(|it| position.after(it)).unwrap_or(position);
        let reached = (0..4 + choice % 4).fold(board.start(hole), play);
        let leave = Goal::leave(2 + choice % 3).unwrap();
        let goals = [Goal::ONE_PEG, Goal::FINISH_AT_START, Goal::finish(hole), leave, Goal::to(reached)];
        let measures = [Measure::Chance, [Measure::Wins, Measure::Share, Measure::PerfectFrom(6)][choice % 3]];
        explained.update(|sums| std::array::from_fn(|kind| sums[kind] + check(&board, goals[kind], &measures)));
    });
    assert!(explained.get().iter().all(|&sentences| sentences > 0), "{explained:?}");
}
