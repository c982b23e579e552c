//! `report --wins`

use std::fs;

use crate::figures::first_columns;
use crate::harness::{Workdir, project, run};

#[test]
fn every_pair_has_a_row_and_those_with_wins_are_the_finishes() {
    let dir = Workdir::new();
    let summary = dir.run("report --wins").answer();
    assert!(
        summary.contains("51,452") && summary.contains("triangle5-wins: wins.csv, datapackage.json"),
        "{summary}"
    );
    let wins = dir.read("reports/triangle5-wins/wins.csv");
    assert!(
        wins.starts_with(
            "board,start,finish,wins,goal\ntriangle5,1,1,6816,one peg\ntriangle5,1,2,0,one peg\n"
        )
    );
    assert_eq!(wins.lines().count(), 1 + 15 * 15);
    let finishes = fs::read_to_string(project("tests/data/expected/triangle5/finishes.csv")).unwrap();
    assert!(
        first_columns(&wins, 4)
            .lines()
            .filter(|row| !row.ends_with(",0"))
            .eq(first_columns(&finishes, 4).lines())
    );
}

#[test]
fn start_and_finish_choose_the_pairs() {
    let rows =
        |options| run(&format!("report --wins {options} --format csv -q")).answer().replace("triangle5,", "");
    assert!(run("report --wins --finish 5 --start 1,5").answer().contains(" 1 5    5          0\n"));
    assert!(rows("--start 1 --finish 13").ends_with("goal\n1,13,16128,finish 13\n"));
    assert!(
        rows("--start 4,5 --finish start").ends_with("goal\n4,4,51452,finish start\n5,5,0,finish start\n")
    );
}

#[test]
fn the_summary_says_when_it_leaves_out_mirror_images() {
    let summary = |options| run(&format!("report --wins --start 1 {options}")).answer();
    assert!(summary("").contains("Not shown above: 1 more pair with the same wins by symmetry."));
    assert!(!summary("--finish 7").contains("Not shown") && !summary("--finish 2").contains("Not shown"));
}

#[test]
fn parts_leave_the_same_table() {
    let dir = Workdir::new();
    for part in [1, 2] {
        dir.run(&format!("report --wins --work work --part {part}/2")).answer();
    }
    assert!(dir.path("work").read_dir().unwrap().count() > 0 && !dir.path("reports").exists());
    let table = |options| dir.run(&format!("report --wins --format csv -q {options}")).answer();
    assert_eq!(table("--work work"), table(""));
}

#[test]
fn another_seed_gives_the_same_wins() {
    let table = |options| run(&format!("report --wins --format csv -q {options}")).answer();
    assert_eq!(table("--seed 7"), table(""));
    run("report --seed 7").fails(2, "--wins");
}

#[test]
fn options_that_do_not_apply_are_refused() {
    for option in ["--leave 2", "--to 0x11", "--totals", "--engine dfs"] {
        run(&format!("report --wins {option}")).fails(2, "cannot be used with");
    }
    let summary = run("report --board triangle4 --wins --files all").answer();
    assert!(
        summary.contains(": wins.csv, datapackage.json\n") && summary.contains("report.xlsx"),
        "{summary}"
    );
    run("report --wins --files html").fails(2, "--wins has no page");
    run("report --wins --tables all").fails(2, "leave out --wins or --tables");
}
