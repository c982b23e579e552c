//! `report --totals`: residues, saved passes and parts.

use std::fs;
use std::path::PathBuf;

use crate::figures::{assert_same_table, first_columns};
use crate::harness::{Workdir, committed, run};

/// Too little for anything but four bytes an entry.
const LEAN: &str = "report --totals --board triangle6 --memory 800KB";

fn passes(dir: &Workdir, work: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(dir.path(work)).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut passes: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|end| end == "pass")).collect();
    passes.sort();
    passes
}

fn report(dir: &Workdir, options: &str) -> [String; 2] {
    dir.run(&format!("{options} --out out")).answer();
    ["out/totals.csv", "out/datapackage.json"].map(|file| dir.read(file))
}

fn forward_report(board: &str) -> String {
    committed(board, "solution_counts.csv")
}

#[test]
fn full_width_totals_equal_the_forward_reports() {
    for board in ["triangle5", "triangle6", "triangle7"] {
        let dir = Workdir::new();
        dir.run(&format!("report --totals --board {board}")).answer();
        let totals = dir.read(&format!("reports/{board}-totals/totals.csv"));
        assert_same_table(&totals, &first_columns(&forward_report(board), 8), board);
    }
}

#[test]
fn a_low_budget_forces_residues_and_single_precision() {
    let dir = Workdir::new();
    let [totals, package] = report(&dir, &format!("{LEAN} --work work"));
    assert!(passes(&dir, "work").iter().any(|pass| pass.to_str().unwrap().contains("wins-mod-")));
    let forward = forward_report("triangle6");
    assert_eq!(first_columns(&totals, 7), first_columns(&forward, 7));
    assert!(package.contains("\"probability_digits\": 5"), "{package}");
    for (found, right) in totals.lines().zip(forward.lines()).skip(1) {
        let [found, right] = [found, right].map(|row| row.split(',').nth(7).unwrap().parse::<f64>().unwrap());
        assert_eq!(found, format!("{right:.4e}").parse::<f64>().unwrap());
    }
}

#[test]
fn a_little_more_keeps_double_precision() {
    let dir = Workdir::new();
    let [totals, _] = report(&dir, "report --totals --board triangle6 --memory 1500KB --work work");
    assert!(passes(&dir, "work").iter().any(|pass| pass.to_str().unwrap().contains("chance-double")));
    assert_same_table(&totals, &first_columns(&forward_report("triangle6"), 8), "totals");
}

#[test]
fn a_run_killed_between_passes_resumes_to_the_same_bytes() {
    // Large enough for the kill to land long before the last pass.
    const SLOW: &str = "report --totals --board triangle7 --start 1 --memory 22MB";
    let dir = Workdir::new();
    let mut child = dir.command(&format!("{SLOW} --work work --out out")).spawn().unwrap();
    while passes(&dir, "work").is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let saved = passes(&dir, "work");
    let written =
        || saved.iter().map(|pass| fs::metadata(pass).unwrap().modified().unwrap()).collect::<Vec<_>>();
    let first_written = written();
    assert_eq!(report(&dir, &format!("{SLOW} --work work")), report(&Workdir::new(), SLOW));
    assert!(!saved.is_empty() && saved.len() < passes(&dir, "work").len());
    assert_eq!(written(), first_written);
}

#[cfg(unix)]
#[test]
fn a_run_killed_in_the_middle_of_a_write_resumes_to_the_same_bytes() {
    let dir = Workdir::new();
    // The system kills a process whose file passes this limit, and every pass is longer.
    let script = format!("ulimit -c 0; ulimit -f 1; exec \"$0\" {LEAN} --work work --out out");
    let mut shell = std::process::Command::new("sh");
    let killed = shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_pegcount")])
        .current_dir(dir.path(""))
        .output()
        .unwrap();
    assert_eq!(killed.status.code(), None);
    assert_eq!((fs::read_dir(dir.path("work")).unwrap().count(), passes(&dir, "work").len()), (1, 0));
    assert_eq!(report(&dir, &format!("{LEAN} --work work")), report(&Workdir::new(), LEAN));
}

#[test]
fn a_run_resumed_with_more_memory_counts_the_chances_in_double_precision() {
    let dir = Workdir::new();
    dir.run(&format!("{LEAN} --start 1 --work work --part 1/100")).answer();
    let resumed = report(&dir, "report --totals --board triangle6 --start 1 --work work");
    assert_eq!(resumed, report(&Workdir::new(), "report --totals --board triangle6 --start 1"));
}

#[test]
fn damaged_and_foreign_passes_are_named_and_redone() {
    let dir = Workdir::new();
    let right = report(&dir, &format!("{LEAN} --work work"));
    dir.run("report --totals --board triangle5 --work other").answer();
    let saved = passes(&dir, "work");
    let text = fs::read_to_string(&saved[0]).unwrap();
    fs::write(&saved[0], &text[..text.len() / 2]).unwrap();
    fs::copy(&passes(&dir, "other")[0], &saved[1]).unwrap();
    fs::copy(&saved[3], &saved[2]).unwrap();
    let warnings = dir.run(&format!("{LEAN} --work work --out out")).stderr;
    for (pass, fault) in saved.iter().zip(["damaged", "from another board", "from another pass"]) {
        let name = pass.file_name().unwrap().to_str().unwrap();
        assert!(warnings.contains(&format!("{name}: it is {fault}")), "{warnings}");
    }
    assert_eq!(dir.read("out/totals.csv"), right[0]);
    assert_eq!(report(&dir, &format!("{LEAN} --work work")), right);
}

#[test]
fn two_parts_at_once_leave_nothing_for_the_last_run() {
    let dir = Workdir::new();
    let parts =
        [1, 2].map(|part| dir.command(&format!("{LEAN} --work work --part {part}/2")).spawn().unwrap());
    assert!(parts.into_iter().all(|mut part| part.wait().unwrap().success()));
    assert!(!dir.path("reports").exists());
    // With no memory, it could count nothing itself.
    assert_eq!(
        report(&dir, "report --totals --board triangle6 --memory 1KB --work work"),
        report(&Workdir::new(), LEAN)
    );
}

/// These files were saved in format 1, which every later version must read.
#[test]
fn the_saved_passes_of_the_36_hole_triangle_give_its_committed_report() {
    let dir = Workdir::new();
    dir.copy_folder("reports/triangle8-totals/passes", "work");
    let [totals, _] = report(&dir, "report --totals --board triangle8 --memory 1KB --work work");
    assert_eq!(totals, committed("triangle8-totals", "totals.csv"));
}

#[test]
fn a_refusal_gives_the_need_and_offers_totals_where_they_fit() {
    run("report --board triangle7 --memory 100MB").fails(2, "with --totals, which fits in");
    let refusal = run("report --board diamond41 --memory 8GB");
    assert!(!refusal.stderr.contains("--totals"), "{refusal:?}");
    refusal.fails(2, "or count the wins alone with --wins");
}

#[test]
fn a_refusal_of_hardest_names_the_command_that_has_the_flags_it_offers() {
    run("hardest --board diamond41 --finish start --memory 8GB").fails(2, "with report --wins");
    // The totals would fit, but they do not answer this question.
    run("hardest --board triangle7 --perfect-from 5 --memory 100MB").fails(2, "raise --memory\n");
}

#[test]
fn totals_for_each_goal_are_the_same_at_full_width_and_by_residues() {
    let dir = Workdir::new();
    // One folder for all, where a pass that served the wrong goal would show.
    for goal in ["", "--finish 5", "--finish start", "--leave 3", "--to x/../.x./..../...../x....x"] {
        let [by_residues, _] = report(&dir, &format!("{LEAN} --start 1,5 --work work {goal}"));
        let [searched, _] =
            report(&dir, &format!("report --totals --board triangle6 --start 1,5 --engine dfs {goal}"));
        assert_eq!(first_columns(&by_residues, 7), first_columns(&searched, 7), "{goal}");
    }
}

#[test]
fn bad_options_name_the_fix() {
    run("report --totals --part 1/2").fails(2, "--work");
    run("report --totals --work work --part 3/2").fails(2, "no part 3 of 2");
    run("report --totals --work work --part half").fails(2, "such as 2/4");
    run("report --totals --work work --engine dfs").fails(2, "no work to save");
}

#[test]
fn a_damaged_pair_is_named_and_redone() {
    let dir = Workdir::new();
    dir.run("report --wins --work work --out first").answer();
    let pair =
        passes(&dir, "work").into_iter().find(|file| file.to_str().unwrap().contains("wins-to-")).unwrap();
    fs::write(pair, "junk").unwrap();
    let again = dir.run("report --wins --work work --out again");
    assert!(again.stderr.contains("it is damaged; counting it again"), "{again:?}");
    assert_eq!(dir.read("again/wins.csv"), dir.read("first/wins.csv"));
}
