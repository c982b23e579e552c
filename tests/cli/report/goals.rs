//! `report --finish`, `--leave` and `--to`

use crate::harness::{Workdir, run};

#[test]
fn the_summary_and_the_data_package_state_the_goal() {
    for (options, folder, goal) in [
        ("--leave 1", "triangle4", "one peg"),
        ("--finish c --labels letters", "triangle4-finish-3", "finish 3"),
        ("--to ./.x/.../....", "triangle4-finish-3", "finish 3"),
        ("--finish START --start 2,3 --totals", "triangle4-start-2-3-finish-start-totals", "finish start"),
        ("--to Q/../.../Q... --peg Q", "triangle4-to-0x41", "to x/../.../x..."),
    ] {
        let dir = Workdir::new();
        let summary = dir.run(&format!("report --board triangle4 {options}")).answer();
        assert!(summary.lines().any(|line| line.starts_with("Goal: ") && line.contains(goal)), "{summary}");
        let package = dir.read(&format!("reports/{folder}/datapackage.json"));
        assert!(package.contains(&format!("\"goal\": \"{goal}\"")), "{package}");
    }
}

#[test]
fn a_goal_that_cannot_be_met_is_an_answer_with_its_reason() {
    let dir = Workdir::new();
    let summary = dir.run("report --start 1 --finish 2 --out out --files all").answer();
    let reason = "From hole 1, the position class, a parity that no jump changes, forbids one peg in hole 2.";
    assert!(summary.contains(reason) && dir.read("out/report.html").contains(reason), "{summary}");
    assert!(dir.read("out/solution_counts.csv").contains("\ntriangle5,1,1,568630,0,568630,0,0,"));
    // Parity allows this one, so only the count rules it out.
    let summary = dir.run("report --start 5 --finish 5").answer();
    assert!(summary.contains("never") && !summary.contains("parity"), "{summary}");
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
    assert!(page("").contains("from an easier start, hole 1."));
}

#[test]
fn bad_goals_name_the_cause() {
    run("report --finish 13 --leave 2").fails(2, "cannot be used with");
    run("report --finish 16").fails(2, "its holes are 1 to 15");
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
