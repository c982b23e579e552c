//! `report --finish`, `--leave` and `--to`

use crate::harness::{Workdir, run};

#[test]
fn the_summary_and_the_data_package_state_the_goal() {
    for (options, folder, goal, words) in [
        ("--leave 1", "triangle4", "one peg", "one peg\n"),
        ("--finish c --labels letters", "triangle4-finish-3", "finish 3", "one peg in hole C\n"),
        ("--to ./.x/.../....", "triangle4-finish-3", "finish 3", "one peg in hole 3\n"),
        (
            "--finish START --start 2,3 --totals",
            "triangle4-start-2-3-finish-start-totals",
            "finish start",
            "one peg in the starting hole\n",
        ),
        (
            "--to Q/../.../Q... --peg Q",
            "triangle4-to-0x41",
            "to x/../.../x...",
            "pegs only in holes 1 and 7\n",
        ),
    ] {
        let dir = Workdir::new();
        let summary = dir.run(&format!("report --board triangle4 {options}")).answer();
        assert!(summary.contains(&format!("\nGoal: {words}")), "{summary}");
        let package = dir.read(&format!("reports/{folder}/datapackage.json"));
        assert!(package.contains(&format!("\"goal\": \"{goal}\"")), "{package}");
    }
}

#[test]
fn a_goal_that_cannot_be_met_is_an_answer_with_its_reason() {
    let dir = Workdir::new();
    let summary = dir.run("report --start 1 --finish 2 --out out --files all").answer();
    let reason = "From hole 1, no order of jumps can end with one peg in hole 2.";
    assert!(summary.contains(reason) && dir.read("out/report.html").contains(reason), "{summary}");
    assert!(dir.read("out/solution_counts.csv").contains("\ntriangle5,1,1,568630,0,568630,0,0,"));
    // Parity allows this one, so only the count rules it out.
    let summary = dir.run("report --start 5 --finish 5").answer();
    assert!(summary.contains("never") && !summary.contains("proves"), "{summary}");
}

#[test]
fn a_page_on_some_starts_calls_none_hardest_or_easiest_that_is_not() {
    let page = |options| {
        let dir = Workdir::new();
        dir.run(&format!("report --start 1,2 --files html --out out {options}")).answer();
        dir.read("out/report.html")
    };
    assert!(page("--leave 8").contains("<h1>From holes 1 and 2, random play wins every time.</h1>"));
    // The easiest start of the board is hole 4.
    assert!(page("").contains("from hole 1, an easier start."));
}

#[test]
fn bad_goals_name_the_cause() {
    run("report --finish 13 --leave 2").fails(2, "cannot be used with");
    run("report --finish 16").fails(2, "from 1 to 15");
    run("report --leave 0").fails(2, "leave 1 or more");
    run("report --peg x").fails(2, "--to");
}

#[test]
fn the_largest_number_of_pegs_to_leave_does_not_wrap() {
    for engine in ["sweep", "dfs"] {
        let options = format!("--board triangle4 --start 2 --engine {engine} --leave {}", u64::MAX);
        let rows = Workdir::new().run(&format!("report {options} --format json --quiet")).json();
        assert_eq!(rows[0]["winnable_positions"], "62", "{engine}");
    }
}
