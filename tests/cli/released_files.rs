//! Files that were stored with release 0.1.0 still open, whole.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::figures::{TABLES, listed_dead_ends};
use crate::harness::{Workdir, project};

fn released(name: &str) -> String {
    fs::read_to_string(project("tests/data/release-0.1.0").join(name)).unwrap()
}

fn with_copy_of(folder: &str) -> Workdir {
    let dir = Workdir::new();
    dir.copy_folder(&format!("tests/data/release-0.1.0/{folder}"), folder);
    dir
}

/// Later releases may add columns, at the end.
#[track_caller]
fn assert_extends(table: &str, old: &str) {
    assert_eq!(table.lines().count(), old.lines().count());
    for (row, old) in table.lines().zip(old.lines()) {
        assert!(format!("{row},").starts_with(&format!("{old},")), "\n{row}\n{old}");
    }
}

#[test]
fn saved_passes_are_read_and_none_is_counted_again() {
    let dir = with_copy_of("passes");
    let passes = || -> BTreeMap<_, _> {
        let entries = fs::read_dir(dir.path("passes")).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name(), entry.metadata().unwrap().modified().unwrap())).collect()
    };
    let before = passes();
    for (options, totals) in [
        ("--board triangle5", "triangle5-totals.csv"),
        ("--board triangle6 --start 1 --memory 800KB", "triangle6-start-1-totals.csv"),
    ] {
        dir.run(&format!("report --totals {options} --work passes --out out")).answer();
        assert_extends(&dir.read("out/totals.csv"), &released(totals));
        assert_eq!(passes(), before, "{options}");
    }
}

#[test]
fn a_board_file_and_the_drawing_in_its_report_give_that_report() {
    let old: Value = serde_json::from_str(&released("report/datapackage.json")).unwrap();
    for drawing in [&released("board.txt"), old["pegcount"]["drawing"].as_str().unwrap()] {
        let dir = with_copy_of("report");
        dir.write("board.txt", drawing);
        let summary = dir.run("report --board board.txt --start 2 --dead-ends 2 --out report").answer();
        assert!(!summary.contains("replaced"), "{summary}");
        for table in TABLES.map(|table| format!("report/{table}")) {
            let new = dir.read(&table);
            let new = if table.ends_with("dead_ends.csv") { listed_dead_ends(&new) } else { new };
            assert_extends(&new, &released(&table));
        }
        let new: Value = serde_json::from_str(&dir.read("report/datapackage.json")).unwrap();
        for (key, value) in old["pegcount"].as_object().unwrap() {
            assert!(new["pegcount"][key] == *value || key.ends_with("_version"), "{key}");
        }
    }
}

#[test]
fn every_file_of_a_format_1_report_is_kept_since_nothing_shows_it_unchanged() {
    let dir = Workdir::new();
    dir.copy_folder("tests/data/release-3a84d8b/report", "out");
    // Both keep their headers. The new report has the first table, and not the second.
    for table in ["out/finishes.csv", "out/survival.csv"] {
        dir.write(table, dir.read(table) + "a row of mine\n");
    }
    let files = || fs::read_dir(dir.path("out")).unwrap().map(|it| fs::read(it.unwrap().path()).unwrap());
    let before: Vec<_> = files().collect();
    let summary = dir.run("report --board triangle3 --tables core --out out").answer();
    assert!(summary.contains("finishes.kept-1.csv"), "{summary}");
    assert!(
        summary.contains("not from this run: first_jumps.csv, survival.csv, shortest.csv\n"),
        "{summary}"
    );
    assert!(before.iter().all(|old| files().any(|file| file == *old)));
}
